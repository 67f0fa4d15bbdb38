--- The method `image:array`, which the core loads on first use.

require "luacl.array"

return require("luacl.base.arity").limit("image:array", require("luacl.ops.image").array)
