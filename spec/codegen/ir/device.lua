--- Prints mapped programs of the kernel IR, and runs them on the default device.

local Printer = require "luacl.codegen.ir.print"
local Stream = require "luacl.engine.stream"
local cl = require "luacl"
local ir = require "luacl.codegen.ir"

local device = {}

function device.target()
  return Stream.default("").target
end

--- The number of the device's work-item, from 0.
function device.item(builder)
  return builder:emit { kind = "id", variable = { dtype = ir.LONG }, action = "global_id", dimension = 0 }
end

local function range(arguments)
  return arguments.items or 1, nil, nil, 1
end

local function generate(spec, target)
  local source, parameters, sites = Printer.kernel(spec.program, target)
  local kernel = { parameters = parameters, sites = sites, range = range }
  return { source = source, kernels = { [Printer.ENTRY] = kernel } }
end

--- Runs `values.items` work-items, or one. `values` has a list or a Host for each buffer, and the parameters.
--- Gives the buffers' lists afterwards, and the error of a failed check.
function device.run(program, values)
  local stream, arguments, hosts = Stream.default "", {}, {}
  local queue = stream.queue
  for key, value in pairs(values) do
    arguments[key] = value
  end
  for _, memory in ipairs(program.memories) do
    local key = memory.key
    if key and not memory.base then
      hosts[key] = type(values[key]) == "table" and cl.host(memory.dtype.stored, values[key]) or values[key]
      arguments[key] = queue.context:buffer(hosts[key], { type = false })
    end
  end
  stream:run(stream:kernels(generate, { program = program })[Printer.ENTRY], arguments)
  local _, problem = pcall(queue.finish, queue)
  local lists = {}
  for key, host in pairs(hosts) do
    queue:read(arguments[key], host)
    arguments[key]:release()
    lists[key] = host:totable()
  end
  return lists, type(problem) == "string" and problem or nil
end

return device
