--- A call of a function from `cl.custom_grad`, on a tape. The function runs on constants, and each tape then
--- ties its results to the arguments.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local handle = require "luacl.engine.handle"
local lazy = require "luacl.engine.lazy"
local merge = require "luacl.base.merge"
local next = require "luacl.base.next"
local scalar = require "luacl.engine.scalar"
local values = require "luacl.compiler.values"

local CALLER, ONE = "cl.custom_grad", Shape.unchecked { 1 }

--- An Array or a number among the arguments or the results of a call, which may be in nested tables.
---@class luacl.Leaf
---@field path any[] the keys that lead to it
---@field view luacl.View
---@field is_number boolean

--- Packed arguments or results, and their leaves.
---@alias luacl.Tree { root: table, leaves: luacl.Leaf[] }

--- The view of an Array, or of a number that may have a gradient.
---@param tape luacl.Tape
---@param value any
---@param is_result boolean
---@return luacl.View?
local function view_of(tape, value, is_result)
  local state = scalar.peek(value)
  if state and state.view or is_result and (state or type(value) == "number") then
    return lazy.constant(CALLER, tape, tape:float_dtype(), ONE, handle.operand(CALLER, value))
  end
  return handle.peek(value) ~= nil and handle.view(CALLER, value) or nil
end

---@param tape luacl.Tape
---@param root table
---@param is_result boolean
---@return luacl.Tree
local function flatten(tape, root, is_result)
  local leaves, path, is_open = {}, {}, {}
  local function visit(subject)
    is_open[subject] = true
    for _, key in ipairs(values.sorted_keys(subject)) do
      local value = rawget(subject, key)
      local view = not (subject == root and key == "n") and view_of(tape, value, is_result)
      table.insert(path, key)
      if view then
        table.insert(leaves, { path = merge({}, path), view = view, is_number = not handle.peek(value) })
      elseif values.is_table(value) and not is_open[value] then
        visit(value)
      end
      table.remove(path)
    end
    is_open[subject] = nil
  end
  visit(root)
  return { root = root, leaves = leaves }
end

---@param subject table
---@return table
local function copy_table(subject)
  local copy = {}
  for key, value in next, subject do
    copy[key] = value
  end
  return setmetatable(copy, debug.getmetatable(subject))
end

--- The values of a tree, with the views that `view_for` gives in place of its leaves. Only the tables that
--- change are copied.
---@param tree luacl.Tree
---@param view_for fun(number: integer, leaf: luacl.Leaf): luacl.View?
---@return any ...
local function rebuild(tree, view_for)
  local root, is_copy = merge({}, tree.root), {}
  for number, leaf in ipairs(tree.leaves) do
    local view, holder, path = view_for(number, leaf), root, leaf.path
    if view then
      for depth = 1, #path - 1 do
        local inner = rawget(holder, path[depth])
        inner = is_copy[inner] and inner or copy_table(inner)
        rawset(holder, path[depth], inner)
        holder, is_copy[inner] = inner, true
      end
      local array = handle.wrap(view)
      rawset(holder, path[#path], leaf.is_number and array[1] or array)
    end
  end
  return check.unpack(root, 1, root.n)
end

--- The backward function may write to what it is given, and to what it has returned before.
---@param array any
---@return luacl.View
local function copy_of(array)
  local view = handle.view(CALLER, array)
  return lazy.convert(CALLER, view, view.dtype)
end

--- What the backward function gave for a leaf of the arguments, as an Array of the leaf's shape.
---@param given any its results
---@param leaf luacl.Leaf
---@param stream luacl.Stream
---@return any
local function read_gradient(given, leaf, stream)
  local name, shape = nil, leaf.view.shape
  for _, key in ipairs(leaf.path) do
    name = name and values.path(name, key) or "argument " .. key
    given = values.is_table(given) and given[key] or nil
  end
  if given == nil then
    check.fail(CALLER, "the backward function gave no gradient for %s, which depends on a parameter", name)
  elseif handle.peek(given) == nil then
    return handle.wrap(lazy.constant(CALLER, stream, leaf.view.dtype, shape, handle.operand(CALLER, given)))
  end
  local copy = copy_of(given)
  if not Shape.equal(copy.shape, shape) then
    local format = "the backward function gave a gradient of shape %s for %s, whose shape is %s"
    check.fail(CALLER, format, Shape.show(copy.shape), name, Shape.show(shape))
  end
  return handle.wrap(copy)
end

--- The inputs of this step are the leaves of the results, and then those of the arguments. A result passes
--- its gradient on unchanged, since the function may also have read parameters that it captured.
---@param tape luacl.Tape
---@param backward function
---@param results luacl.Tree
---@param arguments luacl.Tree
---@return luacl.Backward
local function backward_of(tape, backward, results, arguments)
  local function as_results(view_for)
    local list = { rebuild(results, view_for) }
    return results.root.n == 1 and list[1] or list
  end
  return function(needs, gradients, outputs, inputs)
    local shares, count = merge({}, gradients), #results.leaves
    local gradient = as_results(function(i)
      return copy_of(gradients[i] or outputs[i]:zeros_like())
    end)
    local result = as_results(function(i)
      return copy_of(outputs[i])
    end)
    local given = {
      backward(
        gradient,
        result,
        rebuild(arguments, function(i)
          return copy_of(inputs[count + i])
        end)
      ),
    }
    for i, leaf in ipairs(arguments.leaves) do
      shares[count + i] = needs[count + i] and read_gradient(given, leaf, tape.lower)
    end
    return shares
  end
end

--- Copies of the leaves of the results, which depend on the arguments as the backward function says.
---@param stream luacl.Stream
---@param views luacl.View[] those leaves, and then the arguments'
---@param backward function
---@param results luacl.Tree
---@param arguments luacl.Tree
---@return luacl.View ...
local function tie(stream, views, backward, results, arguments)
  local tape = stream.trace --[[@as luacl.Tape?]]
  if tape and tape.lower then
    return tape:apply(views, function(...)
      return tie(tape.lower, { ... }, backward, results, arguments)
    end, backward_of(tape, backward, results, arguments))
  end
  local copies = {}
  for i = 1, #results.leaves do
    copies[i] = lazy.convert(CALLER, views[i], views[i].dtype)
  end
  return check.unpack(copies)
end

--- Whether a twin may depend on a parameter of its tape, or of one beneath.
---@param twin luacl.View
---@return boolean
local function is_variable(twin)
  local tape = twin.stream --[[@as luacl.Tape]]
  return tape.lower ~= nil
    and (
      tape:is_active(twin)
      or tape:beneath(function()
        return is_variable(tape:lower_view(twin))
      end)
    )
end

---@param tape luacl.Tape
---@param fn function
---@param backward function
---@param ... any
---@return any ...
return function(tape, fn, backward, ...)
  local function detached(_, leaf)
    return is_variable(leaf.view) and tape:detach(leaf.view) or nil
  end
  local returned = check.pack(fn(rebuild(flatten(tape, check.pack(...), false), detached)))
  -- The function may have left something for the backward one in a table among its arguments.
  local results, arguments, views = flatten(tape, returned, true), flatten(tape, check.pack(...), false), {}
  for _, tree in ipairs { results, arguments } do
    for _, leaf in ipairs(tree.leaves) do
      views[#views + 1] = leaf.view
    end
  end
  local tied = { tie(tape, views, backward, results, arguments) }
  return rebuild(results, function(i)
    return tied[i]
  end)
end
