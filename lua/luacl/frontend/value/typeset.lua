--- The types that a variable or a field may have. A set only ever grows, which is why the passes end.
---
--- The tables that a kernel makes have forms, which hold a set for each key. Two tables that meet in one
--- variable get one form.

local Value = require "luacl.frontend.value"

---@class luacl.TypeSet: { [integer]: luacl.value.Variant, [luacl.ValueType]: luacl.value.Variant }
---@field loops? integer how many loops are around its variable
---@field used? luacl.Compiler the last pass whose code depends on it

---@class luacl.value.Variant
---@field type luacl.ValueType
---@field kind string
---@field form? luacl.Form for a table
---@field constant? integer for a field that has only ever had this integer, as the size of a matrix may

---@class luacl.Form
---@field keys any[]
---@field fields table<any, luacl.TypeSet>
---@field loops integer how many loops are around the outermost constructor
---@field filled? boolean whether any table has been put into it
---@field mutable? boolean whether its tables change at run time, and so have identities
---@field measured? boolean whether the length of one is taken
---@field frozen? string why a store is refused, if one is a copy of an Array's element
---@field copied? luacl.Compiler the last pass that stored one in an Array
---@field spawned_by? luacl.Compiler the last pass that stored one in a table of the host's
---@field class? luacl.HostClass that of the copies there
---@field is_compared? boolean whether one is compared with such a copy
---@field is_published? boolean whether its tables are made as the host's are: see `container.spawn`
---@field used? luacl.Compiler
---@field merged? luacl.Form the form that it has become

local TypeSet = {}

--- Tables within the tables that a kernel makes.
TypeSet.MAX_NESTING = 8
--- A variable that may be more of the host's tables than this is probably walking a linked structure.
local MAX_OBJECTS = 4

--- What holds of a form if it holds of either of two that it was made of.
local SHARED_FACTS =
  { "mutable", "frozen", "measured", "copied", "spawned_by", "class", "is_compared", "is_published" }

---@param form luacl.Form
---@return luacl.Form
function TypeSet.find(form)
  while form.merged do
    form = form.merged --[[@as luacl.Form]]
  end
  return form
end

local find = TypeSet.find

--- Notes that a set or a form has grown.
---@param compiler luacl.Compiler?
---@param subject luacl.TypeSet|luacl.Form
local function touch(compiler, subject)
  if compiler and subject.used == compiler then
    compiler.stale = true
  end
end

--- Adds a type. A set that gets integers and floats has floats.
---@param compiler luacl.Compiler?
---@param set luacl.TypeSet
---@param type luacl.ValueType
---@param kind string
---@param constant? integer
---@return luacl.value.Variant
function TypeSet.add(compiler, set, type, kind, constant)
  local variant = set[type]
  if not variant then
    variant = { type = type, kind = kind, constant = constant }
    set[#set + 1] = variant
    set[type] = variant
    touch(compiler, set)
  elseif
    kind == "float" and variant.kind == "integer" or variant.constant and variant.constant ~= constant
  then
    variant.kind, variant.constant = kind == "float" and kind or variant.kind, nil
    touch(compiler, set)
  end
  return variant
end

local add = TypeSet.add

--- The set of a form's field, which is nil in the tables that it has had so far.
---@param compiler luacl.Compiler
---@param form luacl.Form
---@param key any
---@return luacl.TypeSet
function TypeSet.field(compiler, form, key)
  if not form.fields[key] then
    form.keys[#form.keys + 1] = key
    form.fields[key] = {}
    touch(compiler, form)
    if form.filled then
      add(compiler, form.fields[key], Value.NIL_TYPE, "nil")
    end
  end
  return form.fields[key]
end

--- Makes a form's fields take a table's.
---@generic T
---@param compiler luacl.Compiler
---@param form luacl.Form
---@param source { keys: any[], fields: table<any, T> }
---@param widen fun(compiler: luacl.Compiler, set: luacl.TypeSet, field: T, depth: integer)
---@param depth integer
local function fill(compiler, form, source, widen, depth)
  for _, key in ipairs(source.keys) do
    TypeSet.field(compiler, form, key)
  end
  form.filled = true
  for _, key in ipairs(form.keys) do
    if source.fields[key] then
      widen(compiler, form.fields[key], source.fields[key], depth + 1)
    else
      add(compiler, form.fields[key], Value.NIL_TYPE, "nil")
    end
  end
end

local unify

---@param compiler luacl.Compiler
---@param set luacl.TypeSet
---@param other luacl.TypeSet
local function include(compiler, set, other)
  for _, variant in ipairs(other) do
    local own = add(compiler, set, variant.type, variant.kind, variant.constant)
    if variant.form then
      unify(compiler, own, variant.form)
    end
  end
end

--- Gives a variant and a form's tables one form.
---@param compiler luacl.Compiler
---@param variant luacl.value.Variant
---@param form luacl.Form
function unify(compiler, variant, form)
  local kept, lost = find(variant.form or form), find(form)
  if lost.used == compiler then
    kept, lost = lost, kept
  end
  variant.form = kept
  if kept ~= lost then
    lost.merged = kept
    touch(compiler, lost)
    compiler.stale = compiler.stale or kept.mutable or lost.mutable
    compiler.stale = compiler.stale or kept.is_published ~= lost.is_published
    for _, fact in ipairs(SHARED_FACTS) do
      kept[fact] = kept[fact] or lost[fact]
    end
    kept.loops = math.min(kept.loops, lost.loops)
    if lost.filled then
      fill(compiler, kept, lost, include, 0)
    end
  end
end

---@param compiler luacl.Compiler
---@param depth integer
function TypeSet.check_nesting(compiler, depth)
  if depth > TypeSet.MAX_NESTING then
    local format = "the tables that a kernel makes can nest %d deep, and cannot link to their own kind; "
    compiler:refuse(format .. "link them by indices into a list", TypeSet.MAX_NESTING)
  end
end

--- Merges the classes of a set that has too many.
---@param compiler luacl.Compiler
---@param set luacl.TypeSet
local function limit_objects(compiler, set)
  local classes = {}
  for _, variant in ipairs(set) do
    classes[#classes + 1] = variant.kind == "object" and not variant.type.spawned and variant.type or nil
  end
  if #classes > MAX_OBJECTS then
    compiler.heap:merge(classes)
    compiler:retry()
  end
end

--- Makes `set` cover `value`, which is about to be copied into a variable of that set.
---@param compiler luacl.Compiler
---@param set luacl.TypeSet
---@param value luacl.Value|luacl.Table
---@param depth? integer
function TypeSet.widen(compiler, set, value, depth)
  local kind = value.kind
  if kind == "union" then
    for _, variant in ipairs(value.variants) do
      TypeSet.widen(compiler, set, variant, depth)
    end
    return
  elseif kind == "text" then
    compiler:refuse "a string that is put together at run time can only go to print, error or assert"
  elseif kind == "closure" and value.type.loops > (set.loops or 0) then
    compiler:refuse(
      "a function that is made in a loop cannot be kept beyond that turn; " .. "make it before the loop"
    )
  end
  local is_new = not set[value.type]
  local variant = add(
    compiler,
    set,
    value.type,
    kind,
    (depth or 1) > 1 and kind == "integer" and Value.constant(value) or nil
  )
  if kind == "table" then
    TypeSet.check_nesting(compiler, depth or 1)
    unify(compiler, variant, value.form)
    value.shared = true
    if not value.cell then
      fill(compiler, find(value.form), value, TypeSet.widen, depth or 1)
    end
  elseif kind == "object" and is_new then
    limit_objects(compiler, set)
  end
end

return TypeSet
