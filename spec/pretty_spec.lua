local pretty = require "luacl.pretty"

local function read(text)
  return assert((rawget(_G, "loadstring") or load)("return " .. text))()
end

describe("pretty", function()
  it("writes simple values", function()
    assert.equal("nil", pretty(nil))
    assert.equal("{1, 2.5, true, nan, -inf}", pretty { 1, 2.5, true, 0 / 0, -math.huge })
    assert.equal([["a\n\"é\"\000\027\255"]], pretty 'a\n"é"\0\27\255')
  end)

  it("puts the list first, and sorts the other keys", function()
    local value = { "x", b = {}, a = 1, ["end"] = 2, ["a b"] = 3, [5] = 4, [true] = 5, [false] = 6 }
    assert.equal(
      '{"x", [5] = 4, a = 1, ["a b"] = 3, b = {}, ["end"] = 2, [false] = 6, [true] = 5}',
      pretty(value)
    )
  end)

  it("breaks what does not fit, as Lua that gives the value back", function()
    local value = { numbers = {}, bytes = {}, deep = { { name = ("x"):rep(60), size = 123456789 } } }
    for at = 1, 64 do
      value.numbers[at], value.bytes[at] = at * 1000, string.char(at - 1, at + 63, at + 127, at + 191) .. "1"
    end
    local text = pretty(value)
    assert.same(value, read(text))
    for line in text:gmatch "[^\n]+" do
      assert.is_true(#line <= 80, line)
    end
    assert.equal("{\n  a = {1, 2},\n  b = 3,\n}", pretty({ a = { 1, 2 }, b = 3 }, { width = 16 }))
  end)

  it("tells a cycle from a table met twice", function()
    local twice = { 1 }
    local value = { twice, twice }
    value.self = value
    assert.equal("{{1}, {1}, self = <cycle>}", pretty(value))
  end)

  it("calls __tostring, and no other metamethod", function()
    local function printing(fn)
      return setmetatable({ 7 }, { __tostring = fn })
    end
    local lines = printing(function()
      return "a\nb"
    end)
    assert.equal("a\nb", pretty(lines))
    assert.equal("{\n  a\n  b,\n}", pretty { lines })
    assert.equal("{7}", pretty(lines, { raw = true }))
    assert.matches("^<table whose __tostring failed", pretty(printing(error)))
    assert.equal("{1}", pretty(setmetatable({ 1 }, { __index = error, __len = error, __pairs = error })))
  end)

  it("is bounded in depth, items and text", function()
    assert.equal("{{{...}}}", pretty({ { { { 1 } } } }, { depth = 2 }))
    assert.equal("{1, 2, ... 3 more, a = 1}", pretty({ 1, 2, 3, 4, 5, a = 1 }, { items = 2 }))
    assert.equal('"abc"... (6 bytes)', pretty("abcdef", { text = 3 }))
    local long, wide = {}, {}
    for at = 1, 200000 do
      long[at] = at
    end
    assert.matches("200,%s+... at least %d+ more", pretty(long))
    for _ = 1, 10 do
      local inner = wide
      wide = {}
      for at = 1, 100 do
        wide[at] = inner
      end
    end
    assert.is_true(#pretty(wide) < 50000)
  end)
end)
