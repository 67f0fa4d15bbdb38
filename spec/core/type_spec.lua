local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails = helpers.fails

local SIZES = {
  char = 1,
  uchar = 1,
  short = 2,
  ushort = 2,
  int = 4,
  uint = 4,
  long = 8,
  ulong = 8,
  half = 2,
  float = 4,
  double = 8,
}

describe("cl.type", function()
  it("knows each scalar", function()
    for name, size in pairs(SIZES) do
      local type = cl.type(name)
      assert.same({ name, size, size }, { type.name, type.size, type.align })
    end
  end)

  it("knows each vector, and gives three lanes the room of four", function()
    for name, size in pairs(SIZES) do
      for lanes, room in pairs { [2] = 2, [3] = 4, [4] = 4, [8] = 8, [16] = 16 } do
        local type = cl.type(name .. lanes)
        assert.same({ name .. lanes, size * room, size * room }, { type.name, type.size, type.align })
      end
    end
  end)

  it("is equal for one name, and prints as that name", function()
    assert.is_true(cl.type "float" == cl.type "float")
    assert.is_false(cl.type "float" == cl.type "int")
    assert.equal("float4", tostring(cl.type "float4"))
  end)

  it("refuses what names no type", function()
    fails(function()
      cl.type "flaot"
    end, "flaot", "'float'")
    fails(function()
      cl.type "float5"
    end, "float5")
    fails(function()
      cl.type(4)
    end, "[CL_INVALID_VALUE]")
    fails(function()
      cl.type()
    end, "[CL_INVALID_VALUE]")
  end)
end)

describe("a typed value", function()
  it("has a type and a value, and prints both", function()
    local value = cl.type "short"(-37)
    assert.is_true(value.type == cl.type "short")
    assert.equal(-37, value.value)
    helpers.contains(tostring(value), "short", -37)
  end)

  it("holds a vector as a list", function()
    assert.same({ 1, 2.5, -3 }, cl.type "float3"({ 1, 2.5, -3 }).value)
  end)

  it("holds the value as rounded to its type", function()
    assert.equal(13421773 / 2 ^ 27, cl.type "float"(0.1).value)
    assert.equal(1638 / 2 ^ 14, cl.type "half"(0.1).value)
    assert.equal(0.1, cl.type "double"(0.1).value)
  end)

  it("must fit its type", function()
    fails(function()
      cl.type "int"(1.5)
    end, "int", 1.5)
    fails(function()
      cl.type "uchar"(256)
    end, "uchar", 256)
    fails(function()
      cl.type "float4" { 1, 2, 3 }
    end, 4, 3)
    fails(function()
      cl.type "float2" { 1, 2, 3 }
    end, 2, 3)
    fails(function()
      cl.type "int2" { 1, 0.5 }
    end, 0.5)
    fails(function()
      cl.type "int"()
    end, "int")
  end)
end)

describe("cl.struct", function()
  local Mixed, Nested

  setup(function()
    Mixed = cl.struct("Mixed", { { "c", "char" }, { "v", "float3" }, { "i", "int" } })
    Nested = cl.struct(
      "Nested",
      { { "tag", "uchar" }, { "inner", Mixed }, { "weights", "short", 3 }, { "id", "long" } }
    )
  end)

  it("lays {char; float3; int} out as OpenCL C does", function()
    assert.same({ c = 0, v = 16, i = 32 }, Mixed.offsets)
    assert.same({ "Mixed", 48, 16 }, { Mixed.name, Mixed.size, Mixed.align })
  end)

  it("lays out arrays and other structs", function()
    assert.same({ tag = 0, inner = 16, weights = 64, id = 72 }, Nested.offsets)
    assert.equal(80, Nested.size)
  end)

  it("agrees with the compiler, through its source", function()
    local program = helpers.context():program {
      Mixed.source,
      Nested.source,
      [[
      #define OFFSET(s, field) (int)((global char *)&s->field - (global char *)s)
      kernel void layout(global int *out, global Mixed *m, global Nested *n) {
        out[0] = sizeof(Mixed);  out[1] = OFFSET(m, v);     out[2] = OFFSET(m, i);
        out[3] = sizeof(Nested); out[4] = OFFSET(n, inner); out[5] = OFFSET(n, weights);
        out[6] = OFFSET(n, id);
      }]],
    }
    local out = helpers.buffer("int", 7)
    helpers.queue():run(program:kernel "layout", 1, out, helpers.buffer(Mixed, 1), helpers.buffer(Nested, 1))
    local m, n = Mixed.offsets, Nested.offsets
    assert.same({ Mixed.size, m.v, m.i, Nested.size, n.inner, n.weights, n.id }, helpers.read(out))
  end)

  it("round-trips a table by field name", function()
    local value = { tag = 200, inner = { c = -1, v = { 1, 2, 3 }, i = 9 }, weights = { 4, -5, 6 }, id = -7 }
    assert.same(value, Nested(value).value)
    assert.same({ value, value }, helpers.read(helpers.buffer(Nested, { value, value })))
  end)

  it("puts each field at its offset, and zeros between", function()
    local host = cl.host(Mixed, { { c = 7, v = { 1, 2, -2 }, i = 9 } })
    assert.same({ 7, 0, 0, 0, 0x3F800000, 0x40000000, 0xC0000000, 0, 9, 0, 0, 0 }, host:as("uint"):totable())
  end)

  it("names the field that is wrong", function()
    local Body = cl.struct("Body", { { "count", "int" }, { "mass", "float" } })
    fails(function()
      Body { count = 1.5, mass = 1 }
    end, "count", 1.5)
    fails(function()
      Body { count = 1 }
    end, "mass")
    fails(function()
      Body { count = 1, mass = 1, masss = 1 }
    end, "masss")
    fails(function()
      Body(3)
    end, "Body")
  end)

  it("refuses a bad declaration", function()
    fails(function()
      cl.struct("Empty", {})
    end, "Empty")
    fails(function()
      cl.struct("Twice", { { "again", "int" }, { "again", "int" } })
    end, "again")
    fails(function()
      cl.struct("two words", { { "a", "int" } })
    end, "two words")
    fails(function()
      cl.struct("S", { { "global", "int" } })
    end, "global")
    fails(function()
      cl.struct("S", { { "a", "integer" } })
    end, "integer")
    fails(function()
      cl.struct("S", { { "a", "int", 0 } })
    end, 0)
    fails(function()
      cl.struct("S", { "a", "int" })
    end, "[CL_INVALID_VALUE]")
  end)
end)
