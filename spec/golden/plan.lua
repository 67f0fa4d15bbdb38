-- Which cases are pinned, on which devices and in which types. Both the spec and its children load this.
local cases = require "spec.golden.cases"

local plan = {}

local ALL_TYPES = "float double half bool char uchar short ushort int uint long ulong"

--- `small` stands for the GPUs that take no PTX, and have few registers and small groups.
plan.DEVICES = { "cpu", "gpu", "small" }

local function variable(name)
  return os.getenv(name) ~= "" and os.getenv(name) or nil
end

plan.folder = variable "LUACL_GOLDEN_DIR" or "spec/golden"
plan.rewrites = variable "LUACL_GOLDEN_WRITE" ~= nil

--- A wide run is too large to commit, so it needs a folder of its own.
plan.is_wide = variable "LUACL_GOLDEN_DIR" ~= nil and variable "LUACL_TEST_WIDE" ~= nil

local filter = variable "LUACL_GOLDEN_CASE" or ""

--- A device's runs of cases, each with a `name`, a `type`, the function `run` and whether it is `wanted`.
function plan.runs(device)
  local runs = {}
  local function add(case, name, type)
    name = device .. " " .. name
    runs[#runs + 1] = { name = name, type = type, run = case.run, wanted = name:find(filter, 1, true) ~= nil }
  end
  for _, case in ipairs(cases) do
    if plan.is_wide or not case.wide and (case.devices or "cpu gpu"):find(device) then
      if case.types == "" then
        add(case, case.name)
      else
        for type in (plan.is_wide and ALL_TYPES or case.types or "float"):gmatch "%a+" do
          add(case, case.name .. ": " .. type, type)
        end
      end
    end
  end
  return runs
end

return plan
