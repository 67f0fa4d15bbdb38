--- Indexing and `#`, with their metamethods, over the three kinds of container.

local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local diagnostics = require "luacl.frontend.diagnostics"
local union = require "luacl.frontend.value.union"

local CONTAINERS = {
  table = require "luacl.frontend.container.table",
  object = require "luacl.frontend.container.host",
  array = require "luacl.frontend.container.array",
}

local index = {}

--- Tables in a chain of `__index` or `__newindex`.
local MAX_CHAIN = 16

--- Stops at an operation that a value's type does not have.
---@param compiler luacl.Compiler
---@param verb string
---@param value luacl.Value
---@param node? luacl.syntax.Node the expression that gave the value
function index.fail(compiler, verb, value, node)
  local name = diagnostics.naming(node, " ('%s')")
  if value.kind == "foreign" then
    compiler:refuse("a kernel cannot %s this %s%s: %s", verb, value.type.lua_type, name, value.type.reason)
  end
  compiler:fail(("attempt to %s a %s value%s"):format(verb, Value.lua_type(value), name))
end

---@param compiler luacl.Compiler
---@param value luacl.Value which is no union
---@return table
function index.container(compiler, value)
  local node = compiler.node
  return CONTAINERS[value.kind]
    or index.fail(compiler, "index", value, node.object or node.arguments and node.arguments[1])
end

---@param compiler luacl.Compiler
---@param value luacl.Value which is no union
---@return luacl.Value
function index.metatable(compiler, value)
  return CONTAINERS[value.kind] and CONTAINERS[value.kind].metatable(compiler, value) or Value.NIL
end

---@param compiler luacl.Compiler
---@param metatable luacl.Value
---@param event luacl.Value
---@return luacl.Value
local function raw_handler(compiler, metatable, event)
  return CONTAINERS[metatable.kind] and CONTAINERS[metatable.kind].get(compiler, metatable, event)
    or Value.NIL
end

---@param compiler luacl.Compiler
---@param value luacl.Value which is no union
---@param event string
---@return luacl.Value
function index.metamethod(compiler, value, event)
  local metatable = index.metatable(compiler, value)
  return metatable.kind == "nil" and metatable
    or union.apply(compiler, raw_handler, metatable, Value.string(compiler, event))
end

---@param handler luacl.Value
---@return boolean
local function may_be_function(handler)
  return Value.may_be(handler, "function")
    or Value.may_be(handler, "closure")
    or Value.may_be(handler, "builtin")
end

---@param compiler luacl.Compiler
---@param depth integer
local function check_chain(compiler, depth)
  if depth > MAX_CHAIN then
    compiler:refuse("this chain of metatables is longer than the limit of %d", MAX_CHAIN)
  end
end

---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param how { depth: integer, lenient?: boolean }
---@return luacl.Value
local function get(compiler, object, key, how)
  if Value.lua_type(object) == "string" and key.kind == "string" then
    return Value.of(compiler.heap:builtin("string." .. key.type.text))
  end
  local container = index.container(compiler, object)
  local handler = key.type == Value.NUMBER and index.metamethod(compiler, object, "__index")
  local value = container.get(compiler, object, key, how.lenient or handler and may_be_function(handler))
  if not Value.may_be(value, "nil") then
    return value
  end
  handler = handler or index.metamethod(compiler, object, "__index")
  if handler.kind == "nil" then
    return value
  end
  check_chain(compiler, how.depth)
  return branch.choose(compiler, union.is_nil(compiler, value), function()
    return union.apply(compiler, function(_, variant)
      if variant.kind == "nil" or may_be_function(variant) then
        return variant.kind == "nil" and variant or compiler:call(variant, { object, key })[1]
      end
      return get(compiler, variant, key, { depth = how.depth + 1, lenient = true })
    end, handler)
  end, function()
    return union.narrow(compiler, value)
  end) or Value.NIL
end

local STRICT, LENIENT = { depth = 1 }, { depth = 1, lenient = true }

---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param lenient? boolean whether an index out of range gives nil
---@return luacl.Value
function index.get(compiler, object, key, lenient)
  return union.apply(compiler, get, object, key, lenient and LENIENT or STRICT) or Value.NIL
end

---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param how { depth: integer, value: luacl.Value }
local function set(compiler, object, key, how)
  local container = index.container(compiler, object)
  check_chain(compiler, how.depth)
  union.dispatch(compiler, index.metamethod(compiler, object, "__newindex"), function(handler)
    local is_absent = handler.kind == "nil" and Value.FALSE
      or union.is_nil(compiler, container.get(compiler, object, key, true))
    branch.choose(compiler, is_absent, function()
      if may_be_function(handler) then
        compiler:call(handler, { object, key, how.value })
      else
        set(compiler, handler, key, { depth = how.depth + 1, value = how.value })
      end
    end, function()
      container.set(compiler, object, key, how.value)
    end)
  end)
end

---@param compiler luacl.Compiler
---@param object luacl.Value
---@param key luacl.Value
---@param value luacl.Value
function index.set(compiler, object, key, value)
  union.apply(compiler, set, object, key, { depth = 1, value = value })
end

---@param compiler luacl.Compiler
---@param value luacl.Value which is no union
---@return luacl.Value
function index.raw_length(compiler, value)
  if value.kind == "string" then
    return Value.integer(#value.type.text)
  elseif value.kind == "text" then
    compiler:refuse "a string that is put together at run time has no length in a kernel"
  elseif not CONTAINERS[value.kind] then
    index.fail(compiler, "get length of", value, compiler.node.operand)
  end
  return CONTAINERS[value.kind].length(compiler, value)
end

---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value
function index.length(compiler, value)
  return union.apply(compiler, function(_, object)
    return union.apply(compiler, function(_, handler)
      if handler.kind == "nil" then
        return index.raw_length(compiler, object)
      end
      return compiler:call(handler, { object, object })[1] or Value.NIL
    end, index.metamethod(compiler, object, "__len"))
  end, value)
end

return index
