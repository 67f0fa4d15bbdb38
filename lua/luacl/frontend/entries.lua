--- The text of what the `luacl` command has compiled: entries at the prompt, `-e` code and standard input.

local bytecode = require "luacl.frontend.bytecode"
local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal

local entries = {}

--- The oldest entries are forgotten once all come to more bytes than this.
local MAX_BYTES = 8 * 1024 * 1024
--- What an entry takes beside its text.
local OVERHEAD = 256

---@class luacl.Entry
---@field source string the chunk's name
---@field lines_before integer how many empty lines it was compiled behind
---@field last_line integer
---@field code string
---@field typed string
---@field numerals? table<string, string> those of each of its functions, by the function's bytecode

--- Oldest first.
---@type luacl.Entry[]
local kept = {}
local kept_bytes = 0
local renamed = 0

---@param entry luacl.Entry
---@return integer
local function size_of(entry)
  return OVERHEAD + #entry.code + #entry.typed
end

---@param entry luacl.Entry
---@return table<string, string>
local function numerals_of(entry)
  if not entry.numerals then
    local numerals = {}
    local chunk = internal.parse_lua(entry.code)
    for _, candidate in ipairs(chunk and chunk:functions() or {}) do
      numerals[bytecode.of_result(candidate.standalone, entry.source) or ""] = candidate.numerals
    end
    entry.numerals = numerals
  end
  return entry.numerals
end

--- Whether an earlier entry has a function with the same bytecode as one of this, but `2` for its `2.0`.
---@param entry luacl.Entry
---@return boolean
local function has_twin(entry)
  if bytecode.HAS_INTEGERS or entry.lines_before > 0 then
    return false
  end
  for _, earlier in ipairs(kept) do
    if earlier.source == entry.source then
      local others = numerals_of(earlier)
      for dump, numerals in pairs(numerals_of(entry)) do
        if others[dump] and others[dump] ~= numerals then
          return true
        end
      end
    end
  end
  return false
end

--- Keeps an entry's text, and gives the name to compile it under. That is `name`, unless Lua could then not
--- tell its functions from earlier ones.
---@param name string
---@param lines_before integer
---@param code string
---@param typed string
---@return string
function entries.keep(name, lines_before, code, typed)
  local entry = {
    source = "=" .. name,
    lines_before = lines_before,
    last_line = lines_before + #internal.split_lua(code),
    code = code,
    typed = typed,
  }
  if has_twin(entry) then
    renamed = renamed + 1
    entry.source = ("=%s#%d"):format(name, renamed)
  end
  kept[#kept + 1] = entry
  kept_bytes = kept_bytes + size_of(entry)
  while kept_bytes > MAX_BYTES and kept[2] do
    kept_bytes = kept_bytes - size_of(table.remove(kept, 1))
  end
  return entry.source:sub(2)
end

--- The entries that may define a function, newest first.
---@param info debuginfo
---@return luacl.ChunkText[]
function entries.texts(info)
  local texts = {}
  for i = #kept, 1, -1 do
    local entry = kept[i]
    local has_lines = entry.lines_before < info.linedefined and info.lastlinedefined <= entry.last_line
    if entry.source == info.source and has_lines then
      local margin = ("\n"):rep(entry.lines_before)
      texts[#texts + 1] = { code = margin .. entry.code, typed = margin .. entry.typed }
    end
  end
  return texts
end

--- Whether any entry has been kept, and so whether this is luacl's own prompt.
---@return boolean
function entries.exist()
  return kept[1] ~= nil
end

return entries
