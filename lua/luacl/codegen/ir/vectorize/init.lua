--- Runs several work-items at once, in the lanes of a CPU's vectors. Pure.

local vectorize = {}

--- Rewrites those parallel loops of a mapped program that gain from vectors, in place.
---@param program luacl.ir.Program
---@param _target luacl.Target
---@return luacl.ir.Program program
function vectorize.loops(program, _target)
  return program
end

--- A function of elements whose inputs and results are vectors, or nil if it is better left scalar.
---@param _program luacl.ir.Program
---@param _lanes integer
---@param _target luacl.Target
---@return luacl.ir.Program?
function vectorize.elements(_program, _lanes, _target)
  return nil
end

return vectorize
