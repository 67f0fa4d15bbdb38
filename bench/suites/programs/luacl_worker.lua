local cl = require "luacl"
local worker = require "bench.worker.worker"

cl.use(worker.queue())

local gpt2 = require "bench.suites.programs.gpt2"
local programs = require "bench.suites.programs.programs"

local TOLERANCE = 1e-3
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

--- Whether one call gives the same eagerly and compiled, and plain Lua's value at one place.
---@param program bench.Program
---@param compiled any
---@return boolean
local function is_right(program, compiled)
  local expected, copies = program.expected and program.expected(unpack(program.inputs)), {}
  for i, input in ipairs(program.inputs) do
    copies[i] = input:copy()
  end
  local eager, found = { program.step(unpack(copies)) }, { compiled(unpack(program.inputs)) }
  for i, result in ipairs(found) do
    if not (result - eager[i]):abs():le(TOLERANCE * eager[i]:abs():max()):all() then
      return false
    end
  end
  return not expected or math.abs(found[1][program.at] - expected) <= TOLERANCE * math.abs(expected)
end

---@param program bench.Program
---@param is_compiled boolean
---@return bench.Case
local function case_of(program, is_compiled)
  local compiled, inputs = cl.compile(program.step), program.inputs
  local step = is_compiled and compiled or program.step
  cl.finish()
  return {
    run = function(repeats)
      for _ = 1, repeats * (program.steps or 1) do
        local results = { step(unpack(inputs)) }
        if not is_compiled then
          cl.eval(unpack(results))
        end
        for i = 1, program.carries and #results or 0 do
          inputs[i] = results[i]
        end
      end
      cl.finish()
    end,
    check = function()
      return is_right(program, compiled)
    end,
  }
end

local cases = {}

for mode, is_compiled in pairs { compiled = true, eager = false } do
  for name, make in pairs(programs) do
    cases[mode .. "/" .. name] = function(shrink)
      return case_of(make(shrink), is_compiled)
    end
  end

  cases[mode .. "/gpt2"] = function(length)
    local decode, tokens = gpt2(length), nil
    cl.finish()
    return {
      run = function()
        tokens = decode(is_compiled)
      end,
      check = function()
        return worker.same_list(tokens, decode(not is_compiled))
      end,
    }
  end
end

worker.serve(cases)
