local Cache = require "luacl.engine.cache"
local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"
local shell = require "spec.support.shell"

--- The variables that put compiler.c in front of a child's driver.
local function behind_compiler(pending)
  local env, reason = native.faulty "compiler"
  if not env or cl.device().platform.name == "Oclgrind" then
    pending(reason or "compiler.c does not work over Oclgrind")
  end
  env.LUACL_CACHE_SIZE = "0"
  return env
end

--- Runs a child in which a build can end only after `play` has gone on to another frame. So the child would
--- hang if any call waited for a build.
local function with_gated_builds(pending, source)
  local env = behind_compiler(pending)
  env.COMPILER_GATE = shell.folder() .. "/gate"
  local play = [[local idle = cl.queue().context:user_event()
  local function play(event)
    while event.status == "submitted" do
      cl.poll()
      io.open(os.getenv "COMPILER_GATE", "w"):close()
      idle:wait(0.002)
    end
    assert(event.status == "complete", event.error)
  end ]]
  return helpers.child((play:gsub("\n", " ")) .. source, { env = env })
end

describe("cl.warm_up", function()
  it("builds each kind of kernel while frames go on, and leaves nothing to build #anylua", function()
    local said = with_gated_builds(
      pending,
      [[
      local add = cl.kernel(function(i, a, k) a[i] = a[i] + k end)
      local centre = cl.compile(function(a) return a - a:mean() end)
      local scale
      local function work()
        local a = cl.array { 1, 2, 3, 4 }
        add(#a, a, 0.5)
        scale(#a, a, 2)
        local mapped = cl.map(function(v) return v > 4 and v or -v end, a):eval()
        return table.concat(centre(mapped * 2 + 1):astype "int":totable(), " ")
      end
      local source = "typedef float real; kernel void f(global real *a, real k) { a[get_global_id(0)] *= k; }"
      play(cl.warm_up(function()
        scale = cl.kernel(source)
        work()
      end))
      say(work(), scale.args[2].base_type.name)]]
    )
    assert.same({ "-15 1 5 9", "float" }, said)
  end)

  it("builds binaries, and source that cannot be cached, in the background #anylua", function()
    local said = with_gated_builds(
      pending,
      [[
      local context, program = cl.queue().context, nil
      play(cl.warm_up(function()
        local first = context:program "kernel void f(global int *x) { x[0] = sizeof __TIME__; }"
        program = context:program_binary(first.binaries)
      end))
      local result = cl.zeros(1, "int")
      program:kernel()(1, result)
      say(result[1], program.context == context, program.devices[1] == context.devices[1])]]
    )
    assert.same({ "9", "true", "true" }, said)
  end)

  it("does not wait for a kernel's first launch, and does for a later one", function()
    local bench, calls, seen = async.bench(), 0, nil
    local gate = bench.context:user_event()
    local event = cl.warm_up(function()
      calls = calls + 1
      bench.queue:run(bench.add, { 4, wait = gate }, bench.buffer, 10)
      seen = async.show(bench.queue, bench.buffer)
    end)
    assert.equal(0, calls)
    assert.same({ 1, 0, 0 }, { cl.poll(), cl.poll(), cl.poll() })
    assert.same({ "submitted", 1 }, { event.status, calls })
    gate:complete()
    assert.is_true(event:wait())
    assert.same({ 2, "21 22 23 24" }, { calls, seen })
  end)

  it("ends only after the commands of its last call", function()
    local bench = async.bench()
    local gate = bench.context:user_event()
    local event = cl.warm_up(function()
      bench.queue:run(bench.add, { 4, wait = gate }, bench.buffer, 1)
    end)
    assert.same({ nil, "timeout" }, { event:wait(0.02) })
    gate:complete()
    assert.is_true(event:wait())
  end)

  it("goes on when its Event is dropped, and can be awaited", function()
    local ended
    cl.warm_up(function() end):on_complete(function(event)
      ended = event.command .. " " .. event.status
    end)
    helpers.collect()
    local resume = coroutine.wrap(function()
      return cl.warm_up(function() end):await()
    end)
    repeat
    until resume()
    assert.equal("warm_up complete", ended)
  end)

  it("raises the function's error from the poll, and fails", function()
    local thrown = {}
    local event = cl.warm_up(function()
      error(thrown)
    end)
    assert.equal(thrown, select(2, pcall(cl.poll)))
    assert.equal("failed", event.status)
    helpers.refuses("a warm-up failed", event.wait, event)
    assert.equal(0, cl.poll())
  end)

  it("fails if a check in one of its kernels does, and leaves no error for the real work", function()
    local mark = cl.kernel(function(_, a)
      a[a[1]] = 1
    end)
    local event = cl.warm_up(function()
      mark(1, cl.zeros(1, "int"))
    end)
    helpers.refuses("index 0", event.wait, event)
    helpers.contains(event.error, "a warm-up failed", "index 0")
    assert.has_no.errors(cl.finish)
  end)

  it("raises a failed build where the function asked for it #anylua", function()
    local problem
    local event = cl.warm_up(function()
      problem = select(2, pcall(helpers.context().program, helpers.context(), "kernel void f() { oops; }"))
    end)
    assert.is_true(event:wait())
    helpers.contains(problem, "source:1", "oops", "[CL_BUILD_PROGRAM_FAILURE]")
  end)

  it("ends for a function that asks for a new program at each call #anylua", function()
    local calls = 0
    assert.is_true(cl.warm_up(function()
      calls = calls + 1
      helpers.context():program(async.SOURCE, { options = ("  "):rep(calls), cache = false })
    end):wait())
    assert.equal(9, calls)
  end)

  it("does not stop a function of the queue's that runs within it #anylua", function()
    local queue, built = helpers.context():queue(), 0
    assert.is_true(cl.warm_up(function()
      queue:call(function()
        built = built + helpers.context():program(async.SOURCE).num_kernels
      end)
      queue:finish()
    end):wait())
    assert.equal(2, built)
  end)

  it("stops a slow call after each stage of a kernel, and repeats none, even in a trace #anylua", function()
    local calls = 0
    local squares = cl.compile(function()
      return cl.generate(3, function(i)
        return i * i + 0.25
      end)
    end)
    cl.warm_up(function()
      calls = calls + 1
      cl.queue().context:user_event():wait(0.005)
      squares()
    end):wait()
    -- The function is translated, its kernel is planned, that is built, and then the call runs to its end.
    assert.equal(4, calls)
  end)

  it("compiles kernels that serve later values", function()
    local is_pressed, settings, SIDE = false, { rounds = 1 }, 3
    local function push(i, speed, steps)
      return (is_pressed and speed or 0) * i + steps[i] + settings.rounds * SIDE
    end
    local scaled = cl.compile(function(a, k)
      return a * k
    end)
    local function work(speed, steps)
      return scaled(cl.generate(2, push, speed, steps), cl.scalar(speed)):totable()
    end
    cl.warm_up(function()
      work(0.5, { 0.5, 1.5 })
    end):wait()
    local builds = Cache.builds
    is_pressed, settings.rounds = true, 2
    assert.same({ 18, 24 }, work(2.0, { 1.0, 2.0 }))
    assert.same({ builds, 1 }, { Cache.builds, scaled.traces })
  end)

  it("refuses misuse", function()
    helpers.refuses("cl.warm_up: expected a function", cl.warm_up, "step")
    helpers.refuses("too many arguments", cl.warm_up, print, { seconds = 1 })
    local event
    event = cl.warm_up(function()
      helpers.refuses("the function of another warm-up", cl.warm_up, print)
      helpers.refuses("would wait for ever", event.wait, event)
    end)
    helpers.refuses(
      "would wait for ever",
      cl.compile(function()
        event:wait()
      end)
    )
    helpers.refuses("only a user event can be ended", event.complete, event)
    helpers.refuses("cannot wait for a warm-up", cl.queue().marker, cl.queue(), { wait = event })
    assert.is_true(event:wait())
  end)

  it("lets the process exit during a build #anylua", function()
    local said = with_gated_builds(
      pending,
      [[
      local event = cl.warm_up(function() cl.kernel "kernel void f(global int *x) { x[0] = 1; }" end)
      say(cl.poll(), event.status)]]
    )
    assert.same({ "1", "submitted" }, said)
  end)

  it("lets the process exit after another thread has left a build behind #anylua", function()
    local env, host = behind_compiler(pending), assert(native.host())
    local work = [[local cl = require "luacl"
      cl.warm_up(function() cl.queue().context:program("", { options = "-DLATE" }) end)
      return tostring(cl.poll())]]
    for _, start in ipairs { "", "require('luacl').device()" } do
      local source = ("%s %s io.write(host.threads(%q)) os.execute 'sleep 0.25'"):format(host, start, work)
      local result = shell.lua(source, { env = env })
      assert.same({ 0, "1" }, { result.status, result.output })
    end
  end)
end)
