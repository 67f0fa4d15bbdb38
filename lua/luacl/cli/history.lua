--- The REPL's history file: a header, then an entry a line, with `\` and newlines escaped.

local console = require "luacl.cli.console"
local internal = require("luacl.core").internal

local HEADER = "# luacl repl history 1\n"
local MAX_ENTRIES, MAX_BYTES, MAX_ENTRY_BYTES = 1000, 1024 * 1024, 16 * 1024
local ESCAPES, UNESCAPES = { ["\\"] = "\\\\", ["\n"] = "\\n" }, { ["\\\\"] = "\\", ["\\n"] = "\n" }

--- The lines of the file, or nil if it is not luacl's to replace.
---@param path string
---@return string[]?
local function read(path)
  local text, lines = console.read(path, MAX_BYTES + #HEADER) or "", {}
  if text ~= "" and text:sub(1, #HEADER) ~= HEADER then
    return nil
  end
  for line in text:sub(#HEADER + 1):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  return lines
end

--- Adds to what the file holds now, so that sessions side by side keep each other's entries.
---@param path string
---@param entry string
local function append(path, entry)
  local lines = read(path) or error(path .. " is not a history file of this luacl", 0)
  lines[#lines + 1] = entry:gsub("[\\\n]", ESCAPES)
  local first, bytes = #lines, #lines[#lines] + 1
  while first > 1 and #lines - first + 1 < MAX_ENTRIES and bytes + #lines[first - 1] < MAX_BYTES do
    first, bytes = first - 1, bytes + #lines[first - 1] + 1
  end
  internal.write_file(path, HEADER .. table.concat(lines, "\n", first) .. "\n", { parents = true })
end

--- Gives the entries, oldest first, and the function that adds one.
---@param path? string empty for no file
---@return string[], fun(entry: string)
return function(path)
  local folder = not path and internal.state_dir()
  path = folder and folder .. "/history" or path ~= "" and path or nil
  local entries = path and read(path) or {}
  for i, line in ipairs(entries) do
    entries[i] = line:gsub("\\.", UNESCAPES)
  end
  return entries,
    function(entry)
      if not entry:find "%S" or entry == entries[#entries] then
        return
      end
      entries[#entries + 1] = entry
      if #entries > MAX_ENTRIES then
        table.remove(entries, 1)
      end
      if path and #entry <= MAX_ENTRY_BYTES then
        local ok, err = pcall(append, path, entry)
        if not ok then
          console.print_error("luacl: the history will not be saved: " .. tostring(err))
          path = nil
        end
      end
    end
end
