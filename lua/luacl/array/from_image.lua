--- The method `image:array`, which the core loads on first use.

require "luacl.array"

return require("luacl.arity").limit("image:array", require("luacl.array.image").array)
