--- Describes a product of views by counts and strides, with as few axes of matrices as it can.

--- One side of a product: lines (the rows on the left, the columns on the right) that run along the depth.
---@class luacl.Factor
---@field storage luacl.Storage
---@field first integer
---@field lines integer
---@field line integer the stride from one line to the next
---@field step integer the stride along a line
---@field out integer the result's stride from one line to the next
---@field leaps integer[] the stride of each axis of the batch

---@class luacl.Product
---@field a luacl.Factor
---@field b luacl.Factor
---@field depth integer how many terms each sum has
---@field batch integer[] the counts of matrices, innermost first
---@field matrices integer

local problem = {}

---@param source luacl.View
---@param line_axis integer which a vector lacks
---@param depth_axis integer
---@return luacl.Factor
local function new_factor(source, line_axis, depth_axis)
  local lines = source.shape[line_axis] or 1
  return {
    storage = source.storage,
    first = source.offset,
    lines = lines,
    line = lines > 1 and source.strides[line_axis] or 0,
    step = source.shape[depth_axis] > 1 and source.strides[depth_axis] or 0,
    out = 1,
    leaps = {},
  }
end

---@param source luacl.View
---@param back integer the place of an axis of the batch, from the innermost
---@return integer
local function leap(source, back)
  local axis = #source.shape - 1 - back
  return (source.shape[axis] or 1) > 1 and source.strides[axis] or 0
end

---@param left luacl.View
---@param right luacl.View
---@param shape luacl.Shape of the batch
---@return luacl.Product
function problem.of(left, right, shape)
  local a = new_factor(left, #left.shape - 1, #left.shape)
  local b = #right.shape > 1 and new_factor(right, #right.shape, #right.shape - 1) or new_factor(right, 0, 1)
  local batch, matrices = {}, 1
  for back = 1, #shape do
    local count, a_leap, b_leap, last = shape[#shape + 1 - back], leap(left, back), leap(right, back), #batch
    if count > 1 and last == 0 and b_leap == 0 and (a.lines == 1 or a_leap == a.lines * a.line) then
      -- Matrices that follow one another, times the same matrix, are one tall matrix.
      a.line, a.lines = a.lines == 1 and a_leap or a.line, a.lines * count
    elseif last > 0 and a_leap == batch[last] * a.leaps[last] and b_leap == batch[last] * b.leaps[last] then
      batch[last], matrices = batch[last] * count, matrices * count
    elseif count > 1 then
      batch[last + 1], a.leaps[last + 1], b.leaps[last + 1], matrices =
        count, a_leap, b_leap, matrices * count
    end
  end
  a.out = b.lines
  return { a = a, b = b, depth = left.shape[#left.shape], batch = batch, matrices = matrices }
end

--- Whether a factor's lines run along memory, and not across it.
---@param factor luacl.Factor
---@return boolean
function problem.runs_along(factor)
  return factor.lines == 1 or factor.step ~= 0 and math.abs(factor.step) <= math.abs(factor.line)
end

--- Whether vectors of `lanes` elements, taken along the lines or across them, are all aligned.
---@param factor luacl.Factor
---@param along boolean
---@param lanes integer
---@return boolean
function problem.is_aligned(factor, along, lanes)
  for _, stride in ipairs(factor.leaps) do
    if stride % lanes ~= 0 then
      return false
    end
  end
  if along then
    return factor.first % lanes == 0 and factor.step == 1 and factor.line % lanes == 0
  end
  return factor.first % lanes == 0
    and factor.line == 1
    and factor.step % lanes == 0
    and factor.lines % lanes == 0
end

return problem
