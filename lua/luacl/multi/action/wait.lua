--- Waiting for one task, or for all of an action's.

local Device = require "luacl.multi.device"
local Scheduler = require "luacl.multi.action.scheduler"
local Worker = require "luacl.multi.action.worker"
local check = require "luacl.base.check"
local core = require "luacl.core"

local internal = core.internal

--- How long a wait inside a callback looks at one device alone.
local SLICE = 0.001

--- A wait on a user event would run the other callbacks inside this one, and those might wait in their turn.
--- A wait on a command does not.
---@param scheduler luacl.action.Scheduler
---@param seconds number
local function wait_for_a_device(scheduler, seconds)
  for _, worker in ipairs(scheduler.workers) do
    local event = Worker.next_event(worker)
    if event then
      local ok, err = pcall(event.wait, event, seconds)
      if not ok then
        Device.error_message(err)
      end
      return
    end
  end
end

--- Waits until `is_done(owner)`, and says whether that came in time.
---@param caller string
---@param scheduler luacl.action.Scheduler
---@param owner { done_event: any } the job or the scheduler, whose event completes then
---@param is_done fun(owner: any): boolean
---@param seconds any
---@return boolean
return function(caller, scheduler, owner, is_done, seconds)
  if seconds ~= nil and (type(seconds) ~= "number" or seconds ~= seconds or seconds < 0) then
    check.mismatch(caller .. ": seconds", "a number, 0 or more", seconds)
  end
  local deadline = core.clock() + (seconds or math.huge)
  if not is_done(owner) then
    Scheduler.step(scheduler)
  end
  while not is_done(owner) do
    local left = math.max(0, deadline - core.clock())
    if internal.in_callback() then
      wait_for_a_device(scheduler, math.min(left, SLICE))
      scheduler.changed = true
      Scheduler.step(scheduler)
    else
      owner.done_event = owner.done_event or scheduler.workers[1].device.context:user_event()
      owner.done_event:wait(left < math.huge and left or nil)
    end
    if core.clock() >= deadline and not is_done(owner) then
      return false
    end
  end
  core.poll()
  return true
end
