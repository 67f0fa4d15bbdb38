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

--- Where luacl, the drivers and the peers keep what they have compiled.
local CACHES = "LUACL_CACHE_DIR POCL_CACHE_DIR CUDA_CACHE_PATH TORCHINDUCTOR_CACHE_DIR TRITON_CACHE_DIR"

---@return string assignments to put before a command, which then finds every cache empty
function shell.empty_caches()
  local folder = shell.words("mktemp -d %s", os.getenv "BENCH_SCRATCH" .. "/caches.XXXXXX")[1]
  return (
    CACHES:gsub("%S+", function(name)
      return name .. shell.format("=%s", folder .. "/" .. name)
    end)
  ) .. " "
end

return shell
