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
local function factor(source, line_axis, depth_axis)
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
---@param counts luacl.Shape of the batch
---@return luacl.Product
function problem.of(left, right, counts)
  local a = factor(left, #left.shape - 1, #left.shape)
  local b = #right.shape > 1 and factor(right, #right.shape, #right.shape - 1) or factor(right, 0, 1)
  local batch, matrices = {}, 1
  for back = 1, #counts do
    local count, a_leap, b_leap, last =
      counts[#counts + 1 - back], leap(left, back), leap(right, back), #batch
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
---@param of luacl.Factor
---@return boolean
function problem.runs_along(of)
  return of.lines == 1 or of.step ~= 0 and math.abs(of.step) <= math.abs(of.line)
end

--- Whether vectors of `lanes` elements, taken along the lines or across them, are all aligned.
---@param of luacl.Factor
---@param along boolean
---@param lanes integer
---@return boolean
function problem.is_aligned(of, along, lanes)
  for _, stride in ipairs(of.leaps) do
    if stride % lanes ~= 0 then
      return false
    end
  end
  if along then
    return of.first % lanes == 0 and of.step == 1 and of.line % lanes == 0
  end
  return of.first % lanes == 0 and of.line == 1 and of.step % lanes == 0 and of.lines % lanes == 0
end

return problem
