--- Compiles statements and blocks.

local Region = require "luacl.frontend.region"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local expression = require "luacl.frontend.expression"
local index = require "luacl.frontend.index"
local race = require "luacl.frontend.race"
local scope = require "luacl.frontend.scope"

local statement = {}

--- By tag. `luacl.frontend.loop` adds the loops.
---@type table<string, fun(compiler: luacl.Compiler, node: luacl.syntax.Node)>
local KINDS = {}
statement.KINDS = KINDS

---@param compiler luacl.Compiler
---@param node luacl.syntax.Node
local function run(compiler, node)
  compiler.node = node
  KINDS[node.tag](compiler, node)
end

--- A block with labels goes on at each that has been jumped to, though the statement before may not end.
---@param compiler luacl.Compiler
---@param body luacl.syntax.Block
local function labelled_block(compiler, body)
  local outer, is_reached = compiler.region, true
  for _, node in ipairs(body) do
    compiler.scope[node] = node.tag == "label" and { name = node.name } or nil
  end
  for _, node in ipairs(body) do
    local label = compiler.scope[node]
    if label and (label.is_target or is_reached and node.backward) then
      is_reached = true
      compiler.epoch = compiler.epoch + 1
      compiler.region = node.backward and Region.new(compiler.region, true) or compiler.region
      compiler:emit { kind = "label", label = label, operands = {} }
    elseif not label and is_reached then
      is_reached = compiler:try(run, compiler, node)
    end
  end
  compiler.epoch = compiler.epoch + 1
  while compiler.region ~= outer do
    compiler.region.transparent = true
    compiler.region = compiler.region.parent --[[@as luacl.Region]]
  end
  if not is_reached then
    compiler.unreachable()
  end
end

--- Compiles a block. That of a whole function gives the values of a `return` at its end.
---@param compiler luacl.Compiler
---@param body luacl.syntax.Block
---@param is_function? boolean
---@return luacl.Value[]?
function statement.block(compiler, body, is_function)
  for _, node in ipairs(body) do
    if node.tag == "label" then
      return labelled_block(compiler, body)
    end
  end
  for _, node in ipairs(body) do
    if is_function and node.tag == "return" then
      return expression.values(compiler, node.values)
    end
    run(compiler, node)
  end
  return nil
end

KINDS["local"] = function(compiler, node)
  local values = expression.values(compiler, node.values)
  compiler.node = node
  for i, declaration in ipairs(node.declarations) do
    scope.bind(compiler, declaration, values[i] or Value.NIL)
  end
end

function KINDS.local_function(compiler, node)
  scope.bind(compiler, node.declaration, expression.value(compiler, node.value))
end

function KINDS.assign(compiler, node)
  local objects, keys = {}, {}
  for i, target in ipairs(node.targets) do
    if target.tag == "index" then
      objects[i] = expression.value(compiler, target.object)
      keys[i] = expression.value(compiler, target.key)
    end
  end
  local values = expression.values(compiler, node.values)
  for i = #node.targets, 1, -1 do
    compiler.node = node.targets[i]
    if objects[i] then
      race.guard_element(compiler, node.targets[i], node.values[i], objects[i], keys[i])
      index.set(compiler, objects[i], keys[i], values[i] or Value.NIL)
    else
      scope.assign(compiler, node.targets[i], values[i] or Value.NIL)
    end
  end
end

function KINDS.call(compiler, node)
  expression.value(compiler, node)
end

KINDS.method, KINDS.unsupported = KINDS.call, KINDS.call

KINDS["do"] = function(compiler, node)
  statement.block(compiler, node.body)
end

KINDS["if"] = function(compiler, node)
  local clauses = node.clauses
  branch.chain(compiler, #clauses + 1, function(case)
    return expression.test(compiler, clauses[case].condition)
  end, function(case)
    return statement.block(compiler, clauses[case] and clauses[case].body or node.otherwise or {})
  end)
end

KINDS["return"] = function(compiler, node)
  local values, frame = expression.values(compiler, node.values), compiler.frame
  compiler.node = node
  branch.leave(compiler, frame.exit, values, (frame.fn.name or "function") .. "_end")
end

KINDS["goto"] = function(compiler, node)
  local label = scope.find(compiler, node.label)
  label.is_target = true
  compiler.epoch = compiler.epoch + 1
  compiler:emit { kind = "goto", label = label, operands = {} }
  compiler.unreachable()
end

return statement
