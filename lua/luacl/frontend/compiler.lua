--- The state of one pass over a Lua function, and the statements that all of the frontend emits.
---
--- Code that cannot be reached is not compiled. A `return`, a `break` or a certain error throws, and the
--- branch, loop or function around it catches that with `try`.

local Region = require "luacl.frontend.region"
local diagnostics = require "luacl.frontend.diagnostics"
local ir = require "luacl.codegen.ir"
local primitives = require "luacl.graph.primitives"
local trie = require "luacl.base.trie"

local BOOL, LONG, follow = ir.BOOL, ir.LONG, trie.follow

---@class luacl.Compiler
---@field heap luacl.Heap
---@field options luacl.CompileOptions
---@field real luacl.DType the type of floats
---@field program luacl.ir.Program
---@field block luacl.ir.Block where statements go
---@field region luacl.Region
---@field epoch integer counts gotos and labels, across which nothing that was learnt holds
---@field frame luacl.Frame
---@field scope luacl.Scope
---@field node luacl.syntax.Node what errors point at
---@field context luacl.Trie the states of this copy of the code, which last from pass to pass
---@field holders luacl.Holder[] the variables that may hold a table
---@field pins luacl.Parameter[] the numbers that have been compiled in
---@field builtin string the name of the library's function that was called last
---@field stale? boolean whether something has changed that earlier statements relied on
---@field refusal? string the first
---@field failure? luacl.Site the last error that is certain once it is reached
---@field joins table<integer, boolean> see `luacl.Compiled`
---@field raises? boolean whether the function may fail on purpose
---@field call fun(compiler: luacl.Compiler, callee: luacl.Value, arguments: luacl.Value[]): luacl.Value[]
---@field index fun(compiler: luacl.Compiler, object: luacl.Value, key: luacl.Value): luacl.Value
---@field spawn fun(compiler: luacl.Compiler, value: luacl.Table, class: luacl.HostClass): luacl.Value
---@field prologue luacl.ir.Block the start of the kernel
---@field private shared table<any, any>
---@field private visits table<luacl.Trie, integer>
---@field size integer
---@field private depth integer
local Compiler = {}
Compiler.__index = Compiler

--- Statements and calls, after inlining.
Compiler.MAX_SIZE = 50000
--- Branches, loops and calls within each other. Each takes one of Lua's 200 levels of C calls.
Compiler.MAX_DEPTH = 100

local UNREACHABLE = {}

---@param heap luacl.Heap
---@param options luacl.CompileOptions
---@param states luacl.Trie
---@return luacl.Compiler
function Compiler.new(heap, options, states)
  local prologue = {}
  local body = { { kind = "splice", body = prologue } }
  local root = { fn = options.node }
  heap.compiler = setmetatable({
    frame = root,
    node = options.node,
    pins = {},
    joins = {},
    heap = heap,
    options = options,
    real = heap.real,
    program = { body = body, parameters = {}, memories = {} },
    block = body,
    prologue = prologue,
    region = Region.new(),
    epoch = 0,
    context = states,
    holders = {},
    shared = {},
    visits = {},
    size = 0,
    depth = 0,
  }, Compiler)
  return heap.compiler
end

--- What earlier passes found out about `node`, in this copy of its function.
---@param node table
---@return table
function Compiler:state(node)
  local states = follow(self.context, node)
  local visit = (self.visits[states] or 0) + 1
  self.visits[states] = visit
  return follow(states, visit)
end

---@param message string
---@return luacl.Site
function Compiler:site(message)
  return diagnostics.site(self.frame, self.node, message)
end

--- Gives up the code up to the end of the innermost `try`.
function Compiler.unreachable()
  error(UNREACHABLE)
end

--- Gives up the code for this pass, since the next will know better.
function Compiler:retry()
  self.stale = true
  error(UNREACHABLE)
end

--- Refuses the function, unless a later pass no longer comes here.
---@param format string
---@param ... any
---@return any never
function Compiler:refuse(format, ...)
  self.refusal = self.refusal or diagnostics.report(self:site(format:format(...)))
  error(UNREACHABLE)
end

--- Refuses the function at once.
---@param format string
---@param ... any
function Compiler:exceed(format, ...)
  error(diagnostics.report(self:site(format:format(...))), 0)
end

--- Calls `fn`, and goes on from the same place. The first result is whether control reaches its end.
---@param fn function
---@param ... any
---@return boolean, any
function Compiler:try(fn, ...)
  local block, region, frame, scope = self.block, self.region, self.frame, self.scope
  local node, context, depth = self.node, self.context, self.depth
  if depth == Compiler.MAX_DEPTH then
    self:exceed("calls, loops and branches nest deeper here than the limit of %d", Compiler.MAX_DEPTH)
  end
  self.depth = depth + 1
  local completed, result = pcall(fn, ...)
  if not completed and result ~= UNREACHABLE then
    error(result, 0)
  end
  self.block, self.region, self.frame, self.scope = block, region, frame, scope
  self.node, self.context, self.depth = node, context, depth
  return completed, result
end

--- Counts one step of work against the limit.
function Compiler:spend()
  self.size = self.size + 1
  if self.size > Compiler.MAX_SIZE then
    local format =
      "with every call inlined, the kernel is past the limit of %d operations; use loops, or split it"
    self:exceed(format, Compiler.MAX_SIZE)
  end
end

---@param statement table
---@return luacl.ir.Variable
function Compiler:emit(statement)
  self:spend()
  self.block[#self.block + 1] = statement
  return statement.variable
end

--- Leaves room here for statements that are known only later.
---@return luacl.ir.Block
function Compiler:reserve()
  local body = {}
  self:emit { kind = "splice", body = body }
  return body
end

---@param dtype luacl.DType
---@param op luacl.Primitive
---@param ... luacl.ir.Operand
---@return luacl.ir.Variable
function Compiler:let(dtype, op, ...)
  return self:emit { kind = "let", variable = { dtype = dtype }, op = op, operands = { ... } }
end

--- The integers that leave the other operand as it is, on the right.
local IDENTITIES = { add = 0, sub = 0, mul = 1 }

--- Applies the primitive `name`, whose type follows from its last operand.
---@param name string
---@param a luacl.ir.Operand
---@param b? luacl.ir.Operand
---@param c? luacl.ir.Operand
---@return luacl.ir.Operand
function Compiler:apply(name, a, b, c)
  local op, dtype = primitives[name], (c or b or a).dtype
  if b and b.value and dtype == LONG and b.value == IDENTITIES[name] then
    return a
  end
  return self:let(op.gives_bool and BOOL or dtype, op, a, b, c)
end

---@param operand luacl.ir.Operand
---@param dtype luacl.DType
---@return luacl.ir.Operand
function Compiler:cast(operand, dtype)
  return operand.dtype == dtype and operand or self:let(dtype, ir.CAST, operand)
end

--- Computes something once, at the start of the kernel.
---@generic T
---@param key any
---@param compute fun(compiler: luacl.Compiler): T
---@return T
function Compiler:once(key, compute)
  if not self.shared[key] then
    local block = self.block
    self.block = self.prologue
    self.shared[key] = compute(self)
    self.block = block
  end
  return self.shared[key]
end

--- Adds one to a count that each work-item keeps, and gives what that was.
---@param name string
---@return luacl.ir.Operand
function Compiler:count(name)
  local counter = self:once(name, function()
    return self:emit {
      kind = "declare",
      variable = { dtype = LONG, name = name, mutable = true },
      operands = {},
    }
  end)
  local before = self:let(LONG, ir.CAST, counter)
  self:emit {
    kind = "assign",
    variable = counter,
    operands = { self:apply("add", before, ir.constant(LONG, 1)) },
  }
  return before
end

--- Lists a parameter or a memory in the program.
---@param subject table
---@return any subject
function Compiler:use(subject)
  if not self.shared[subject] then
    self.shared[subject] = true
    if subject.base then
      self:use(subject.base)
    end
    table.insert(subject.space and self.program.memories or self.program.parameters, subject)
  end
  return subject
end

--- What the kernel sees of a number that the host passes, or of a constant.
---@param parameter luacl.Extent
---@return luacl.ir.Operand
function Compiler:parameter(parameter)
  if parameter.pinned then
    self.pins[#self.pins + 1] = not self.shared[parameter] and parameter or nil
    self.shared[parameter] = true
    return parameter.constant
  end
  return parameter.key and self:use(parameter) or parameter
end

--- The work-item's number in row-major order, from 0.
---@return luacl.ir.Operand
function Compiler:item()
  return self:once("item", function()
    local item
    for _, axis in ipairs(self.program.axes) do
      local position = self:apply("sub", axis.index, ir.constant(LONG, 1))
      item = item and self:apply("add", self:apply("mul", item, axis.count), position) or position
    end
    return item
  end)
end

--- A side of the work-group, which is compiled in.
---@param axis integer
---@return luacl.ir.Operand
function Compiler:group_size(axis)
  return self:parameter(self:once("group " .. axis, function()
    local size = self.heap.policy.range:side(axis)
    return { pinned = true, axis = axis, sample = size, constant = ir.constant(LONG, size) }
  end))
end

---@param memory luacl.ir.Memory
---@param index luacl.ir.Operand
---@return luacl.ir.Operand
function Compiler:load(memory, index)
  return self:emit {
    kind = "load",
    variable = { dtype = memory.dtype },
    memory = self:use(memory),
    operands = { index },
  }
end

---@param memory luacl.ir.Memory
---@param index luacl.ir.Operand
---@param operand luacl.ir.Operand
function Compiler:store(memory, index, operand)
  self:emit {
    kind = "store",
    memory = self:use(memory),
    operands = { index, self:cast(operand, memory.dtype) },
  }
end

--- Does an atomic operation, and gives the old value.
---@param action string
---@param memory luacl.ir.Memory
---@param operands luacl.ir.Operand[] the index, and then the values
---@return luacl.ir.Operand
function Compiler:atomic(action, memory, operands)
  local statement = { kind = "atomic", action = action, memory = self:use(memory), operands = operands }
  statement.variable, statement.site = { dtype = memory.dtype }, self:site ""
  return self:emit(statement)
end

--- Notes where a reference to a record in memory is made. From there on, its fields are safe to load.
---@param reference luacl.Value
---@return luacl.Value
function Compiler:note_birth(reference)
  reference.birth = { block = self:reserve(), loops = self.region.loops, value = reference, time = self.size }
  return reference
end

--- Reads a field of a record. In a loop, it is also read where the reference was made. Later passes use that
--- first load unless a store may have come between, and otherwise drop it.
---@param reference luacl.Value
---@param read fun(reference: luacl.Value): luacl.Value
---@return luacl.Value
function Compiler:read_field(reference, read)
  local value, birth, block = read(reference), reference.birth, self.block
  if birth and birth.loops < self.region.loops then
    self.block = birth.block
    local early = read(birth.value)
    self.block = block
    if value.birth then
      value.birth = { block = birth.block, loops = birth.loops, value = early, time = value.birth.time }
    end
  end
  return value
end

--- Stops the work-item here with an error.
---@param message string
---@param ... luacl.ir.Operand what `$1` and `$2` stand for
---@return any never
function Compiler:fail(message, ...)
  self.failure = self:site(message)
  self:emit { kind = "check", site = self.failure, operands = { ir.constant(BOOL, 0), ... } }
  error(UNREACHABLE)
end

--- Stops the work-item with an error unless `condition` holds, if the kernel is checked.
---@param condition luacl.ir.Operand
---@param message string
---@param ... luacl.ir.Operand
function Compiler:check(condition, message, ...)
  if self.options.checked ~= false then
    self:emit { kind = "check", site = self:site(message), operands = { condition, ... } }
  end
end

return Compiler
