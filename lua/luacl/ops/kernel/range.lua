--- The range of a Lua kernel's launch, with the launch's options.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local layout = require "luacl.codegen.ir.layout"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"

--- It serves as the options of `stream:run`.
---@class luacl.Range: luacl.RunOptions
---@field counts integer[]
---@field size integer
---@field group? integer[]
---@field pad? boolean
---@field on? any the Queue, if the launch names one
local Range = {}
Range.__index = Range

--- The options of a launch, with their Lua types.
Range.OPTIONS = { group = "any", offset = "any", pad = "boolean", wait = "any", event = "boolean" }

--- One number for each axis.
---@param caller string
---@param name string
---@param value any
---@param rank integer
---@param least integer
---@return integer[]
local function read_sizes(caller, name, value, rank, least)
  local given, sizes = (type(value) == "number" or check.whole(value)) and { value } or value, {}
  if not printable.is_plain(given) or #given ~= rank then
    check.mismatch(
      caller .. ": " .. name,
      rank == 1 and "a size" or ("%d sizes, as the range has"):format(rank),
      value
    )
  end
  for axis = 1, rank do
    sizes[axis] = check.integer(caller, name, given[axis], least)
  end
  return sizes
end

---@param caller string
---@param value any a count, or a list of counts with options
---@param kinds table<string, string> the options that it may have
---@param name? string what errors call it, if not "range"
---@return luacl.Range
---@return table<string, any>? options
function Range.read(caller, value, kinds, name)
  name = name or "range"
  if type(value) == "number" or check.whole(value) then
    local count = check.integer(caller, name, value, 0)
    return setmetatable({ counts = { count }, size = count }, Range)
  elseif not printable.is_plain(value) or value[1] == nil then
    check.mismatch(caller .. ": " .. name, "a count or a list of counts before the arguments", value)
  end
  local counts, options = {}, {}
  for axis, count in ipairs(value) do
    counts[axis] = check.integer(caller, name, count, 0)
  end
  for key, option in pairs(value) do
    if not counts[key] then
      options[key] = option
    end
  end
  check.options(caller, options, kinds)
  local range = {
    counts = counts,
    size = Shape.new(caller, counts).size,
    pad = options.pad,
    wait = options.wait,
    event = options.event,
  }
  range.group = options.group ~= nil and read_sizes(caller, "group", options.group, #counts, 1) or nil
  range.origins = options.offset ~= nil and read_sizes(caller, "offset", options.offset, #counts, 0) or nil
  return setmetatable(range, Range), options
end

--- A side of the work-group, for a kernel that asks. The launch then has that group, even if it named none.
---@param axis integer
---@return integer
function Range:side(axis)
  self.group = self.group or layout.default_group(self.counts, self.pad)
  return self.group[axis]
end

return Range
