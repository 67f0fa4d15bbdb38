--- Finds the fewest axes over which several operands can be walked together. Pure.

--- One axis of a walk: its length, and each operand's stride along it.
---@class luacl.Axis: { [integer]: integer }
---@field count integer

local layout = {}

--- Offsets below this leave room for a kernel's own sums in 32 bits.
local NARROW_LIMIT = 2 ^ 31 - 2 ^ 24

--- The axes of `shape`, with the strides of each of `operands` broadcast to them.
---@param shape integer[]
---@param operands { shape: integer[], strides: integer[] }[]
---@return luacl.Axis[]
function layout.axes(shape, operands)
  local axes = {}
  for number = 1, #shape do
    local axis = { count = shape[number] }
    for i, operand in ipairs(operands) do
      local own = number - #shape + #operand.shape
      axis[i] = own >= 1 and operand.shape[own] ~= 1 and operand.strides[own] or 0
    end
    axes[number] = axis
  end
  return axes
end

--- Orders axes by the strides of one operand, largest first, so that the walk follows its memory.
---@param axes luacl.Axis[]
---@param operand integer
---@return luacl.Axis[]
function layout.order(axes, operand)
  for next = 2, #axes do
    local axis, position = axes[next], next
    while position > 1 and math.abs(axes[position - 1][operand]) < math.abs(axis[operand]) do
      axes[position], position = axes[position - 1], position - 1
    end
    axes[position] = axis
  end
  return axes
end

--- Drops the axes of length 1, and joins neighbours that every operand walks as one. One is always left.
---@param axes luacl.Axis[]
---@return luacl.Axis[]
function layout.collapse(axes)
  local kept = {}
  for _, axis in ipairs(axes) do
    if axis.count ~= 1 then
      local outer = kept[#kept]
      local joins = outer ~= nil
      for operand = 1, joins and #axis or 0 do
        joins = joins and outer[operand] == axis[operand] * axis.count
      end
      if joins then
        axis.count, kept[#kept] = axis.count * outer.count, axis
      else
        kept[#kept + 1] = axis
      end
    end
  end
  if #kept == 0 then
    kept[1] = axes[1]
    for operand = 1, #kept[1] do
      kept[1][operand] = 1
    end
  end
  return kept
end

--- How each operand lies along `inner`. Vectors are "aligned" for all or for none, so that a loop over
--- slices needs at most two kernels.
---@param axes luacl.Axis[] all of the walk's
---@param inner luacl.Axis
---@param operands { offset: integer }[]
---@param lanes? integer to look for alignment to so many elements
---@return luacl.Access[]
function layout.accesses(axes, inner, operands, lanes)
  local aligned = lanes ~= nil
  for i = 1, aligned and #inner or 0 do
    if inner[i] == 1 then
      aligned = aligned and operands[i].offset % lanes == 0
      for _, axis in ipairs(axes) do
        aligned = aligned and (axis == inner or axis[i] % lanes == 0)
      end
    end
  end
  local accesses = {}
  for i, stride in ipairs(inner) do
    accesses[i] = stride == 1 and (aligned and "aligned" or "unit") or stride == 0 and "same" or "strided"
  end
  return accesses
end

--- The C type of offsets: 32 bits where they suffice, as a GPU is much quicker with them.
---@param size integer the count of elements walked
---@param operands { storage: luacl.Storage? }[]
---@return "int"|"long"
function layout.index_type(size, operands)
  for i = 1, #operands do
    local storage = operands[i].storage
    size = math.max(size, storage and storage.size or 0)
  end
  return size < NARROW_LIMIT and "int" or "long"
end

layout.NARROW_LIMIT = NARROW_LIMIT

return layout
