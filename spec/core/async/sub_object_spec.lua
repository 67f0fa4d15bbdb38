local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, show = helpers.fails, async.show

describe("a sub-buffer", function()
  local bench, whole, step

  before_each(function()
    bench = async.bench(helpers.context())
    step = bench.queue.device.mem_base_addr_align / 8
    whole = helpers.buffer("int", step)
  end)

  it("shares its parent's memory", function()
    local part = whole:sub(step, 8)
    assert.same({ 8, step }, { part.size, part.offset })
    assert.equal(whole, part.parent)
    bench.queue:run(bench.add, 2, part, 7)
    local values = helpers.read(whole, "int", bench.queue)
    assert.same({ 0, 7, 7, 0 }, { helpers.unpack(values, step / 4, step / 4 + 3) })
  end)

  it("may be cut again, and outlives its parent", function()
    bench.queue:fill(whole, 5, { offset = 2 * step })
    local part = whole:sub(step, 2 * step):sub(step, 8)
    whole:release()
    helpers.collect()
    assert.equal("5 5", show(bench.queue, part))
  end)

  it("may be released in any order with others that overlap it", function()
    local child = async.SETUP
      .. [[
      for _, order in ipairs { "321", "123", "213", "132", "231", "312" } do
        local whole, parts = context:buffer(cl.host("int", 256)), {}
        for i = 1, 3 do
          parts[i] = whole:sub(0, 256 - 32 * i)
          queue:fill(parts[i], i)
          queue:finish()
        end
        for i in order:gmatch "." do parts[tonumber(i)]:release() end
        say(show(queue, whole):match "3 2 .* 2 1 .* 1 0" ~= nil)
      end
    ]]
    -- glibc then spoils freed memory, so that a driver that uses it crashes.
    local env = { MALLOC_PERTURB_ = "165", GLIBC_TUNABLES = "glibc.malloc.tcache_count=0" }
    assert.equal(("true"):rep(6), table.concat(helpers.child(child, { env = env })))
  end)

  it("keeps its handle, for the same region's next use, until the others have gone too", function()
    local last, seen = whole:sub(0, 4), {}
    local before = helpers.handles() - 1
    for _ = 1, 10 do
      local one, twin = whole:sub(0, 8), whole:sub(0, 8)
      seen[tostring(one.handle)], seen[tostring(twin.handle)] = true, true
      one:release()
      twin:release()
    end
    assert.equal(2, #helpers.keys(seen))
    last:release()
    async.poll_until(function()
      return helpers.handles() <= before
    end)
  end)

  it("must be aligned, inside its parent and not empty", function()
    fails(function()
      whole:sub(1, 4)
    end, step, "[CL_MISALIGNED_SUB_BUFFER_OFFSET]")
    fails(function()
      whole:sub(step, 4 * step)
    end, step, 4 * step)
    fails(function()
      whole:sub(0, 0)
    end, "[CL_INVALID_BUFFER_SIZE]")
  end)
end)

describe("device:partition", function()
  local device = cl.device()
  local divisible = device.partition_max_sub_devices > 1

  if divisible then
    it("makes devices that run kernels, and that their contexts keep alive", function()
      local said = helpers.child [[
        local async = require "spec.support.async"
        local parts = cl.device():partition { equally = 1 }
        say(#parts, parts[1].max_compute_units, parts[1].parent_device == cl.device())
        local context = cl.context(parts[1])
        parts = nil
        collectgarbage()
        local bench = async.bench(context)
        bench.queue:run(bench.add, 4, bench.buffer, 1)
        say(async.show(bench.queue, bench.buffer))
      ]]
      assert.same({ tostring(device.max_compute_units), "1", "true", "2 3 4 5" }, said)
    end)

    it("refuses more compute units than there are", function()
      fails(function()
        device:partition { equally = 100000 }
      end, 100000, device.max_compute_units)
    end)
  else
    it("names a device that cannot be divided", function()
      fails(function()
        device:partition { equally = 1 }
      end, device.name)
    end)
  end

  it("takes exactly one way to divide", function()
    fails(function()
      device:partition {}
    end, "equally", "counts")
  end)
end)
