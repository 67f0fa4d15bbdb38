--- Lets Ctrl-C stop code that is typed at the prompt.

local console = require "luacl.cli.console"
local internal = require("luacl.core").internal

local interrupt = {}

--- A hook stops only the coroutine that it is set on, so the core must be told which one runs.
--- LuaJIT has one hook for them all.
function interrupt.follow_coroutines()
  if jit then
    return
  end
  local resume = coroutine.resume
  local wrap = coroutine.wrap
  local running = coroutine.running
  local note = internal.note_resumed
  local function back(...)
    note((running()))
    return ...
  end
  rawset(coroutine, "resume", function(thread, ...)
    note(thread)
    return back(resume(thread, ...))
  end)
  rawset(coroutine, "wrap", function(fn)
    if type(fn) ~= "function" then
      return wrap(fn)
    end
    local thread
    local wrapped = wrap(function(...)
      thread = running()
      note(thread)
      return fn(...)
    end)
    return function(...)
      note(thread)
      return back(wrapped(...))
    end
  end)
end

--- Calls `run(chunk)`, and gives its status.
---@param run fun(chunk: function): integer
---@param chunk function
---@return integer
function interrupt.during(run, chunk)
  if jit then
    -- Compiled loops never look at the hook.
    jit.off(chunk, true)
  end
  local status = 130
  local ok, err = pcall(internal.interruptible, function()
    status = run(chunk)
  end)
  if not ok and type(err) == "table" then
    error(err, 0)
  elseif not ok then
    console.print_error(console.reason(err))
  end
  return status
end

return interrupt
