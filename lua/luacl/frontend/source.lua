--- Finds the syntax tree of a Lua function.

local Chunk = require "luacl.frontend.chunk"
local bytecode = require "luacl.frontend.bytecode"
local internal = require("luacl.core").internal

local source = {}

--- The tree of each closure that has been found.
---@type table<function, luacl.syntax.Node>
source.known = setmetatable({}, { __mode = "k" })

local by_dump = {}
local chunks = {}

---@param fn function
---@return luacl.syntax.Node?, string? reason
function source.find(fn)
  if source.known[fn] then
    return source.known[fn]
  end
  local info = debug.getinfo(fn, "S")
  if info.what == "C" then
    return nil, "the function is written in C"
  end
  local dump = string.dump(fn)
  if not by_dump[dump] then
    local text = info.source
    if text:find "^[@=]" then
      text = internal.read_lua(text:sub(2))
    end
    local key = info.source .. (text or "")
    local chunk = text and (chunks[key] or Chunk.parse((text:gsub("^#[^\n]*", "")), info.short_src))
    chunks[key] = chunk
    for _, candidate in ipairs(chunk and chunk.core:functions(info.lastlinedefined - info.linedefined) or {}) do
      if candidate.line == info.linedefined then
        if bytecode.is_function(chunk.core:standalone(candidate.index, candidate.line), info.source, dump) then
          by_dump[dump] = chunk:node(candidate.id)
          break
        end
      end
    end
  end
  if not by_dump[dump] then
    return nil, "the text of the function cannot be found in " .. info.short_src
  end
  source.known[fn] = by_dump[dump]
  return by_dump[dump]
end

return source
