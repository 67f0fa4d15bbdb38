local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails = helpers.fails

describe("a Buffer", function()
  local context

  setup(function()
    context = helpers.context()
  end)

  it("is made from a size in bytes, and has no type", function()
    local buffer = context:buffer(100)
    assert.same({ 100, 100 }, { buffer.size, buffer.nbytes })
    assert.equal(context, buffer.context)
    assert.is_nil(buffer.type)
    helpers.contains(tostring(buffer), "Buffer", 100)
  end)

  it("is made from a string's bytes, even if they spell a number", function()
    local buffer = context:buffer "12\0"
    assert.same({ 49, 50, 0 }, helpers.read(buffer, "uchar"))
    assert.is_nil(buffer.type)
  end)

  it("is made from a copy of a Host, and remembers its type", function()
    local host = cl.host("short", { 1, 2, 3 })
    local buffer = context:buffer(host)
    host[1] = 99
    assert.is_true(buffer.type == cl.type "short")
    assert.same({ 1, 2, 3 }, helpers.read(buffer))
    assert.same({ 2, 3 }, helpers.read(context:buffer(host:sub(2, 3))))
  end)

  for _, access in ipairs { "read_write", "read_only", "write_only" } do
    it("that is " .. access .. " to kernels is open to the host", function()
      local buffer = context:buffer(2, { access = access })
      helpers.contains(table.concat(buffer.flags, " "), access)
      helpers.queue():write(buffer, "\1\2")
      assert.same({ 1, 2 }, helpers.read(buffer, "uchar"))
    end)
  end

  it("answers the driver's queries", function()
    local info = context:buffer(64):info()
    assert.same({ 64, 0, 0 }, { info.size, info.offset, info.map_count })
    assert.same({ "read_write" }, info.flags)
    assert.is_true(info.reference_count >= 1)
  end)

  it("is never empty", function()
    for _, contents in ipairs { 0, "", cl.host("int", 0) } do
      fails(function()
        context:buffer(contents)
      end, "[CL_INVALID_BUFFER_SIZE]")
    end
  end)

  it("past the device's limit is an error with the size and the limit", function()
    local limit = context.devices[1].max_mem_alloc_size
    fails(function()
      context:buffer(2 ^ 50)
    end, 2 ^ 50, limit, "[CL_INVALID_BUFFER_SIZE]")
  end)

  it("refuses other contents and options", function()
    fails(function()
      context:buffer(-4)
    end, -4)
    fails(function()
      context:buffer(4.5)
    end, 4.5)
    fails(function()
      context:buffer { 1, 2 }
    end, "table")
    fails(function()
      context:buffer()
    end, "[CL_INVALID_")
    fails(function()
      context:buffer(4, { access = "readonly" })
    end, "readonly", "read_only")
    fails(function()
      context:buffer(4, { acess = "read_only" })
    end, "acess", "'access'")
  end)
end)
