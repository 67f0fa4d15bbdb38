--- Streams for devices that are not there. Their kernels are descriptions, and are never built.

local merge = require "luacl.base.merge"

local posed = {}

function posed.stream(kind, limits)
  local target = merge({
    compute_units = 2,
    local_memory = 32768,
    max_group = 1024,
    max_group_sizes = { 1024, 1024, 64 },
    max_parameter_bytes = 1024,
    has_double = true,
    has_long_atomics = true,
    compute_capability = 0,
    register_bytes = 32,
  }, require("luacl.codegen.target." .. kind))
  local stream = { target = merge(target, limits or {}), builds = 0 }
  function stream:kernels(generate, spec)
    self.builds = self.builds + 1
    return { { source = generate(spec, self.target).source, variant = spec.variant } }
  end
  return stream
end

return posed
