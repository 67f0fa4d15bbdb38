--- Whether an `await` has something to yield to.

local internal = require("luacl.core").internal

---@type fun(): boolean
return rawget(coroutine, "isyieldable")
  or function()
    local thread, is_main = coroutine.running()
    return thread ~= nil and not is_main and not internal.in_callback()
  end
