--- Compiles calls. Every Lua function is inlined, so each call has its own types.

local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local index = require "luacl.frontend.index"
local library = require "luacl.frontend.library"
local scope = require "luacl.frontend.scope"
local statement = require "luacl.frontend.statement"
local trie = require "luacl.base.trie"
local union = require "luacl.frontend.value.union"

require "luacl.frontend.loop"

local follow = trie.follow

--- A function may be active twice, as `__mul` is when it swaps its operands, but not through the same call.
---@param compiler luacl.Compiler
---@param callee luacl.ValueType
local function refuse_recursion(compiler, callee)
  local frame = compiler.frame
  while frame do
    if
      frame.call == compiler.node
      and frame.fn == callee.node
      and (frame.callee == callee or callee.scope)
    then
      local name = callee.node.name and "'" .. callee.node.name .. "'" or "this function"
      compiler:refuse("a kernel cannot use recursion, and %s calls itself; write a loop", name)
    end
    frame = frame.caller
  end
end

---@param compiler luacl.Compiler
---@param callee luacl.Value
---@param arguments luacl.Values
---@return luacl.Value[]
local function inline(compiler, callee, arguments)
  local type, outer = callee.type, compiler.region
  local fn = type.node
  refuse_recursion(compiler, type)
  compiler:spend()
  return branch.block(compiler, function(exit)
    compiler.frame = { fn = fn, callee = type, caller = compiler.frame, call = compiler.node, exit = exit }
    compiler.context = follow(follow(compiler.context, compiler.node), fn)
    compiler.scope = type.scope and scope.new(type.scope) or { owner = callee }
    compiler.node = fn
    for i, parameter in ipairs(fn.parameters) do
      scope.bind(compiler, parameter, arguments[i] or Value.NIL, outer)
    end
    if fn.vararg then
      compiler.scope.varargs = { is_ragged = arguments.is_ragged }
      for i = #fn.parameters + 1, #arguments do
        table.insert(compiler.scope.varargs, arguments[i])
      end
    end
    return statement.block(compiler, fn.body, true)
  end)
end

---@param compiler luacl.Compiler
---@param callee luacl.Value
---@param arguments luacl.Values
---@return luacl.Value[]
local function call(compiler, callee, arguments)
  local kind, node = callee.kind, compiler.node
  if kind == "union" then
    return union.dispatch(compiler, callee, function(variant)
      return call(compiler, variant, arguments)
    end)
  elseif kind == "builtin" then
    return library.call(compiler, callee.type.name, arguments)
  elseif kind == "closure" and callee.type.pass ~= compiler then
    -- A variable's types include those of later assignments.
    compiler:fail "attempt to call a function that has not been made"
  elseif kind == "closure" or kind == "function" then
    return inline(compiler, callee, arguments)
  end
  return union.dispatch(compiler, index.metamethod(compiler, callee, "__call"), function(handler)
    if handler.kind == "nil" and node.tag == "method" then
      compiler:fail(("attempt to call a %s value (method '%s')"):format(Value.lua_type(callee), node.name))
    elseif Value.lua_type(handler) ~= "function" then
      index.fail(compiler, "call", callee, node.callee)
    end
    local shifted = { callee, is_ragged = arguments.is_ragged }
    for i, argument in ipairs(arguments) do
      shifted[i + 1] = argument
    end
    return call(compiler, handler, shifted)
  end)
end

return call
