--- The printer, which turns the IR into OpenCL C 1.2: a whole kernel, or blocks for a template. Pure.
---
--- Its names end in an underscore or are `t1`, `t2` and so on, so a template may have any others.

local Names = require "luacl.codegen.ir.print.names"
local Writer = require "luacl.codegen.ir.print.writer"
local fault = require "luacl.codegen.ir.fault"
local import = require "luacl.base.import"
local ir = require "luacl.codegen.ir"
local memory = require "luacl.codegen.ir.print.memory"
local primitives = require "luacl.graph.primitives"
local print_block = require "luacl.codegen.ir.print.statements"
local render = require "luacl.codegen.render"
local syntax = require "luacl.codegen.ir.print.syntax"
local uses = require "luacl.codegen.ir.print.uses"
local vector = require "luacl.codegen.ir.print.vector"

--- What the blocks of one source share.
---@class luacl.Printer
---@field target luacl.Target
---@field options { contracts?: boolean, aliased?: boolean } as a program's
---@field sites luacl.ir.Site[] those of the checks so far, by number
---@field names luacl.print.Names
---@field terms table<luacl.ir.Variable|luacl.ir.Memory, luacl.print.Term>
---@field written table<luacl.ir.Memory, boolean>
---@field private known table<any, any> what has been noted of each dtype, piece, helper, operation and site
---@field private dtypes luacl.DType[]
---@field private pieces string[] of the preamble
---@field private widths table<integer, boolean> those of the vectors of `half`
local Printer = {}
Printer.__index = Printer

--- The usual name of a kernel. OpenCL C forbids `main`.
Printer.ENTRY = "lua_kernel"

local LONGEST_SIGNATURE = 100

---@param target luacl.Target
---@param options? { contracts?: boolean, aliased?: boolean }
---@return luacl.Printer
function Printer.new(target, options)
  return setmetatable({
    target = target,
    options = options or {},
    sites = {},
    names = Names.new(false),
    terms = {},
    written = {},
    known = {},
    dtypes = {},
    pieces = {},
    widths = {},
  }, Printer)
end

--- Makes the preamble cover a type.
---@param dtype luacl.DType
---@param lanes? integer
function Printer:use(dtype, lanes)
  if not self.known[dtype] then
    self.known[dtype] = true
    self.dtypes[#self.dtypes + 1] = dtype
  end
  if lanes and dtype.name == "half" then
    self.widths[lanes] = true
  end
end

--- Adds text to the preamble, unless it is there.
---@param piece string
function Printer:include(piece)
  if not self.known[piece] then
    self.known[piece] = true
    self.pieces[#self.pieces + 1] = piece
  end
end

--- Adds a function to the preamble, unless it is there.
---@param name string
---@param define fun(): string, string gives its signature and its statements
function Printer:helper(name, define)
  if not self.known[name] then
    self.known[name] = true
    local signature, body = define()
    self:include(
      ("static __attribute__((always_inline)) %s {\n  %s\n}"):format(signature, body:gsub("\n", "\n  "))
    )
  end
end

--- How the names of an operation's helpers start. Private operations may share a name.
---@param op luacl.Primitive
---@return string
function Printer:stem(op)
  self.known[op] = self.known[op]
    or primitives[op.name] == op and op.name
    or self.names:fresh(op.name) .. "of"
  return self.known[op]
end

---@param site luacl.ir.Site
---@return integer
function Printer:number_site(site)
  if not self.known[site] then
    self.sites[#self.sites + 1] = site
    self.known[site] = #self.sites
    self:include(fault.PREAMBLE)
  end
  return self.known[site]
end

---@param subject luacl.ir.Memory
---@return string
function Printer:pointer(subject)
  self:use(subject.dtype)
  self.terms[subject] = self.terms[subject] or syntax.primary(self.names:fresh(subject.name))
  return syntax.tight(self.terms[subject])
end

--- Lets an expression of the template stand for a variable or a memory.
---@param subject luacl.ir.Variable|luacl.ir.Memory
---@param text string of the type that `render.type` gives, or a pointer
function Printer:bind(subject, text)
  local lanes = subject.lanes or 1
  self:use(subject.dtype, lanes)
  self.terms[subject] = vector.from_elements(subject.dtype, lanes, syntax.opaque(text))
end

--- A new variable, for which an expression of the template stands.
---@param dtype luacl.DType
---@param text string
---@param lanes? integer
---@return luacl.ir.Variable
function Printer:external(dtype, text, lanes)
  local variable = { dtype = dtype, lanes = lanes ~= 1 and lanes or nil }
  self:bind(variable, text)
  return variable
end

--- The declaration of a parameter, or the statement that declares a memory of the kernel's own. Only the
--- blocks that have been printed tell whether a memory is written.
---@param subject luacl.ir.Variable|luacl.ir.Memory
---@return string
function Printer:declare(subject)
  return subject.space and memory.declare(self, subject --[[@as luacl.ir.Memory]])
    or subject.dtype.computed .. " " .. self.terms[subject].text
end

--- The statements of a block, and a name or a literal of the type `render.type` for each result.
---@param block luacl.ir.Block
---@param results? luacl.ir.Operand[]
---@param depth? integer how far to indent
---@return string statements
---@return string[] values
function Printer:block(block, results, depth)
  local has_complex = false
  ir.walk(block, function(statement)
    has_complex = has_complex or ir.is_complex(statement)
  end)
  if has_complex then
    block, results = import("luacl.codegen.ir.complex").split(self, block, results or {})
  end
  local writer, values = Writer.new(self, uses.find(block, results or {})), {}
  writer.depth = depth or 0
  print_block(writer, block)
  for i, result in ipairs(results or {}) do
    local term, dtype, lanes = writer:term(result), result.dtype, result.lanes or 1
    if dtype.kind == "bool" then
      term = writer:temporary("const " .. render.type(dtype, lanes), vector.to_elements(dtype, lanes, term))
    end
    values[i] = syntax.tight(term)
  end
  return table.concat(writer.lines, "\n"), values
end

--- What must come before the blocks so far. The helpers never contract, since they define operations.
---@return string
function Printer:preamble()
  local parts = { render.type_preamble(self.dtypes, self.widths) }
  parts[#parts + 1] = self.pieces[1] and table.concat(self.pieces, "\n")
  parts[#parts + 1] = self.options.contracts and "#pragma OPENCL FP_CONTRACT ON" or nil
  return table.concat(parts, "\n")
end

--- A kernel's parameters: its buffers, and then its numbers.
---@param program luacl.ir.Program
---@return (luacl.ir.Variable|luacl.ir.Memory)[]
local function usual_order(program)
  local order = {}
  for _, subject in ipairs(program.memories) do
    order[#order + 1] = subject.space == "global" and not subject.base and subject or nil
  end
  for _, parameter in ipairs(program.parameters) do
    order[#order + 1] = parameter
  end
  return order
end

---@param name string
---@param group? integer[]
---@param declarations string[]
---@return string
local function signature(name, group, declarations)
  local list = table.concat(declarations, ", ")
  if #list > LONGEST_SIGNATURE then
    list = "\n    " .. table.concat(declarations, ",\n    ")
  end
  local format = "__attribute__((reqd_work_group_size(%d, %d, %d)))\n"
  local attribute = group and format:format(group[1], group[2] or 1, group[3] or 1) or ""
  return ("kernel %svoid %s(%s) {"):format(attribute, name, list)
end

--- The source of a program that is mapped to the device.
---@param program luacl.ir.Program
---@param target luacl.Target
---@param options? { name?: string, group?: integer[], order?: (luacl.ir.Variable|luacl.ir.Memory)[] }
---@return string source
---@return string[] parameters their keys, in order
---@return luacl.ir.Site[] sites
function Printer.kernel(program, target, options)
  options = options or {}
  local printer, order = Printer.new(target, program), options.order or usual_order(program)
  printer.names = Names.new(true)
  for _, parameter in ipairs(order) do
    printer:bind(parameter, printer.names:fresh(parameter.name or parameter.key))
  end
  local body = printer:block(program.body, nil, 1)
  local keys, declarations, lines = {}, {}, {}
  for i, parameter in ipairs(order) do
    keys[i], declarations[i] = parameter.key, printer:declare(parameter)
  end
  for i = 1, printer.sites[1] and #fault.PARAMETERS or 0 do
    keys[#order + i], declarations[#order + i] = fault.ARGUMENTS[i], fault.PARAMETERS[i]
  end
  for _, subject in ipairs(program.memories) do
    if subject.base and printer.terms[subject] or subject.space ~= "global" then
      lines[#lines + 1] = "  " .. printer:declare(subject) .. "\n"
    end
  end
  local head = signature(options.name or Printer.ENTRY, options.group, declarations)
  local source = printer:preamble() .. "\n\n" .. head .. "\n" .. table.concat(lines) .. body .. "\n}\n"
  return source, keys, printer.sites
end

return Printer
