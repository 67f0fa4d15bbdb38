local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local json = require "dkjson"
local shell = require "spec.support.shell"

local function row(report, name)
  for _, each in ipairs(report.rows) do
    if each.name == name then
      return each
    end
  end
  error(("no row %s in:\n%s"):format(name, tostring(report)), 2)
end

local function here(offset)
  local frame = debug.getinfo(2, "Sl")
  return ("%s:%d"):format(frame.source:sub(2), frame.currentline + offset)
end

--- Earlier tests' queues go once they are known to be idle, which a profile waits for.
local function settled_handles()
  cl.profile(function() end)
  return helpers.handles()
end

--- The trace's events of one phase.
local function events(text, phase)
  local found = {}
  for _, event in ipairs(assert(json.decode(text)).traceEvents) do
    found[#found + 1] = event.ph == phase and event or nil
  end
  return found
end

describe("cl.profile", function()
  local context, queue, add, spin, buffer

  setup(function()
    local bench = async.bench(helpers.context())
    context, add, spin = bench.context, bench.add, bench.spin
  end)

  before_each(function()
    queue, buffer = context:queue(), helpers.buffer("int", { 1, 2, 3, 4 })
    add:set_args(buffer, 1)
    spin:set_args(buffer, 1)
  end)

  local function launch(count, on)
    for _ = 1, count or 1 do
      (on or queue):run(add, { 4, event = false }, buffer, 1)
    end
  end

  it("counts kernels and transfers, and passes on arguments and results", function()
    local host, line = cl.host("int", 4), here(3)
    local report, first, second, third = cl.profile(function(count, nothing)
      for _ = 1, count do
        queue:run(add, 4, buffer, 1)
      end
      queue:marker()
      queue:read(buffer, host)
      queue:write(buffer, host, { size = 8 })
      return nothing, "second", count
    end, 5, nil)
    assert.same({ nil, "second", 5 }, { first, second, third })
    assert.same({ 6, 7, 8, 9 }, host:totable())
    local kernel, read, write = row(report, "add"), row(report, "read_buffer"), row(report, "write_buffer")
    assert.same({ "kernel", 5, 80, line }, { kernel.kind, kernel.count, kernel.bytes, kernel.line })
    assert.same({ "transfer", 1, 16, 8 }, { read.kind, read.count, read.bytes, write.bytes })
    assert.same({ 3, 7, queue.device.name }, { #report.rows, report.count, kernel.device })
    assert.is_true(kernel.min <= kernel.mean + 1e-12 and kernel.mean <= kernel.max + 1e-12)
    assert.near(kernel.time + read.time + write.time, report.device_time, 1e-9)
    assert.near(80 / kernel.time / 1e9, kernel.bandwidth, 1e-9)
    helpers.contains(tostring(report), "7 commands", queue.device.name, "GB/s", "~80 B", line)
  end)

  it("counts the bytes of copies, fills and boxes, without padding", function()
    local other = helpers.buffer("int", 4)
    local report = cl.profile(function()
      queue:copy(buffer, other, { size = 12 })
      queue:fill(other, cl.type "int"(1), { size = 8 })
      queue:read_rect(buffer, cl.host("int", 8), { region = { 4, 2 }, host_row_pitch = 16 })
    end)
    for name, bytes in pairs { copy_buffer = 12, fill_buffer = 8, read_buffer_rect = 8 } do
      assert.equal(bytes, row(report, name).bytes)
    end
  end)

  it("agrees with the times of a profiling queue's own events", function()
    local timed, event = context:queue { profiling = true }, nil
    local report = cl.profile(function()
      event = timed:run(spin, 1, buffer, 20)
    end)
    assert.near(event.duration, row(report, "spin").time, 1e-9)
    assert.is_true(report.wall_time >= event.duration * 0.9)
  end)

  it("leaves queues their order, identity and handles", function()
    local handles = settled_handles()
    queue:run(spin, { 1, event = false }, buffer, 200)
    assert.has_error(function()
      cl.profile(function()
        queue:run(spin, 1, buffer, 200)
        assert.equal(queue, queue:run(add, 1, buffer, 1).queue)
        assert.is_false(queue.profiling)
        error "stop"
      end)
    end)
    queue:run(add, 1, buffer, 10)
    assert.equal(53, helpers.read(buffer, "int", queue)[1])
    queue:finish()
    assert.equal(handles, helpers.handles())
  end)

  it("passes on the very error, and stops recording", function()
    local thrown = {}
    assert.equal(
      thrown,
      select(
        2,
        pcall(cl.profile, function()
          launch()
          error(thrown)
        end)
      )
    )
    launch()
    assert.equal(0, cl.profile(function() end).count)
    assert.equal("3 4 5 6", async.show(queue, buffer))
  end)

  it("times a queue whose raw handle is in use", function()
    local handle
    local report = cl.profile(function()
      launch(2)
      handle = queue.handle
      launch(3)
    end)
    assert.same({ 5, 0, handle }, { report.count, row(report, "add").untimed, queue.handle })
    assert.equal("6 7 8 9", async.show(queue, buffer))
  end)

  it("times held commands when they run, and counts those that fail", function()
    local early, open, doomed = context:user_event(), context:user_event(), context:user_event()
    local other, third = context:queue(), context:queue()
    queue:run(add, { 4, wait = early }, buffer, 1)
    local report = cl.profile(function()
      early:complete()
      queue:call(function() end)
      launch(2)
      other:run(add, { 4, wait = open }, buffer, 10)
      third:run(spin, { 1, wait = doomed }, buffer, 1)
      doomed:fail()
    end)
    assert.same({ 3, 0 }, { row(report, "add").count, row(report, "add").untimed })
    assert.same({ 1, 1 }, { row(report, "spin").count, row(report, "spin").failed })
    helpers.contains(tostring(report), "(1 failed)")
    open:complete()
    assert.equal("14 15 16 17", async.show(other, buffer))
    assert.has_error(function()
      third:finish()
    end)
  end)

  it("nests", function()
    local outer, inner = cl.profile(function()
      launch(1)
      local report = cl.profile(launch, 2)
      launch(4)
      return report
    end)
    assert.same({ 7, 2 }, { outer.count, inner.count })
  end)

  it("lets the function yield, and stops when its coroutine is abandoned", function()
    local function start()
      local resume = coroutine.wrap(function()
        return cl.profile(function()
          launch()
          launch((coroutine.yield "paused"))
        end)
      end)
      assert.equal("paused", resume())
      return resume
    end
    assert.equal(3, start()(2).count)
    local handles = settled_handles()
    start()
    if jit then
      jit.flush()
    end
    helpers.collect()
    launch(3)
    queue:finish()
    assert.equal(handles, helpers.handles())
  end)

  it("lets go of events as it goes", function()
    local handles = helpers.handles()
    local report, grown = cl.profile(function()
      for _ = 1, 8 do
        launch(250)
        queue:finish()
      end
      return helpers.handles() - handles
    end)
    assert.equal(2000, report.count)
    assert.is_true(grown < 600, grown)
  end)

  it("names fused kernels by their expression and line", function()
    local a, b = cl.array { 1, 2, 3 }, cl.array { 4, 5, 6 }
    local lines = { [here(2)] = "(a - b) * k", [here(3)] = "(a - b) * k" }
    local report, first, second = cl.profile(function()
      local first = ((a - b) * 2):eval()
      local second = ((b - a) * 3):eval()
      return first, second
    end)
    assert.same({ { -6, -6, -6 }, { 9, 9, 9 } }, { first:totable(), second:totable() })
    local found = {}
    for _, each in ipairs(report.rows) do
      assert.equal(36, each.bytes)
      found[each.line] = each.generated and each.name
    end
    assert.same(lines, found)
  end)

  it("shows builds, and charges each to its kernel", function()
    local line = here(2)
    local report = cl.profile(function()
      local program = context:program(async.SOURCE)
      queue:run(program:kernel "add", 4, buffer, 1)
      pcall(context.program, context, "not OpenCL")
    end)
    local built, failed = report.builds[1], report.builds[2]
    assert.same({ "add, spin", line, "failed" }, { built.name, built.line, failed.outcome })
    assert.equal(context:program(async.SOURCE).cached and "cached" or "compiled", built.outcome)
    assert.equal(built.time, row(report, "add").compile_time)
    assert.near(built.time + failed.time, report.compile_time, 1e-9)
    assert.equal(3, #events(report:trace(), "X"))
  end)

  it("saves a trace with a track for each queue, on the host's time line", function()
    local other, path = context:queue(), shell.folder() .. "/trace.json"
    local report = cl.profile(function()
      launch(3)
      queue:finish()
      local pause = cl.clock() + 0.02
      repeat
      until cl.clock() > pause
      launch(2, other)
    end)
    report:save(path)
    local spans, names = events(shell.read(path), "X"), {}
    for _, event in ipairs(events(shell.read(path), "M")) do
      names[event.name .. " " .. event.pid .. " " .. event.tid] = event.args.name
    end
    assert.same(
      { queue.device.name, "Queue 1", "Queue 2" },
      { names["process_name 1 1"], names["thread_name 1 1"], names["thread_name 1 2"] }
    )
    assert.equal(5, #spans)
    local total = 0
    for place, span in ipairs(spans) do
      assert.same({ "add", place <= 3 and 1 or 2 }, { span.name, span.tid })
      assert.is_true(
        span.ts >= (place <= 3 and 0 or 20000) and span.ts + span.dur <= report.wall_time * 1e6 + 1000
      )
      total = total + span.dur
    end
    assert.near(report.device_time * 1e6, total, 0.01)
  end)

  it("keeps any file name as text in the trace", function()
    local chunk =
      helpers.load("local queue, add, buffer = ...; queue:run(add, 4, buffer, 1)", '@a"b\\c\n\1\127é\255%s')
    local report = cl.profile(chunk, queue, add, buffer)
    assert.equal('a"b\\c\n\1\127é\239\191\189%s:1', events(report:trace(), "X")[1].args.line)
    assert.is_nil(report:trace():gsub(",\n", ""):find "c\n")
    helpers.contains(tostring(report), 'a"b\\c???é')
  end)

  it("counts a command that fails on the device", function()
    local env, reason = require("spec.support.native").faulty()
    if not env then
      return pending(reason)
    end
    env.FAULTY_NOTICES = "1"
    local said = helpers.child(async.SETUP .. [[
      local wide = context:buffer(64)
      local report = cl.profile(function()
        queue:run(add, 14, wide, 1)
        queue:run(add, 4, buffer, 1)
      end)
      say(report.rows[1].count, report.rows[1].failed)
      say(pcall(cl.profile, queue.run, queue, add, 14, wide, 1))]], { env = env })
    assert.same({ "2", "1", "false" }, { said[1], said[2], said[3] })
    helpers.contains(said[4], "a command failed on the device")
  end)

  it("gives each device its own rows", function()
    local said = helpers.child(
      async.SETUP
        .. [[
        local devices = cl.devices()
        local report = cl.profile(function()
          for _, device in ipairs(devices) do
            local bench = async.bench(cl.context(device))
            bench.queue:run(bench.add, 4, bench.buffer, 1)
          end
        end)
        say(#report.rows == #devices, report.count == #devices)]],
      { env = { POCL_DEVICES = "pthread basic" } }
    )
    assert.same({ "true", "true" }, said)
  end)

  it("refuses what is not a function, and a path that cannot be written", function()
    helpers.fails(function()
      cl.profile(3)
    end, "cl.profile: expected a function")
    local report = cl.profile(function() end)
    assert.same({}, events(report:trace(), "X"))
    helpers.fails(function()
      report:save(shell.folder() .. "/missing/trace.json")
    end, "report:save: cannot write")
    helpers.fails(function()
      report.save "trace.json"
    end, "call methods with ':'")
  end)
end)
