--- Starts Lua again, with this process's search paths. It loads no part of the core.

local interpreter = {}

local WINDOWS = package.config:sub(1, 1) == "\\"

local running = "lua"

--- Notes which program this is.
---@param arg table<integer, string>
function interpreter.note(arg)
  local first = 0
  while arg[first - 1] do
    first = first - 1
  end
  running = arg[first]
end

--- The words of a command that runs `code`.
---@param code string
---@param program? string
---@return string[]
function interpreter.command(code, program)
  local paths = ("package.path=%q package.cpath=%q "):format(package.path, package.cpath)
  return { program or running, "-e", paths .. code }
end

---@param word string
---@return string
local function quote(word)
  if WINDOWS then
    return '"' .. word:gsub('(\\*)"', '%1%1\\"'):gsub("(\\+)$", "%1%1") .. '"'
  end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

--- Hands the installed command over to `program`, unless this is the Lua that the core was built for.
--- LuaRocks' wrapper starts its default interpreter, even for a rock made with `LUA=luajit`.
---@param arg table<integer, string>
---@param program string
---@param name string `LuaJIT`, or a `_VERSION`
function interpreter.insist(arg, program, name)
  if (jit and "LuaJIT" or _VERSION) == name then
    return
  elseif package.loaded["luacl.cli.handed_over"] then
    io.stderr:write(("luacl: this rock was built for %s, but %s is another Lua\n"):format(name, program))
    os.exit(1)
  end
  local words = interpreter.command("package.loaded['luacl.cli.handed_over']=true", program)
  for place = 0, #arg do
    words[#words + 1] = arg[place]
  end
  for place, word in ipairs(words) do
    words[place] = quote(word)
  end
  local line = table.concat(words, " ")
  ---@type any, string?, integer?
  local result, how, status = os.execute(WINDOWS and '"' .. line .. '"' or "exec " .. line)
  if type(result) == "number" then
    -- Lua 5.1 gives the status as the system packs it.
    how = not WINDOWS and result % 128 ~= 0 and "signal" or "exit"
    status = WINDOWS and result or how == "signal" and result % 128 or math.floor(result / 256)
  end
  os.exit(how == "signal" and 128 + status or status)
end

return interpreter
