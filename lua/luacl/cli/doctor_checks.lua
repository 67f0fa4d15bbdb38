--- The doctor's tests. Each runs in a child process, since a driver may crash or hang.

local cl = require "luacl"
local console = require "luacl.cli.console"
local internal = require("luacl.core").internal
local interpreter = require "luacl.cli.interpreter"
local samples = require "luacl.cli.doctor_samples"

local checks = {}

--- Starts the child's own lines, among whatever a driver prints.
local PREFIX = "luacl-probe"

---@param ... any
local function emit(...)
  local fields = { PREFIX, ... }
  for i, field in ipairs(fields) do
    fields[i] = tostring(field):gsub("[\t\r\n]", " ")
  end
  console.print("\n" .. table.concat(fields, "\t") .. "\t")
end

local tests = {}

---@param library string
function tests.library(library)
  local symbol, cause, stage = package.loadlib(library, "clGetExtensionFunctionAddress")
  if not symbol then
    error(stage == "init" and library .. " is no OpenCL driver" or cause, 0)
  end
end

---@param selector? string|integer
function tests.list(selector)
  -- Lists are empty both with no loader and with no driver. Only this error tells which.
  local ok, err = pcall(cl.device, 1)
  if not ok and (err:find "no OpenCL loader" or err:find "OPENCL_DYLIB_PATH") then
    error(err, 0)
  end
  local has_device, chosen = {}, {}
  for _, device in ipairs(cl.devices(selector)) do
    chosen[device] = true
  end
  for index, device in ipairs(cl.devices()) do
    has_device[device.platform] = true
    local kind = not chosen[device] and "other" or internal.traits(device).outdated and "outdated" or "device"
    emit(kind, index, device.name, device.type, device.platform.name, device.version)
  end
  for _, platform in ipairs(cl.platforms()) do
    emit(has_device[platform] and "platform" or "empty", platform.name)
  end
end

function tests.default()
  emit("default", cl.device().name)
end

--- Checks a sample on the device that LUACL_DEVICE picks.
---@param number integer
function tests.sample(number)
  local actual, expected = samples[number].run()
  for i, value in ipairs(expected) do
    if actual[i] ~= value then
      error(("element %d is %s where %s is right"):format(i, tostring(actual[i]), value), 0)
    end
  end
end

--- The child's side.
---@param name string
---@param argument? string|integer
function checks.serve(name, argument)
  local ok, err = pcall(tests[name], argument)
  emit(ok and "passed" or "failed", ok and "" or console.reason(err))
end

---@class luacl.CheckResult
---@field rows string[][] the lines that the child emitted
---@field fault? string
---@field output string what else it printed

--- Runs a test in a child process.
---@param name "library"|"list"|"default"|"sample"
---@param argument string|integer|nil
---@param seconds number
---@param settings? string[] variables, as `NAME=VALUE`
---@return luacl.CheckResult
function checks.run(name, argument, seconds, settings)
  local literal = type(argument) == "string" and ("%q"):format(argument) or tostring(argument)
  -- A tail call, so that no error names this line.
  local code = ("return require('luacl.cli.doctor_checks').serve(%q, %s)"):format(name, literal)
  local output, ending = internal.run_child(interpreter.command(code), settings or {}, seconds)
  local rows, others = {}, {}
  for line in output:gmatch "[^\r\n]+" do
    if line:sub(1, #PREFIX) == PREFIX then
      rows[#rows + 1] = {}
      for field in line:sub(#PREFIX + 2):gmatch "(.-)\t" do
        table.insert(rows[#rows], field)
      end
    else
      others[#others + 1] = line
    end
  end
  local last = rows[#rows] or {}
  local result = { rows = rows, output = table.concat(others, "\n", math.max(1, #others - 4)) }
  if last[1] == "failed" then
    result.fault = last[2]
  elseif not ending then
    result.fault = ("it did not end in %g s"):format(seconds)
  elseif last[1] ~= "passed" or not ending:find ": 0$" then
    result.fault = ("it crashed (%s)"):format(ending)
  end
  return result
end

return checks
