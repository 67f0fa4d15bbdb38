--- What the Arrays of one queue share: facts about its device, and the kernels built for it.

local check = require "luacl.base.check"
local core = require "luacl.core"
local label = require "luacl.engine.kernel_name"
local tuning = require "luacl.codegen.target"

local internal = core.internal

---@class luacl.Home
---@field queue any a userdata of its own, so that Arrays outlive the script's `queue:release()`
---@field key lightuserdata what tells its queue from others
---@field device_name string
---@field has_double boolean
---@field max_allocation integer
---@field local_memory integer
---@field tuning luacl.Tuning
---@field options string
---@field forms table the root of a tree in which each kind of expression finds its kernels
---@field kernels table<string, any> by source
---@field paired table<luacl.Op, table<luacl.Element, luacl.PackedKernel>> for one step on two Arrays
---@field doubled table<luacl.Op, table<luacl.Element, luacl.PackedKernel>> for one step on one Array twice
---@field count integer how many kernels are kept
---@field scratch table<luacl.Element, any> a Host for reading one element of each type
---@field rehearse? function takes a stand-in's launches. That has no memory, and its kernels are sources.

local home = {}

--- How many kernels have been built.
home.builds = 0

--- A script that keeps making new kinds of expression starts afresh after this many.
local MAX_KERNELS = 1024

---@type table<lightuserdata, luacl.Home>
local homes = setmetatable({}, { __mode = "v" })
--- Their queues. Lua 5.1 and LuaJIT drop a finalized userdata from here, but leave its home in `homes` for
--- one more cycle if another finalized object, such as a Kernel with an Array as its argument, leads to it.
---@type table<lightuserdata, any>
local queues = setmetatable({}, { __mode = "v" })
--- The last queue asked for, and its home, which keeps its kernels while it has no Arrays.
---@type { queue: any, home: luacl.Home }?
local last

--- Forgets which kernel each kind of work has, but not the kernels.
---@param at luacl.Home
function home.forget_forms(at)
  at.forms, at.scratch, at.paired, at.doubled = {}, {}, {}, {}
end

---@param at luacl.Home
local function forget_kernels(at)
  home.forget_forms(at)
  at.kernels, at.count = {}, 0
end

---@param what string
---@param queue any a private userdata
---@return luacl.Home
local function new(what, queue)
  if queue.out_of_order then
    check.fail(what, "Arrays live on in-order queues, and this one is out of order")
  end
  local device = queue.device
  local exact = table.concat(device.single_fp_config, " "):find "correctly_rounded_divide_sqrt"
  local made = {
    queue = queue,
    device_name = device.name,
    has_double = device:has "cl_khr_fp64",
    max_allocation = device.max_mem_alloc_size,
    local_memory = device.local_mem_size,
    tuning = tuning(device),
    options = exact and "-w -cl-fp32-correctly-rounded-divide-sqrt" or "-w",
  }
  made.options = made.options .. (made.tuning.kind == "gpu" and " -DLUACL_GPU" or "")
  forget_kernels(made)
  return made
end

---@param what string
---@param queue any
---@return luacl.Home
function home.of(what, queue)
  if last and queue == last.queue then
    return last.home
  end
  local private, key = internal.private(queue)
  local found = queues[key] and homes[key] or new(what, private)
  found.key = key
  homes[key] = found
  queues[key] = found.queue
  last = { queue = queue, home = found }
  return found
end

---@param what string
---@return luacl.Home
function home.default(what)
  return home.of(what, check.within(what, core.queue))
end

---@param what string
---@param at luacl.Home
---@param of luacl.Element
function home.check_supports(what, at, of)
  if of.name == "double" and not at.has_double then
    check.fail(what, "%s does not support double (cl_khr_fp64)", at.device_name)
  end
end

--- The kernels of `source` by name, built once.
---@param at luacl.Home
---@param source string
---@param verb? string what profiles call the work, by default after the caller's module
---@return table<string, any>
function home.build(at, source, verb)
  local kernels = at.kernels[source]
  if at.rehearse then
    return { rows = source, tiles = source }
  elseif not kernels then
    if at.count >= MAX_KERNELS then
      forget_kernels(at)
    end
    local queue = at.queue
    kernels = queue.context:program(source, { options = at.options, devices = queue.device }):kernels()
    label(kernels, verb, debug.getinfo(2, "S").source)
    at.kernels[source], at.count, home.builds = kernels, at.count + 1, home.builds + 1
  end
  return kernels
end

--- A Host for one element. On a GPU it is pinned, which makes reading it much quicker.
---@param at luacl.Home
---@param of luacl.Element
---@return any
function home.scratch(at, of)
  if not at.scratch[of] then
    local pinned, host =
      pcall(core.host, of.type, 1, { pinned = at.tuning.kind == "gpu" and at.queue.context or nil })
    at.scratch[of] = pinned and host or core.host(of.type, 1)
  end
  return at.scratch[of]
end

--- Frees the pools and the generated kernels.
function home.trim()
  for _, each in pairs(homes) do
    forget_kernels(each)
  end
  last = nil
  collectgarbage()
  internal.trim()
end

return home
