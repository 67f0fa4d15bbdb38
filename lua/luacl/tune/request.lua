--- The first argument of `kernel:tune`.

local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"

local request = {}

local CALLER = "kernel:tune"
request.CALLER = CALLER

local DEFAULT_SECONDS = 3
local OPTIONS = { groups = "table", seconds = "number", queue = "any", pad = "boolean", offset = "any" }

--- Separates the range that a launch takes from the options of tuning.
---@param given any
---@return any range
---@return table<string, any> options
function request.split(given)
  if not printable.is_plain(given) then
    return given, { seconds = DEFAULT_SECONDS }
  end
  local range, options = { pad = given.pad, offset = given.offset }, {}
  for key, value in pairs(given) do
    (type(key) == "number" and range or options)[key] = value
  end
  options = check.options(CALLER, options, OPTIONS)
  if options.seconds and (options.seconds < 0 or options.seconds ~= options.seconds) then
    check.mismatch(CALLER .. ": seconds", "a number, 0 or more", options.seconds)
  elseif options.groups and options.groups[1] == nil then
    check.fail(CALLER, "groups: expected a list of at least one group")
  end
  options.groups = options.groups and cdata.narrow_list(options.groups)
  for i, group in ipairs(options.groups or {}) do
    options.groups[i] = printable.is_plain(group) and cdata.narrow_list(group) or group
  end
  options.seconds = options.seconds or DEFAULT_SECONDS
  return range, options
end

return request
