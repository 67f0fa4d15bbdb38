--- Finds the fewest axes over which several operands can be iterated together. Pure.

--- One axis of an iteration: its length, and each operand's stride along it.
---@class luacl.Axis: { [integer]: integer }
---@field count integer

local layout = {}

--- Offsets below this leave room for a kernel's own sums in 32 bits.
layout.NARROW_LIMIT = 2 ^ 31 - 2 ^ 24

--- The axes of `shape`, with the strides of each of `operands` broadcast to them.
---@param shape integer[]
---@param operands { shape: integer[], strides: integer[] }[]
---@return luacl.Axis[]
function layout.axes(shape, operands)
  local axes = {}
  for number = 1, #shape do
    local axis = { count = shape[number] }
    for i, operand in ipairs(operands) do
      local operand_axis = number - #shape + #operand.shape
      axis[i] = operand_axis >= 1 and operand.shape[operand_axis] ~= 1 and operand.strides[operand_axis] or 0
    end
    axes[number] = axis
  end
  return axes
end

--- Orders axes by the strides of one operand, largest first, so that the iteration follows its memory.
---@param axes luacl.Axis[]
---@param operand integer
---@return luacl.Axis[]
function layout.order(axes, operand)
  for number = 2, #axes do
    local axis, position = axes[number], number
    while position > 1 and math.abs(axes[position - 1][operand]) < math.abs(axis[operand]) do
      axes[position] = axes[position - 1]
      position = position - 1
    end
    axes[position] = axis
  end
  return axes
end

--- Drops the axes of length 1, and joins neighbours that are contiguous in every operand. One is always left.
---@param axes luacl.Axis[]
---@return luacl.Axis[]
function layout.collapse(axes)
  local collapsed = {}
  for _, axis in ipairs(axes) do
    if axis.count ~= 1 then
      local outer = collapsed[#collapsed]
      local merges = outer ~= nil
      for operand = 1, merges and #axis or 0 do
        merges = merges and outer[operand] == axis[operand] * axis.count
      end
      if merges then
        axis.count = axis.count * outer.count
        collapsed[#collapsed] = axis
      else
        collapsed[#collapsed + 1] = axis
      end
    end
  end
  if #collapsed == 0 then
    collapsed[1] = axes[1]
    for operand = 1, #collapsed[1] do
      collapsed[1][operand] = 1
    end
  end
  return collapsed
end

--- How each operand lies along `inner`. Vectors are "aligned" for all or for none, so that a loop over
--- slices needs at most two kernels.
---@param axes luacl.Axis[] all that are iterated over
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
---@param size integer the count of elements iterated over
---@param operands { storage: luacl.Storage?, dtype: luacl.DType }[]
---@return "int"|"long"
function layout.index_type(size, operands)
  for i = 1, #operands do
    local storage = operands[i].storage
    size = math.max(size, storage and storage.bytes / operands[i].dtype.size or 0)
  end
  return size < layout.NARROW_LIMIT and "int" or "long"
end

return layout
