--- All that a kernel reaches of the host's values, from its function and its arguments.
---
--- The objects are sorted into classes, and each key that the kernel reads of a class is a column, with a row
--- for each member. A column of one row becomes a parameter, and any other a buffer. Compiling finds the
--- classes and columns from one call's values. Each launch then reads the same columns again.

local DType = require "luacl.graph.dtype"
local TypeSet = require "luacl.frontend.value.typeset"
local Value = require "luacl.frontend.value"
local classes = require "luacl.frontend.heap.classes"
local ir = require "luacl.codegen.ir"
local keys = require "luacl.frontend.heap.keys"
local pairs = require "luacl.base.pairs"
local scan = require "luacl.frontend.heap.scan"

local BOOL, DOUBLE, LONG = ir.BOOL, DType.named.double, ir.LONG

--- A number that the host passes. One that is pinned is compiled in, and each launch checks that it is the
--- same.
---@class luacl.Parameter: luacl.ir.Variable
---@field path? string
---@field axis? integer in place of a path, for a side of the work-group
---@field sample? number
---@field whole? luacl.Parameter|false for a float that is a divisor, its value as an integer, if it is whole
---@field pinned? boolean
---@field constant luacl.ir.Constant

---@class luacl.Column
---@field class luacl.HostClass
---@field key any
---@field name string
---@field path string
---@field types luacl.TypeSet
---@field by_species table<any, luacl.ValueType[]> those of the types that the host's values have
---@field memories table<any, luacl.HostMemory> by part
---@field count integer of rows
---@field number_kind? string
---@field takes_whole? boolean whether whole numbers may stand for its floats
---@field irregular? boolean
---@field sparse? boolean
---@field direct? luacl.HostClass the class whose members are the rows, in order
---@field written? boolean
---@field is_read? boolean
---@field common? any the value that every row is taken to have
---@field parameter? luacl.Parameter
---@field spawns? luacl.HostClass that of the new tables that the kernel stores here
---@field reader? luacl.Compiler the pass for which `value` holds
---@field value luacl.Value
local Column = {}
Column.__index = Column

--- One part of each row of a column.
---@class luacl.HostMemory: luacl.ir.Memory
---@field column luacl.Column
---@field part any

--- The tables that a kernel makes for the host, each of which takes the next row.
---@class luacl.Spawned
---@field counter luacl.ir.Memory
---@field capacity luacl.Parameter
---@field depth integer
---@field sites integer how many places in the kernel make one
---@field is_changed? boolean whether the kernel changes one after it is made
---@field repeats? boolean whether any is in a loop
---@field pass? luacl.Compiler

--- What an attempt to compile has found out, which makes the next start afresh.
---@class luacl.Lessons
---@field real? luacl.DType
---@field groups table<table, table> for each table that must share its class with others, a token for those
---@field lists table<string, boolean> the paths of the classes that must be lists

---@class luacl.Heap
---@field real luacl.DType
---@field lessons luacl.Lessons
---@field policy luacl.PinPolicy
---@field compiler luacl.Compiler
---@field snapshot luacl.Snapshot
---@field root luacl.HostClass whose one member lists the function and then its arguments
---@field classes luacl.HostClass[]
---@field columns luacl.Column[] each after the one that leads to its class
---@field singles table<any, luacl.HostClass>
---@field types table<any, any> those that are made once, by what they stand for
---@field apart luacl.HostClass[][] pairs that the kernel takes to have no member in common
---@field has_barriers? boolean
---@field log? luacl.Log
---@field is_outdated? boolean whether there is a new lesson
---@field private count integer of tags, slots and keys
---@field slots integer how many a snapshot has
local Heap = {}
Heap.__index = Heap

--- A captured list of at most this many items is likely to keep its length.
local SHORT_LIST = 16

---@return boolean
function Column:is_parameter()
  return not (self.written or self.class.has_operand or self.key == keys.ITEMS)
end

---@param values any[] the function, and then its arguments
---@param lessons luacl.Lessons
---@param policy luacl.PinPolicy
---@return luacl.Heap
function Heap.new(values, lessons, policy)
  return setmetatable({
    real = lessons.real or DType.named.float,
    lessons = lessons,
    policy = policy,
    snapshot = { values },
    root = { kind = "object", slot = 1, name = "", path = "", columns = {} },
    classes = {},
    columns = {},
    singles = {},
    types = {},
    apart = {},
    count = Value.LAST_TAG,
    slots = 1,
  }, Heap)
end

--- Gives a type its tag.
---@param type table
---@return any type
function Heap:type(type)
  self.count = self.count + 1
  type.tag = self.count
  return type
end

---@param text string
---@return luacl.ValueType
function Heap:string(text)
  self.types["=" .. text] = self.types["=" .. text] or self:type { kind = "string", text = text }
  return self.types["=" .. text]
end

---@param name string
---@return luacl.ValueType
function Heap:builtin(name)
  self.types[name] = self.types[name] or self:type { kind = "builtin", name = name }
  return self.types[name]
end

---@param class table
---@param source { name: string, path: string, class?: luacl.HostClass, key?: any } what leads to it
---@return luacl.HostClass
function Heap:add_class(class, source)
  class.slot, class.name, class.path, class.columns = self.slots + 1, source.name, source.path, {}
  class.is_argument = source.class
    and (source.class.is_argument or source.class == self.root and source.key ~= 1)
  class.is_list = self.lessons.lists[class.path]
  self.slots = self.slots + (class.array and 2 or 1)
  self.classes[#self.classes + 1] = class
  return class
end

---@private
---@return string
function Heap:next_key()
  self.count = self.count + 1
  return "host" .. self.count
end

---@param name string
---@param dtype luacl.DType
---@return luacl.ir.Memory
function Heap:global(name, dtype)
  return { dtype = dtype, name = name, space = "global", key = self:next_key() }
end

---@param subject { name: string, path?: string } with no path if it cannot be pinned
---@param dtype luacl.DType
---@param sample? number
---@param is_steady? boolean whether it is likely to keep its value
---@return luacl.Parameter
function Heap:parameter(subject, dtype, sample, is_steady)
  local parameter =
    { dtype = dtype, name = subject.name, key = self:next_key(), path = subject.path, sample = sample }
  if sample and subject.path and self.policy.should_pin(subject.path, is_steady, sample) then
    parameter.pinned = true
    parameter.constant = dtype == LONG and Value.long(sample) or ir.constant(dtype, sample)
  end
  return parameter
end

--- Reads what is new in the columns from the `first` on, and then in any whose classes have grown by that.
---@private
---@param first integer
function Heap:update(first)
  repeat
    local has_grown = false
    for number = first, #self.columns do
      local column = self.columns[number]
      local was_read = self.snapshot[column] ~= nil
      local rows, row = scan.extend(column, self.snapshot)
      if row then
        classes.learn(self, column, rows, row)
        has_grown = next(self.lessons.groups) ~= nil
        self.compiler.stale = self.compiler.stale or was_read
      end
    end
    first = 1
  until not has_grown
end

---@param class luacl.HostClass
---@param key any
---@param name? string the user's for it, if the key does not say
---@return luacl.Column
function Heap:column(class, key, name)
  if class.columns[key] then
    return class.columns[key]
  end
  local word = type(key) == "table" and key.name or tostring(key)
  local is_variable = class.kind == "function" or class.name == "_ENV"
  local column = setmetatable({
    class = class,
    key = key,
    name = name or is_variable and word or key == keys.ITEMS and class.name or class.name .. "_" .. word,
    path = class.path .. (type(key) == "table" and ":" or ".") .. word,
    types = {},
    by_species = {},
    memories = {},
    count = 0,
  }, Column)
  class.columns[key] = column
  if class.spawned then
    TypeSet.add(nil, column.types, Value.NIL_TYPE, "nil")
    return column
  elseif rawequal(self.snapshot[class.slot], package.loaded.luacl) then
    local _ = package.loaded.luacl[key] -- This loads the module that has it.
  end
  self.columns[#self.columns + 1] = column
  self:update(#self.columns)
  return column
end

--- The key for a global that a table of globals lacks, but may inherit.
---@param class luacl.HostClass
---@param name string
---@return luacl.Key?
function Heap:inherited(class, name)
  local environment = not class.is_many and self.snapshot[class.slot]
  if not environment or rawget(environment, name) ~= nil or not getmetatable(environment) then
    return nil
  end
  self.types["_G." .. name] = self.types["_G." .. name] or keys.inherited(name)
  return self.types["_G." .. name]
end

--- Whether each member of a class has an item at this index.
---@param class luacl.HostClass
---@param index integer
---@return boolean
function Heap:all_have(class, index)
  if class.spawned or class.columns[index] then
    return true
  end
  for _, member in ipairs(scan.members(self.snapshot, class)) do
    if rawget(member, index) == nil then
      return false
    end
  end
  return true
end

---@param column luacl.Column
---@param part any
---@param dtype luacl.DType
---@return luacl.HostMemory
function Heap:memory(column, part, dtype)
  local memory = column.memories[part]
  if not memory or memory.dtype ~= dtype then
    local name = type(part) == "string" and column.name .. "_" .. part or column.name
    memory = self:global(name, dtype) --[[@as luacl.HostMemory]]
    memory.column, memory.part = column, part
    column.memories[part] = memory
  end
  return memory
end

--- The parameter for a column of one row. A float is pinned only if it is whole, as in `x % M`, or is
--- `math`'s.
---@param column luacl.Column
---@param dtype luacl.DType
---@return luacl.Parameter
function Heap:column_parameter(column, dtype)
  if not column.parameter then
    local class, value = column.class, self.snapshot[column][1]
    local is_whole = type(value) == "number" and value % 1 == 0 and (value ~= 0 or dtype == LONG)
    local sample = dtype == BOOL and (value and 1 or 0)
      or (is_whole or self.singles[math] == class) and value
      or nil
    local is_steady = class ~= self.root
      and not class.is_argument
      and (column.key ~= keys.LENGTH or value <= SHORT_LIST)
      and (not self.policy.is_general or self.singles[math] == class or keys.is_constant(column.key))
    column.parameter = self:parameter(column, dtype, sample, is_steady)
  end
  return column.parameter
end

--- The integer that a float from the host equals, if it does. The kernel then serves only floats that are
--- alike in that.
---@param parameter luacl.Parameter
---@return luacl.Parameter|false
function Heap:as_integer(parameter)
  if parameter.whole == nil then
    local sample = parameter.sample
    parameter.whole = sample ~= nil
      and math.abs(sample) < 2 ^ 63
      and self:parameter({ name = parameter.name or "" }, LONG)
  end
  return parameter.whole
end

--- The length that all the members of a class have, if there is one. Each launch then tests that.
---@param class luacl.HostClass
---@return integer?
function Heap:common_length(class)
  local column = self:column(class, keys.LENGTH)
  local rows = self.snapshot[column]
  column.common = rows and scan.all_are(rows, rows[1]) and rows[1] or nil
  return column.common
end

--- A class for tables that the kernel makes.
---@param source { name: string, path: string }
---@param depth integer
---@return luacl.HostClass
function Heap:new_spawned(source, depth)
  local counter = self:global(source.name .. "_count", DType.named.int)
  local capacity = self:parameter({ name = source.name .. "_capacity" }, LONG)
  local spawned = { counter = counter, capacity = capacity, depth = depth, sites = 0 }
  return self:add_class(self:type { kind = "object", has_operand = true, spawned = spawned }, source)
end

--- The class of the new tables that the kernel stores in a column.
---@param column luacl.Column
---@return luacl.HostClass
function Heap:spawned_class(column)
  local outer = column.class.spawned
  column.spawns = column.spawns or self:new_spawned(column, outer and outer.depth + 1 or 1)
  return column.spawns
end

--- Has the next attempt give the members of these classes one class.
---@param list luacl.HostClass[]
function Heap:merge(list)
  local groups, group, replaced = self.lessons.groups, {}, {}
  for _, class in ipairs(list) do
    for _, member in ipairs(scan.members(self.snapshot, class)) do
      replaced[groups[member] or group] = true
      groups[member] = group
    end
  end
  for member, old in pairs(groups) do
    groups[member] = replaced[old] and group or old
  end
  self.is_outdated = true
end

--- Notes that the kernel takes values of these two types to differ.
---@param a table a type
---@param b table
function Heap:keep_apart(a, b)
  if a.slot and b.slot and a.kind == b.kind and not (a.spawned or b.spawned) then
    self.apart[#self.apart + 1] = { a, b }
  end
end

--- Has the next attempt compute in `double`, unless that is decided already.
---@return boolean is_news
function Heap:meet_double()
  if not self.lessons.real then
    self.lessons.real, self.is_outdated = DOUBLE, true
  end
  return self.lessons.real ~= self.real
end

return Heap
