--- `luacl cache`: shows and clears what luacl keeps between runs.

local arguments = require "luacl.cli.arguments"
local console = require "luacl.cli.console"
local counted = require("luacl.base.text").counted
local internal = require("luacl.core").internal

local USAGE = [=[
usage: luacl cache [show | path | clear [--all]]

  show         what the cache holds; the default
  path         its folder, which LUACL_CACHE_DIR sets
  clear        remove the built programs
  clear --all  also the tuned group sizes, and the timings of teams and actions

Only files that luacl wrote are removed.]=]

local PARTS = {
  { name = "programs", title = "programs" },
  { name = "groups", title = "tuned groups", measured = true },
  { name = "history", title = "timings", measured = true },
}

--- luacl's own files in a part of the cache.
---@param folder string
---@param part string
---@return { path: string, bytes: integer, entry: boolean }[]
local function files_in(folder, part)
  if part ~= "history" then
    return internal.cache_files(part)
  end
  local files = {}
  for _, name in ipairs(internal.list_folder(folder .. "/history") or {}) do
    local path = folder .. "/history/" .. name
    local text = name:find "^%x%x%.v%d+$" and console.read(path, 64 * 1024)
    if text and text:find "^luacl history " then
      files[#files + 1] = { path = path, bytes = #text, entry = true }
    end
  end
  return files
end

---@param files { bytes: integer, entry: boolean }[]
---@return string
local function total(files)
  local count, bytes = 0, 0
  for _, file in ipairs(files) do
    count, bytes = count + (file.entry and 1 or 0), bytes + file.bytes
  end
  return counted(count, "file") .. ", " .. console.size(bytes)
end

local actions = {}

---@param folder string
function actions.path(folder)
  console.print(folder)
end

---@param folder string
function actions.show(folder)
  local limit = internal.cache_limit()
  console.print(("%-14s%s"):format("folder", folder))
  for _, part in ipairs(PARTS) do
    local bound = limit == 0 and " (off: LUACL_CACHE_SIZE is 0)" or " of " .. console.size(limit)
    console.print(
      ("%-14s%s%s"):format(part.title, total(files_in(folder, part.name)), part.measured and "" or bound)
    )
  end
end

---@param folder string
---@param all? boolean
---@return integer
function actions.clear(folder, all)
  local NO_SUCH_FILE, status = 2, 0
  for _, part in ipairs(PARTS) do
    if all or not part.measured then
      local removed, fault = {}, nil
      for _, file in ipairs(files_in(folder, part.name)) do
        local ok, cause, code = os.remove(file.path)
        removed[#removed + 1] = ok and file or nil
        fault = not ok and code ~= NO_SUCH_FILE and cause or fault
      end
      console.print(("%-14sremoved %s"):format(part.title, total(removed)))
      if fault then
        console.print_error("luacl: cannot remove " .. fault)
        status = 1
      end
    end
  end
  return status
end

---@param options table<string, any>
---@param operands string[]
---@return integer?
local function run(options, operands)
  local name = operands[1] or "show"
  if not actions[name] then
    arguments.usage_error("unknown cache command %s", internal.suggest(name, actions))
  elseif options.all and name ~= "clear" then
    arguments.usage_error "--all belongs to cache clear"
  end
  local folder = internal.cache_dir() or error("the user has no cache folder: set LUACL_CACHE_DIR", 0)
  return actions[name](folder, options.all)
end

---@type luacl.Command
return { usage = USAGE, options = { ["--all"] = "flag" }, operands = 1, run = run }
