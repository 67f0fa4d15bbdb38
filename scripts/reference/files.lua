--- The text of each generated file, by its path in the checkout.

return {
  ["docs/reference.md"] = require "scripts.reference.markdown",
  ["lua/luacl/types/luacl.lua"] = require "scripts.reference.luacats",
}
