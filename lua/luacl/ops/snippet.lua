--- `cl.elementwise` and `cl.reduction`: loops around users' OpenCL C snippets.

local check = require "luacl.base.check"
local core = require "luacl.core"
local DType = require "luacl.graph.dtype"
local fold = require "luacl.engine.reduce"
local folds = require "luacl.codegen.reduce"
local Stream = require "luacl.engine.stream"
local layout = require "luacl.graph.layout"
local transfer = require "luacl.engine.transfer"
local handle = require "luacl.engine.handle"
local eval = require "luacl.engine.eval"
local Shape = require "luacl.graph.shape"
local template = require "luacl.base.template"

local custom = {}

--- A snippet becomes a function of its own, so that its names cannot meet the loop's. `#line` makes the
--- compiler's log speak of the snippet's own lines.
local SNIPPET = [[
$result $name(
#line 1 "parameters"
$parameters
) {$start
#line 1 "$label"
$text
;}
]]

--- The user's parameters are in scope here, and may have names such as `min`.
local ELEMENTWISE = {
  gpu = [[
    kernel void $name($parameters, const long luacl_n) {
      if (get_global_id(0) < luacl_n) luacl_body($names, get_global_id(0), luacl_n);
    }]],
  cpu = [[
    kernel void $name($parameters, const long luacl_n) {
      const long luacl_first = get_global_id(0) * $span;
      const long luacl_end = luacl_n - luacl_first < $span ? luacl_n : luacl_first + $span;
      for (long luacl_i = luacl_first; luacl_i < luacl_end; luacl_i++) luacl_body($names, luacl_i, luacl_n);
    }]],
}

--- Keeps a user's parameters apart from the names in a reduction's loop.
local PREFIX = "luacl_arg_"

--- A user's parameters, of which the pointers are global unless they say otherwise.
---@class luacl.Parameters
---@field declarations string[]
---@field names string[]

---@param caller string
---@param text any
---@return luacl.Parameters
function custom.parameters(caller, text)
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

--- A function `name` of the parameters, `i` and `n`, which returns `text` unless its `result` is void.
---@param result string
---@param name string
---@param declarations string[]
---@param label string
---@param text string
---@return string
function custom.snippet(result, name, declarations, label, text)
  return template(SNIPPET, {
    result = result,
    name = name,
    parameters = table.concat(declarations, ", "),
    start = result == "void" and "" or " return",
    label = label,
    text = text,
  })
end

--- The option `preamble`, with its lines counted from 1 in the compiler's log.
---@param options table<string, any>
---@return string
function custom.preamble(options)
  return options.preamble and '#line 1 "preamble"\n' .. options.preamble .. "\n" or ""
end

---@param parameters luacl.Parameters
---@return string[]
function custom.with_index(parameters)
  return { table.concat(parameters.declarations, ", "), "const long i", "const long n" }
end

--- The home and the size of the Arrays among a call's arguments, which must all have one size.
---@param caller string
---@param parameters luacl.Parameters
---@param ... any
---@return luacl.Stream
---@return integer
function custom.survey(caller, parameters, ...)
  if select("#", ...) ~= #parameters.names then
    local format = "expected %d arguments (%s), got %d"
    check.fail(caller, format, #parameters.names, table.concat(parameters.names, ", "), select("#", ...))
  end
  local first
  for number, name in ipairs(parameters.names) do
    local value = select(number, ...)
    local view = handle.peek(value) ~= nil and handle.view(caller, value)
    first = first or view
    if view and view.shape.size ~= first.shape.size then
      local format = "argument %d (%s) has shape %s, but the first Array has shape %s;"
        .. " pass data of another size as a Buffer"
      check.fail(caller, format, number, name, Shape.show(view.shape), Shape.show(first.shape))
    end
  end
  if not first then
    check.fail(caller, "at least one argument must be an Array, which gives the count")
  end
  return first.stream, first.shape.size
end

--- A function that gives the kernel `name` for a home, built from `source(home)` on first use there.
---@param caller string
---@param name string
---@param source fun(at: luacl.Stream, variant: string): string
---@return fun(at: luacl.Stream, variant: string): any
local function builder(caller, name, source)
  local function find(stream, variant)
    -- Weakly, since a script may make the same function again and again.
    stream.forms[custom] = stream.forms[custom] or setmetatable({}, { __mode = "k" })
    local built = stream.forms[custom][source] or {}
    stream.forms[custom][source] = built
    built[variant] = built[variant] or check.within(caller, Stream.build, stream, source(stream, variant))
    return built[variant][name]
  end
  -- Mistakes in the snippets are raised where they were written.
  find(Stream.default(caller), "int")
  return find
end

---@param ... any
---@return table
local function pack(...)
  return { count = select("#", ...), ... }
end

--- Launches `kernel` with the arguments of each list in turn.
---@param caller string
---@param stream luacl.Stream
---@param kernel any
---@param items integer
---@param ... table
local function launch(caller, stream, kernel, items, ...)
  local list, count = {}, 0
  for _, part in ipairs { ... } do
    for number = 1, part.count do
      list[count + number] = part[number]
    end
    count = count + part.count
  end
  local range = { items, group = stream.target.group, pad = true, event = false }
  local ok, problem = pcall(stream.queue.run, stream.queue, kernel, range, check.unpack(list, 1, count))
  core.internal.forget_arguments(kernel)
  if not ok then
    check.within(caller, error, type(problem) == "string" and problem:gsub(PREFIX, "") or problem, 0)
  end
end

--- `fn` as an object that is called like it, and prints as its `kind` and parameters.
---@param kind string
---@param parameters string
---@param fn function
---@return any
function custom.printable(kind, parameters, fn)
  return setmetatable({}, {
    __name = "luacl." .. kind,
    __call = function(_, ...)
      return fn(...)
    end,
    __tostring = function()
      local declared = table.concat(custom.parameters(kind, parameters).declarations, ", ")
      return ("%s (%s)"):format(kind, declared)
    end,
  })
end

custom.builder, custom.pack, custom.launch = builder, pack, launch

---@param parameters string
---@param body string
---@param options? { preamble: string? }
---@return fun(...)
function custom.elementwise(parameters, body, options)
  local caller = "cl.elementwise"
  local parsed = custom.parameters(caller, parameters)
  if type(body) ~= "string" then
    check.mismatch(caller .. ": body", "a string", body)
  end
  local preamble = custom.preamble(check.options(caller, options, { preamble = "string" }))
  local find = builder(caller, "elementwise", function(stream)
    local loop = template(ELEMENTWISE[stream.target.kind], {
      name = "elementwise",
      parameters = table.concat(parsed.declarations, ", "),
      names = table.concat(parsed.names, ", "),
      span = stream.target.span,
    })
    return preamble .. custom.snippet("void", "luacl_body", custom.with_index(parsed), "body", body) .. loop
  end)
  return custom.printable("Elementwise", parameters, function(...)
    local stream, size = custom.survey("elementwise", parsed, ...)
    launch(
      "elementwise",
      stream,
      find(stream, "int"),
      math.ceil(size / math.max(stream.target.span, 1)),
      pack(...),
      pack(size)
    )
  end)
end

local REDUCTION_OPTIONS = {
  parameters = "string",
  map = "string",
  reduce = "string",
  neutral = "any",
  type = "any",
  preamble = "string",
}

local NEUTRAL = "kernel void luacl_neutral(global %s *luacl_out) { *luacl_out = luacl_value(); }"

--- The value that each kernel made from `NEUTRAL` gave.
---@type table<any, any>
local neutrals = setmetatable({}, { __mode = "k" })

--- The value of an OpenCL C expression, which only the device's compiler can tell.
---@param caller string
---@param dtype luacl.DType
---@param preamble string
---@param expression string
---@return any
local function evaluate_neutral(caller, dtype, preamble, expression)
  local stream = Stream.default(caller)
  Stream.check_supports(caller, stream, dtype)
  local snippet = custom.snippet(dtype.computed, "luacl_value", { "void" }, "neutral", expression)
  local source = preamble .. snippet .. NEUTRAL:format(dtype.stored)
  local kernel = check.within(caller, Stream.build, stream, source).luacl_neutral
  if neutrals[kernel] == nil then
    -- The Arrays' queue may be busy, or held back by a user event.
    local queue = stream.queue.context:queue { device = stream.queue.device }
    local buffer, host = queue.context:buffer(dtype.size), core.host(dtype.type, 1)
    core.internal.launch(queue, kernel, 1, 1, buffer)
    core.internal.read(queue, buffer, host)
    neutrals[kernel] = host[1]
    buffer:release()
    queue:release()
  end
  return neutrals[kernel]
end

--- The option `neutral` as a kernel argument. It is a Lua value, or an OpenCL C expression in a string.
---@param caller string
---@param dtype luacl.DType
---@param options table<string, any>
---@return number|string
local function neutral_of(caller, dtype, options)
  local value = options.neutral
  -- The digits of a 64-bit integer are a value already, and the commonest expressions need no build.
  if type(value) == "string" and not pcall(dtype.type, value) then
    value = tonumber(value:match "^[01]$" or "")
      or evaluate_neutral(caller, dtype, custom.preamble(options), value)
  end
  return DType.constant(caller .. ": neutral", dtype, value)
end

--- A user's fold of the type `dtype`, from an expression in `a` and `b`.
---@param caller string
---@param dtype luacl.DType
---@param label string
---@param options table<string, any>
---@return luacl.Reducer
function custom.fold(caller, dtype, label, options)
  if dtype.kind == "opaque" or dtype.name == "half" then
    check.fail(caller, "type: expected a scalar type other than half, got %s", dtype.name)
  end
  for _, name in ipairs { "parameters", label, "neutral" } do
    if options[name] == nil then
      check.fail(caller, "the option %s is missing", name)
    end
  end
  local neutral = neutral_of(caller, dtype, options)
  local operands = { ("const %s a, const %s b"):format(dtype.computed, dtype.computed) }
  return {
    op = { name = label, arity = 2, code = { [dtype.kind] = "luacl_combine($a, $b)" } },
    preamble = custom.preamble(options)
      .. custom.snippet(dtype.computed, "luacl_combine", operands, label, options[label]),
    neutral = function()
      return neutral
    end,
  }
end

--- What a user's fold and its `map` put into a kernel.
---@param dtype luacl.DType
---@param reducer luacl.Reducer
---@param parsed luacl.Parameters
---@param map? string
---@return luacl.Folding
function custom.folding(dtype, reducer, parsed, map)
  map = map or parsed.names[1] .. "[i]"
  local declarations, names = {}, {}
  for number, declaration in ipairs(parsed.declarations) do
    names[number] = PREFIX .. parsed.names[number]
    declarations[number] = declaration:sub(1, -#parsed.names[number] - 1) .. names[number]
  end
  return {
    dtype = dtype,
    parameters = declarations,
    preamble = reducer.preamble
      .. custom.snippet(dtype.computed, "luacl_map", custom.with_index(parsed), "map", map),
    combine = function(a, b)
      return ("luacl_combine(%s, %s)"):format(a, b)
    end,
    values = function(_, place)
      return "", ("luacl_map(%s, %s, n)"):format(table.concat(names, ", "), place(1).at)
    end,
  }
end

---@param options table<string, any>
---@return fun(...): any
function custom.reduction(options)
  local caller = "cl.reduction"
  options = check.options(caller, options, REDUCTION_OPTIONS)
  local dtype = DType.of(caller, options.type or "float")
  local reducer, parsed =
    custom.fold(caller, dtype, "reduce", options), custom.parameters(caller, options.parameters)
  local folding = custom.folding(dtype, reducer, parsed, options.map)
  local find = builder(caller, "fold", function(stream, index)
    Stream.check_supports(caller, stream, dtype)
    return folds.source(
      folding,
      { index = index, lanes = 1, axes = 1, accesses = { "same", "unit" } },
      false,
      stream.target
    )
  end)
  return custom.printable("Reduction", options.parameters, function(...)
    local stream, size = custom.survey("reduction", parsed, ...)
    if size == 0 then
      return dtype.type(reducer.neutral(dtype)).value
    end
    local chunk, batch = fold.share(size, 1, stream.target)
    local units = math.ceil(size / chunk)
    local partial = eval.allocate(stream, dtype, Shape.unchecked { units })
    local sizes = pack(
      partial.storage.buffer,
      reducer.neutral(dtype),
      units,
      batch,
      size,
      chunk,
      0,
      0,
      units,
      1,
      chunk,
      1
    )
    launch(
      "reduction",
      stream,
      find(stream, layout.index_type(size, {})),
      fold.items(units, batch, stream.target),
      pack(...),
      sizes
    )
    return transfer.read_element(fold.rest(reducer, partial), 0)
  end)
end

return custom
