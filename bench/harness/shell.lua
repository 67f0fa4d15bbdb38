-- Shell commands, alike on every Lua.

local shell = {}

---@param template string in which each %s stands for one word
---@param ... string
---@return string command
function shell.format(template, ...)
  local words, used = { ... }, 0
  return (
    template:gsub("%%s", function()
      used = used + 1
      return "'" .. words[used]:gsub("'", [['\'']]) .. "'"
    end)
  )
end

---@param template string
---@param ... string
---@return boolean succeeded
function shell.run(template, ...)
  local status = os.execute(shell.format(template, ...))
  return status == true or status == 0
end

---@param template string
---@param ... string
---@return string[] words what the command printed
function shell.words(template, ...)
  local pipe = assert(io.popen(shell.format(template, ...)))
  local words = {}
  for word in pipe:read("*a"):gmatch "%S+" do
    words[#words + 1] = word
  end
  pipe:close()
  return words
end

return shell
