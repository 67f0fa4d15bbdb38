-- Calls CLBlast on luacl's Arrays, through LuaJIT's FFI. Nothing is copied: CLBlast gets the Arrays' own
-- buffers and queue, and luacl gets CLBlast's event.
-- usage: luajit clblast.lua [SIDE]       On Debian, CLBlast is in libclblast1.

local cl = require "luacl"
local ffi = require "ffi"

ffi.cdef [[
  int CLBlastSgemm(int layout, int a_transposed, int b_transposed, size_t m, size_t n, size_t k,
                   float alpha, void *a, size_t a_offset, size_t a_stride,
                   void *b, size_t b_offset, size_t b_stride,
                   float beta, void *c, size_t c_offset, size_t c_stride, void **queue, void **event);
  int clReleaseEvent(void *event);
]]
local clblast = ffi.load(ffi.os == "Linux" and "libclblast.so.1" or "clblast")
local ROW_MAJOR, AS_IT_IS = 101, 111

--- The product of two matrices of floats, whose rows lie side by side.
---@param a cl.Array
---@param b cl.Array
---@return cl.Array
local function sgemm(a, b)
  local m, k, n = a.shape[1], a.shape[2], b.shape[2]
  local c = cl.zeros { m, n }
  local queue, event = ffi.new("void *[1]", a.queue.handle), ffi.new "void *[1]"
  -- stylua: ignore
  local status = clblast.CLBlastSgemm(ROW_MAJOR, AS_IT_IS, AS_IT_IS, m, n, k,
    1, a.buffer.handle, a.offset, k, b.buffer.handle, b.offset, n,
    0, c.buffer.handle, c.offset, n, queue, event)
  assert(status == 0, "CLBlast failed with status " .. status)
  local done = cl.wrap("event", event[0])
  clblast.clReleaseEvent(event[0])
  done:wait()
  print(done)
  return c
end

local side, random = tonumber(arg[1]) or 256, cl.random(1)
local a, b = random:uniform { side + 1, side }, random:uniform { side, side + 2 }
local lower = a[{ { 2, -1 } }]
local c = sgemm(lower, b)
print(c)

local worst = (c / lower:matmul(b) - 1):abs():max()
assert(worst < 1e-4, "CLBlast and matmul differ by " .. worst)
print "The results are right."
