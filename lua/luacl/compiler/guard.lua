--- A snapshot of all that a function can reach from outside: its upvalues, the globals that it names, the
--- fields of the tables among those, and the same for the functions among them.

local check = require "luacl.base.check"
local foreign = require "luacl.base.foreign"
local next = require "luacl.base.next"
local follow = require("luacl.base.trie").follow
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local inherited = require("luacl.frontend.heap.keys").inherited
local tracing = require "luacl.engine.tracing"
local values = require "luacl.compiler.values"

--- One upvalue of a function, or one global of an environment.
---@class luacl.Variable
---@field holder function|table
---@field key any an upvalue's number, a global's name, or a `luacl.Key` that reads an inherited one
---@field value any
---@field name string

---@class luacl.TableSnapshot
---@field table table
---@field fields table
---@field keys table a key for each of its values but numbers, which shows without a call that one is the same
---@field count integer
---@field metatable any
---@field name string

---@class luacl.Guard
---@field upvalues luacl.Variable[]
---@field globals luacl.Variable[]
---@field inherited luacl.Variable[] the globals that their environments lack
---@field tables luacl.TableSnapshot[]
---@field arrays { array: luacl.Array, name: string }[]
---@field hosts { host: any, bytes: string, name: string }[]
---@field ffi_data { value: any, name: string }[] which `add_foreign` looks into
---@field keys table<any, boolean> the objects that are keys of its tables
---@field seen table<any, any> all that it has reached, as keys
---@field private releases? integer `handle.releases` when none of those Arrays had been released
---@field private count integer
---@field private is_strict boolean
local Guard = {}
Guard.__index = Guard

--- Each call looks at every value, so there may be no more than this. A Host counts one for so many bytes.
Guard.MAX_VALUES = 10000
local BYTES_PER_VALUE = 64

local getupvalue, rawget, same = debug.getupvalue, rawget, values.same
local getmetatable, getfenv = debug.getmetatable, rawget(debug, "getfenv")

--- The modules whose fields are taken not to change.
local LIBRARIES = "luacl math string table io os coroutine debug package utf8 bit bit32 jit ffi"

--- The fields of a syntax tree that lead out of the function.
local OUTWARD =
  { chunk = true, declaration = true, declarations = true, environment = true, parameters = true }

---@type table<luacl.syntax.Node, string[]>
local globals_of = setmetatable({}, { __mode = "k" })

---@param node table
---@param names table<string, boolean>
local function find_globals(node, names)
  names[node.tag == "name" and not node.declaration and node.name or false] = true
  for key, part in next, node do
    if type(part) == "table" and type(key) ~= "table" and not OUTWARD[key] then
      find_globals(part, names)
    end
  end
end

--- The globals that a function names. Without its text, they are those whose names are in its bytecode.
---@param fn function
---@param environment table
---@return string[]
local function named_globals(fn, environment)
  local tree, names = import("luacl.frontend.source").find(fn), {}
  if tree and not globals_of[tree] then
    find_globals(tree, names)
    names[false] = nil
    globals_of[tree] = values.sorted_keys(names)
  elseif not tree then
    local _, bytecode = pcall(string.dump, fn, true)
    for name in next, environment do
      names[name] = type(name) == "string" and bytecode:find("%f[%w_]" .. name:gsub("%p", "%%%0")) and true
        or nil
    end
  end
  return globals_of[tree] or values.sorted_keys(names)
end

---@param value any
---@return boolean
local function has_contents(value)
  return values.is_object(value) or foreign.owns_memory(value)
end

--- Counts some values, and says whether they are within the limit.
---@param count number
---@param name string
---@return boolean
function Guard:admit(count, name)
  if self.count + count <= Guard.MAX_VALUES then
    self.count = self.count + count
    return true
  elseif self.is_strict then
    local format = "the function can reach more than %d values, which each call would have to check, "
      .. "and '%s' has %d of them; capture only what it needs, or pass the option guard = false"
    check.fail("cl.compile", format, Guard.MAX_VALUES, name, math.ceil(count))
  end
  return false
end

---@alias luacl.Reach fun(value: any, name: string)

---@param fn function
---@param reach luacl.Reach
function Guard:add_function(fn, reach)
  if not values.is_users(fn) then
    return
  end
  local info = debug.getinfo(fn, "u")
  local environment = getfenv and getfenv(fn)
  for number = 1, self:admit(info.nups, "a function") and info.nups or 0 do
    local name, value = getupvalue(fn, number)
    table.insert(self.upvalues, { holder = fn, key = number, value = value, name = name })
    -- A stripped function's upvalues have no names.
    if name == "_ENV" or rawequal(value, _G) and not name:find "^[%a_]" then
      environment = value
    else
      reach(value, name)
    end
  end
  for _, name in ipairs(type(environment) == "table" and named_globals(fn, environment) or {}) do
    local seen = follow(self.seen, name)
    if not seen[environment] then
      local variable = { holder = environment, key = name, value = rawget(environment, name), name = name }
      seen[environment], self.globals[#self.globals + 1] = true, variable
      if variable.value == nil then
        local key = inherited(name)
        variable = { holder = environment, key = key, value = key.read(environment, key), name = name }
        table.insert(self.inherited, variable)
      end
      reach(variable.value, name)
    end
  end
end

---@param subject table
---@param name string
---@param reach luacl.Reach
function Guard:add_table(subject, name, reach)
  local fields, keys, count = {}, {}, 0
  for key, value in next, subject do
    fields[key], count = value, count + 1
    if type(value) ~= "number" then
      keys[value] = key
    end
  end
  if self:admit(count + 1, name) then
    local metatable = getmetatable(subject)
    table.insert(
      self.tables,
      { table = subject, fields = fields, keys = keys, count = count, metatable = metatable, name = name }
    )
    for _, key in ipairs(values.sorted_keys(fields)) do
      self.keys[key] = values.is_object(key) or nil
      reach(key, name)
      reach(fields[key], has_contents(fields[key]) and values.path(name, key) or name)
    end
    reach(getmetatable(subject), "the metatable of " .. name)
  end
end

--- Adds a value, and all that it leads to.
---@param root any
---@param root_name string
function Guard:add(root, root_name)
  if not has_contents(root) then
    return
  end
  local pending, names, done = {}, {}, 0
  local function reach(value, name)
    if has_contents(value) and not self.seen[value] then
      self.seen[value], pending[#pending + 1], names[#pending + 1] = true, value, name
    end
  end
  reach(root, root_name)
  while done < #pending do
    done = done + 1
    local value, name = pending[done], names[done]
    if type(value) == "function" then
      self:add_function(value, reach)
    elseif values.is_table(value) then
      self:add_table(value, name, reach)
    elseif type(value) == "cdata" then
      table.insert(self.ffi_data, { value = value, name = name })
    elseif handle.peek(value) then
      table.insert(self.arrays, { array = value, name = name })
    elseif
      check.class_of(value) == "Host"
      and pcall(value.bytes, value)
      and self:admit(value.nbytes / BYTES_PER_VALUE, name)
    then
      table.insert(self.hosts, { host = value, bytes = value:bytes(), name = name })
    end
    for _, fn in ipairs(tracing.functions_of[value] or {}) do
      reach(fn, name)
    end
  end
end

--- Adds the bytes of foreign memory, after all else. What the function has copied must fit the limit. Other
--- FFI data is left out if it does not, since a game's tables often hold large arrays that the function never
--- reads.
---@param copied table<any, any> a Host over each FFI array or Data object that the function has copied
function Guard:add_foreign(copied)
  for _, host in next, copied do
    self:add(host, "an FFI array or a Data object")
  end
  self.is_strict = false
  for _, data in ipairs(self.ffi_data) do
    self:add(not copied[data.value] and foreign.host("cl.compile", data.value), data.name)
  end
end

--- Adds a key of a table that it does not have.
---@param key any
---@param name string
function Guard:add_key(key, name)
  self.keys[key] = values.is_object(key) or nil
  self:add(key, name)
end

---@param is_strict boolean whether to refuse what is past the limit, or to leave it out
---@return luacl.Guard
function Guard.new(is_strict)
  local self = {
    upvalues = {},
    globals = {},
    inherited = {},
    tables = {},
    arrays = {},
    hosts = {},
    ffi_data = {},
    seen = {},
    keys = {},
    count = 0,
  }
  self.is_strict = is_strict
  for name in LIBRARIES:gmatch "%S+" do
    self.seen[package.loaded[name] or self] = true
  end
  return setmetatable(self, Guard)
end

--- The key of a table that differs from its snapshot, or true for its metatable.
---@param snapshot luacl.TableSnapshot
---@return any
local function changed_key(snapshot)
  local subject, fields, keys, count = snapshot.table, snapshot.fields, snapshot.keys, 0
  for key, value in next, subject do
    if keys[value] ~= key and not same(value, fields[key]) then
      return key or "false"
    end
    count = count + 1
  end
  if count ~= snapshot.count then
    for key in next, fields do
      if rawget(subject, key) == nil then
        return key or "false"
      end
    end
  end
  return getmetatable(subject) ~= snapshot.metatable or nil
end

--- The name of something that has changed since the snapshot, and what it was, or nil.
---@return string? name
---@return any old
function Guard:find_change()
  for i = 1, #self.upvalues do
    local variable = self.upvalues[i]
    local _, value = getupvalue(variable.holder --[[@as function]], variable.key)
    if not same(value, variable.value) then
      return variable.name, variable.value
    end
  end
  for i = 1, #self.globals do
    local variable = self.globals[i]
    if
      not same(rawget(variable.holder --[[@as table]], variable.key), variable.value)
    then
      return variable.name, variable.value
    end
  end
  for i = 1, #self.inherited do
    local variable = self.inherited[i]
    if not same(variable.key.read(variable.holder, variable.key), variable.value) then
      return variable.name, variable.value
    end
  end
  for i = 1, #self.tables do
    local snapshot = self.tables[i]
    local key = changed_key(snapshot)
    if key ~= nil then
      return key == true and snapshot.name or values.path(snapshot.name, key), snapshot.fields[key]
    end
  end
  for i = 1, self.releases ~= handle.releases and #self.arrays or 0 do
    if not handle.peek(self.arrays[i].array) then
      return self.arrays[i].name, self.arrays[i].array
    end
  end
  self.releases = handle.releases
  for i = 1, #self.hosts do
    local snapshot = self.hosts[i]
    local is_live, bytes = pcall(snapshot.host.bytes, snapshot.host)
    if not is_live or bytes ~= snapshot.bytes then
      return snapshot.name, snapshot.host
    end
  end
  return nil, nil
end

--- Puts into each variable and field what `replace` gives for the value that it had in the snapshot.
---@param replace fun(old: any, now: any): any
function Guard:rewrite(replace)
  local function rewrite_field(holder, key, old)
    local now = rawget(holder, key)
    if not same(replace(old, now), now) then
      rawset(holder, key, replace(old, now))
    end
  end
  for _, variable in ipairs(self.upvalues) do
    local fn = variable.holder --[[@as function]]
    debug.setupvalue(fn, variable.key, replace(variable.value, (select(2, getupvalue(fn, variable.key)))))
  end
  for _, variable in ipairs(self.globals) do
    rewrite_field(variable.holder, variable.key, variable.value)
  end
  for _, snapshot in ipairs(self.tables) do
    for key in next, snapshot.table do
      rewrite_field(snapshot.table, key, snapshot.fields[key])
    end
    for key, old in next, snapshot.fields do
      rewrite_field(snapshot.table, key, old)
    end
  end
end

--- Gives every variable and field the value that it had.
function Guard:restore()
  self:rewrite(function(old)
    return old
  end)
  for _, snapshot in ipairs(self.tables) do
    debug.setmetatable(snapshot.table, snapshot.metatable)
  end
end

return Guard
