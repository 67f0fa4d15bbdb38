--- Describes a product of views by counts and strides, with as few axes of matrices as it can. Pure.

--- One side of a product: lines (the rows on the left, the columns on the right) that run along the depth.
---@class luacl.Factor
---@field storage luacl.Storage
---@field offset integer
---@field lines integer
---@field line_stride integer from one line to the next
---@field depth_stride integer along a line
---@field out_stride integer the result's stride from one line to the next
---@field batch_strides integer[] for each axis of the batch

---@class luacl.MatmulDimensions
---@field a luacl.Factor
---@field b luacl.Factor
---@field depth integer how many terms each sum has
---@field batch integer[] the counts of matrices, innermost first
---@field matrices integer

local dimensions = {}

---@param view luacl.View
---@param line_axis integer which a vector lacks
---@param depth_axis integer
---@return luacl.Factor
local function new_factor(view, line_axis, depth_axis)
  local lines = view.shape[line_axis] or 1
  return {
    storage = view.storage,
    offset = view.offset,
    lines = lines,
    line_stride = lines > 1 and view.strides[line_axis] or 0,
    depth_stride = view.shape[depth_axis] > 1 and view.strides[depth_axis] or 0,
    out_stride = 1,
    batch_strides = {},
  }
end

---@param view luacl.View
---@param back integer an axis of the batch, counted from the innermost
---@return integer
local function batch_stride(view, back)
  local axis = #view.shape - 1 - back
  return (view.shape[axis] or 1) > 1 and view.strides[axis] or 0
end

---@param left luacl.View
---@param right luacl.View
---@param shape luacl.Shape of the batch
---@return luacl.MatmulDimensions
function dimensions.of(left, right, shape)
  local a = new_factor(left, #left.shape - 1, #left.shape)
  local b = #right.shape > 1 and new_factor(right, #right.shape, #right.shape - 1) or new_factor(right, 0, 1)
  local batch, matrices = {}, 1
  for back = 1, #shape do
    local count, last = shape[#shape + 1 - back], #batch
    local a_stride, b_stride = batch_stride(left, back), batch_stride(right, back)
    if
      count > 1
      and last == 0
      and b_stride == 0
      and (a.lines == 1 or a_stride == a.lines * a.line_stride)
    then
      -- Matrices that follow one another, times the same matrix, are one tall matrix.
      a.line_stride = a.lines == 1 and a_stride or a.line_stride
      a.lines = a.lines * count
    elseif
      last > 0
      and a_stride == batch[last] * a.batch_strides[last]
      and b_stride == batch[last] * b.batch_strides[last]
    then
      batch[last] = batch[last] * count
      matrices = matrices * count
    elseif count > 1 then
      batch[last + 1] = count
      a.batch_strides[last + 1], b.batch_strides[last + 1] = a_stride, b_stride
      matrices = matrices * count
    end
  end
  a.out_stride = b.lines
  return { a = a, b = b, depth = left.shape[#left.shape], batch = batch, matrices = matrices }
end

--- Whether a factor's lines run along memory, and not across it.
---@param factor luacl.Factor
---@return boolean
function dimensions.runs_along(factor)
  return factor.lines == 1
    or factor.depth_stride ~= 0 and math.abs(factor.depth_stride) <= math.abs(factor.line_stride)
end

--- Whether vectors of `lanes` elements, taken along the lines or across them, are all aligned.
---@param factor luacl.Factor
---@param along boolean
---@param lanes integer
---@return boolean
function dimensions.is_aligned(factor, along, lanes)
  for _, stride in ipairs(factor.batch_strides) do
    if stride % lanes ~= 0 then
      return false
    end
  end
  if along then
    return factor.offset % lanes == 0 and factor.depth_stride == 1 and factor.line_stride % lanes == 0
  end
  return factor.offset % lanes == 0
    and factor.line_stride == 1
    and factor.depth_stride % lanes == 0
    and factor.lines % lanes == 0
end

return dimensions
