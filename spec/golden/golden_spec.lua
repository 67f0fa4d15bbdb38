-- The generated kernels, and the commands that launch them, against the golden files in this folder.
local plan = require "spec.golden.plan"
local records = require "spec.golden.records"

local ADVICE = "\nIf that is meant, run: LUACL_GOLDEN_WRITE=1 scripts/spec lua5.4 --run=golden"

describe("the kernels and commands #golden of", function()
  for _, device in ipairs(plan.DEVICES) do
    local golden, actual

    -- One child runs all of a device's cases.
    local function capture(pending)
      actual = records.capture(device, pending)
      if plan.rewrites then
        records.update(actual)
      end
      golden = records.load()
    end

    for _, run in ipairs(plan.runs(device)) do
      if run.wanted then
        it(run.name, function()
          if not actual then
            capture(pending)
          end
          -- A wide run also pins which types an operation refuses.
          if not plan.is_wide then
            assert.is_nil(("\n" .. actual[run.name].commands):match "\nerror (.*)")
          end
          local difference = not golden[run.name] and "It is not in the golden files."
            or records.compare(golden[run.name], actual[run.name])
          if difference then
            error(difference .. ADVICE, 0)
          end
        end)
      end
    end
  end
end)
