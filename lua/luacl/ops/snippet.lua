--- `cl.elementwise`, `cl.reduction` and `cl.scan`: loops around users' OpenCL C snippets. The last two also
--- take Lua functions, which go to luacl.ops.fold.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local generators = require "luacl.codegen.snippet"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local layout = require "luacl.graph.layout"
local reduce = require "luacl.engine.reduce"
local reduce_generator = require "luacl.codegen.reduce"
local scan = require "luacl.engine.scan"
local scan_generator = require "luacl.codegen.scan"
local strided = require "luacl.codegen.strided"
local tracing = require "luacl.engine.tracing"
local transfer = require "luacl.engine.transfer"

local functions = {}

local PREFIX = generators.PREFIX
local NEUTRAL_TYPES = { number = true, boolean = true, string = true }

---@param caller string
---@param text any
---@return luacl.Parameters
local function parse_parameters(caller, text)
  if type(text) ~= "string" then
    check.mismatch(caller .. ": parameters", "a string such as 'float *y, float a'", text)
  end
  local declarations, names = {}, {}
  for item in (text:gsub("/%*.-%*/", " "):gsub("//[^\n]*", " ") .. ","):gmatch "([^,]*)," do
    local declaration = item:gsub("%s+", " "):match "^ ?(.-) ?$"
    local name = declaration:match "^[%a_][%w_ *]*[ *]([%a_][%w_]*)$"
    if not name then
      check.fail(
        caller,
        "parameter %d should be a type and a name, and is %s",
        #names + 1,
        check.describe(declaration)
      )
    elseif name == "i" or name == "n" then
      check.fail(caller, "a parameter cannot be called %s, which the snippet is given", name)
    end
    local has_space = declaration:find "%f[%w_]_*global[ *]" or declaration:find "%f[%w_]_*constant[ *]"
    names[#names + 1] = name
    declarations[#names] = (declaration:find "%*" and not has_space and "global " or "") .. declaration
  end
  return { declarations = declarations, names = names }
end

--- A call's arguments by their names after `prefix`, and the stream and the size of the Arrays among them.
---@param caller string
---@param parameters luacl.Parameters
---@param prefix string
---@param ... any
---@return luacl.Arguments
---@return luacl.Stream
---@return integer
---@return luacl.Shape shape that of the first
local function bind(caller, parameters, prefix, ...)
  if select("#", ...) ~= #parameters.names then
    local format = "expected %d arguments (%s), got %d"
    check.fail(caller, format, #parameters.names, table.concat(parameters.names, ", "), select("#", ...))
  end
  local arguments, first = {}, nil
  for number, name in ipairs(parameters.names) do
    local value = select(number, ...)
    local view = handle.peek(value) ~= nil and handle.view(caller, value)
    arguments[prefix .. name], first = value, first or view
    if view and view.shape.size ~= first.shape.size then
      local format = "argument %d (%s) has shape %s, but the first Array has shape %s;"
        .. " pass data of another size as a Buffer"
      check.fail(caller, format, number, name, Shape.show(view.shape), Shape.show(first.shape))
    end
  end
  if not first then
    check.fail(caller, "at least one argument must be an Array, which gives the count")
  end
  return arguments, first.stream, first.shape.size, first.shape
end

--- Builds kernels on `stream`, or else on the default one, so that a mistake is raised where it was written.
---@param caller string
---@param generator luacl.Generator
---@param spec table
---@param stream? luacl.Stream
---@return table<string, luacl.Kernel>
local function build(caller, generator, spec, stream)
  stream = stream or Stream.default(caller)
  if spec.dtype then
    stream:check_supports(caller, spec.dtype)
  end
  return check.within(caller, stream.kernels, stream, generator, spec)
end

--- Makes a function that launches a kernel, and whose errors name `caller` and the user's own parameters.
---@param caller string
---@return fun(stream: luacl.Stream, kernel: luacl.Kernel, arguments: luacl.Arguments)
local function launcher(caller)
  return function(stream, kernel, arguments)
    local ok, problem = stream:try_launch_snippet(kernel, arguments)
    if not ok then
      check.within(caller, error, type(problem) == "string" and problem:gsub(PREFIX, "") or problem, 0)
    end
  end
end

--- `call` as an object that is called like it, and prints as its `kind` and parameters.
---@param kind string
---@param parameters? luacl.Parameters none for Lua functions
---@param call function
---@return any
local function callable(kind, parameters, call)
  return setmetatable({}, {
    __name = "luacl." .. kind,
    __call = function(_, ...)
      return call(...)
    end,
    __tostring = function()
      return ("%s (%s)"):format(kind, parameters and table.concat(parameters.declarations, ", ") or "Lua")
    end,
  })
end

---@param declared string
---@param body string
---@param options? { preamble: string? }
---@return fun(...)
function functions.elementwise(declared, body, options)
  local caller, launch = "cl.elementwise", launcher "elementwise"
  local parameters = parse_parameters(caller, declared)
  if type(body) ~= "string" then
    check.mismatch(caller .. ": body", "a string", body)
  end
  local preamble = check.options(caller, options, { preamble = "string" }).preamble
  local spec = { parameters = parameters, body = body, preamble = preamble }
  build(caller, generators.elementwise, spec)
  return callable("Elementwise", parameters, function(...)
    local arguments, stream, size = bind("elementwise", parameters, "", ...)
    arguments.luacl_n = size
    launch(stream, build(caller, generators.elementwise, spec, stream).elementwise, arguments)
  end)
end

--- The value that each kernel from `generators.neutral` gave.
---@type table<luacl.Kernel, any>
local neutrals = setmetatable({}, { __mode = "k" })

--- The value of an OpenCL C expression, which only the device's compiler can tell.
---@param caller string
---@param spec { dtype: luacl.DType, text: string, preamble?: string }
---@return any
local function evaluate_neutral(caller, spec)
  local kernel = build(caller, generators.neutral, spec).luacl_neutral
  if neutrals[kernel] == nil then
    -- The Arrays' queue may be busy, or held back by a user event.
    local own = Stream.default(caller).queue
    local aside = setmetatable({ queue = own.context:queue { device = own.device } }, Stream)
    local result, host = { buffer = own.context:buffer(spec.dtype.size) }, core.host(spec.dtype.type, 1)
    tracing.run(false, function()
      aside:launch(kernel, { luacl_out = result.buffer })
      aside:download(result --[[@as luacl.Storage]], 0, host)
    end)
    aside.queue:release()
    neutrals[kernel] = host[1]
  end
  return neutrals[kernel]
end

--- The option `neutral` as a kernel argument. It is a Lua value, or an OpenCL C expression in a string.
---@param caller string
---@param dtype luacl.DType
---@param options table<string, any>
---@return number|string|table
local function read_neutral(caller, dtype, options)
  local value = cdata.plain(options.neutral)
  -- The digits of a 64-bit integer are a value already, and the commonest expressions need no build.
  if type(value) == "string" and not pcall(dtype.type, value) then
    value = tonumber(value:match "^[01]$" or "")
      or evaluate_neutral(caller, { dtype = dtype, text = value, preamble = options.preamble })
  end
  if dtype.part then
    return check.within(caller .. ": neutral", dtype.type, value).value
  end
  return DType.constant(caller .. ": neutral", dtype, value)
end

--- Checks the options of a reduction or a scan, whose operation is the one called `label`.
---@param caller string
---@param label string
---@param options table<string, any>
---@return table<string, any> options
---@return luacl.DType? dtype the option `type`
---@return boolean in_lua whether they have functions in place of snippets
local function check_options(caller, label, options)
  local kinds = { parameters = "string", map = "any", neutral = "any", type = "any", preamble = "string" }
  kinds[label], kinds.exclusive = "any", label == "scan" and "boolean" or nil
  kinds.segmented = kinds.exclusive
  options = check.options(caller, options, kinds)
  local in_lua = type(options[label]) == "function" or type(options.map) == "function"
  for _, name in ipairs { "map", label } do
    local value = options[name]
    if value ~= nil and type(value) ~= (in_lua and "function" or "string") then
      local other = name == "map" and label or "map"
      check.mismatch(
        caller .. ": " .. name,
        in_lua and ("a function, as %s is"):format(other) or "a string or a function",
        value
      )
    end
  end
  local dtype = options.type and DType.of(caller, options.type) or nil
  if dtype and (dtype.kind == "opaque" or dtype.name == "half") then
    check.fail(caller, "type: expected a scalar type other than half, got %s", dtype.name)
  end
  for _, name in ipairs(in_lua and { "parameters", "preamble" } or {}) do
    if options[name] ~= nil then
      check.fail(caller, "the option %s is for OpenCL C, and Lua functions need none", name)
    end
  end
  for _, name in ipairs(in_lua and { label, "neutral" } or { "parameters", label, "neutral" }) do
    if options[name] == nil then
      check.fail(caller, "the option %s is missing", name)
    end
  end
  return options, dtype, in_lua
end

--- The parts of a reduction or a scan of snippets.
---@param caller string
---@param label string
---@param options table<string, any>
---@param dtype luacl.DType
---@return luacl.Parameters
---@return luacl.Reducer
---@return luacl.SnippetMap
local function read_snippets(caller, label, options, dtype)
  local reducer = generators.reducer(dtype, label, options, read_neutral(caller, dtype, options))
  local parameters = parse_parameters(caller, options.parameters)
  return parameters, reducer, generators.map(dtype, parameters, options.map)
end

--- What a scan's object calls. `run` takes the mask of starts first, which only a segmented one is given.
---@param segmented? boolean
---@param run fun(mask: any, ...: any): luacl.Array
---@return fun(...): luacl.Array
local function with_starts(segmented, run)
  return function(...)
    if not segmented then
      return run(nil, ...)
    end
    handle.view("scan: starts", (...))
    return run(...)
  end
end

--- A reduction or a scan of Lua functions. They are compiled when it is called, for the types that it gets.
---@param kind "Reduction"|"Scan"
---@param label "reduce"|"scan"
---@param options table<string, any>
---@param dtype? luacl.DType
---@return any
local function of_functions(kind, label, options, dtype)
  local caller, neutral = "cl." .. kind:lower(), cdata.plain(options.neutral)
  if dtype then
    read_neutral(caller, dtype, options)
  elseif not (NEUTRAL_TYPES[type(neutral)] or complex.is(neutral)) then
    check.mismatch(caller .. ": neutral", "a number or a boolean", neutral)
  end
  local run = import("luacl.ops.fold")[label]
  ---@type luacl.Fold
  local fold = {
    caller = kind:lower(),
    label = label,
    combiner = options[label],
    map = options.map,
    dtype = dtype,
    neutral = neutral,
    exclusive = options.exclusive,
    reducers = {},
    read_neutral = function(inferred)
      return read_neutral(caller, inferred, { neutral = neutral })
    end,
  }
  local function call(...)
    return run(fold, ...)
  end
  local object = callable(kind, nil, kind == "Scan" and with_starts(options.segmented, call) or call)
  tracing.functions_of[object] = { fold.combiner, fold.map }
  return object
end

---@param given table<string, any>
---@return fun(...): any
function functions.reduction(given)
  local caller, launch = "cl.reduction", launcher "reduction"
  local options, dtype, in_lua = check_options(caller, "reduce", given)
  if in_lua then
    return of_functions("Reduction", "reduce", options, dtype)
  end
  dtype = dtype or DType.named.float
  local parameters, reducer, map = read_snippets(caller, "reduce", options, dtype)
  local neutral = reducer.neutral(dtype)
  local function kernel_for(size, stream)
    local spec = { reducer = reducer, map = map, lanes = 1, axes = 1, across = false }
    spec.index, spec.accesses = layout.index_type(size, {}), { "same", "unit" }
    return build(caller, reduce_generator.generate, spec, stream).fold
  end
  kernel_for(1)
  return callable("Reduction", parameters, function(...)
    local arguments, stream, size = bind("reduction", parameters, PREFIX, ...)
    if size == 0 then
      return dtype.type(neutral).value
    end
    local chunk, batch = reduce_generator.split(stream.target, size, 1, false)
    local chunks = { count = math.ceil(size / chunk), 1, chunk }
    local partial = eval.allocate(stream, dtype, Shape.unchecked { chunks.count })
    arguments.out, arguments.neutral = partial.storage.buffer, neutral
    arguments.n, arguments.chunk, arguments.batch = size, chunk, batch
    -- The input has no memory: its offset is the `i` of the map.
    strided.bind_rows(arguments, { partial, { offset = 0 } }, { chunks }, 1)
    strided.bind_strides(arguments, reduce_generator.ALONG, { count = size, 0, 1 })
    launch(stream, kernel_for(size, stream), arguments)
    return transfer.element(reduce.rest(reducer, partial), 0)
  end)
end

---@param given table<string, any>
---@return fun(...): luacl.Array
function functions.scan(given)
  local caller, launch = "cl.scan", launcher "scan"
  local options, dtype, in_lua = check_options(caller, "scan", given)
  if in_lua then
    return of_functions("Scan", "scan", options, dtype)
  end
  local parameters, reducer, map = read_snippets(caller, "scan", options, dtype or DType.named.float)
  local exclusive, segmented = options.exclusive, options.segmented or nil
  local function spec_for(size, stream)
    local spec = { reducer = reducer, map = map, lanes = 1, exclusive = exclusive, segmented = segmented }
    spec.index = layout.index_type(size, {})
    build(caller, scan_generator.generate, spec, stream)
    return spec
  end
  spec_for(1)
  local function run(mask, ...)
    local arguments, stream, size, shape = bind("scan", parameters, PREFIX, ...)
    arguments.starts = mask and scan.read_starts("scan", stream, mask, shape).storage.buffer
    local result = eval.allocate(stream, map.dtype, Shape.unchecked { size })
    if size > 0 then
      arguments.rows, arguments.n, arguments.m = 1, size, 1
      scan.launch_passes(spec_for(size, stream), arguments, result, launch)
    end
    return handle.wrap(result)
  end
  return callable("Scan", parameters, with_starts(segmented, run))
end

return functions
