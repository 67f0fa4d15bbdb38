-- What the specs of the API's description share.
local api = require "luacl.api"
local assert = require "luassert"
local busted = require "busted"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local support = {}

support.SOURCE = [[
  kernel void pick(global const uint *keys, uint key_count, global float *found, uint found_count) {
    found[0] = keys[0];
  }]]

--- An object of each class that the Lua layer defines, and a Kernel, for the specs of the calling `describe`.
function support.objects()
  local objects = {}
  busted.lazy_setup(function()
    objects.Array = cl.empty(4)
    objects.Random = cl.random(1)
    objects.Report = cl.profile(function() end)
    objects.Kernel = cl.kernel(support.SOURCE)
    objects.LuaKernel = cl.kernel(function() end)
    objects.Compiled = cl.compile(function() end)
    objects.Team = cl.team(cl.device())
    objects.Action = cl.action(support.SOURCE, { devices = cl.device() })
    objects.TeamKernel = objects.Team:kernel(support.SOURCE)
    objects.Task = objects.Action:start({ 1 }, 1)
    objects.Task:wait()
  end)
  busted.lazy_teardown(function()
    for name, object in pairs(objects) do
      if name ~= "Report" then
        object:release()
      end
      objects[name] = nil
    end
    helpers.collect()
  end)
  return objects
end

--- Calls `fn` while `module[name]` also tells `watch` its arguments. Gives what `pcall` does.
function support.watching(module, name, watch, fn)
  local real = module[name]
  module[name] = function(...)
    watch(...)
    return real(...)
  end
  local ok, err = pcall(fn)
  module[name] = real
  return ok, err
end

--- Asserts that two maps agree, and names each key at which they do not.
function support.agree(what, described, real)
  local wrong = {}
  for key, value in pairs(described) do
    wrong[#wrong + 1] = real[key] ~= value and ("%s is described wrongly, or gone"):format(key) or nil
  end
  for key in pairs(real) do
    wrong[#wrong + 1] = described[key] == nil and ("%s is not in lua/luacl/api/"):format(key) or nil
  end
  table.sort(wrong)
  assert.message(what .. ": " .. table.concat(wrong, "; ")).equal(0, #wrong)
end

--- Calls `visit` with every entry.
function support.each_entry(visit)
  for _, entry in pairs(api.types) do
    visit(entry)
    for _, member in ipairs(entry.members or {}) do
      visit(member)
    end
  end
end

return support
