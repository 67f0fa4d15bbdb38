--- The method `await`, which is in Lua because a C function cannot go on after a yield on Lua 5.1.

local arity = require "luacl.base.arity"
local can_yield = require "luacl.base.can_yield"
local check = require "luacl.base.check"

--- Yields until `event` has ended, or waits where there is nothing to yield to.
---@param event { wait: fun(self: any, seconds?: number): boolean? }
---@return boolean?
local function await(event)
  if not check.is(event, "Event") then
    check.fail("event:await", "expected an Event as self; call methods with ':', not '.'")
  end
  if can_yield() then
    while not event:wait(0) do
      coroutine.yield()
    end
  end
  local ended = event:wait()
  return ended
end

return arity.limit("event:await", await)
