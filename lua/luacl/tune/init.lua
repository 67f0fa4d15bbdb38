--- The method `tune` of Kernels.

local candidates = require "luacl.tune.candidates"
local check = require "luacl.base.check"
local core = require "luacl.core"
local printable = require "luacl.base.printable"
local search = require "luacl.tune.search"

local internal = core.internal

local CALLER = "kernel:tune"
local DEFAULT_SECONDS = 3
local OPTIONS = { groups = "table", seconds = "number", queue = "any", pad = "boolean", offset = "any" }

--- Separates the range that a launch takes from the options of tuning.
---@param request any
---@return any range
---@return table<string, any> options
local function split(request)
  if not printable.is_plain(request) then
    return request, {}
  end
  local range, options = { pad = request.pad, offset = request.offset }, {}
  for key, value in pairs(request) do
    (type(key) == "number" and range or options)[key] = value
  end
  check.options(CALLER, options, OPTIONS)
  if options.seconds and (options.seconds < 0 or options.seconds ~= options.seconds) then
    check.mismatch(CALLER .. ": seconds", "a number, 0 or more", options.seconds)
  elseif options.groups and options.groups[1] == nil then
    check.fail(CALLER, "groups: expected a list of at least one group")
  end
  return range, options
end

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
---@param request any a launch's range, which may also have `groups`, `seconds` and `queue`
---@param ... any the kernel's arguments
---@return integer|integer[]|nil group
---@return luacl.Timing[] timings
return function(kernel, request, ...)
  if not check.is(kernel, "Kernel") then
    check.fail(CALLER, "expected a Kernel as self; call methods with ':', not '.'")
  end
  local name, range, options = kernel.name, split(request)
  local timed = internal.timed_launch(options.queue, kernel, range, ...)
  local ok, best, timings = pcall(function()
    local entries = list_entries(name, timed, options)
    local group, results = search(entries, options.seconds or DEFAULT_SECONDS, function(group)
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
