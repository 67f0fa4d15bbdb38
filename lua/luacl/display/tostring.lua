--- Prints an Array, reading only the elements that are shown.

local Shape = require "luacl.graph.shape"
local View = require "luacl.engine.view"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local format = require "luacl.display.format"
local transfer = require "luacl.engine.transfer"

--- The picked elements in one read. An axis with two ranges, which are equally long, is viewed as two axes.
---@param view luacl.View
---@param picks integer[][][]
---@return any[]
local function fetch(view, picks)
  eval.view(view)
  local shape, strides, offset = {}, {}, view.offset
  local function add(count, stride)
    shape[#shape + 1], strides[#strides + 1] = count, stride
  end
  for axis, ranges in ipairs(picks) do
    local stride = view.strides[axis]
    offset = offset + (ranges[1][1] - 1) * stride
    if ranges[2] then
      add(2, (ranges[2][1] - ranges[1][1]) * stride)
    end
    add(ranges[1][2] - ranges[1][1] + 1, stride)
  end
  local picked = View.of(view, Shape.unchecked(shape), offset, strides)
  local host = core.host(view.dtype.type, picked.shape.size)
  transfer.download(picked, host)
  return host:totable()
end

---@param view luacl.View
---@return string
return function(view)
  local fields = view.dtype.type.fields
  for i, field in ipairs(fields or {}) do
    fields[i] = field[1]
  end
  return format {
    shape = Shape.copy(view.shape),
    type = view.dtype.name,
    device = view.stream.device_name,
    fields = fields,
    fetch = function(picks)
      return fetch(view, picks)
    end,
  }
end
