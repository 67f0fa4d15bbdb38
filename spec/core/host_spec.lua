local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails = helpers.fails

local RANGES = {
  char = { -128, 127 },
  uchar = { 0, 255 },
  short = { -32768, 32767 },
  ushort = { 0, 65535 },
  int = { -2147483648, 2147483647 },
  uint = { 0, 4294967295 },
}

describe("a Host", function()
  it("starts as zeros", function()
    local host = cl.host("float", 3)
    assert.same({ 0, 0, 0 }, host:totable())
    assert.same({ 3, 12, "float" }, { #host, host.nbytes, tostring(host.type) })
    assert.is_true(host.type == cl.type "float")
    assert.equal("userdata", type(host.pointer))
  end)

  it("is made from a list, with a name or a Type", function()
    assert.same({ 1, -2, 3 }, cl.host("int", { 1, -2, 3 }):totable())
    assert.same({ 0.5 }, cl.host(cl.type "double", { 0.5 }):totable())
  end)

  it("is made from raw bytes, and gives them back", function()
    local host = cl.host("ushort", "\1\2\0\255")
    assert.same({ 0x0201, 0xFF00 }, host:totable())
    assert.equal("\1\2\0\255", host:bytes())
    fails(function()
      cl.host("int", "1234567")
    end, 7, 4)
  end)

  it("may be empty", function()
    for _, contents in ipairs { 0, {}, "" } do
      local host = cl.host("int", contents)
      assert.same({ 0, 0, {}, "" }, { #host, host.nbytes, host:totable(), host:bytes() })
    end
  end)

  it("refuses a bad count or list", function()
    fails(function()
      cl.host("int", -1)
    end, -1)
    fails(function()
      cl.host("int", 2.5)
    end, 2.5)
    fails(function()
      cl.host("double16", 2 ^ 60)
    end)
    fails(function()
      cl.host("char", 2 ^ 52)
    end)
    fails(function()
      cl.host("int")
    end, "[CL_INVALID_VALUE]")
    fails(function()
      cl.host("int", { 7, 7, true })
    end, 3)
  end)

  it("prints its type and length", function()
    helpers.contains(tostring(cl.host("short", 37)), "short", 37)
    assert.is_true(#tostring(cl.host("short", 100000)) < 1000)
  end)

  describe("index", function()
    it("starts at 1", function()
      local host = cl.host("int", { 10, 20, 30 })
      host[1], host[3] = 11, host[2]
      assert.same({ 11, 20, 20 }, host:totable())
    end)

    it("may be a whole float", function()
      local host = cl.host("int", { 10, 20 })
      host[4 / 2] = 6 / 2
      assert.equal(3, host[4 / 2])
    end)

    it("gives nil just past the end, and is an error anywhere else", function()
      local host = cl.host("int", 13)
      assert.is_nil(host[14])
      for _, index in ipairs { 0, -1, 15, 1.5, 2 ^ 32 + 1 } do
        fails(function()
          return host[index]
        end, index)
        fails(function()
          host[index] = 1
        end, index)
      end
      fails(function()
        host[14] = 1
      end, 14, 13)
      fails(function()
        return host[0 / 0]
      end)
      fails(function()
        return host["1"]
      end)
    end)

    it("walks with :ipairs(), and with ipairs from Lua 5.3 on", function()
      local host = cl.host("int", { 5, 0, 7 })
      for _, walk in ipairs { host.ipairs, helpers.integers and ipairs or nil } do
        local seen = {}
        for i, value in walk(host) do
          seen[#seen + 1] = i .. "=" .. value
        end
        assert.same({ "1=5", "2=0", "3=7" }, seen)
      end
    end)
  end)

  describe("element", function()
    for name, range in pairs(RANGES) do
      it("holds the range of " .. name .. " and no more", function()
        local host = cl.host(name, range)
        for _, bad in ipairs { range[1] - 1, range[2] + 1, 0.5 } do
          fails(function()
            host[1] = bad
          end, name, bad)
        end
        assert.same(range, host:totable())
      end)
    end

    it("is never converted from another Lua type", function()
      for _, name in ipairs { "int", "float" } do
        local host = cl.host(name, 1)
        for _, bad in ipairs { "3", true, {}, print } do
          fails(function()
            host[1] = bad
          end, "expected a number")
        end
        fails(function()
          host[1] = nil
        end, "nil")
      end
    end)

    it("is a decimal string where this Lua cannot hold it", function()
      for _, text in ipairs { "9007199254740993", "-9007199254740993", "9223372036854775807" } do
        assert.equal(helpers.integers and tonumber(text) or text, cl.host("long", { text })[1])
      end
      assert.same({ "18446744073709551615", 5 }, cl.host("ulong", { "18446744073709551615", "5" }):totable())
      assert.equal(9007199254740991, cl.host("long", { 2 ^ 53 - 1 })[1])
      assert.same({ 1, 0x200000 }, cl.host("ulong", { "9007199254740993" }):as("uint"):totable())
      assert.same({ 0, 0x80000000 }, cl.host("long", { "-9223372036854775808" }):as("uint"):totable())
    end)

    it("of 64 bits must fit too", function()
      for _, bad in ipairs { "9223372036854775808", "1.5", "ten", "", 2 ^ 63, 0 / 0, math.huge } do
        fails(function()
          cl.host("long", { bad })
        end, "[CL_INVALID_VALUE]")
      end
      for _, bad in ipairs { "18446744073709551616", "-1", -1, 2 ^ 64 } do
        fails(function()
          cl.host("ulong", { bad })
        end, "[CL_INVALID_VALUE]")
      end
    end)

    it("of a float type prints as a float, where Lua tells them apart", function()
      assert.equal(tostring(3.0), tostring(cl.host("float", { 3 })[1]))
      assert.equal("3", tostring(cl.host("int", { 3.0 })[1]))
    end)

    it("has the bits of IEEE 754", function()
      local halves = cl.host("half", { 1.5, -2, 65504, 2 ^ -24, math.huge, 1 + 2 ^ -11 })
      assert.same({ 0x3E00, 0xC000, 0x7BFF, 0x0001, 0x7C00, 0x3C00 }, halves:as("ushort"):totable())
      assert.same({ 0x3FC00000, 0xFF800000 }, cl.host("float", { 1.5, -math.huge }):as("uint"):totable())
      assert.same({ 0, 0x3FF80000 }, cl.host("double", { 1.5 }):as("uint"):totable())
      assert.equal(1.5, cl.host("ushort", { 0x3E00 }):as("half")[1])
    end)

    it("may be NaN, but does not overflow to infinity", function()
      for _, name in ipairs { "half", "float", "double" } do
        local value = cl.host(name, { 0 / 0 })[1]
        assert.is_true(value ~= value)
      end
      fails(function()
        cl.host("float", { 1e39 })
      end, "float")
      fails(function()
        cl.host("half", { 70000 })
      end, "half", 70000)
    end)

    it("of a vector type is a list", function()
      local host = cl.host("int3", { { 1, 2, 3 }, { 0, 0, 0 } })
      host[2] = { 4, 5, 6 }
      assert.same({ 4, 5, 6 }, host[2])
      assert.same({ 1, 2, 3, 0, 4, 5, 6, 0 }, host:as("int"):totable())
    end)

    it("stays whole when an assignment fails half-way", function()
      local host = cl.host("int2", { { 1, 2 } })
      fails(function()
        host[1] = { 9, 0.5 }
      end, 0.5)
      assert.same({ 1, 2 }, host[1])
    end)
  end)

  describe("view", function()
    it(":as shares the bytes", function()
      local host = cl.host("uint", 2)
      local bytes = host:as "uchar"
      bytes[6] = 1
      assert.same({ 0, 256 }, host:totable())
      assert.same({ 8, 8 }, { #bytes, bytes.nbytes })
      assert.equal(host.pointer, bytes.pointer)
    end)

    it(":as needs a whole number of elements", function()
      fails(function()
        cl.host("uchar", 7):as "int"
      end, 7, 4)
    end)

    it(":sub is inclusive, and counts negative places from the end", function()
      local host = cl.host("int", { 1, 2, 3, 4, 5 })
      assert.same({ 2, 3, 4 }, host:sub(2, 4):totable())
      assert.same({ 4, 5 }, host:sub(-2, -1):totable())
      assert.same({ 3, 4, 5 }, host:sub(3):totable())
      assert.same({}, host:sub(3, 2):totable())
      host:sub(2, 5):sub(2, 3)[1] = 30
      assert.same({ 1, 2, 30, 4, 5 }, host:totable())
    end)

    it(":sub keeps within its bounds", function()
      local host = cl.host("int", 5)
      fails(function()
        host:sub(1, 6)
      end, 6, 5)
      fails(function()
        host:sub(0, 2)
      end, 0)
      fails(function()
        host:sub(-6, 2)
      end, -6)
      fails(function()
        host:sub(1, 2)[3] = 1
      end, 3, 2)
    end)

    it("may start at any byte", function()
      local view = cl.host("uchar", { 9, 1, 1, 0, 0 }):sub(2, 5):as "uint"
      assert.equal(257, view[1])
    end)

    it("outlives its Host", function()
      local host = cl.host("int", { 1, 2, 3 })
      local view = host:sub(2, 3)
      host:release()
      collectgarbage()
      assert.same({ 2, 3 }, view:totable())
    end)
  end)

  describe("that is pinned", function()
    it("is zeroed, indexed and transferred like any other", function()
      local context, queue = helpers.context(), helpers.queue()
      local from = cl.host("int", { 1, 2, 3 }, { pinned = context })
      local to = cl.host("int", 4, { pinned = context })
      assert.same({ 0, 0, 0, 0 }, to:totable())
      from[2] = 20
      local buffer = context:buffer(12)
      queue:write(buffer, from)
      queue:read(buffer, to:sub(2, 4))
      assert.same({ 0, 1, 20, 3 }, to:totable())
    end)

    it("may be empty", function()
      assert.equal(0, #cl.host("int", 0, { pinned = helpers.context() }))
    end)

    it("outlives its Context, and serves another", function()
      local context = cl.context()
      local host = cl.host("int", { 1, 2 }, { pinned = context })
      context:release()
      assert.same({ 1, 2 }, helpers.read(helpers.context():buffer(host)))
    end)

    it("needs a Context", function()
      fails(function()
        cl.host("int", 1, { pinned = 1 })
      end, "pinned", "Context")
      fails(function()
        cl.host("int", 1, { pined = helpers.context() })
      end, "pined", "'pinned'")
    end)
  end)
end)

describe("host:set", function()
  it("takes a view of the same memory, and a Host large enough for several threads", function()
    local host = cl.host("int", { 1, 2, 3, 4 })
    host:sub(2):set(host:sub(1, 3))
    assert.same({ 1, 1, 2, 3 }, host:totable())
    local text = ("0123456"):rep(1300000)
    assert.is_true(cl.host("uchar", #text):set(cl.host("uchar", text)):bytes() == text)
  end)
end)
