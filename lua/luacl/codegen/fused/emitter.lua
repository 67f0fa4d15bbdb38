--- Writes the terms of a loop nest as IR, each once in a scope. Pure.

local Builder = require "luacl.codegen.builder"
local access = require "luacl.codegen.fused.access"
local affine = require "luacl.graph.affine"
local import = require "luacl.base.import"
local ir = require "luacl.codegen.ir"
local merge = require "luacl.base.merge"
local primitives = require "luacl.graph.primitives"

--- A loop variable's value: `operand`, which is a multiple of `multiple`, plus `offset`. With more than one
--- lane, that is the first of as many neighbours.
---@class luacl.LoopValue
---@field operand? luacl.ir.Operand
---@field offset integer
---@field multiple integer
---@field lanes integer
---@field key string
---@field segment? luacl.Segment

--- The values of the variables that have one.
---@alias luacl.Point table<luacl.LoopVariable, luacl.LoopValue>

--- An offset: a `base`, if it has one, plus a constant.
---@alias luacl.Offset { base?: luacl.ir.Operand, constant: integer, multiple: integer }

---@class luacl.Emitter
---@field nest luacl.Nest
---@field target luacl.Target
---@field builder luacl.Builder
---@field mapping luacl.Mapping
---@field memories luacl.ir.Memory[] by buffer
---@field words luacl.ir.Variable[]
---@field scope table<string, any> what has been computed, in this block and those around it
---@field ids table<any, integer>
---@field id_count integer
---@field locals luacl.ir.Memory[] the kernel's own memory
---@field given? luacl.ir.Operand what a template passes to a hook
---@field reduce_all fun(self: luacl.Emitter, jobs: luacl.ReduceJob[]) see `luacl.codegen.fused.loops`
---@field team? luacl.Team
local Emitter = {}
Emitter.__index = Emitter

--- No alignment past this many elements matters.
local MOST_ALIGNED = 64

--- The names of a nest's parameters in one source.
---@param nest luacl.Nest
---@param printer luacl.Printer
---@return luacl.ir.Memory[]
---@return luacl.ir.Variable[]
function Emitter.parameters(nest, printer)
  local memories, words = {}, {}
  for i, buffer in ipairs(nest.buffers) do
    memories[i] = { dtype = buffer.dtype, name = buffer.is_written and "out" or "in", space = "global" }
    printer.written[memories[i]] = buffer.is_written
    printer:pointer(memories[i])
  end
  for i, dtype in ipairs(nest.words) do
    words[i] = printer:external(dtype, printer.names:fresh "number")
  end
  return memories, words
end

---@param nest luacl.Nest
---@param printer luacl.Printer
---@param fields table<string, any> its `mapping`, `memories`, `words`, `locals` and `reduce_all`
---@return luacl.Emitter
function Emitter.new(nest, printer, fields)
  local self = { nest = nest, target = printer.target, builder = Builder.new(printer, nest.index) }
  self.scope, self.ids, self.id_count = {}, {}, 0
  return setmetatable(merge(self, fields), Emitter)
end

--- Makes a function that calls `write` in a scope of its own, for a block.
---@param write function
---@return function
function Emitter:scoped(write)
  return function(...)
    local outer = self.scope
    self.scope = setmetatable({}, { __index = outer })
    write(...)
    self.scope = outer
  end
end

---@param operand? luacl.ir.Operand
---@return integer
function Emitter:id(operand)
  if operand and not self.ids[operand] then
    self.id_count = self.id_count + 1
    self.ids[operand] = self.id_count
  end
  return operand and self.ids[operand] or 0
end

---@param operand? luacl.ir.Operand
---@param offset integer
---@param multiple? integer
---@param lanes? integer
---@return luacl.LoopValue
function Emitter:binding(operand, offset, multiple, lanes)
  local key = (" %d+%d*%d"):format(self:id(operand), offset, lanes or 1)
  return { operand = operand, offset = offset, multiple = multiple or 1, lanes = lanes or 1, key = key }
end

---@param point luacl.Point
---@param variable luacl.LoopVariable
---@param binding? luacl.LoopValue
---@return luacl.Point
function Emitter.bind(point, variable, binding)
  local wider = merge({}, point)
  wider[variable] = binding
  return wider
end

--- Each point with each of the first `count` values of a variable, from its `start`.
---@param points luacl.Point[]
---@param variable luacl.LoopVariable
---@param count integer
---@param start? luacl.ir.Operand a multiple of `count`
---@return luacl.Point[]
function Emitter:unroll(points, variable, count, start)
  local all = {}
  for _, point in ipairs(points) do
    for offset = 0, count - 1 do
      all[#all + 1] = Emitter.bind(point, variable, self:binding(start, offset, count))
    end
  end
  return all
end

--- What tells the value of something that depends on `free` at one point from its others, or nil if the point
--- lacks one of those.
---@param free luacl.LoopVariable[]
---@param point luacl.Point
---@return string? key
---@return integer lanes
---@return any variable the one that has the lanes
function Emitter.key_at(free, point)
  local key, lanes, laned = "", 1, nil
  for _, variable in ipairs(free) do
    local binding = point[variable]
    if not binding then
      return nil, 1, nil
    elseif binding.lanes > 1 then
      lanes, laned = binding.lanes, variable
    end
    key = key .. binding.key
  end
  return key, lanes, laned
end

---@param dtype luacl.DType
---@param lanes integer
---@param op luacl.Primitive
---@param ... luacl.ir.Operand
---@return luacl.ir.Variable
function Emitter:let(dtype, lanes, op, ...)
  local variable = ir.let(self.builder.block, op.gives_bool and ir.BOOL or dtype, op, ...)
  variable.lanes = lanes > 1 and lanes or nil
  return variable
end

--- One lane of a value, from 0.
---@param operand luacl.ir.Operand
---@param lane integer
---@return luacl.ir.Operand
function Emitter:lane(operand, lane)
  return operand.lanes and self:let(operand.dtype, 1, ir.LANE, operand, ir.constant(ir.LONG, lane)) or operand
end

--- A vector of what `item` gives for each lane.
---@param dtype luacl.DType
---@param lanes integer
---@param item fun(lane: integer): luacl.ir.Operand
---@return luacl.ir.Operand
function Emitter:pack(dtype, lanes, item)
  local items = {}
  for lane = 1, lanes do
    items[lane] = item(lane - 1)
  end
  if lanes == 1 then
    return items[1]
  end
  local variable = { dtype = dtype, lanes = lanes }
  return self.builder:emit { kind = "let", op = ir.PACK, operands = items, variable = variable }
end

--- A value at a width, which a scalar or a constant may lack.
---@param operand luacl.ir.Operand
---@param lanes integer
---@return luacl.ir.Operand
function Emitter:widen(operand, lanes)
  return (operand.lanes or 1) < lanes and self:let(operand.dtype, lanes, ir.CAST, operand) or operand
end

---@param offset luacl.Offset
---@param more? integer
---@return luacl.ir.Operand
function Emitter:index(offset, more)
  local builder, constant = self.builder, offset.constant + (more or 0)
  return offset.base and builder:add(offset.base, constant) or builder:cast(constant, builder.dtype)
end

--- The value of an atom that is no variable, in one lane.
---@param atom luacl.Atom
---@param point luacl.Point
---@param lane integer
---@return luacl.ir.Operand
function Emitter:atom(atom, point, lane)
  local builder, place, lanes = self.builder, Emitter.key_at(atom.free, point)
  local key = ("atom %d%s %d"):format(atom.id, place, lanes > 1 and lane or 0)
  if not self.scope[key] then
    local dividend = atom.of and self:index(self:offset(atom.of, point, lane))
    self.scope[key] = dividend and (atom.quotient and builder.mod or builder.idiv)(builder, dividend, atom.by)
      or builder:cast(self:lane(self:value(atom.value, point), lane), builder.dtype)
  end
  return self.scope[key]
end

--- The value of an address in one lane. Those that differ by a constant share their base.
---@param form luacl.Affine
---@param point luacl.Point
---@param lane integer
---@return luacl.Offset
function Emitter:offset(form, point, lane)
  local builder, key, base, constant, multiple = self.builder, "sum", nil, form.offset, MOST_ALIGNED
  for _, atom in ipairs(form.atoms) do
    local binding, scale = point[atom], form.scales[atom]
    local operand = binding and binding.operand or not binding and self:atom(atom, point, lane)
    if binding then
      constant = constant + scale * (binding.offset + (binding.lanes > 1 and lane or 0))
    end
    if operand then
      while scale * (binding and binding.multiple or 1) % multiple ~= 0 do
        multiple = math.floor(multiple / 2)
      end
      key = ("%s %d*%d"):format(key, self:id(operand), scale)
      if not self.scope[key] then
        local scaled = builder:mul(operand, scale)
        self.scope[key] = base and builder:add(base, scaled) or scaled
      end
      base = self.scope[key]
    end
  end
  return { base = base, constant = constant, multiple = multiple }
end

---@alias luacl.ComputeTerm
---| fun(self: luacl.Emitter, term: luacl.NestTerm, point: luacl.Point, lanes: integer, laned: any): any

--- How each kind of term is computed, for so many lanes of a variable.
local COMPUTE = { load = access.load }

---@type luacl.ComputeTerm
function COMPUTE.constant(_, term)
  return ir.constant(term.dtype, term.value)
end

---@type luacl.ComputeTerm
function COMPUTE.word(self, term)
  return self.words[term.number]
end

---@type luacl.ComputeTerm
function COMPUTE.given(self)
  return self.given
end

---@type luacl.ComputeTerm
function COMPUTE.position(self, term, point, lanes, laned)
  local dtype, stride = self.builder.dtype, lanes > 1 and affine.stride(term.address, laned)
  local offsets = stride
      and self:let(
        dtype,
        lanes,
        ir.RAMP,
        self:index(self:offset(term.address, point, 0)),
        ir.constant(dtype, stride)
      )
    or self:pack(dtype, lanes, function(lane)
      return self:index(self:offset(term.address, point, lane))
    end)
  return self:let(ir.LONG, lanes, ir.CAST, offsets)
end

---@type luacl.ComputeTerm
function COMPUTE.result(self, term, point)
  return self:value(term.operands[1], point)[term.result]
end

---@type luacl.ComputeTerm
function COMPUTE.reduce(self, term, point)
  local job = { term = term, point = point }
  self:reduce_all { job }
  return job.result
end

---@param site luacl.ir.Site
---@param condition luacl.ir.Operand
---@param detail luacl.ir.Operand
function Emitter:check(site, condition, detail)
  local builder = self.builder
  local function check_lanes()
    for lane = 0, (condition.lanes or 1) - 1 do
      local operands = { self:lane(condition, lane), self:lane(detail, lane) }
      builder:emit { kind = "check", site = site, operands = operands, continues = true }
    end
  end
  if condition.lanes then
    builder:when(self:let(ir.BOOL, 1, primitives.bnot, self:let(ir.BOOL, 1, ir.ALL, condition)), check_lanes)
  else
    check_lanes()
  end
end

---@type luacl.ComputeTerm
function COMPUTE.apply(self, term, point, lanes, laned)
  local op, operands, first = term.op, {}, term.operands[1]
  for i, operand in ipairs(term.operands) do
    operands[i] = self:value(operand, point)
  end
  if op.site then
    self:check(op.site, operands[1], operands[2])
    return operands[3]
  elseif op.program then
    for i = 1, #op.program.inputs do
      operands[i] = self:widen(operands[i], lanes)
    end
    return import("luacl.codegen.call").lower(self.builder.block, op, operands, lanes, self.target)
  end
  local variable = { dtype = term.dtype, lanes = lanes > 1 and lanes or nil }
  local statement = { kind = "let", op = op, operands = operands, variable = variable }
  if first.kind == "position" and lanes > 1 and affine.stride(first.address, laned) == 1 then
    statement.access = access.is_aligned(self:offset(first.address, point, 0), lanes) and "aligned" or "unit"
  end
  return self.builder:emit(statement)
end

--- The value of a term, all of whose variables the point has.
---@param term luacl.NestTerm
---@param point luacl.Point
---@return any operand or for a call, a list of them
function Emitter:value(term, point)
  local place, lanes, laned = Emitter.key_at(term.free, point)
  local key = term.id .. place
  local value = self.scope[key]
  if not value then
    local segment = laned and point[laned].segment
    local kept = segment and self.scope["kept " .. term.id]
    value = kept
        and self.builder:emit {
          kind = "load",
          memory = kept,
          operands = { point[laned].operand },
          variable = { dtype = term.dtype, lanes = lanes },
        }
      or COMPUTE[term.kind](self, term, point, lanes, laned)
    self.scope[key] = value
  end
  return value
end

--- Computes all under a term that can be computed at a point, ahead of a loop over a variable that this
--- lacks.
---@param term luacl.NestTerm
---@param point luacl.Point
---@param seen? table<string, boolean> the terms so far, each with the values of its variables
function Emitter:hoist(term, point, seen)
  local key = tostring(term.id)
  for _, variable in ipairs(term.free) do
    key = key .. (point[variable] and point[variable].key or " ?")
  end
  seen = seen or {}
  if seen[key] then
    return
  end
  seen[key] = true
  if Emitter.key_at(term.free, point) then
    self:value(term, point)
  elseif term.variable and term.variable.is_unrolled then
    for _, inner in ipairs(self:unroll({ point }, term.variable, term.variable.extent)) do
      self:hoist(term.operands[1], inner, seen)
    end
  else
    for _, input in ipairs(term.inputs) do
      self:hoist(input, point, seen)
    end
  end
end

return Emitter
