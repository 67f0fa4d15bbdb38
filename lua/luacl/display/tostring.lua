--- Prints an Array, reading only the elements that are shown.

local core = require "luacl.core"
local format = require "luacl.display.format"
local move = require "luacl.engine.transfer"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local view = require "luacl.engine.view"

--- The picked elements in one read. An axis with two ranges, which are equally long, is viewed as two axes.
---@param of luacl.View
---@param picks integer[][][]
---@return any[]
local function fetch(of, picks)
  run.view(of)
  local counts, strides, offset, size = {}, {}, of.offset, 1
  local function add(count, stride)
    counts[#counts + 1], strides[#strides + 1], size = count, stride, size * count
  end
  for axis, ranges in ipairs(picks) do
    local stride = of.strides[axis]
    offset = offset + (ranges[1][1] - 1) * stride
    if ranges[2] then
      add(2, (ranges[2][1] - ranges[1][1]) * stride)
    end
    add(ranges[1][2] - ranges[1][1] + 1, stride)
  end
  local host = core.host(of.element.type, size)
  move.download(view.of(of, shape.unchecked(counts), offset, strides), host)
  return host:totable()
end

---@param of luacl.View
---@return string
return function(of)
  local fields = of.element.type.fields
  for at, field in ipairs(fields or {}) do
    fields[at] = field[1]
  end
  return format {
    shape = shape.copy(of.shape),
    type = of.element.name,
    device = of.home.device_name,
    fields = fields,
    fetch = function(picks)
      return fetch(of, picks)
    end,
  }
end
