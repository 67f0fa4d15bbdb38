--- The method `tune` of Kernels.

local candidates = require "luacl.tune.candidates"
local check = require "luacl.base.check"
local core = require "luacl.core"
local printable = require "luacl.base.printable"
local request = require "luacl.tune.request"
local search = require "luacl.tune.search"

local internal = core.internal

local CALLER = request.CALLER

--- What to time. An entry without a group is the untuned launch.
---@param name string the kernel's
---@param timed any
---@param options table<string, any>
---@return { group?: integer|integer[] }[]
local function list_entries(name, timed, options)
  local groups, entries = options.groups or timed.required_group and { timed.required_group }, {}
  if not groups then
    if timed.uses_local_memory then
      local format = "%s uses local memory, which may not suit every group; list those that it suits,"
        .. " as in {n, groups = {64, 128}}"
      check.fail(CALLER, format, name)
    end
    groups = candidates(timed.sizes, timed.max_group, timed.device.max_work_item_sizes, options.pad)
    entries[1] = {}
  end
  for _, group in ipairs(groups) do
    internal.check_group(timed, group)
    entries[#entries + 1] = { group = group }
  end
  return entries
end

---@param kernel any
---@param given any a launch's range, which may also have `groups`, `seconds` and `queue`
---@param ... any the kernel's arguments
---@return integer|integer[]|nil group
---@return luacl.Timing[] timings
return function(kernel, given, ...)
  if not check.is(kernel, "Kernel") then
    check.fail(CALLER, "expected a Kernel as self; call methods with ':', not '.'")
  end
  local name, range, options = kernel.name, request.split(given)
  local timed = internal.timed_launch(options.queue, kernel, range, ...)
  local ok, best, timings = pcall(function()
    local entries = list_entries(name, timed, options)
    local group, results = search(entries, options.seconds, function(group)
      return internal.time_group(timed, group)
    end, core.clock)
    -- A later launch may bring local memory of another size.
    if not (timed.uses_local_memory or timed.required_group) then
      internal.remember_group(timed, group)
    end
    return group, results
  end)
  timed:release()
  if not ok then
    error(best, 0)
  end
  return printable.mark(best), printable.mark(timings)
end
