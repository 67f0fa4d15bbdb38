-- The cases that time calls into a binding, so that luacl and mlua's userdata are timed by the same code.

local worker = require "bench.worker.worker"

---@class bench.Binding
---@field queue fun(): any
---@field build fun(name: string): any a kernel of kernels.cl
---@field host fun(values: integer[]): any of uint
---@field upload fun(values: integer[]): any a buffer of uint
---@field download fun(buffer: any): any a host of uint

local calls = {}

---Buffers for `accumulate`. Launch `i` uses pair `i % 2 + 1`, with step `i` and weight `i + 0.5`.
---@param binding bench.Binding
---@param size integer
---@return any[] totals
---@return any[] inputs
---@return fun(repeats: integer, fixed?: integer): boolean check `fixed` is the `i` of every launch
function calls.accumulators(binding, size)
  local totals, inputs, values, expected = {}, {}, {}, {}
  for pair = 1, 2 do
    values[pair], expected[pair] = worker.random_list(size, 256), worker.random_list(size, 256)
    inputs[pair], totals[pair] = binding.upload(values[pair]), binding.upload(expected[pair])
  end

  local function check(repeats, fixed)
    for launch = 1, repeats do
      local i = fixed or launch
      local pair = i % 2 + 1
      for item = 1, size do
        expected[pair][item] = expected[pair][item] + values[pair][item] + 2 * i
      end
    end
    for pair = 1, 2 do
      local total = binding.download(totals[pair])
      for item = 1, size do
        if total[item] ~= expected[pair][item] then
          return false
        end
      end
    end
    return true
  end
  return totals, inputs, check
end

---@param binding bench.Binding
---@param loop fun(repeats: integer, queue: any, kernel: any, size: integer, totals: any[], inputs: any[])
---@param fixed? integer
---@return fun(size: integer): bench.Case
function calls.launches(binding, loop, fixed)
  return function(size)
    local queue, kernel = binding.queue(), binding.build "accumulate"
    local totals, inputs, check = calls.accumulators(binding, size)
    return {
      run = function(repeats)
        loop(repeats, queue, kernel, size, totals, inputs)
        queue:finish()
      end,
      check = function(repeats)
        return check(repeats, fixed)
      end,
    }
  end
end

---@param binding bench.Binding
---@param grouped boolean
---@return fun(size: integer): bench.Case
function calls.changing(binding, grouped)
  return calls.launches(binding, function(repeats, queue, kernel, size, totals, inputs)
    local range = { size, event = false, group = grouped and size or nil }
    for i = 1, repeats do
      local pair = i % 2 + 1
      queue:run(kernel, range, totals[pair], inputs[pair], i, i + 0.5)
    end
  end)
end

---@param binding bench.Binding
---@return fun(size: integer): bench.Case
function calls.with_event(binding)
  return calls.launches(binding, function(repeats, queue, kernel, size, totals, inputs)
    for i = 1, repeats do
      local pair = i % 2 + 1
      queue:run(kernel, size, totals[pair], inputs[pair], i, i + 0.5)
    end
    -- C releases its events inside the timing.
    collectgarbage()
  end)
end

---@param binding bench.Binding
---@return fun(size: integer): bench.Case
function calls.index(binding)
  local function sum(list, size)
    local total = 0
    for i = 1, size do
      total = total + list[i]
    end
    return total
  end

  return function(size)
    local values = worker.random_list(size, 256)
    local host, total = binding.host(values), nil
    return {
      run = function(repeats)
        for _ = 1, repeats do
          total = sum(host, size)
        end
      end,
      check = function()
        return total == sum(values, size)
      end,
    }
  end
end

return calls
