--- A parsed chunk. Its tree stays in the core, and only the parts that are asked for become Lua tables.

local bytecode = require "luacl.frontend.bytecode"
local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal

--- The id under which the core expects the `luacl.syntax.Chunk`.
local CHUNK_ID = 0

---@class luacl.ChunkText
---@field code string what Lua compiled
---@field typed? string what the user wrote on the same lines, if that differs

---@class luacl.ParsedChunk
---@field text luacl.ChunkText
---@field core any
---@field built table<integer, table> the tables of the tree, by their ids
---@field declaration table the metatable of declarations that have a value
local Chunk = {}
Chunk.__index = Chunk

--- A metatable that computes one field when that is first read.
---@param field string
---@param compute fun(owner: table): any
---@return table
local function lazy(field, compute)
  return {
    __index = function(owner, key)
      if key == field then
        owner[field] = compute(owner)
      end
      return rawget(owner, key)
    end,
  }
end

--- Each chunk for as long as any of its nodes is in use, so that a function has one tree.
---@type table<string, luacl.ParsedChunk>
local parsed = setmetatable({}, { __mode = "v" })

--- Parses a text. Otherwise gives nil, what is wrong, and whether that is a limit and not a syntax error.
---@param text luacl.ChunkText
---@param name string as Lua's errors show it
---@return luacl.ParsedChunk?, string?, boolean?
function Chunk.parse(text, name)
  local key = name .. internal.hash(text.code)
  local self = parsed[key]
  if self then
    return self
  end
  local core, fault, is_limit = internal.parse_lua(text.code)
  if not core then
    return nil, fault, is_limit
  end
  self = setmetatable({ text = text, core = core, built = {} }, Chunk)
  self.built[CHUNK_ID] = setmetatable(
    { name = name, size = #text.code },
    lazy("lines", function()
      return internal.split_lua(self.text.typed or self.text.code)
    end)
  )
  self.declaration = lazy("value", function(declaration)
    return self:node(declaration.value_id)
  end)
  parsed[key] = self
  return self
end

--- The function of this chunk that compiles to `dump`. Otherwise gives nil, and whether several may.
---@param info debuginfo
---@param dump string
---@return luacl.syntax.Node?, boolean? is_ambiguous
function Chunk:match(info, dump)
  if info.what == "main" then
    return bytecode.of_chunk(self.text.code, info.source) == dump and self:node(self.core.main) or nil
  end
  local found
  for _, candidate in ipairs(self.core:functions(info.linedefined, info.lastlinedefined)) do
    local may_differ = not found or not bytecode.HAS_INTEGERS and candidate.numerals ~= found.numerals
    if may_differ and bytecode.is_function(candidate.standalone, info.source, dump) then
      if found then
        return nil, true
      end
      found = candidate
    end
  end
  return found and self:node(found.id)
end

---@param id integer
---@return luacl.syntax.Node
function Chunk:node(id)
  local fresh = self.core:build(id, self.built)
  for _, part in pairs(fresh) do
    if part.value_id then
      setmetatable(part, self.declaration)
    end
  end
  internal.update(self.built, fresh)
  return self.built[id]
end

return Chunk
