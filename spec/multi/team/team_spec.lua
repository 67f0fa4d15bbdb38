local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"
local support = require "spec.multi.team.support"

local fails = helpers.fails

describe("a team", function()
  local team, add

  setup(function()
    team = cl.team(support.pair() or cl.device(), { on_warning = error })
    add = team:kernel(support.SOURCE)
  end)

  teardown(function()
    add:release()
    team:release()
  end)

  local function total(kernel)
    local sum = 0
    for _, device in ipairs(kernel.devices) do
      sum = sum + kernel.shares[device]
    end
    return sum
  end

  for _, count in ipairs { 0, 1, 257, 8192, 8195 } do
    it(("does each of %d units once, call after call"):format(count), function()
      local call, right = support.problem(count)
      for _ = 1, 6 do
        call(add)
        assert.equal(count, total(add))
      end
      assert.equal(count, right(6))
    end)
  end

  it("gives what one device gives, on two PoCL devices", function()
    if cl.device().platform.name ~= "Portable Computing Language" then
      return pending "needs PoCL"
    end
    local said = helpers.child(
      [[
      local support = require "spec.multi.team.support"
      require("luacl.core").internal.cache_dir = function() end
      local both = cl.team("portable"):kernel(support.SOURCE)
      local one = cl.team(both.devices[1]):kernel(support.SOURCE)
      local call, right, sums = support.problem(3000)
      local call_one, _, expected = support.problem(3000)
      -- When a device first gets to finish a piece depends on the machine's load.
      local worked, calls = {}, 0
      repeat
        call(both, nil, 2000)
        call_one(one, nil, 2000)
        for device, units in pairs(both.shares) do worked[device] = worked[device] or units > 0 end
        calls = calls + 1
      until calls >= 3 and worked[both.devices[1] ] and worked[both.devices[2] ] or calls == 1000
      say(#both.devices, right(calls), sums:bytes() == expected:bytes(), calls < 1000)]],
      { env = { POCL_DEVICES = cl.device().name:find "^pthread" and "pthread basic" or "cpu basic" } }
    )
    assert.same({ "2", "3000", "true", "true" }, said)
  end)

  it("keeps to the group, reports progress, and leaves the elements past the range", function()
    local call, right = support.problem(4200)
    local seen = { 0 }
    local function progress(done, count)
      assert.same({ 0, 4160, true }, { done % 32, count, done > seen[#seen] })
      seen[#seen + 1] = done
    end
    call(add, { 4160, group = 32, progress = progress, timeout = 100 })
    assert.same({ 4160, 4160, 40 }, { seen[#seen], right(1), right(0) })
  end)

  it("may be called from its own progress function, and after an error there", function()
    local outer, outer_right = support.problem(300)
    local inner, inner_right = support.problem(200)
    local calls, problem = 0, {}
    local function progress()
      calls = calls + 1
      inner(add)
    end
    outer(add, { 300, progress = progress })
    assert.same({ 300, 200 }, { outer_right(1), inner_right(calls) })
    local function refuse()
      error(problem)
    end
    assert.equal(problem, select(2, pcall(support.problem(600), add, { 600, progress = refuse })))
    outer(add)
    assert.equal(300, outer_right(2))
  end)

  it("moves large shares whole, in one set of buffers for each device", function()
    local count = 2 ^ 21 + 256
    local sums, twos, table = cl.host("int", count), cl.host("int", 2 * count):fill(3), cl.host("int", 3)
    helpers.collect()
    local before = cl.memory().live
    for _ = 1, 3 do
      add(count, cl.share(sums), cl.share(twos, 2), table, cl.share_offset, cl.share_count, 0)
    end
    helpers.collect()
    -- A device that is still at work may hold a Host that it reads in place, beside its own buffers.
    assert.is_true(cl.memory().live - before <= #add.devices * (sums.nbytes + 2 * twos.nbytes + 64))
    for i = count, 1, -4099 do
      assert.equal(3 * (9 + i - 1), sums[i])
    end
  end)

  it("names the argument that is wrong, before it writes anything", function()
    local sums, twos, table = cl.host("int", 4), cl.host("int", 8):fill(1), cl.host("int", 3)
    local out, input = cl.share(sums), cl.share(twos, 2)
    local gone = cl.host("int", 4)
    local stale = cl.share(gone)
    gone:release()
    local cases = {
      { { sums, input, table, 0, 0, 0 }, "argument 1 (global int *sums)", "must be const" },
      { { cl.zeros(4, "int"), input, table, 0, 0, 0 }, "argument 1", "one device, got an Array" },
      {
        { out, helpers.buffer("int", 8), table, 0, 0, 0 },
        "argument 2 (global const int *pairs)",
        "a Buffer",
      },
      { { out, cl.share(twos, 3), table, 0, 0, 0 }, "4 units of 3 need 12 elements", "has 8" },
      { { out, cl.share(twos:as "float", 2), table, 0, 0, 0 }, "argument 2", "float" },
      { { out, cl.share(twos, 2, { access = "write_only" }), table, 0, 0, 0 }, "can only read" },
      { { out, input, sums:sub(2), 0, 0, 0 }, "argument 1", "overlaps argument 3" },
      { { out, input, table, table, 0, 0 }, "argument 4 (uint first)", "pointer" },
      { { out, input, table, 0, 0, 1.5 }, "argument 6 (int turns)", "1.5" },
      { { stale, input, table, 0, 0, 0 }, "released" },
      { { out }, "expected 6 arguments, got 1" },
    }
    for _, case in ipairs(cases) do
      fails(function()
        add(4, helpers.unpack(case[1]))
      end, "add: ", helpers.unpack(case, 2))
    end
    local ranges = {
      { -1, "range", "0 or more" },
      { { 2, 2 }, "one dimension" },
      { { 4, group = 3 }, "group 3", "range 4" },
      { { 4, timeuot = 1 }, "'timeout'" },
      { { 4, timeout = 0 }, "more than 0" },
      { out, "before the arguments" },
    }
    for _, case in ipairs(ranges) do
      fails(function()
        add(case[1], out, input, table, 0, 0, 0)
      end, helpers.unpack(case, 2))
    end
    assert.same({ 0, 0, 0, 0 }, sums:totable())
  end)

  it("refuses what is not a device, a Host or a kernel", function()
    local cases = {
      { cl.team, { "no such device" }, "cl.team: no device matches" },
      { cl.team, { {} }, "one or more" },
      { cl.team, { { true } }, "a Device" },
      { cl.share, { { 1, 2 } }, "a Host" },
      { cl.share, { cl.host("int", 1), 0 }, "items_per_unit" },
      { team.kernel, { team, support.SOURCE, { devices = {} } }, "unknown option" },
      {
        team.kernel,
        { team, "kernel void k() {\n  missing; }" },
        "no device could build",
        "source:2",
        "missing",
      },
      { team.kernel, { support.SOURCE }, "a Team" },
    }
    for _, case in ipairs(cases) do
      fails(function()
        case[1](helpers.unpack(case[2]))
      end, helpers.unpack(case, 3))
    end
  end)

  it("builds from a file, and its kernels outlive it", function()
    local own = cl.team { cl.device(), cl.device() }
    local path = shell.write(
      shell.folder() .. "/two.cl",
      "kernel void a() {} kernel void b(global int *x) { x[get_global_id(0)] = N; }"
    )
    local kernel = own:kernel_file(path, { name = "b", defines = { N = 4 } })
    assert.equal("Team of " .. cl.device().name, tostring(own))
    assert.equal("TeamKernel b on " .. cl.device().name, tostring(kernel))
    assert.same({ "args", "devices", "errors", "name", "shares", "team" }, helpers.keys(kernel:info()))
    own:release()
    own:release()
    local host = cl.host("int", 2)
    kernel(2, cl.share(host, { access = "write_only" }))
    assert.same({ 4, 4 }, host:totable())
    fails(function()
      print(kernel.sharse)
    end, "'shares'")
    kernel:release()
    fails(function()
      kernel(2, cl.share(host))
    end, "released")
  end)
end)
