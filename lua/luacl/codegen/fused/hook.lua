--- A loop nest as functions that a template calls, to get its operands' elements or to put its results. Pure.

local Emitter = require "luacl.codegen.fused.emitter"
local access = require "luacl.codegen.fused.access"
local mapping = require "luacl.codegen.fused.mapping"
local render = require "luacl.codegen.render"

---@class luacl.Hook
---@field module luacl.FusedModule
---@field nest luacl.Nest
---@field dtype luacl.DType that of the template's elements
---@field memories luacl.ir.Memory[]
---@field words luacl.ir.Variable[]
---@field declarations string[] its parameters, which the template's kernel must have
---@field names string[] and their names
---@field functions table<string, string>
local Hook = {}
Hook.__index = Hook

--- The elements of one call.
---@class luacl.HookCall
---@field lanes? integer
---@field place string[] their offset in packed data, or their index along each axis if the nest keeps its
--- axes
---@field axis? integer the one that their lanes lie along, in that case
---@field run? integer they lie within one run of so many, if the data is cut into such
---@field is_aligned? boolean whether the offset is a multiple of the lanes
---@field value? string what the template has computed there

---@param module luacl.FusedModule
---@param nest luacl.Nest
---@param dtype luacl.DType
---@return luacl.Hook
function Hook.new(module, nest, dtype)
  local printer = module.printer
  local self = { module = module, nest = nest, dtype = dtype, declarations = {}, names = {}, functions = {} }
  self.memories, self.words = Emitter.parameters(nest, printer)
  for _, subjects in ipairs { self.memories, self.words } do
    for _, subject in ipairs(subjects) do
      table.insert(self.declarations, printer:declare(subject))
      table.insert(self.names, printer.terms[subject].text)
    end
  end
  return setmetatable(self, Hook)
end

--- The point for the elements from `lane` on.
---@param emitter luacl.Emitter
---@param call luacl.HookCall
---@param lane integer
---@param lanes integer
---@return luacl.Point
local function locate(emitter, call, lane, lanes)
  local builder, nest, point = emitter.builder, emitter.nest, {}
  local function parameter(number)
    return builder.printer:external(builder.dtype, "at" .. number)
  end
  for axis, variable in ipairs(nest.axes) do
    local is_laned = axis == call.axis
    if variable then
      point[variable] = emitter:binding(parameter(axis), is_laned and lane or 0, 1, is_laned and lanes or 1)
    end
  end
  local rest = builder:add(parameter(1), lane)
  for number = call.axis and 0 or #nest.outer, 1, -1 do
    local variable, width = nest.outer[number], number == #nest.outer and lanes or 1
    local index = number > 1 and builder:mod(rest, variable.extent) or rest
    point[variable] = emitter:binding(index, 0, call.is_aligned and width or 1, width)
    rest = builder:idiv(rest, variable.extent)
  end
  return point
end

--- Defines the function for a kind of call, and gives its name.
---@param call luacl.HookCall
---@return string
function Hook:define(call)
  local nest, printer, lanes = self.nest, self.module.printer, call.lanes or 1
  local outer, results = nest.outer, {}
  local stays_in_row = call.axis or #outer == 1 or call.run and outer[#outer].extent % call.run == 0
  local width = lanes > 1 and stays_in_row and mapping.takes_vectors(nest, lanes, printer.target) and lanes
    or 1
  local emitter = Emitter.new(nest, printer, { memories = self.memories, words = self.words })
  local given = call.value and printer:external(self.dtype, "value", lanes)
  for lane = 0, lanes - 1, width do
    local point = locate(emitter, call, lane, width)
    emitter.given = given and (width == lanes and given or emitter:lane(given, lane))
    access.store(emitter, nest.stores, { point })
    results[lane] = nest.result and emitter:value(nest.result, point)
  end
  local result = nest.result
    and (
      width == lanes and emitter:widen(results[0], lanes)
      or emitter:pack(self.dtype, lanes, function(lane)
        return results[lane]
      end)
    )
  local statements, values = printer:block(emitter.builder.block, { result })
  local type, name = render.type(self.dtype, lanes), printer.names:fresh(result and "get" or "put")
  local parameters = {}
  for number = 1, #call.place do
    parameters[number] = ("%s at%d"):format(nest.index, number)
  end
  parameters[#parameters + 1] = given and type .. " value"
  -- The kernel's own parameters say `restrict`. Oclgrind cannot inline a function that repeats it.
  parameters[#parameters + 1] = self.declarations[1]
    and table.concat(self.declarations, ", "):gsub("restrict ", "")
  local signature = ("%s %s(%s)"):format(result and type or "void", name, table.concat(parameters, ", "))
  local ending = result and ("\nreturn %s;"):format(values[1]) or ""
  self.module:add(
    render.indent(
      ("static __attribute__((always_inline)) %s {\n%s%s\n}"):format(signature, statements, ending)
    )
  )
  return name
end

--- An expression that calls the hook.
---@param call luacl.HookCall
---@return string
function Hook:call(call)
  local key = ("%s %s %s"):format(call.lanes or 1, tostring(call.run), tostring(call.is_aligned))
  self.functions[key] = self.functions[key] or self:define(call)
  local arguments = { table.concat(call.place, ", "), call.value }
  arguments[#arguments + 1] = self.names[1] and table.concat(self.names, ", ")
  return ("%s(%s)"):format(self.functions[key], table.concat(arguments, ", "))
end

return Hook
