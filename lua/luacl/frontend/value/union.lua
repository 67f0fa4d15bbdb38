--- Values whose type is known only at run time, and the truth of all values.

local Region = require "luacl.frontend.region"
local Value = require "luacl.frontend.value"
local branch = require "luacl.frontend.branch"
local ir = require "luacl.codegen.ir"
local storage = require "luacl.frontend.value.storage"
local trie = require "luacl.base.trie"

local union = {}

local NONE = {}

--- What is left of a union once `keep` has replaced or dropped each variant.
---@param value luacl.Value
---@param keep fun(variant: luacl.Value): luacl.Value?
---@return luacl.Value?
local function filter(value, keep)
  local variants = {}
  for _, variant in ipairs(Value.variants(value)) do
    variants[#variants + 1] = keep(variant)
  end
  return variants[2] and { kind = "union", tag = value.tag, variants = variants } or variants[1]
end

---@param variant luacl.Value
---@return luacl.Value?
local function keep_present(variant)
  return variant.kind ~= "nil" and variant or nil
end

---@param variant luacl.Value
---@return luacl.Value?
local function keep_true(variant)
  return variant.kind == "boolean" and Value.TRUE or keep_present(variant)
end

---@param variant luacl.Value
---@return luacl.Value?
local function keep_false(variant)
  return variant.kind == "boolean" and Value.FALSE or variant.kind == "nil" and variant or nil
end

--- What a value is where its truth is `truth`.
---@param value luacl.Value
---@param truth boolean
---@return luacl.Value
function union.assuming(value, truth)
  return filter(value, truth and keep_true or keep_false) or value
end

--- A value, less the types that the conditions around have ruled out.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value
function union.narrow(compiler, value)
  local narrowings = value.narrowings or NONE
  for i = #narrowings, 1, -1 do
    if narrowings[i].epoch == compiler.epoch and Region.is_open(narrowings[i].region) then
      return union.narrow(compiler, narrowings[i].value)
    end
  end
  return value
end

---@param compiler luacl.Compiler
---@param value luacl.Value a union
---@param type luacl.ValueType
---@param comparison? "eq"|"ne"
---@return luacl.ir.Operand
function union.has_type(compiler, value, type, comparison)
  return compiler:apply(comparison or "eq", value.tag, ir.constant(storage.TAG, type.tag))
end

---@param operand luacl.ir.Operand
---@param value luacl.Value
---@param yes? luacl.Value what `value` is if the operand holds
---@param no? luacl.Value
---@return luacl.Value
local function condition(operand, value, yes, no)
  local result = Value.scalar(operand)
  result.facts = { [true] = { yes and { value, yes } }, [false] = { no and { value, no } } }
  return result
end

---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value
function union.is_nil(compiler, value)
  if value.kind ~= "union" or not Value.may_be(value, "nil") then
    return Value.boolean(value.kind == "nil")
  end
  return condition(
    union.has_type(compiler, value, Value.NIL_TYPE),
    value,
    Value.NIL,
    filter(value, keep_present)
  )
end

--- Whether a value is neither nil nor false.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.Value
function union.truth(compiler, value)
  if value.kind ~= "union" then
    return value.kind == "boolean" and value or Value.boolean(value.kind ~= "nil")
  end
  local holds
  for _, variant in ipairs(value.variants) do
    local differs = keep_false(variant) and union.has_type(compiler, value, variant.type, "ne")
    if differs then
      differs = variant.operand and compiler:apply("bor", differs, variant.operand) or differs
      holds = holds and compiler:apply("band", holds, differs) or differs
    end
  end
  return holds and condition(holds, value, filter(value, keep_true), filter(value, keep_false)) or Value.TRUE
end

---@param compiler luacl.Compiler
---@param boolean luacl.Value
---@return luacl.Value
function union.negate(compiler, boolean)
  local known, facts = Value.constant(boolean), boolean.facts
  if known ~= nil then
    return Value.boolean(not known)
  end
  local result = Value.scalar(compiler:apply("bnot", boolean.operand))
  result.facts = facts and { [true] = facts[false], [false] = facts[true] }
  return result
end

--- Compiles `body` once for each type that a value may have, and gives its values.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@param body fun(variant: luacl.Value): luacl.Value[]?
---@return luacl.Value[]
function union.dispatch(compiler, value, body)
  if value.kind ~= "union" then
    return body(value) or {}
  end
  local variants = value.variants
  return branch.chain(compiler, #variants, function(case)
    return Value.scalar(union.has_type(compiler, value, variants[case].type))
  end, function(case)
    compiler.context = trie.follow(compiler.context, variants[case].type)
    return body(variants[case])
  end)
end

--- Calls `fn(compiler, ...)` with none of its values a union, and gives its one result.
---@param compiler luacl.Compiler
---@param fn fun(compiler: luacl.Compiler, a: any, b: any, c: any): luacl.Value?
---@param a luacl.Value
---@param b? luacl.Value
---@param c? any which is passed on as it is
---@return luacl.Value
function union.apply(compiler, fn, a, b, c)
  if a.kind == "union" then
    return union.dispatch(compiler, a, function(variant)
      return { union.apply(compiler, fn, variant, b, c) }
    end)[1]
  elseif b and b.kind == "union" then
    return union.dispatch(compiler, b, function(variant)
      return { fn(compiler, a, variant, c) }
    end)[1]
  end
  return fn(compiler, a, b, c) --[[@as luacl.Value]]
end

return union
