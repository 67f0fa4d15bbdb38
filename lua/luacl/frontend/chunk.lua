--- A parsed chunk. Its tree stays in the core, and only the parts that are asked for become Lua tables.

local internal = require("luacl.core").internal

--- The id under which the core expects the `luacl.syntax.Chunk`.
local CHUNK_ID = 0

---@class luacl.ParsedChunk
---@field text string
---@field core any
---@field private built table<integer, table> the tables of the tree, by their ids
---@field private declaration table the metatable of declarations that have a value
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

--- Otherwise gives nil, what is wrong, and whether that is a limit of luacl's and not a syntax error.
---@param text string
---@param name string as Lua's errors show it
---@return luacl.ParsedChunk?, string?, boolean?
function Chunk.parse(text, name)
  local core, fault, is_limit = internal.parse_lua(text)
  if not core then
    return nil, fault, is_limit
  end
  local self = setmetatable({ text = text, core = core, built = {} }, Chunk)
  self.built[CHUNK_ID] = setmetatable(
    { name = name },
    lazy("lines", function()
      return core:lines()
    end)
  )
  self.declaration = lazy("value", function(declaration)
    return self:node(declaration.value_id)
  end)
  return self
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
