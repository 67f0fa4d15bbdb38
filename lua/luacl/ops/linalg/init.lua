--- `cl.linalg`.

local import = require "luacl.base.import"
local pairs = require "luacl.base.pairs"

--- The functions by module, which is loaded on first use.
local MODULES = {
  ["luacl.ops.einsum"] = "tensordot vecdot",
  ["luacl.ops.linalg.factor"] = "cholesky det lu qr slogdet",
  ["luacl.ops.linalg.norm"] = "cond matrix_norm vector_norm",
  ["luacl.ops.linalg.products"] = "cross diagonal matrix_power outer trace",
  ["luacl.ops.linalg.solve"] = "cho_solve inv solve solve_triangular",
  ["luacl.ops.linalg.spectrum"] = "eig eigh eigvals eigvalsh lstsq matrix_rank pinv svd svdvals",
  ["luacl.ops.matmul"] = "matmul",
  ["luacl.ops.views"] = "matrix_transpose",
}

---@type table<string, function>
local linalg = {}

for module, names in pairs(MODULES) do
  for name in names:gmatch "%S+" do
    linalg[name] = function(...)
      return import(module)[name](...)
    end
  end
end

return linalg
