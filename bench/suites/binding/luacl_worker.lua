-- luacl is required inside the cases, because one of them times that.

local calls = require "bench.suites.binding.calls"
local conversions = require "bench.suites.binding.conversions"
local first_run = require "bench.suites.binding.first_run"
local worker = require "bench.worker.worker"

local KERNELS = "bench/suites/binding/kernels.cl"

local function host(...)
  return require("luacl").host(...)
end

local cases = conversions(function(values)
  return host("float", values)
end, function(floats)
  return floats:totable()
end)

---@param buffer any
---@param type string
---@param count integer
---@return any host
local function download(buffer, type, count)
  local result = host(type, count)
  worker.queue():read(buffer, result)
  return result
end

---@param name string
---@return any kernel
local function build(name)
  return worker.queue().context:program_file(KERNELS):kernel(name)
end

---@type bench.Binding
local binding = {
  queue = worker.queue,
  build = build,
  host = function(values)
    return host("uint", values)
  end,
  upload = function(values)
    return worker.queue().context:buffer(host("uint", values))
  end,
  download = function(buffer)
    return download(buffer, "uint", math.floor(buffer.size / 4))
  end,
}

local function launches(loop, fixed)
  return calls.launches(binding, loop, fixed)
end

cases.launch, cases.launch_group = calls.changing(binding, false), calls.changing(binding, true)
cases.launch_event, cases.index = calls.with_event(binding), calls.index(binding)

cases.launch_same = launches(function(repeats, queue, kernel, size, totals, inputs)
  local range, total, input = { size, event = false }, totals[2], inputs[2]
  for _ = 1, repeats do
    queue:run(kernel, range, total, input, 1, 1.5)
  end
end, 1)

cases.wait_event = launches(function(repeats, queue, kernel, size, totals, inputs)
  for i = 1, repeats do
    local pair = i % 2 + 1
    queue:run(kernel, size, totals[pair], inputs[pair], i, i + 0.5):wait()
  end
  collectgarbage()
end)

cases.wait_finish = launches(function(repeats, queue, kernel, size, totals, inputs)
  local range = { size, event = false }
  for i = 1, repeats do
    local pair = i % 2 + 1
    queue:run(kernel, range, totals[pair], inputs[pair], i, i + 0.5)
    queue:finish()
  end
end)

---@param cpu_clock fun(): number
---@return fun(milliseconds: integer): bench.Case
local function idle(cpu_clock)
  return function(milliseconds)
    local queue, kernel = worker.queue(), build "spin"
    local value = queue.context:buffer(host("float", 1))

    local function spin(rounds)
      local start = worker.clocks.wall()
      queue:run(kernel, { 1, event = false }, value, rounds)
      queue:finish()
      return worker.clocks.wall() - start
    end

    spin(1)
    return {
      run = function()
        local trial = 20000
        local rounds = math.floor(trial * milliseconds / 1000 / spin(trial))
        local start = cpu_clock()
        local elapsed = spin(rounds)
        return (cpu_clock() - start) / elapsed
      end,
      check = function()
        return download(value, "float", 1)[1] == 2
      end,
    }
  end
end

cases.idle_process = idle(worker.clocks.process)
cases.idle_thread = idle(worker.clocks.thread)

---Repeats a random block of prime length: Lua takes seconds to draw so many bytes one by one.
---@param size integer
---@return string
local function random_bytes(size)
  local block = host("uchar", worker.random_list(65521, 256)):bytes()
  return block:rep(math.ceil(size / #block)):sub(1, size)
end

function cases.upload(size)
  local queue, bytes = worker.queue(), random_bytes(size)
  local pinned, buffer = host("uchar", bytes, { pinned = queue.context }), queue.context:buffer(size)
  return {
    run = function(repeats)
      for _ = 1, repeats do
        queue:write(buffer, pinned)
      end
      queue:finish()
    end,
    check = function()
      return download(buffer, "uchar", size):bytes() == bytes
    end,
  }
end

function cases.download(size)
  local queue, bytes = worker.queue(), random_bytes(size)
  local pinned, buffer = host("uchar", size, { pinned = queue.context }), queue.context:buffer(size)
  queue:write(buffer, bytes)
  return {
    run = function(repeats)
      for _ = 1, repeats do
        queue:read(buffer, pinned)
      end
    end,
    check = function()
      return pinned:bytes() == bytes
    end,
  }
end

function cases.require()
  assert(not package.loaded.luacl, "luacl is loaded already")
  local cl
  return {
    run = function()
      cl = require "luacl"
    end,
    check = function()
      return cl.host("int", { 7 })[1] == 7
    end,
  }
end

function cases.build(size)
  local queue = worker.queue()
  local kernel
  return {
    run = function()
      kernel = build "accumulate"
    end,
    check = function()
      local totals, inputs, check = calls.accumulators(binding, size)
      queue:run(kernel, size, totals[2], inputs[2], 1, 1.5)
      return check(1)
    end,
  }
end

cases.first_run = first_run "cache"

worker.serve(cases)
