--- The method `await`, which is in Lua because a C function cannot go on after a yield on Lua 5.1.

local can_yield = require "luacl.can_yield"
local internal = require("luacl.core").internal

--- Yields until `event` has ended, or waits where there is nothing to yield to.
---@param event { wait: fun(self: any, seconds?: number): boolean? }
---@return boolean?
return function(event)
  if type(event) ~= "userdata" or (getmetatable(event) or {}).__name ~= "luacl.Event" then
    internal.raise("event:await: expected an Event as self; call methods with ':', not '.'")
  end
  if can_yield() then
    while not event:wait(0) do
      coroutine.yield()
    end
  end
  local ended = event:wait()
  return ended
end
