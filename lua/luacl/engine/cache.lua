--- The generated kernels of one stream, each built once.

local kernel_name = require "luacl.engine.kernel_name"
local pairs = require "luacl.base.pairs"
local trie = require "luacl.base.trie"

local follow, load, type = trie.follow, rawget(_G, "loadstring") or load, type

---@class luacl.Cache
---@field expressions luacl.Trie each kind of expression that has been met: see luacl.graph.linearize
---@field specs luacl.Trie the kernels of each generator and spec
---@field programs table<string, table<string, any>> the core's Kernels, by source and name
---@field forms table<table, any> what is kept of each compiled Lua function: see luacl.ops.kernel.launch
---@field program_count integer
---@field spec_count integer
---@field prepared luacl.Trie see luacl.engine.prepared
---@field prepared_count integer
---@field fft_tables? luacl.FftTables
---@field report? luacl.View see luacl.ops.index.gather

local Cache = {}

--- How many programs have been built.
Cache.builds = 0

--- A script that keeps making new kinds of work starts afresh after this many programs.
local MAX_PROGRAMS = 1024
--- Expressions keep the functions that they call, and a script may make the same function again and again. So
--- all but the programs are dropped after this many specs.
local MAX_SPECS = 2 * MAX_PROGRAMS

--- A script may make the same `cl.reduction` again and again, so the objects in specs are held weakly.
local WEAK_KEYS = { __mode = "k" }
--- The key under which a description waits for its build, which a warm-up may put off.
local UNBUILT = {}

--- An empty cache, or one that keeps only the programs of an `earlier` one.
---@param earlier? luacl.Cache
---@return luacl.Cache
function Cache.new(earlier)
  return {
    expressions = {},
    specs = {},
    programs = earlier and earlier.programs or {},
    program_count = earlier and earlier.program_count or 0,
    spec_count = 0,
    prepared = {},
    prepared_count = 0,
    forms = setmetatable({}, WEAK_KEYS),
  }
end

--- A function that gives the arguments for `parameters` in order. It is compiled, as every launch calls one.
---@param parameters string[]
---@return fun(arguments: luacl.Arguments): ...
local function binder(parameters)
  local fields = {}
  for number, name in ipairs(parameters) do
    fields[number] = ("arguments[%q]"):format(name)
  end
  return assert(load(("return function(arguments) return %s end"):format(table.concat(fields, ", "))))()
end

--- Readies the kernels of a description for launching.
---@param stream luacl.Stream
---@param description luacl.Description
---@return table<string, luacl.Kernel>
local function build(stream, description)
  local cache, queue, source = stream.cache, stream.queue, description.source
  local handles = cache.programs[source]
  if not handles then
    local options = { options = stream.target.options, devices = queue.device }
    local program = queue.context:program(source, options)
    if description.rewrite then
      program = queue.context:program_binary(description.rewrite(program.binaries[1]), options)
    end
    handles = program:kernels()
    kernel_name(handles, description)
    cache.programs[source] = handles
    cache.program_count, Cache.builds = cache.program_count + 1, Cache.builds + 1
  end
  for name, kernel in pairs(description.kernels) do
    kernel.handle, kernel.bind = handles[name], binder(kernel.parameters)
  end
  return description.kernels
end

--- As `trie.follow`, but a list is followed item by item.
---@param node luacl.Trie
---@param value any
---@return luacl.Trie
local function follow_value(node, value)
  if type(value) ~= "table" or value[1] == nil then
    return follow(node, value)
  end
  node = node[#value] or follow(node, #value)
  for i = 1, #value do
    node = node[value[i]] or follow(node, value[i])
  end
  return node
end

--- The kernels that `generator` describes for `spec`. Every field of the spec is part of the key.
---@param stream luacl.Stream
---@param generator luacl.Generator
---@param spec table<string, any>
---@return table<string, luacl.Kernel>
function Cache.kernels(stream, generator, spec)
  local cache = stream.cache
  local node = cache.specs[generator] or follow(cache.specs, generator)
  for name, value in pairs(spec) do
    local by_value = node[name]
    if not by_value then
      by_value = setmetatable({}, WEAK_KEYS)
      node[name] = by_value
    end
    node = by_value[value] or follow_value(by_value, value)
  end
  if not node[Cache] then
    node[UNBUILT] = node[UNBUILT] or generator(spec, stream.target)
    node[Cache] = build(stream, node[UNBUILT])
    node[UNBUILT] = nil
    cache.spec_count = cache.spec_count + 1
    if cache.program_count > MAX_PROGRAMS or cache.spec_count > MAX_SPECS then
      stream.cache = Cache.new(cache.program_count <= MAX_PROGRAMS and cache or nil)
    end
  end
  return node[Cache]
end

return Cache
