--- `cl.compile`: traces a function for each signature, and replays its plan from then on.

local Guard = require "luacl.compiler.guard"
local Plan = require "luacl.compiler.plan"
local Stream = require "luacl.engine.stream"
local Trace = require "luacl.compiler.trace"
local check = require "luacl.base.check"
local class = require "luacl.base.class"
local describe_results = require "luacl.compiler.results"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local interpreted = require "luacl.base.interpreted"
local next = require "luacl.base.next"
local scalar = require "luacl.engine.scalar"
local signature = require "luacl.compiler.signature"
local stand_ins = require "luacl.compiler.stand_ins"
local tracing = require "luacl.engine.tracing"
local values = require "luacl.compiler.values"

require "luacl.compiler.trace.commands"
require "luacl.compiler.trace.numbers"
require "luacl.compiler.trace.operations"
require "luacl.compiler.trace.windows"

--- One trace, as it is kept.
---@class luacl.Traced
---@field signature luacl.Signature
---@field guard luacl.Guard
---@field plan luacl.Plan
---@field recipes luacl.Recipe[]
---@field default? luacl.Stream the default one, if no argument has chosen the queue

---@class luacl.CompiledFunction
---@field fn function
---@field name string
---@field is_guarded boolean
---@field is_off boolean whether it only calls `fn`
---@field kept luacl.Traced[] the last used first
---@field traces integer
---@field misses integer how many of its traces have not been used again

local CALLER = "cl.compile"
--- A function keeps so many traces, and warns once so many more have been made than used again.
local MAX_KEPT, WARN_AT = 32, 8

--- Lua's own message where it needed a number and got a traced one, with what to do about that.
---@param problem any
---@return any
local function with_advice(problem)
  return scalar.is_mistaken_in(problem) and problem .. "; " .. scalar.ADVICE or problem
end

--- Calls the function on its twins, and refuses it if it changes what it was given or has captured.
---@param self luacl.CompiledFunction
---@param trace luacl.Trace
---@param guard luacl.Guard
---@param twins { n: integer }
---@return luacl.Recipe[]
---@return luacl.Output[]
local function run_traced(self, trace, guard, twins)
  local given, recipes, outputs = Guard.new(false), {}, {}
  for i = 1, twins.n do
    given:add(trace.given[twins[i]] and twins[i], "argument " .. i)
  end
  given.arrays = {}
  stand_ins.install(guard, true)
  local ok, problem = pcall(tracing.run, trace, function()
    recipes, outputs = describe_results(trace, check.pack(self.fn(check.unpack(twins, 1, twins.n))))
  end)
  trace.is_closed = true
  stand_ins.install(guard, false)
  local changed = guard:find_change() or given:find_change()
  if changed then
    guard:restore()
  end
  for twin in next, trace.given do
    -- A twin must not be finalized in its original's place.
    if values.is_table(twin) then
      debug.setmetatable(twin, nil)
    end
  end
  if not ok then
    error(with_advice(problem), 0)
  elseif changed then
    local format = "%s changes '%s', which would happen only while it is traced; "
      .. "write into an Array with :set, or return the new value"
    check.fail(CALLER, format, self.name, changed)
  end
  return recipes, outputs
end

--- The stream for a function that is given no Array: the default one, unless all that it has captured are
--- elsewhere.
---@param guard luacl.Guard
---@return luacl.Stream
local function captured_stream(guard)
  local default, found = Stream.default(CALLER), nil
  for _, captured in ipairs(guard.arrays) do
    local stream = assert(handle.peek(captured.array)).stream
    found = stream == default and default or found or stream
  end
  return found or default
end

---@param self luacl.CompiledFunction
---@param arguments { n: integer }
---@return luacl.Traced
local function trace_call(self, arguments)
  local guard = Guard.new(self.is_guarded)
  guard:add(self.fn, self.name)
  local given = signature.survey(guard, arguments)
  local stream, lasting = given or captured_stream(guard), self.is_guarded and guard or Guard.new(true)
  local trace = Trace.new(stream.trace and stream.trace.real or stream)
  local expected, twins = signature.of(trace, guard, arguments, lasting)
  local recipes, outputs = run_traced(self, trace, guard, twins)
  lasting:add_foreign(self.is_guarded and trace.foreign_hosts or {})
  lasting.seen, lasting.keys = nil, nil
  return {
    signature = expected,
    guard = lasting,
    plan = Plan.new(trace, outputs),
    recipes = recipes,
    default = not given and Stream.default(CALLER) or nil,
  }
end
trace_call = interpreted(trace_call)

--- A call's values if it can use a trace. Otherwise gives what differs, unless that is only where Arrays lie,
--- and whether the trace can never be used again.
---@param traced luacl.Traced
---@param arguments { n: integer }
---@return luacl.Replayed?
---@return string? difference
---@return boolean? is_stale
local function bind(traced, arguments)
  local call, difference = signature.match(traced.signature, arguments)
  if not call then
    return nil, difference
  elseif traced.default and Stream.default(CALLER) ~= traced.default then
    return nil, "the default queue"
  end
  local changed, old = traced.guard:find_change()
  if changed then
    return nil, "'" .. changed .. "'", values.is_object(old)
  end
  ---@cast call luacl.Replayed
  local storages = traced.plan:find_storages(call.views)
  if not storages then
    return nil, "how its Arrays overlap"
  end
  call.storages, call.made = storages, {}
  return call
end

--- The trace for some arguments, which is made if there is none.
---@param self luacl.CompiledFunction
---@param arguments { n: integer }
---@return luacl.Traced
---@return luacl.Replayed
local function find_trace(self, arguments)
  local kept, reason, is_new = self.kept, nil, true
  local call = kept[1] and bind(kept[1], arguments)
  if call then
    self.misses = self.misses > 0 and 0 or self.misses
    return kept[1], call
  end
  local others, found = {}, nil
  for _, traced in ipairs(kept) do
    local bound, difference, is_stale
    if not found then
      bound, difference, is_stale = bind(traced, arguments)
      reason, is_new = reason or difference, is_new and (bound or difference) ~= nil
    end
    found, call = bound and traced or found, bound or call
    others[#others + 1] = not (bound or is_stale) and #others < MAX_KEPT - 1 and traced or nil
  end
  if not found then
    found = trace_call(self, arguments)
    call = assert(bind(found, arguments))
    self.traces, self.misses = self.traces + (is_new and 1 or 0), self.misses + (is_new and 1 or 0)
  end
  table.insert(others, 1, found)
  self.kept = others
  if self.misses >= WARN_AT then
    self.misses = -math.huge
    local format = "luacl: warning: %s has been traced %d times, since %s keeps changing; "
      .. "pass a number as cl.scalar(x), and write into an Array with :set\n"
    io.stderr:write(format:format(self.name, self.traces, reason))
  end
  return found, assert(call)
end

---@param self luacl.CompiledFunction
---@param ... any
---@return any ...
local function call_compiled(self, ...)
  if tracing.trace or self.is_off then
    return self.fn(...)
  end
  local traced, call = find_trace(self, check.pack(...))
  local recipes = traced.recipes
  traced.plan:replay(call)
  if #recipes == 1 then
    return recipes[1](call)
  end
  local results = {}
  for i = 1, #recipes do
    results[i] = recipes[i](call)
  end
  return check.unpack(results, 1, #recipes)
end

local wrap = class {
  name = "Compiled",
  call = call_compiled,

  methods = {
    explain = function(self, _, ...)
      if tracing.trace then
        check.fail("compiled:explain", "it cannot be called while a function is traced")
      end
      return find_trace(self, check.pack(...)).plan.explanation
    end,
  },

  properties = {
    name = function(self)
      return self.name
    end,
    traces = function(self)
      return self.traces
    end,
  },

  describe = function(self)
    return self.name
  end,

  release = function(self)
    self.fn, self.kept = nil, nil
  end,
}

--- The name and place of the user's function, which `fn` may only wrap.
---@param fn function
---@return string
local function default_name(fn)
  while tracing.functions_of[fn] do
    fn = tracing.functions_of[fn][1]
  end
  local source, info = import "luacl.frontend.source", debug.getinfo(fn, "S")
  local tree = source.find(fn)
  return tree and source.label(tree) or ("function at %s:%d"):format(info.short_src, info.linedefined)
end

local functions = {}

---@param fn function
---@param options? { guard?: boolean, name?: string }
---@param is_own? boolean whether it is an operation of luacl's, which is always compiled, and never warns
---@return any
function functions.compile(fn, options, is_own)
  local inner = check.class_of(fn) == "Compiled" and tracing.functions_of[fn]
  fn = inner and inner[1] or fn
  if type(fn) ~= "function" then
    check.mismatch(CALLER, "a function", fn)
  end
  options = check.options(CALLER, options, { guard = "boolean", name = "string" })
  local compiled = wrap {
    fn = fn,
    name = options.name or default_name(fn),
    is_guarded = options.guard ~= false,
    is_off = not is_own and os.getenv "LUACL_COMPILE" == "0",
    kept = {},
    traces = 0,
    misses = is_own and -math.huge or 0,
  }
  tracing.functions_of[compiled] = { fn }
  return compiled
end

return functions
