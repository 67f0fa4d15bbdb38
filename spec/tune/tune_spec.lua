local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

-- Runs that share a cache folder must not share what they tune.
local SOURCE = ("// %s\n"):format(shell.folder())
  .. [[
  // Slow unless the group is 8 wide, or if it finds what an earlier run left.
  kernel void picky(global int *x, global int *group) {
    size_t i = get_global_id(0);
    uint state = x[i];
    int rounds = get_local_size(0) == 8 && state == 1 ? 0 : 20000;
    for (int round = 0; round < rounds; round++) state = (state ^ (state >> 7)) * 2654435761u + round;
    x[i] = state | 2;
    if (i == 0) group[0] = get_local_size(0);
  }
  kernel void staged(global int *x, local int *tile) {
    tile[get_local_id(0)] = 7;
    x[get_global_id(0)] = tile[get_local_id(0)];
  }
  kernel __attribute__((reqd_work_group_size(2, 2, 1))) void fixed(global int *x) {
    x[get_global_id(0) + 2 * get_global_id(1)] = 7;
  }
  #ifdef __IMAGE_SUPPORT__
  kernel void paint(write_only image2d_t image) {
    write_imageui(image, (int2)(get_global_id(0), get_global_id(1)), (uint4)9);
  }
  #endif
]]

local function ones(count)
  return helpers.list(count, function()
    return 1
  end)
end

describe("kernel:tune", function()
  local queue, context, program, picky, x, seen

  setup(function()
    queue = cl.queue()
    context = queue.context
    if queue.device.name:find "Oclgrind" then
      SOURCE = SOURCE:gsub("20000", "200")
    end
    program = context:program(SOURCE, { cache = false })
  end)

  before_each(function()
    picky = program:kernel "picky"
    picky:forget_tuning()
    x, seen = context:buffer(cl.host("int", ones(64))), context:buffer(cl.host("int", 1))
  end)

  local function read(buffer)
    return helpers.read(buffer, "int", queue)
  end

  it("finds the fastest group, leaves the data, and launches with it", function()
    local probe = context:buffer(4)
    picky(16, context:buffer(cl.host("int", 16)), probe)
    local untuned = read(probe)[1]
    local group, timings = picky:tune({ 16, seconds = 60 }, x, seen)
    assert.same({ 8, 8 }, { group or untuned, timings[1].group or untuned })
    local tried = {}
    for place, timing in ipairs(timings) do
      tried[timing.group or "none"] = timing.runs >= 2 and timing.time >= timings[math.max(place - 1, 1)].time
    end
    assert.same({ none = true, true, true, [4] = true, [8] = true, [16] = true }, tried)
    assert.same({ ones(64), { 0 } }, { read(x), read(seen) })
    picky(16, x, seen)
    assert.same({ 8 }, read(seen))
    picky({ 16, group = 4 }, x, seen)
    assert.same({ 4 }, read(seen))
  end)

  it("uses a group only for ranges that are alike and that it fits", function()
    picky:tune({ 16, groups = { 8 } }, x, seen)
    assert.same(
      { 8, 8, 8 },
      { picky:tuned_group(8), picky:tuned_group(64), picky:tuned_group { 20, pad = true } }
    )
    for _, range in ipairs { 20, 128, { 16, 1 } } do
      assert.is_nil(picky:tuned_group(range))
    end
    picky({ 20, pad = true }, x, seen)
    assert.same({ 8, 3, 1 }, { read(seen)[1], read(x)[24], read(x)[25] })
    picky(1, x, seen)
    assert.same({ 1 }, read(seen))
    picky:tune({ 64, groups = { 16 } }, x, seen)
    assert.same({ 8, 16 }, { picky:tuned_group(16), picky:tuned_group(64) })
  end)

  it("remembers between runs, by source, until told to forget", function()
    picky:tune({ 16, groups = { 4, 8 } }, x, seen)
    local child = ([[
      local kernel, seen = cl.kernel(%q, { name = "picky", cache = false }), cl.array({ 0 }, "int")
      kernel(16, cl.array(cl.host("int", 16)), seen)
      say(seen[1], kernel.program:kernel("staged"):tuned_group(16))
      kernel:forget_tuning()]]):format(SOURCE)
    assert.same({ "8", "nil" }, helpers.child(child))
    assert.is_nil(program:kernel("picky"):tuned_group(16))
  end)

  it("still serves the Kernel when nothing can be stored", function()
    local child = ([[
      local kernel = cl.kernel(%q, { name = "picky", cache = false })
      kernel:tune({ 16, groups = { 8 } }, cl.array(cl.host("int", 16)), cl.array({ 0 }, "int"))
      say(kernel:tuned_group(16), kernel.program:kernel("picky"):tuned_group(16))]]):format(SOURCE)
    local file = shell.write(shell.folder() .. "/file", "")
    assert.same({ "8", "nil" }, helpers.child(child, { env = { LUACL_CACHE_DIR = file } }))
  end)

  it("leaves Arrays, views and the expressions that read them", function()
    local whole, group = cl.array(ones(32), "int"), cl.array({ 0 }, "int")
    local view, later = whole[{ { 1, -1, 2 } }], group + 1
    assert.equal(8, (picky:tune({ 16, groups = { 4, 8 } }, view, group)))
    assert.same({ ones(32), { 0 }, { 1 } }, { whole:totable(), group:totable(), later:totable() })
  end)

  it("leaves an Image", function()
    if not queue.device.image_support then
      return pending "the device has no images"
    end
    local data = cl.host("uchar", ones(16))
    local image = context:image { width = 2, height = 2, order = "rgba", type = "unsigned_int8", data = data }
    assert.same({ 2, 1 }, (program:kernel("paint"):tune({ 2, 2, groups = { { 2, 1 } } }, image)))
    local after = cl.host("uchar", 16)
    queue:read(image, after)
    assert.same(ones(16), after:totable())
  end)

  it("leaves an Svm", function()
    local made, svm = pcall(context.svm, context, "int", 16)
    if not made then
      return pending "the device has no shared virtual memory"
    end
    queue:write(svm, cl.host("int", ones(16)))
    assert.equal(8, (picky:tune({ 16, groups = { 4, 8 } }, svm, seen)))
    local after = cl.host("int", 16)
    queue:read(svm, after)
    assert.same(ones(16), after:totable())
  end)

  it("leaves the data when a hook interrupts it, as Ctrl-C does", function()
    for calls = 1, 3 do
      local left, time_group = calls, require("luacl.core").internal.time_group
      debug.sethook(function()
        left = left - (debug.getinfo(2, "f").func == time_group and 1 or 0)
        if left <= 0 then
          debug.sethook()
          error "interrupted!"
        end
      end, "c")
      local ok, err = pcall(picky.tune, picky, { 16, groups = { 4, 8 } }, x, seen)
      debug.sethook()
      assert.is_false(ok)
      helpers.contains(err, "interrupted!")
      assert.same(ones(64), read(x))
    end
    assert.is_nil(picky:tuned_group(16))
  end)

  it("needs a list of groups for local memory, and does not remember the winner", function()
    local staged = program:kernel "staged"
    helpers.fails(function()
      staged:tune(16, x, cl.local_memory(16))
    end, "staged uses local memory", "groups")
    assert.equal(4, (staged:tune({ 16, groups = { 4 } }, x, cl.local_memory(16))))
    assert.is_nil(staged:tuned_group(16))
  end)

  it("tries only a required group, on the queue that it is given", function()
    local group, timings = program:kernel("fixed"):tune({ 2, 2, queue = context:queue() }, x)
    assert.same({ { 2, 2 }, 1, ones(64) }, { group, #timings, read(x) })
  end)

  it("says what is wrong with a call", function()
    for message, range in pairs {
      ["group 5 does not divide range 16"] = { 16, groups = { 8, 5 } },
      ["expected 1 sizes, as the range has, got 2"] = { 16, groups = { { 4, 4 } } },
      ["at least one group"] = { 16, groups = {} },
      ["unknown option 'group'"] = { 16, group = 4 },
      ["seconds: expected a number, 0 or more"] = { 16, seconds = -1 },
      ["the range is empty"] = 0,
      ["range: expected"] = "16",
    } do
      helpers.fails(function()
        picky:tune(range, x, seen)
      end, "kernel:tune", message)
    end
    helpers.fails(function()
      picky:tune(16, x)
    end, "kernel:tune: picky: expected 2 arguments")
    helpers.fails(function()
      picky.tune(16, x, seen)
    end, "call methods with ':'")
  end)
end)
