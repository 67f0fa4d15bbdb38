--- The kernels of one compiled function, as one source, so that they build together. Pure.
---
--- Their sizes, strides and constants are compiled in. They take only buffers, numbers that change from
--- call to call, and the places of small parts of buffers.

local Builder = require "luacl.codegen.builder"
local Emitter = require "luacl.codegen.fused.emitter"
local Kernel = require "luacl.codegen.kernel"
local Printer = require "luacl.codegen.ir.print"
local fault = require "luacl.codegen.ir.fault"
local grid = require "luacl.codegen.fused.grid"
local loops = require "luacl.codegen.fused.loops"
local mapping = require "luacl.codegen.fused.mapping"

---@class luacl.NestBuffer
---@field number integer
---@field dtype luacl.DType
---@field size integer
---@field is_written boolean
---@field is_read boolean

---@alias luacl.NestStore { buffer: luacl.NestBuffer, address: luacl.Affine, value: luacl.NestTerm }

--- A value in terms of a nest's variables. It is computed in the outermost loop that has all those that are
--- `free`.
---@class luacl.NestTerm
---@field id integer
---@field kind "constant"|"word"|"given"|"position"|"load"|"apply"|"result"|"reduce"
---@field dtype luacl.DType
---@field free luacl.LoopVariable[]
---@field operands luacl.NestTerm[]
---@field inputs luacl.NestTerm[] those, and the indices in its address
---@field uses integer
---@field reads_memory boolean whether it, or anything that it is computed from, is a load
---@field cost number about what it takes to compute it again in a loop
---@field stage integer how many reductions it waits for, one after the other
---@field op luacl.Primitive
---@field contracts? boolean whether it is a product that a sum may take unrounded
---@field value number|string
---@field number integer a word's
---@field result integer which of a call's
---@field address luacl.Affine
---@field buffer luacl.NestBuffer
---@field variable luacl.LoopVariable what a reduction counts
---@field neutral number|string
---@field finds_index? boolean

--- Stores, for each value of some variables.
---@class luacl.Nest
---@field outer luacl.LoopVariable[] those that work-items are spread over, slowest first
---@field unrolled luacl.LoopVariable[] those of which each work-item takes every value
---@field row? luacl.LoopVariable one that a work-item's team loops over, after its reductions
---@field axes (luacl.LoopVariable|false)[] for a hook that is called with an index for each
---@field terms luacl.NestTerm[] each after its inputs
---@field stores luacl.NestStore[]
---@field result? luacl.NestTerm what a hook gives
---@field buffers luacl.NestBuffer[]
---@field words luacl.DType[]
---@field index "int"|"long"
---@field weight integer
---@field has_checks? boolean
---@field key string the same for nests that need the same code

--- A kernel of a module.
---@class luacl.FusedKernel
---@field name string
---@field items integer
---@field group integer
---@field names string[] for a template's, its own parameters
---@field lines integer for that of a Fourier transform, how many a group takes
---@field label? string what profiles call it

---@class luacl.FusedModule
---@field printer luacl.Printer
---@field pieces string[]
---@field kernels luacl.FusedKernel[]
---@field known table<string, luacl.FusedKernel>
---@field rewrite? fun(binary: string): string see luacl.Description
local Module = {}
Module.__index = Module

---@param target luacl.Target
---@return luacl.FusedModule
function Module.new(target)
  return setmetatable({ printer = Printer.new(target), pieces = {}, kernels = {}, known = {} }, Module)
end

---@param piece string
function Module:add(piece)
  self.pieces[#self.pieces + 1] = piece
end

--- The kernel that `key` stands for. If it is new, `define` adds its source and gives its geometry.
---@param key string
---@param define fun(name: string): table<string, any>
---@return luacl.FusedKernel
function Module:kernel(key, define)
  if not self.known[key] then
    -- No name may start with another, or Oclgrind adds up the local memory of both.
    local name = ("kernel_%03d"):format(#self.kernels + 1)
    local kernel = define(name)
    kernel.name = name
    self.known[key], self.kernels[#self.kernels + 1] = kernel, kernel
  end
  return self.known[key]
end

--- Defines a kernel in which each nest has a range of the work-groups.
---@param name string
---@param nests luacl.Nest[]
---@return table<string, any>
function Module:define_loops(name, nests)
  local printer, target = self.printer, self.printer.target
  local parameters, locals, blocks, groups, has_checks = {}, {}, {}, 0, false
  for number, nest in ipairs(nests) do
    local survey, memories, words = mapping.survey(nest), Emitter.parameters(nest, printer)
    local emitter = Emitter.new(nest, printer, {
      mapping = mapping.choose(nest, survey, target),
      memories = memories,
      words = words,
      locals = locals,
      reduce_all = loops.reduce,
    })
    local builder = emitter.builder
    groups = groups + grid[target.kind](emitter, survey, builder:sub(builder:id "group_id", groups, "group"))
    blocks[number], has_checks =
      { body = builder.block, limit = groups }, has_checks or nest.has_checks == true
    for _, subjects in ipairs { memories, words } do
      for _, subject in ipairs(subjects) do
        parameters[#parameters + 1] = printer:declare(subject)
      end
    end
  end
  local body = blocks[#blocks].body
  for number = #blocks - 1, 1, -1 do
    local builder = Builder.new(printer, "long")
    local is_here = builder:lt(builder:id "group_id", blocks[number].limit)
    builder:emit { kind = "if", operands = { is_here }, body = blocks[number].body, otherwise = body }
    body = builder.block
  end
  local lines = {}
  for i, memory in ipairs(locals) do
    lines[i] = printer:declare(memory)
  end
  lines[#lines + 1] = printer:block(body)
  parameters[#parameters + 1] = has_checks and table.concat(fault.PARAMETERS, ", ") or nil
  self:add(Kernel.define(name, target.group, parameters, table.concat(lines, "\n")))
  return { items = groups * target.group, group = target.group }
end

--- The kernel for nests that do not depend on each other. It takes the buffers and then the words of each in
--- turn.
---@param nests luacl.Nest[]
---@return luacl.FusedKernel
function Module:loops(nests)
  local keys = {}
  for i, nest in ipairs(nests) do
    keys[i] = nest.key
  end
  return self:kernel(table.concat(keys, "\n\n"), function(name)
    return self:define_loops(name, nests)
  end)
end

--- The description for `stream:kernels`.
---@return luacl.Description
function Module:describe()
  local kernels, labels = {}, {}
  for i, kernel in ipairs(self.kernels) do
    kernels[kernel.name] = { parameters = {}, label = kernel.label }
    -- Kernels with one source share their row of a profile, so the name must be part of it.
    labels[i] = ("// %s: %s"):format(kernel.name, kernel.label:gsub("[^A-Za-z0-9_.,:() -]+", " "))
  end
  local parts = { table.concat(labels, "\n"), self.printer:preamble(), table.concat(self.pieces, "\n") }
  return { source = table.concat(parts, "\n\n"), kernels = kernels, rewrite = self.rewrite }
end

return Module
