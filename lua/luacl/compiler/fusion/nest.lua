--- Turns a cluster into the loop nest that `luacl.codegen.fused` takes. Pure.

local Graph = require "luacl.compiler.graph"
local affine = require "luacl.graph.affine"
local analysis = require "luacl.compiler.fusion.analysis"
local follow = require("luacl.base.trie").follow
local ir = require "luacl.codegen.ir"
local layout = require "luacl.graph.layout"
local multiply_add = require "luacl.codegen.fused.multiply_add"
local primitives = require "luacl.graph.primitives"

--- How a nest uses one memory, from its `least` byte to its `greatest`.
---@class luacl.MemoryUse
---@field memory luacl.Memory
---@field least number
---@field greatest number
---@field is_written boolean
---@field family? table

--- What the nest of a cluster is launched with.
---@class luacl.NestArguments
---@field memories luacl.Memory[] by buffer
---@field words (luacl.HostNumber|integer)[]
---@field uses luacl.MemoryUse[]
---@field nodes luacl.GraphNode[] those that it computes

---@class luacl.NestBuilder
---@field nest luacl.Nest
---@field arguments luacl.NestArguments
---@field space luacl.IndexSpace
---@field replaced table<luacl.Atom, luacl.Affine>
---@field known table<any, any> terms by instance, key and word, buffers by memory, and origins by buffer
---@field keys string[]
---@field most number the greatest offset
local Builder = {}
Builder.__index = Builder

local NONE = {}
--- A nest that uses no more than this share of a memory is told where. The steps keep its vectors aligned,
--- unless it uses too few elements for that to matter.
local SMALL_SHARE, STEP, SHORT_SPAN = 1 / 8, 16, 256

--- A number for each operation that is not one of the primitives.
local op_ids, op_count = setmetatable({}, { __mode = "k" }), 0

---@param op luacl.Primitive
---@return string
local function name_of(op)
  if op.site then
    return op.site.where .. op.site.message
  elseif not op_ids[op] then
    op_count = op_count + 1
    op_ids[op] = op.name .. op_count
  end
  return op_ids[op]
end

--- Whether two axes lie side by side in an address, and in all that it divides.
---@param form luacl.Affine
---@param outer luacl.LoopVariable
---@param inner luacl.LoopVariable
---@return boolean
local function are_adjacent(form, outer, inner)
  for _, atom in ipairs(form.atoms) do
    if atom.of and not are_adjacent(atom.of, outer, inner) then
      return false
    end
  end
  return (form.scales[outer] or 0) == (form.scales[inner] or 0) * inner.extent
end

--- The cluster's axes in runs, each of which can be one loop.
---@param cluster luacl.Cluster
---@param keeps_axes? boolean
---@return luacl.LoopVariable[][]
local function find_runs(cluster, keeps_axes)
  local forms, counted, runs = { cluster.template and cluster.identity }, {}, {}
  for _, list in ipairs { cluster.stores, cluster.instances } do
    ---@cast list any[]
    for _, item in ipairs(list) do
      forms[#forms + 1], counted[item.variable or false] = item.address, true
      for _, use in ipairs(item.operands or NONE) do
        forms[#forms + 1] = not use.node and use.address or nil
      end
    end
  end
  for _, variable in ipairs(cluster.axes) do
    local run = runs[#runs]
    local last = run and run[#run]
    local joins = variable and last and last.level == variable.level
    joins = joins and not (keeps_axes or counted[last] or counted[variable])
    for i = 1, joins and #forms or 0 do
      joins = joins and are_adjacent(forms[i], last, variable --[[@as luacl.LoopVariable]])
    end
    if joins then
      run[#run + 1] = variable
    elseif variable then
      runs[#runs + 1] = { variable }
    end
  end
  return runs
end

---@param extent integer
---@param level integer
---@param is_unrolled? boolean
---@return luacl.LoopVariable
function Builder:variable(extent, level, is_unrolled)
  local variable = self.space:variable(extent, level)
  variable.is_unrolled, self.most = is_unrolled, math.max(self.most, extent)
  self.keys[#self.keys + 1] = ("loop %d %d %s"):format(extent, level, tostring(is_unrolled))
  return variable
end

--- Gives the nest its variables for the cluster's axes. Those of its rows become one.
---@param cluster luacl.Cluster
---@param keeps_axes? boolean
---@param shuffles? boolean
function Builder:add_axes(cluster, keeps_axes, shuffles)
  local nest, rows, counts, length = self.nest, {}, {}, 1
  local runs = find_runs(cluster, keeps_axes)
  for number, run in ipairs(runs) do
    local extent, last = 1, run[#run]
    local is_unrolled = cluster.reductions > 0 or shuffles == true and number == #runs and number > 1
    for _, variable in ipairs(run) do
      is_unrolled = is_unrolled and variable.is_unrolled == true
      extent, self.replaced[variable] = extent * variable.extent, affine.ZERO
    end
    if last.level > 0 then
      rows[#rows + 1], counts[#counts + 1], length = last, extent, length * extent
    else
      local variable = self:variable(extent, 0, is_unrolled)
      table.insert(variable.is_unrolled and nest.unrolled or nest.outer, variable)
      self.replaced[last] = affine.of(variable)
    end
  end
  nest.row = rows[1] and self:variable(length, 1)
  for i, index in ipairs(rows[1] and self.space:split(affine.of(nest.row), counts) or NONE) do
    self.replaced[rows[i]] = index
  end
  for axis, variable in ipairs(keeps_axes and cluster.axes or NONE) do
    nest.axes[axis] = variable and self.replaced[variable].atoms[1] --[[@as luacl.LoopVariable]]
  end
end

--- An index from 1 to `count` that a term computes.
---@param term luacl.NestTerm
---@param count integer
---@return luacl.Affine
function Builder:index_of(term, count)
  local value = self.space:value(term, term.free, count)
  term.uses, self.keys[#self.keys + 1] = term.uses + 1, ("value %d %d %d"):format(value.id, term.id, count)
  return affine.of(value)
end

---@param form luacl.Affine
---@return luacl.Affine
function Builder:form(form)
  local known = self.known[form]
  if not known then
    known = self.space:substitute(form, function(atom)
      if atom.kind == "value" then
        return self:index_of(self:term(atom.value), atom.greatest)
      end
      ---@cast atom luacl.LoopVariable
      self.replaced[atom] = self.replaced[atom]
        or affine.of(self:variable(atom.extent, atom.level, atom.is_unrolled))
      return self.replaced[atom]
    end)
    self.known[form] = known
    self:note_form(known)
  end
  return known
end

---@param form luacl.Affine
function Builder:note_form(form)
  self.most = math.max(self.most, form.greatest, -form.least)
  for _, atom in ipairs(form.atoms) do
    if atom.of and not self.known[atom] then
      self.known[atom] = true
      self.keys[#self.keys + 1] = ("%s %d %s %d"):format(atom.kind, atom.id, atom.of.key, atom.by)
      self:note_form(atom.of)
    end
  end
end

--- The nest's term that has these fields. Equal ones are one.
---@param key string what tells it from others with the same type and operands
---@param term table<string, any>
---@return luacl.NestTerm
function Builder:add(key, term)
  term.operands = term.operands or NONE
  for _, operand in ipairs(term.operands) do
    key = key .. " " .. operand.id
  end
  key = ("%s %s %s"):format(term.kind, term.dtype.stored .. term.dtype.kind, key)
  if self.known[key] then
    return self.known[key]
  end
  local free, stage, cost =
    term.address and term.address.free or NONE, 0, term.op and analysis.cost(term.op) or 0
  term.inputs, term.reads_memory = {}, term.kind == "load"
  local function add_inputs(form)
    for _, atom in ipairs(form and form.atoms or NONE) do
      term.inputs[#term.inputs + 1] = atom.value
      add_inputs(atom.of)
    end
  end
  add_inputs(term.address)
  for _, operand in ipairs(term.operands) do
    operand.uses, term.inputs[#term.inputs + 1] = operand.uses + 1, operand
  end
  for _, input in ipairs(term.inputs) do
    free, stage = affine.union(free, input.free), math.max(stage, input.stage)
    term.reads_memory = term.reads_memory or input.reads_memory
  end
  for _, operand in ipairs(term.operands) do
    cost = cost + (#operand.free >= #free and operand.cost or 0)
  end
  term.free, term.stage, term.cost, term.uses = free, stage, math.min(cost, 1e6), 0
  if term.variable then
    term.free, term.stage, term.cost = {}, stage + 1, term.cost * term.variable.extent
    for _, variable in ipairs(free) do
      term.free[#term.free + 1] = variable ~= term.variable and variable or nil
    end
  end
  local terms, weight = self.nest.terms, term.op and (term.op.weight or 1) or 0
  self.nest.weight = self.nest.weight + weight * affine.copies(term.free)
  term.id = #terms + 1
  terms[term.id], self.known[key], self.keys[#self.keys + 1] = term, term, key
  return term
end

--- The term for a further number that the kernel takes.
---@param word luacl.HostNumber|integer
---@param dtype luacl.DType
---@return luacl.NestTerm
function Builder:word(word, dtype)
  local number = #self.nest.words + 1
  self.arguments.words[number], self.nest.words[number] = word, dtype
  return self:add(("%d"):format(number), { kind = "word", dtype = dtype, number = number })
end

--- What to add to a buffer's addresses to make their origin an argument. It comes to zero. The turns of a Lua
--- loop over an Array's rows then have the same code, and share a few kernels.
---@param buffer luacl.NestBuffer
---@param address luacl.Affine the first that the nest uses
---@return luacl.Affine?
function Builder:find_origin(buffer, address)
  local span = address.greatest + 1 - address.least
  local step = span < SHORT_SPAN and 1 or STEP
  local steps = math.floor(address.least / step)
  if steps < 1 or span > buffer.size * SMALL_SHARE then
    return nil
  end
  local index = self:index_of(self:word(steps, ir.LONG), math.floor(buffer.size / step))
  return affine.sum(-steps * step, { index }, { step })
end

--- The buffer for a memory, which is read or written at `address`, and that address for the nest's code.
---@param memory luacl.Memory
---@param dtype luacl.DType
---@param address luacl.Affine
---@param writer? luacl.GraphNode
---@return luacl.NestBuffer
---@return luacl.Affine
function Builder:buffer(memory, dtype, address, writer)
  local buffers, arguments = self.nest.buffers, self.arguments
  local by_type = follow(self.known, memory)
  local buffer = by_type[dtype]
  if not buffer then
    buffer = { number = #buffers + 1, dtype = dtype, size = math.floor(memory.bytes / dtype.size) }
    buffers[buffer.number], arguments.memories[buffer.number], by_type[dtype] = buffer, memory, buffer
    self.keys[#self.keys + 1] = ("buffer %d"):format(buffer.size)
    self.known[buffer] = self:find_origin(buffer, address)
  end
  buffer.is_written, buffer.is_read = buffer.is_written or writer ~= nil, buffer.is_read or not writer
  -- An element may be loaded with the rest of its vector.
  local grain = writer and 1 or 4
  arguments.uses[#arguments.uses + 1] = {
    memory = memory,
    least = (address.least - address.least % grain) * dtype.size,
    greatest = (address.greatest + (-1 - address.greatest) % grain + 1) * dtype.size - 1,
    is_written = writer ~= nil,
    family = writer and writer.family,
  }
  if self.known[buffer] then
    address = affine.sum(0, { address, self.known[buffer] }, { 1, 1 })
    self:note_form(address)
  end
  return buffer, address
end

---@param op luacl.Primitive
---@param dtype luacl.DType
---@param operands luacl.NestTerm[]
---@param contracts? boolean
---@return luacl.NestTerm
function Builder:apply(op, dtype, operands, contracts)
  local first, second = operands[1], operands[2]
  if op == Graph.COPY and first.dtype == dtype then
    return first
  elseif (op == primitives.add or op == primitives.sub) and (first.contracts or second.contracts) then
    local product, other = second.contracts and second or first, second.contracts and first or second
    operands = { product.operands[1], product.operands[2], other }
    if op == primitives.sub then
      local negated = second.contracts and 1 or 3
      operands[negated] = self:apply(primitives.neg, dtype, { operands[negated] })
    end
    op = multiply_add[dtype.name]
  end
  -- A step may take an integer of the other sign, but the IR's operands have one type.
  for i, operand in ipairs(op.plain and not op.selects and operands or NONE) do
    operands[i] = op.plain[operand.dtype.kind] and self:apply(Graph.COPY, dtype, { operand }) or operand
  end
  local term = { kind = "apply", op = op, dtype = dtype, operands = operands, contracts = contracts }
  return self:add(name_of(op) .. (contracts and "*" or ""), term)
end

---@param instance luacl.Instance
---@return luacl.NestTerm
function Builder:compute(instance)
  local node, operands = instance.node, {}
  for i, use in ipairs(instance.operands) do
    operands[i] = self:term(use)
  end
  table.insert(self.arguments.nodes, node)
  self.nest.has_checks = self.nest.has_checks or node.op.site ~= nil
  if node.op.program then
    local call = self:apply(node.op, node.op.gives, operands)
    return self:add(
      ("%d"):format(node.result),
      { kind = "result", dtype = node.dtype, operands = { call }, result = node.result }
    )
  elseif node.kind == "map" then
    return self:apply(node.op, node.dtype, operands, node.contracts)
  end
  local dtype, variable = operands[1].dtype, instance.variable
  local element = operands[2] and self:apply(primitives.mul, dtype, operands, dtype.kind == "float")
    or operands[1]
  if not variable then
    return node.finds_index and self:term { dtype = ir.LONG, value = 1 }
      or self:apply(node.op, dtype, { self:term { dtype = dtype, value = node.neutral }, element })
  end
  variable = self:form(affine.of(variable)).atoms[1] --[[@as luacl.LoopVariable]]
  return self:add(("%s %d"):format(node.op.name, variable.id) .. (node.finds_index and " index" or ""), {
    kind = "reduce",
    op = node.op,
    dtype = node.dtype,
    operands = { element },
    variable = variable,
    neutral = node.neutral,
    finds_index = node.finds_index,
  })
end

---@param use luacl.Use
---@return luacl.NestTerm
function Builder:term(use)
  local term, dtype, value = self.known[use], use.dtype, use.value
  if term then
    return term
  elseif use.operands then
    term = self:compute(use --[[@as luacl.Instance]])
  elseif use.is_given then
    local address = self:form(use.address)
    term = self:add(address.key, { kind = "given", dtype = dtype, address = address })
    -- A hook finds its place by dividing the template's offset, so its variables go in that order.
    table.sort(self.nest.axes[1] == nil and self.nest.outer or {}, function(a, b)
      return address.scales[a] > address.scales[b]
    end)
  elseif use.node then
    local buffer, address = self:buffer(use.node.memory, dtype, self:form(use.address))
    term = self:add(
      buffer.number .. " " .. address.key,
      { kind = "load", dtype = dtype, buffer = buffer, address = address }
    )
  elseif use.address then
    local address = self:form(use.address)
    term = self:add(address.key, { kind = "position", dtype = dtype, address = address })
  elseif use.word then
    term = self.known[use.word] or self:word(use.word, dtype)
    self.known[use.word] = term
  else
    local is_exact = type(value) == "string" or (dtype.part or dtype).kind ~= "float"
    local key = is_exact and type(value) == "number" and ("%d"):format(value)
      or is_exact and value
      or ("%.17g"):format(value)
    term = self:add(key --[[@as string]], { kind = "constant", dtype = dtype, value = value })
  end
  self.known[use] = term
  return term
end

---@param cluster luacl.Cluster
---@param keeps_axes? boolean whether a template gives an index for each axis, so that none may be joined
---@param shuffles? boolean whether a short last axis is written out, so that its vectors can be interleaved
---@return luacl.Nest
---@return luacl.NestArguments
return function(cluster, keeps_axes, shuffles)
  local nest = { outer = {}, unrolled = {}, axes = {}, terms = {}, stores = {}, buffers = {}, words = {} }
  local arguments = { memories = {}, words = {}, uses = {}, nodes = {} }
  local self =
    { nest = nest, arguments = arguments, space = affine.space(), replaced = {}, known = {}, keys = {} }
  self.most, nest.weight = cluster.shape.size, 1
  setmetatable(self, Builder):add_axes(cluster, keeps_axes, shuffles)
  for i, store in ipairs(cluster.stores) do
    local value = self:term(store.value)
    local buffer, address =
      self:buffer(store.node.memory, store.node.dtype, self:form(store.address), store.node)
    value.uses = value.uses + 1
    nest.stores[i] = { buffer = buffer, address = address, value = value }
    self.keys[#self.keys + 1] = ("store %d %s %d"):format(buffer.number, address.key, value.id)
  end
  nest.result = cluster.result and self:term(cluster.result)
  nest.index = self.most < layout.NARROW_LIMIT / 2 and "int" or "long"
  nest.key = table.concat(self.keys, "\n")
  return nest, arguments
end
