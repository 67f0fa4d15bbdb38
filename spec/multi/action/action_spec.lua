local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.multi.action.support"

local fails, start, check = helpers.fails, support.start, support.check

--- One program has all the other kernels, since each program costs a build.
local Pair = cl.struct("Pair", { { "a", "int" }, { "b", "float" } })
local OTHERS = Pair.source
  .. [[
  typedef float real;
  kernel void upper(global const uchar *in, int n, global uchar *out, int m) {
    size_t i = get_global_id(0);
    if (i < m) out[i] = in[i] >= 'a' && in[i] <= 'z' ? in[i] - 32 : in[i];
  }
  kernel void pairs(constant float2 *in, uint n, global Pair *out, uint m, constant real *by, uint k) {
    size_t i = get_global_id(0);
    out[i].a = in[i].x + get_global_size(0) + 100 * k;
    out[i].b = in[i].y * (k ? by[0] : 1);
  }
  kernel void three(global int *a, uint n, global int *b) {}
  kernel void swapped(uint n, global int *in, global int *out, uint m) {}
  kernel void in_local(local int *in, uint n, global int *out, uint m) {}
  kernel void real_count(global int *in, real n, global int *out, uint m) {}
  kernel void const_out(global int *in, uint n, global const int *out, uint m) {}
  kernel void open_data(global int *in, uint n, global int *out, uint m, global int *d, uint k) {}]]

describe("an Action", function()
  local action

  setup(function()
    action = support.open()
  end)

  teardown(function()
    action:release()
  end)

  it("takes a list or a Host, and gives a Host of the kernel's type", function()
    local input = support.input(1)
    for _, given in ipairs { input, cl.host("int", input), cl.host("int", input):as "int4" } do
      local result = action:start(given, 20):wait()
      assert.equal("int", result.type.name)
      check(result, 1)
    end
  end)

  it("runs tasks of any size, empty ones too, in the memory of earlier ones", function()
    for _, sizes in ipairs { { 1000, 1003 }, { 5, 9 }, { 0, 7 }, { 7, 0 }, { 1, 1 }, { 9000, 4097 } } do
      local input = support.input(2, sizes[1])
      assert.same(support.expected(input, sizes[2]), action:start(input, sizes[2]):wait():totable())
    end
  end)

  it("copies its data and each input, so that the script may change them", function()
    local weights, input = cl.host("int", support.WEIGHTS), cl.host("int", 20)
    local own, workers = support.open { data = weights }
    weights:fill(0)
    local gate, tasks = support.hold(workers[1]), {}
    for i = 1, 3 do
      tasks[i] = own:start(input:set(support.input(i)), 20)
    end
    input:fill(0):release()
    gate:complete()
    for i = 1, 3 do
      check(tasks[i]:wait(), i)
    end
  end)

  it("takes a string for bytes", function()
    local upper = support.open({ name = "upper" }, OTHERS)
    assert.equal("LUA\0CL!", upper:start("lua\0cl!", 7):wait():bytes())
  end)

  it("takes vectors, structs and typedefs, and without a group runs result_count work-items", function()
    local options = { name = "pairs", data = { 0.5 }, group = false }
    local pairs = support.open(options, OTHERS)
    local expected = { { a = 103, b = 1 }, { a = 105, b = 2 } }
    assert.same(expected, pairs:start({ { 1, 2 }, { 3, 4 } }, 2):wait():totable())
    assert.same(expected, cl.host(Pair, pairs:start(cl.host("float", { 1, 2, 3, 4 }), 2):wait()):totable())
    options.data = {}
    local without = support.open(options, OTHERS):start({ { 1, 2 }, { 3, 4 } }, 2)
    assert.same({ { a = 3, b = 2 }, { a = 5, b = 4 } }, without:wait():totable())
  end)

  it("gives the same results through pinned memory, as on a GPU", function()
    local staged, workers = support.open()
    workers[1].staged = true
    local tasks = helpers.list(50, function(i)
      return start(staged, i)
    end)
    assert.is_true(staged:finish())
    for i, task in ipairs(tasks) do
      check(task.result, i)
    end
  end)

  it("runs any number of tasks in bounded device memory", function()
    local own = support.open()
    helpers.collect()
    require("luacl.core").internal.reset_peak()
    local before, tasks = cl.memory().live, {}
    for i = 1, 600 do
      tasks[i] = start(own, i)
    end
    for i = #tasks, 1, -1 do
      check(tasks[i]:wait(), i)
    end
    assert.is_true(cl.memory().peak - before <= 32 * 2 * 256)
  end)

  it("describes itself", function()
    assert.equal("Action weigh (1 device, 0 unfinished tasks)", tostring(action))
    assert.same({ name = "weigh", devices = { cl.device() }, errors = {}, unfinished = 0 }, action:info())
  end)

  -- In a process of its own. Here, what other tests left on their queues could end between two counts.
  it("frees its objects at its release once its tasks have ended, or else when it is collected", function()
    local said = helpers.child [[
      local support, handles = require "spec.multi.action.support", require("luacl.core").internal.handles
      local own, workers = support.open()
      workers[1].staged = true
      local gate = support.hold(workers[1])
      local first, second = support.start(own, 1), support.start(own, 2)
      own:release()
      own:release()
      say(own, select(2, pcall(own.start, own, { 1 }, 1)):match "action:start: .*", handles() > 0)
      gate:complete()
      gate:release()
      support.check(second:wait(), 2)
      support.check(first:wait(), 1)
      say(handles())

      local task = support.start(support.open(), 3)
      task:wait()
      for _ = 1, 3 do collectgarbage() end
      say(handles())
      support.check(task.result, 3)]]
    assert.same({ "Action (released)", "action:start: the Action has been released", "true", "0", "0" }, said)
  end)

  it("is released by <close>", function()
    local run =
      helpers.load "local action <close> = ...; local task <close> = action:start({}, 0); return task"
    if not run then
      return pending "needs Lua 5.4"
    end
    local own = support.open()
    assert.equal("Task (released)", tostring(run(own)))
    assert.equal("Action (released)", tostring(own))
  end)

  it("refuses a wrong task, and goes on", function()
    local cases = {
      { nil, 1, "input (int* in): expected a Host or a list, got nil" },
      { "text", 1, "expected a Host or a list" },
      { 5, 1, "expected a Host or a list, got 5" },
      { { 1, 1.5 }, 1, "input (int* in): element 2" },
      { cl.host("float", 1), 1, "expected a Host of int, got one of float" },
      { { 1 }, nil, "result_count: expected a whole number" },
      { { 1 }, -1, "0 or more, got -1" },
      { { 1 }, 65536, "result_count (ushort m)" },
    }
    for _, case in ipairs(cases) do
      fails(function()
        action:start(case[1], case[2])
      end, "action:start: ", case[3])
    end
    fails(function()
      action.start({ 1 }, 1)
    end, "expected an Action as self")
    fails(function()
      action:strat()
    end, "did you mean 'start'")
    fails(function()
      action.name = "x"
    end, "read-only")
    check(start(action, 1):wait(), 1)
  end)

  it("refuses a result that no device can hold", function()
    local own, workers = support.open()
    workers[1].device.max_bytes = 1000
    fails(function()
      own:start({ 1 }, 251)
    end, "result (int* out)", 1004, 1000)
  end)
end)

describe("cl.action", function()
  local CASES = {
    { { name = "three" }, "must take (input, input_count, result, result_count", "has 3 parameters" },
    { { name = "swapped" }, "parameter 1 (uint n) is the input, and must be a global or constant pointer" },
    { { name = "in_local" }, "parameter 1 (int* in)" },
    { { name = "real_count" }, "parameter 2 (real n) is the input_count, and must be an integer" },
    { { name = "const_out" }, "is the result, and must not be const" },
    { { name = "open_data", data = { 1 } }, "is the data, and must be const" },
    { { name = "pairs" }, "the option data is missing" },
    { { name = "upper", data = { 1 } }, "has no parameters for it" },
    { { name = "pairs", data = { "x" } }, "data (real* by): element 1" },
    { { name = "upper", group = 2 ^ 20 }, "the group is 1048576, but the kernel's limit is" },
    { { name = "uper" }, "upper" },
    { { group = 0 }, "group: expected a whole number, 1 or more" },
    { { timeout = 0 }, "timeout: expected a number of seconds above 0" },
    { { timout = 1 }, "did you mean 'timeout'" },
    { { devices = {} }, "devices: expected a list of one or more" },
    { {}, "no device could build the kernel", "nonsense", source = "kernel void k() { nonsense; }" },
  }

  it("says what is wrong, and leaks nothing", function()
    local before, memory = helpers.handles(), cl.memory().live
    for _, case in ipairs(CASES) do
      local options = case[1]
      options.devices = options.devices or cl.device()
      fails(function()
        cl.action(case.source or OTHERS, options)
      end, "cl.action: ", helpers.unpack(case, 2))
    end
    fails(function()
      cl.action()
    end, "expected OpenCL C source")
    assert.is_true(helpers.handles() <= before)
    assert.is_true(cl.memory().live <= memory)
  end)
end)
