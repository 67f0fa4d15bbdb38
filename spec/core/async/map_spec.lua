local async = require "spec.support.async"
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, show = helpers.fails, async.show

describe("a mapping", function()
  local context, queue, buffer, add

  before_each(function()
    local bench = async.bench(helpers.context())
    context, queue, buffer, add = bench.context, bench.queue, bench.buffer, bench.add
  end)

  it("is a Host that shows earlier commands' results, and writes back", function()
    queue:run(add, 4, buffer, 10)
    local host, event = queue:map(buffer)
    assert.same({ 11, 12, 13, 14 }, host:totable())
    assert.equal("complete", event.status)
    host[2] = 0
    assert.is_true(queue:unmap(host):wait())
    assert.equal("11 0 13 14", show(queue, buffer))
  end)

  it("takes a type, and a part in bytes", function()
    local host = queue:map(buffer, "uchar", { offset = 4, size = 8 })
    assert.same({ 2, 3 }, host:as("int"):totable())
    assert.equal(8, #host)
    queue:unmap(host)
  end)

  for _, access in ipairs { "read_write", "write_only", "discard" } do
    it("can be written with access " .. access, function()
      local host = queue:map(buffer, "int", { access = access })
      for i = 1, 4 do
        host[i] = -i
      end
      queue:unmap(host)
      assert.equal("-1 -2 -3 -4", show(queue, buffer))
    end)
  end

  it("that is read_only refuses a write", function()
    local host = queue:map(buffer, "int", { access = "read_only" })
    assert.equal(1, host[1])
    fails(function()
      host[1] = 0
    end, "read")
    queue:unmap(host)
  end)

  it("follows its wait list", function()
    local event = context:queue():run(add, 4, buffer, 1)
    assert.equal(2, queue:map(buffer, "int", { wait = event })[1])
  end)

  it("is an error to use after unmap, through any view", function()
    local host = queue:map(buffer)
    local view = host:sub(2, 3)
    queue:unmap(host)
    fails(function()
      return host[1]
    end, "unmap")
    fails(function()
      view[1] = 0
    end, "unmap")
    fails(function()
      queue:write(buffer, view)
    end, "unmap")
    fails(function()
      queue:unmap(host)
    end, "unmap")
  end)

  it("keeps commands off the buffer", function()
    local host = queue:map(buffer)
    fails(function()
      queue:run(add, 4, buffer, 1)
    end, "mapped", "[CL_INVALID_OPERATION]")
    fails(function()
      queue:fill(buffer, 0)
    end, "mapped")
    queue:unmap(host)
  end)

  it("of a part, or of a sub-buffer, keeps transfers off those bytes alone", function()
    for _, mapped in ipairs { buffer, buffer:sub(0, 8) } do
      local host = queue:map(mapped, "int", { size = 8 })
      fails(function()
        queue:fill(buffer, 0, { offset = 4 })
      end, "mapped")
      queue:fill(buffer, 0, { offset = 8 })
      queue:unmap(host)
    end
    assert.equal("1 2 0 0", show(queue, buffer))
  end)

  it("is unmapped even behind a failure", function()
    local host, gate = queue:map(buffer), context:user_event()
    host[1] = 9
    queue:marker { wait = gate }
    local unmapped = queue:unmap(host)
    gate:fail()
    assert.equal("failed", unmapped.status)
    assert.equal("9 2 3 4", show(queue, buffer))
    assert.equal(0, buffer.map_count)
  end)

  it("may go at the same moment as very many others #anylua", function()
    local said = helpers.child(async.SETUP .. [[
      local large, other, gate = context:buffer(2 ^ 17), context:queue(), context:user_event()
      other:marker { wait = gate }
      for offset = 0, large.size - 4, 4 do
        local host = queue:map(large, "int", { offset = offset, size = 4, access = "read_only" })
        other:write(buffer, host, { async = true, event = false })
        host:release()
      end
      gate:fail()
      say(queue:finish())
    ]])
    assert.same({ "true" }, said)
  end)

  it("unmaps itself when it is collected", function()
    local function scribble()
      queue:map(buffer)[1] = 9
    end
    scribble()
    helpers.collect()
    assert.equal("9 2 3 4", show(queue, buffer))
  end)

  it("outlives its Buffer and Queue", function()
    local host = queue:map(buffer)
    buffer:release()
    queue:release()
    helpers.collect()
    assert.same({ 1, 2, 3, 4 }, host:totable())
  end)

  it("is unmapped only after a transfer that uses it", function()
    local host, copy, gate = queue:map(buffer), helpers.buffer("int", 4), context:user_event()
    local other = context:queue()
    other:write(copy, host, { async = true, wait = gate })
    local unmapped = queue:unmap(host)
    assert.is_nil(unmapped:wait(0.01))
    gate:complete()
    unmapped:wait()
    assert.equal("1 2 3 4", show(other, copy))
  end)

  it("refuses a bad part, access or Host", function()
    fails(function()
      queue:map(buffer, "int", { offset = 8, size = 12 })
    end, 12, 16)
    fails(function()
      queue:map(buffer, "int", { size = 6 })
    end, 6, "int")
    fails(function()
      queue:map(buffer, "int", { access = "read" })
    end, "read_only")
    fails(function()
      queue:unmap(cl.host("int", 4))
    end, "queue:map")
  end)
end)
