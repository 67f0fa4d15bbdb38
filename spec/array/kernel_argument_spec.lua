local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

local counting, fails, holds = support.counting, helpers.fails, support.holds

local Body = cl.struct("Body", { { "pos", "float3" }, { "mass", "float" } })

local SOURCE = [[
  kernel void number(global float *x) { x[get_global_id(0)] += 100 * (get_global_id(0) + 1); }
  kernel void add(global float *to, const global float *x) { to[get_global_id(0)] += x[get_global_id(0)]; }
  kernel void flip(global float4 *x) { x[get_global_id(0)] = x[get_global_id(0)].wzyx; }
  kernel void weigh(global Body *b) { b[get_global_id(0)].mass += b[get_global_id(0)].pos.z; }
  kernel void invert(global uchar *flags) { flags[get_global_id(0)] ^= 1; }]]

local kernels = helpers.once(function()
  return cl.queue().context:program({ Body.source, SOURCE }):kernels()
end)

describe("an Array as a kernel's argument #kernels", function()
  it("is read and written, also if it is an expression", function()
    local a = counting(3)
    local sum = a + 1
    kernels().add(3, sum, a + 2)
    holds(sum, { 5, 7, 9 })
    holds(a, { 1, 2, 3 })
  end)

  it("arrives packed if it is a view, and is written back", function()
    local a = counting { 2, 3 }
    kernels().number(3, a[2])
    holds(a, { { 1, 2, 3 }, { 104, 205, 306 } })
    a = counting { 2, 3 }
    kernels().number(6, a:transpose())
    holds(a, { { 101, 302, 503 }, { 204, 405, 606 } })
    a = counting(5)
    kernels().number(2, a[{ { -1, 1, -2 } }])
    holds(a, { 1, 2, 203, 4, 105 })
  end)

  it("is not written back for a const parameter", function()
    local a = counting(4)
    kernels().add(3, a[{ { 2, 4 } }], a[{ { 1, 3 } }])
    holds(a, { 1, 3, 5, 7 })
  end)

  it("may be given twice", function()
    local a = counting(2)
    kernels().add(2, a, a)
    holds(a, { 2, 4 })
  end)

  it("may be given twice as a view, even after a launch that failed", function()
    local triple = cl.kernel "kernel void triple(global float *to, global float *x) { *to = 3 * *x; }"
    local a = counting { 2, 2 }
    fails(function()
      triple(1, a[2], cl.empty(1, "int"))
    end, "int")
    a[{ 2, 1 }] = 10
    triple(1, a[2], a[2])
    holds(a, { { 1, 2 }, { 30, 4 } })
  end)

  it("is read anew by a launch that reuses its arguments", function()
    local a = counting(3)
    local number = kernels().number:set_args(a)
    number(3)
    local between = a + 1
    a:set(0)
    number(3)
    holds(between, { 102, 203, 304 })
    holds(a, { 100, 200, 300 })
  end)

  it("may hold vectors, structs or booleans", function()
    local vectors = cl.array({ { 1, 2, 3, 4 }, { 5, 6, 7, 8 } }, "float4")
    kernels().flip(1, vectors[{ { 2 } }])
    holds(vectors, { { 1, 2, 3, 4 }, { 8, 7, 6, 5 } })

    local function body(z, mass)
      return { pos = { 0, 0, z }, mass = mass }
    end
    local bodies = cl.array({ body(1, 10), body(2, 20), body(3, 30) }, Body)
    kernels().weigh(2, bodies[{ { 1, 3, 2 } }])
    holds(bodies, { body(1, 11), body(2, 20), body(3, 33) })

    local flags = cl.array { true, false }
    kernels().invert(2, flags)
    holds(flags, { false, true })
  end)

  it("may be empty", function()
    kernels().number(0, cl.empty { 3, 0 })
    kernels().number(0, counting(3)[{ { 3, 2 } }])
  end)

  it("of another type is an error that names both", function()
    local name = support.has_type "double" and "double" or "long"
    local wrong = cl.empty(2, name)
    fails(function()
      kernels().number(2, wrong)
    end, name, "float")
  end)

  it("that was released is an error", function()
    local a = counting(2)
    a:release()
    fails(function()
      kernels().number(2, a)
    end, "released")
  end)
end)

describe("Arrays on several queues", function()
  local own, other

  before_each(function()
    own = cl.queue()
    other = own.context:queue()
  end)

  after_each(function()
    cl.use(own)
  end)

  --- Holds back what a queue is given next, until the returned gate is completed.
  local function gated(queue)
    local gate = queue.context:user_event()
    queue:barrier { wait = gate }
    return gate
  end

  --- Opens the gate after whatever is free to run has had time to.
  local function open(gate)
    own:finish(0.05)
    other:finish(0.05)
    gate:complete()
  end

  it("live where the default queue was when they were made", function()
    local a = counting(2)
    cl.use(other)
    assert.equal(other, counting(2).queue)
    assert.equal(own, (a + 1).queue)
  end)

  it("are moved by :to, which gives the Array itself if it is there", function()
    local a = counting(2)
    assert.equal(a, a:to(own))
    assert.equal(a, a:to(own.device))
    local moved = a:to(other)
    a[1] = 9
    assert.equal(other, moved.queue)
    holds(moved, { 1, 2 })
  end)

  it("wait for a write on the other queue", function()
    local a, b = counting(2), counting(2):to(other)
    local gate = gated(other)
    kernels().number(2, b)
    local sum = (a + b):eval()
    open(gate)
    holds(sum, { 102, 204 })
  end)

  it("are not written before the other queue has read them", function()
    local a, b = counting(2), counting(2):to(other)
    local gate = gated(other)
    kernels().add(2, b, a)
    kernels().number(2, a)
    open(gate)
    holds(b, { 2, 4 })
    holds(a, { 101, 202 })
  end)

  it("follow a kernel that is run on the other queue", function()
    local a = counting(4)
    local gate = gated(other)
    other:run(kernels().number, 2, a[{ { 2, 3 } }])
    other:run(kernels().number, 1, a)
    local sum = (a + 1):eval()
    open(gate)
    holds(sum, { 102, 103, 204, 5 })
  end)

  it("keep a pooled block from its next owner while a gated reader needs it", function()
    local a, b = counting(2), counting(2):to(other)
    local gate = gated(other)
    local sum = (b + a):eval()
    -- With the pool empty, the next Array would get this very block.
    cl.trim()
    a:release()
    helpers.collect()
    local next_owner = cl.full(2, 50):eval()
    open(gate)
    holds(sum, { 2, 4 })
    holds(next_owner, { 50, 50 })
  end)

  it("of two contexts do not mix, but move with :to", function()
    local a = counting { 2, 2 }
    local far = a:transpose():to(cl.context(own.device):queue())
    holds(far, { { 1, 3 }, { 2, 4 } })
    fails(function()
      return nil, a + far
    end, ":to")
    fails(function()
      a:set(far)
    end, ":to")
    fails(function()
      kernels().number(4, far)
    end, "context")
    holds(a + far:to(own), { { 2, 5 }, { 5, 8 } })
  end)

  it("refuse a queue that is out of order", function()
    local made, unordered = pcall(own.context.queue, own.context, { out_of_order = true })
    if not made then
      pending "needs a device with out-of-order queues"
    end
    cl.use(unordered)
    fails(function()
      cl.zeros(2)
    end, "order")
  end)
end)
