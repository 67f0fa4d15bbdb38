--- What the planners share: when to split the depth of a product into parts. Pure.

local ceil, floor, min = math.ceil, math.floor, math.min

local split = {}

--- The most terms that a skinny product adds up in a row. Longer sums are split, which keeps them accurate.
split.LONGEST_RUN = 4096
--- The fewest terms that are worth a part of their own.
split.SHORTEST_RUN = 64
--- A product of fewer multiplications is not worth a second launch.
split.SMALL = 2 ^ 16

---@param count number
---@param multiple integer
---@return integer
function split.round_up(count, multiple)
  return ceil(count / multiple) * multiple
end

--- The length of the parts that bring `blocks` up to `wanted` units, where none is under `shortest`.
---@param dims luacl.MatmulDimensions
---@param blocks number in one matrix
---@param wanted number
---@param shortest integer
---@return integer
function split.depth(dims, blocks, wanted, shortest)
  local parts = floor(min(wanted / blocks / dims.matrices, dims.depth / shortest))
  local work = (dims.depth + 0.0) * dims.a.lines * dims.b.lines * dims.matrices
  return (parts < 2 or work < split.SMALL) and dims.depth or ceil(dims.depth / parts)
end

return split
