local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, read = helpers.fails, helpers.read

local SOURCE = [[
typedef float real;
typedef real scalar;
typedef uint2 pair;
typedef struct { char c; float3 v; int i; } Mixed;
struct Span { short first; long last; };
enum Mode { SLOW, FAST = 5 };

kernel void threes(global float *out, char c, long l, float f, real r, scalar s) {
  out[0] = c; out[1] = l; out[2] = f; out[3] = r; out[4] = s;
}

kernel void integers(global long *out, char a, uchar b, short c, ushort d, int e, unsigned int f) {
  out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e; out[5] = f;
}

kernel void wide(global ulong *out, long low, ulong high) { out[0] = low; out[1] = high; }

kernel void vectors(global float *out, float3 v, pair p, uchar16 b) {
  vstore3(v, 0, out); out[3] = p.x; out[4] = p.y; out[5] = b.s0; out[6] = b.sf;
}

kernel void by_value(global float *out, Mixed m, struct Span span, enum Mode mode) {
  out[0] = m.c; vstore3(m.v, 0, out + 1); out[4] = m.i;
  out[5] = span.first; out[6] = span.last; out[7] = mode; out[8] = sizeof(Mixed);
}

kernel void by_pointer(global Mixed *items) {
  global Mixed *m = items + get_global_id(0);
  m->c += 1; m->v *= 2; m->i -= 1;
}

kernel void scale(global real *out, global const float *in, constant float *by) {
  out[0] = (in ? in[0] : -1) * by[0];
}

kernel void reverse(global int *data, local int *scratch) {
  size_t i = get_local_id(0);
  scratch[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[i] = scratch[get_local_size(0) - 1 - i];
}

kernel void store(global int *out, int count, uint mask) { out[0] = count; out[1] = mask; }

kernel void halves(global half *data) { vstore_half(2 * vload_half(0, data), 1, data); }

kernel void raw(global void *data) { *(global uchar *)data = 9; }

#ifdef HAS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void doubles(global double *out, double a, double b) { out[0] = a; out[1] = b; }
#endif

#ifdef HAS_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void half_bits(global ushort *out, half h) { out[0] = as_ushort(h); }
#endif
]]

describe("a kernel argument", function()
  local context, queue, program, kernels, Mixed, Span

  setup(function()
    context, queue = helpers.context(), helpers.queue()
    local defines = { HAS_DOUBLE = cl.device():has "cl_khr_fp64", HAS_HALF = cl.device():has "cl_khr_fp16" }
    program = context:program(SOURCE, { defines = defines })
    kernels = program:kernels()
    Mixed = cl.struct("Mixed", { { "c", "char" }, { "v", "float3" }, { "i", "int" } })
    Span = cl.struct("Span", { { "first", "short" }, { "last", "long" } })
  end)

  --- Runs one work-item of a kernel whose first parameter takes `count` results, and gives them.
  local function results(name, type, count, ...)
    local out = helpers.buffer(type, count)
    queue:run(kernels[name], 1, out, ...)
    return read(out)
  end

  describe("that is a number", function()
    it("3 is seen as 3 by char, long, float and typedefs of float", function()
      assert.same({ 3, 3, 3, 3, 3 }, results("threes", "float", 5, 3, 3, 3, 3, 3))
      assert.same({ 3, 3, 0.5, 1.5, 2.5 }, results("threes", "float", 5, 3.0, 3.0, 0.5, 1.5, 2.5))
    end)

    it("3 is seen as 3 by double, which loses no bits", function()
      if not kernels.doubles then
        pending "the device lacks cl_khr_fp64"
      end
      assert.same({ 3, math.pi }, results("doubles", "double", 2, 3, math.pi))
    end)

    it("1.5 is the bits 0x3E00 as half", function()
      if not kernels.half_bits then
        pending "the device lacks cl_khr_fp16"
      end
      assert.same({ 0x3E00 }, results("half_bits", "ushort", 1, 1.5))
    end)

    it("reaches both ends of each integer type", function()
      for _, ends in ipairs {
        { -128, 0, -32768, 0, -2147483648, 0 },
        { 127, 255, 32767, 65535, 2147483647, 4294967295 },
      } do
        assert.same(ends, results("integers", "long", 6, helpers.unpack(ends)))
      end
    end)

    it("may be a decimal string for 64 bits", function()
      assert.same(
        { "18446744073709551614", "18446744073709551615" },
        results("wide", "ulong", 2, -2, "18446744073709551615")
      )
      assert.equal("9007199254740993", tostring(results("wide", "ulong", 2, "9007199254740993", 0)[1]))
    end)

    it("may be a typed value of the parameter's type", function()
      assert.same({ -4, 5 }, results("store", "int", 2, cl.type "int"(-4), cl.type "uint"(5)))
      assert.equal(2.5, results("threes", "float", 5, 0, 0, 0, cl.type "float"(2.5), 0)[4])
    end)
  end)

  describe("that is wrong names the kernel, the parameter and its type:", function()
    local function refuses(name, values, ...)
      fails(function()
        queue:run(kernels[name], 1, helpers.unpack(values, 1, values.n))
      end, name .. ": ", "[CL_INVALID_", ...)
    end

    local out
    setup(function()
      out = context:buffer(64)
    end)

    it("1.5 for int", function()
      refuses("store", { out, 1.5, 0 }, "argument 2 (int count)", 1.5, "[CL_INVALID_ARG_VALUE]")
    end)

    it("-1 for uint", function()
      refuses("store", { out, 0, -1 }, "argument 3 (uint mask)", -1)
    end)

    it("2^32 + 5 for int", function()
      refuses("store", { out, 2 ^ 32 + 5, 0 }, "int count", 2 ^ 32 + 5)
    end)

    it("1e39 for a typedef of float", function()
      refuses("threes", { out, 0, 0, 0, 1e39, 0 }, "real r")
    end)

    it("a string, boolean, table or nil for int", function()
      for _, value in ipairs { "3", true, false, { 3 } } do
        refuses("store", { out, value, 0 }, "int count")
      end
      refuses("store", { out, nil, 0, n = 3 }, "int count", "nil")
    end)

    it("a number, Host, string, true or nil for a pointer", function()
      for _, value in ipairs { 0, 4096, cl.host("int", 2), "12345678", true, { 1, 2 }, out.handle } do
        refuses("store", { value, 0, 0 }, "argument 1", "int", "*", "out", "Buffer")
      end
      refuses("store", { nil, 0, 0, n = 3 }, "out", "nil")
    end)

    it("a Buffer for ulong", function()
      refuses("wide", { out, 0, out }, "ulong high", "Buffer")
    end)

    it("a typed value of another type, even of the same size", function()
      refuses("store", { out, cl.type "float"(1), 0 }, "int count", "float")
      refuses("threes", { out, 0, 0, 0, cl.type "double"(1), 0 }, "real r", "double")
    end)

    it("one argument too few", function()
      refuses("store", { out, 0 }, "uint mask", 3, 2)
    end)

    it("one argument too many", function()
      refuses("store", { out, 0, 0, 0 }, "uint mask", 3, 4)
    end)

    it("a Buffer of another context", function()
      refuses("store", { cl.context():buffer(8), 0, 0 }, "out", "context")
    end)

    it("a released Buffer", function()
      local gone = context:buffer(8)
      queue:run(kernels.store, 1, gone, 0, 0)
      gone:release()
      refuses("store", { gone, 0, 0 }, "out", "released")
    end)

    it("a Buffer of another element type", function()
      refuses("store", { helpers.buffer("float", 2), 0, 0 }, "out", "int", "float")
      refuses("scale", { helpers.buffer("double", 1), out, out }, "out", "real", "double")
      refuses("by_pointer", { helpers.buffer(Span, 3) }, "items", "Mixed", "Span")
    end)

    it("a vector of another length", function()
      local bytes = helpers.list(16, function()
        return 0
      end)
      refuses("vectors", { out, { 1, 2, 3, 4 }, { 1, 2 }, bytes }, "float3 v", 4)
      refuses("vectors", { out, { 1, 2, 3 }, { 1, -2 }, bytes }, "pair p", -2)
    end)

    it("a struct of another size, or a number for a struct", function()
      local span = Span { first = 0, last = 0 }
      refuses("by_value", { out, span, span, 0 }, "Mixed m", "Span")
      refuses("by_value", { out, 1, span, 0 }, "Mixed m")
    end)

    it("local memory and a Buffer in each other's place", function()
      refuses("reverse", { out, out }, "scratch", "cl.local_memory")
      refuses("reverse", { out, 16 }, "scratch", "cl.local_memory")
      refuses("reverse", { cl.local_memory(16), cl.local_memory(16) }, "data", "Buffer")
    end)
  end)

  it("that is a vector is a list or a typed value", function()
    local bytes = helpers.list(16, function(i)
      return i * 10
    end)
    local expected = { 1, 2.5, 3, 4, 5, 10, 160 }
    assert.same(expected, results("vectors", "float", 7, { 1, 2.5, 3 }, { 4, 5 }, bytes))
    assert.same(
      expected,
      results("vectors", "float", 7, cl.type "float3" { 1, 2.5, 3 }, cl.type "uint2" { 4, 5 }, bytes)
    )
  end)

  describe("that is a struct", function()
    local mixed, span = { c = -1, v = { 2, 3, 4 }, i = 5 }, { first = 6, last = -7 }
    local expected = { -1, 2, 3, 4, 5, 6, -7, 5, 48 }

    it("passes by value, as a typed value", function()
      assert.same(expected, results("by_value", "float", 9, Mixed(mixed), Span(span), 5))
    end)

    it("passes by value, as a table", function()
      assert.same(expected, results("by_value", "float", 9, mixed, span, 5))
    end)

    it("round-trips through a Buffer", function()
      local items = helpers.buffer(Mixed, { mixed, { c = 9, v = { 0.5, 0, -1 }, i = 0 } })
      queue:run(kernels.by_pointer, 2, items)
      assert.same({ { c = 0, v = { 4, 6, 8 }, i = 4 }, { c = 10, v = { 1, 0, -2 }, i = -1 } }, read(items))
    end)
  end)

  describe("that is a pointer", function()
    local function floats(value)
      return helpers.buffer("float", { value })
    end

    it("takes a Buffer in global or constant memory", function()
      assert.same({ 6 }, results("scale", "float", 1, floats(2), floats(3)))
    end)

    it("takes false for NULL", function()
      assert.same({ -3 }, results("scale", "float", 1, false, floats(3)))
    end)

    it("takes an untyped Buffer, or vectors of its element", function()
      local untyped = context:buffer(cl.host("float", { 2 }):bytes())
      assert.same({ 8 }, results("scale", "float", 1, untyped, helpers.buffer("float2", { { 4, 0 } })))
    end)

    it("to void takes any Buffer", function()
      assert.same({ 9 }, results("raw", "int", 1))
    end)

    it("to half needs no extension", function()
      local data = helpers.buffer("half", { 0.75, 0 })
      queue:run(kernels.halves, 1, data)
      local host = cl.host("half", 2)
      queue:read(data, host)
      assert.same({ 0x3A00, 0x3E00 }, host:as("ushort"):totable())
    end)
  end)

  describe("that is local memory", function()
    it("is shared by a group", function()
      local data = helpers.buffer("int", { 1, 2, 3, 4 })
      queue:run(kernels.reverse, { 4, group = 4 }, data, cl.local_memory(16))
      assert.same({ 4, 3, 2, 1 }, read(data))
      helpers.contains(tostring(cl.local_memory(16)), 16)
    end)

    it("has a size above 0", function()
      for _, bytes in ipairs { 0, -1, 1.5 } do
        fails(function()
          cl.local_memory(bytes)
        end, bytes)
      end
    end)

    -- PoCL ends the process when it is let through.
    it("past the device's limit is an error with the size and the limit", function()
      local said = helpers.child [[
        local k = cl.kernel "kernel void k(global int *out, local int *x) { x[0] = 1; out[0] = x[0]; }"
        say(pcall(k, 1, cl.queue().context:buffer(4), cl.local_memory(2 ^ 30)))
        cl.finish()]]
      assert.equal("false", said[1])
      helpers.contains(said[2], 2 ^ 30, cl.device().local_mem_size)
    end)
  end)

  describe("with __cl_arg", function()
    local function wrap(give)
      return setmetatable({}, { __cl_arg = give })
    end

    it("is asked for its Buffer, and told whether the kernel may write", function()
      local buffers =
        { helpers.buffer("float", 1), helpers.buffer("float", { 2 }), helpers.buffer("float", { 3 }) }
      local told, values = {}, {}
      for i, buffer in ipairs(buffers) do
        values[i] = wrap(function(self, writes)
          told[i] = { self == values[i], writes }
          return buffer
        end)
      end
      queue:run(kernels.scale, 1, helpers.unpack(values))
      assert.same({ 6 }, read(buffers[1]))
      assert.same({ { true, true }, { true, false }, { true, false } }, told)
    end)

    it("is asked again at each launch", function()
      local kernel, current = program:kernel "store", helpers.buffer("int", 2)
      kernel:set_args(
        wrap(function()
          return current
        end),
        1,
        2
      )
      for _ = 1, 2 do
        current = helpers.buffer("int", 2)
        queue:run(kernel, 1)
        assert.same({ 1, 2 }, read(current))
      end
    end)

    it("may launch the same kernel while it is asked", function()
      local inner, outer = helpers.buffer("float", 1), helpers.buffer("float", 1)
      local two = helpers.buffer("float", { 2 })
      queue:run(
        kernels.scale,
        1,
        outer,
        two,
        wrap(function()
          queue:run(kernels.scale, 1, inner, false, two)
          return inner
        end)
      )
      assert.same({ { -2 }, { -4 } }, { read(inner), read(outer) })
    end)

    it("raises its own error unchanged", function()
      local thrown = {}
      local ok, err = pcall(
        queue.run,
        queue,
        kernels.store,
        1,
        wrap(function()
          error(thrown)
        end),
        0,
        0
      )
      assert.is_false(ok)
      assert.equal(thrown, err)
    end)

    it("must give a Buffer", function()
      local value = wrap(function(self)
        return self
      end)
      fails(function()
        queue:run(kernels.store, 1, value, 0, 0)
      end, "out", "Buffer")
    end)
  end)
end)
