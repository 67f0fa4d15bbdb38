--- `a:explain()`: the kernels that computing an Array would run.
---
--- The real engine computes a copy of the expression on a stand-in for its stream, which builds and
--- launches nothing. So the source cannot differ from the real one.

local Cache = require "luacl.engine.cache"
local OUTPUT = require("luacl.codegen.strided").OUTPUT
local Shape = require "luacl.graph.shape"
local eval = require "luacl.engine.eval"
local infix = require "luacl.graph.infix"
local linearize = require "luacl.graph.linearize"
local merge = require "luacl.base.merge"
local single_step = require "luacl.engine.single_step"

--- A part of an expression that is longer than this gets a name and a line of its own.
local LONGEST = 48

---@param root luacl.Node?
---@param copies table<luacl.Node, luacl.Node>
---@return luacl.Node?
local function copy_nodes(root, copies)
  local function copy_list(list)
    local copy = {}
    for number, node in ipairs(list) do
      copy[number] = copy_nodes(node, copies)
    end
    return copy
  end
  if root and not copies[root] then
    local copy = merge({}, root)
    copies[root] = copy
    copy.a = copy_nodes(root.a, copies)
    copy.b = copy_nodes(root.b, copies)
    copy.c = copy_nodes(root.c, copies)
    copy.operands = root.operands and copy_list(root.operands)
    copy.siblings = root.siblings and copy_list(root.siblings)
  end
  return root and copies[root]
end

---@param view luacl.View|luacl.Node
---@return string
local function describe(view)
  local text = view.dtype.name .. " " .. Shape.show(view.shape)
  if view.strides and not Shape.is_packed(view.shape, view.strides) then
    text = text .. ", strides " .. Shape.show(view.strides)
  end
  return (view.offset or 0) ~= 0 and ("%s, offset %.0f"):format(text, view.offset) or text
end

---@param value number|string
---@return string
local function literal(value)
  if type(value) == "string" or value ~= value then
    return value ~= value and "nan" or tostring(value)
  end
  return (value % 1 == 0 and math.abs(value) < 2 ^ 63 and "%d" or "%.9g"):format(value)
end

--- The nodes that the kernel of an expression stores.
---@param linear luacl.Linearized
---@return luacl.Node[]
local function outputs_of(linear)
  local root = linear.nodes[linear.count]
  return root.siblings or { root }
end

--- An expression and its inputs, under the names that they have in its kernel.
---@param linear luacl.Linearized
---@param results table<luacl.Node, integer> the kernel that computed each earlier root
---@return string[]
local function summarise(linear, results)
  local nodes, uses = linear.nodes, {}
  for _, step in ipairs(linear.expression.steps) do
    for _, operand in ipairs(step.operands or {}) do
      uses[operand] = (uses[operand] or 0) + 1
    end
  end
  local lines, inputs, outputs = {}, {}, outputs_of(linear)
  local function name_input(step, slot)
    local node = nodes[slot]
    local name = step.constant and "k" .. step.constant or (step.position and "index" or "in") .. step.leaf
    local origin = results[node] and ", from kernel " .. results[node] or step.position and ", from 0" or ""
    local text = step.constant and node.dtype.name .. " " .. literal(node.value) or describe(node) .. origin
    inputs[#inputs + 1] = name .. ": " .. text
    return name
  end
  local function abbreviate(term, slot, operands)
    local node = nodes[slot]
    term = node.a and node.op.name == "astype" and node.a.dtype == node.dtype and operands[1] or term
    if slot < linear.count and uses[slot] == 1 and #term.text <= LONGEST then
      return term
    end
    local name = slot < linear.count and "v" .. slot or "out"
    for number = 2, slot == linear.count and #outputs or 0 do
      name = name .. ", " .. OUTPUT[number]
    end
    lines[#lines + 1] = name .. " = " .. term.text
    return { text = name }
  end
  infix(linear.expression, name_input, abbreviate)
  for _, input in ipairs(inputs) do
    lines[#lines + 1] = "  " .. input
  end
  for number, result in ipairs(outputs) do
    lines[#lines + 1] = ("  %s: %s"):format(OUTPUT[number], describe(result))
  end
  return lines
end

--- The expression under `view`, as nodes that nothing else has. Nil if it has been computed.
---@param view luacl.View
---@return luacl.Node?
local function pending_root(view)
  local root = not view.storage and (view.op and single_step.node(view) or view.node)
  return root and root.op and copy_nodes(root, {}) or nil
end

--- The source of each kernel that `root` needs, under its summary.
---@param stream luacl.Stream
---@param root luacl.Node
---@return string[]
local function dry_run(stream, root)
  local listings, results, sources = {}, {}, {}
  local stand_in = setmetatable({ cache = Cache.new() }, { __index = stream })
  function stand_in.allocate()
    return true
  end
  function stand_in.kernels(_, generator, spec)
    local description = generator(spec, stream.target)
    sources[select(2, next(description.kernels))] = description.source
    return description.kernels
  end
  function stand_in.launch(_, kernel)
    local linear, source = linearize.current, sources[kernel]
    listings[#listings + 1] = "// " .. table.concat(summarise(linear, results), "\n// ") .. "\n\n" .. source
    for _, output in ipairs(outputs_of(linear)) do
      results[output] = #listings
    end
  end
  eval.node(stand_in, root)
  return listings
end

---@param view luacl.View
---@return string
return function(view)
  local root, stream = pending_root(view), view.stream
  local head = ("// Array of %s on %s"):format(describe(view), stream.device_name)
  if view.shape.size == 0 then
    return head .. "\n// It is empty, so no kernel runs."
  elseif not root then
    local storage = view.storage
    local is_part = storage
      and (
        storage.bytes ~= view.shape.size * view.dtype.size or not Shape.is_packed(view.shape, view.strides)
      )
    return ("%s\n// It is %s, so no kernel runs."):format(
      head,
      is_part and "a view of stored data" or "stored"
    )
  end
  local kernels = dry_run(stream, root)
  for number = 1, #kernels > 1 and #kernels or 0 do
    kernels[number] = ("\n// Kernel %d of %d\n%s"):format(number, #kernels, kernels[number])
  end
  return head .. "\n" .. table.concat(kernels, "\n")
end
