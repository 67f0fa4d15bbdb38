--- Waiting for one task, or for all of an action's.

local check = require "luacl.base.check"
local core = require "luacl.core"
local member = require "luacl.multi.device"
local pool = require "luacl.multi.action.scheduler"
local worker = require "luacl.multi.action.worker"

local internal = core.internal

--- How long a wait inside a callback looks at one device alone.
local SLICE = 0.001

--- A wait on a gate would run the other callbacks inside this one, and those might wait in their turn.
--- A wait on a command does not.
---@param self luacl.action.Pool
---@param seconds number
local function wait_for_a_device(self, seconds)
  for _, each in ipairs(self.workers) do
    local event = worker.next_event(each)
    if event then
      local ok, err = pcall(event.wait, event, seconds)
      if not ok then
        member.cause(err)
      end
      return
    end
  end
end

--- Waits until `is_done(owner)`, and says whether that came in time.
---@param caller string
---@param self luacl.action.Pool
---@param owner { gate: any } the job or the pool, whose gate opens then
---@param is_done fun(owner: any): boolean
---@param seconds any
---@return boolean
return function(caller, self, owner, is_done, seconds)
  if seconds ~= nil and (type(seconds) ~= "number" or seconds ~= seconds or seconds < 0) then
    check.mismatch(caller .. ": seconds", "a number, 0 or more", seconds)
  end
  local deadline = core.clock() + (seconds or math.huge)
  if not is_done(owner) then
    pool.step(self)
  end
  while not is_done(owner) do
    local left = math.max(0, deadline - core.clock())
    if internal.in_callback() then
      wait_for_a_device(self, math.min(left, SLICE))
      self.changed = true
      pool.step(self)
    else
      owner.gate = owner.gate or self.workers[1].member.context:user_event()
      owner.gate:wait(left < math.huge and left or nil)
    end
    if core.clock() >= deadline and not is_done(owner) then
      return false
    end
  end
  core.poll()
  return true
end
