local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, read = helpers.fails, helpers.read

local SOURCE = [[
kernel void store(global int *out, int first, int second) { out[0] = first; out[1] = second; }

kernel __attribute__((reqd_work_group_size(4, 2, 1)))
void described(global const float *restrict x, constant unsigned int *table, local float4 *tile, long n) {}

kernel void nothing(void) {}]]

describe("a Kernel", function()
  local queue, program, kernel, out

  setup(function()
    queue, program = helpers.queue(), helpers.context():program(SOURCE)
  end)

  before_each(function()
    kernel, out = program:kernel "store", helpers.buffer("int", 2)
  end)

  local function run()
    queue:run(kernel, 1)
    return read(out)
  end

  it("describes itself", function()
    assert.same({ "store", 3 }, { kernel.name, kernel.num_args })
    assert.equal(program, kernel.program)
    assert.equal(helpers.context(), kernel.context)
    helpers.contains(tostring(kernel), "Kernel", "store")
  end)

  it("lists its parameters", function()
    local args = program:kernel("described").args
    local function column(key)
      return helpers.list(#args, function(i)
        return args[i][key]
      end)
    end
    assert.same({ "x", "table", "tile", "n" }, column "name")
    assert.same({ "float*", "uint*", "float4*", "long" }, column "type")
    assert.same({ "global", "constant", "local", "private" }, column "address_space")
    assert.same({ "none", "none", "none", "none" }, column "access")
    assert.same({ { "const", "restrict" }, { "const" }, {}, {} }, column "qualifiers")
  end)

  it("gives its work-group limits", function()
    local described = program:kernel "described"
    local info = described:work_group_info()
    assert.same({ 4, 2, 1 }, info.compile_work_group_size)
    assert.is_true(info.work_group_size >= 8 and info.work_group_size <= cl.device().max_work_group_size)
    assert.is_true(info.preferred_work_group_size_multiple >= 1)
    assert.is_number(info.local_mem_size)
    assert.is_number(info.private_mem_size)
    assert.same(info, described:work_group_info(cl.device()))
    assert.same({ 0, 0, 0 }, kernel:work_group_info().compile_work_group_size)
  end)

  it("may have no parameters", function()
    local nothing = program:kernel "nothing"
    assert.same({}, nothing.args)
    assert.is_true(queue:run(nothing, 1):wait())
    fails(function()
      queue:run(nothing, 1, 7)
    end, "nothing: ", 1)
  end)

  it("keeps arguments that are set all at once, by index or by name", function()
    kernel:set_args(out, 1, 2)
    assert.same({ 1, 2 }, run())
    kernel:set_arg(2, 10)
    assert.same({ 10, 2 }, run())
    kernel:set_arg("second", 20)
    assert.same({ 10, 20 }, run())
  end)

  it("keeps the arguments of its last launch", function()
    queue:run(kernel, 1, out, 3, 4)
    queue:fill(out, cl.type "int"(0))
    assert.same({ 3, 4 }, run())
  end)

  it("gives each launch the arguments of its time", function()
    local outs = helpers.list(50, function(i)
      local buffer = helpers.buffer("int", 2)
      queue:run(kernel, { 1, event = false }, buffer, i, i % 2)
      return buffer
    end)
    for i, buffer in ipairs(outs) do
      assert.same({ i, i % 2 }, read(buffer))
    end
  end)

  it("shares no arguments with another of the same name", function()
    kernel:set_args(out, 1, 2)
    program:kernel("store"):set_args(out, 8, 9)
    assert.same({ 1, 2 }, run())
  end)

  it("names an argument that was never set", function()
    kernel:set_arg(1, out)
    kernel:set_arg(3, 0)
    fails(function()
      queue:run(kernel, 1)
    end, "store: ", "int first", "[CL_INVALID_KERNEL_ARGS]")
  end)

  it("refuses a parameter that it does not have", function()
    fails(function()
      kernel:set_arg(0, out)
    end, 0, "[CL_INVALID_ARG_INDEX]")
    fails(function()
      kernel:set_arg(4, 1)
    end, 4, 3, "[CL_INVALID_ARG_INDEX]")
    fails(function()
      kernel:set_arg("frist", 1)
    end, "frist", "first")
    fails(function()
      kernel:set_args(out, 1)
    end, 3, 2)
  end)

  it("checks an argument when it is set, and keeps the old one", function()
    kernel:set_args(out, 1, 2)
    fails(function()
      kernel:set_arg("first", 1.5)
    end, "store", "int first", 1.5)
    assert.same({ 1, 2 }, run())
  end)

  it("does not launch with a mix of old arguments and half-set new ones", function()
    kernel:set_args(out, 1, 2)
    fails(function()
      kernel:set_args(out, 10, "x")
    end, "int second")
    fails(function()
      queue:run(kernel, 1)
    end, "[CL_INVALID_KERNEL_ARGS]")
  end)

  it("is right after a launch that failed half-way through its arguments", function()
    queue:run(kernel, 1, out, 1, 2)
    fails(function()
      queue:run(kernel, 1, helpers.buffer("int", 2), 5, 0.5)
    end, "int second")
    queue:fill(out, cl.type "int"(0))
    queue:run(kernel, 1, out, 1, 2)
    assert.same({ 1, 2 }, read(out))
  end)

  it("outlives its Program", function()
    local own = helpers.context():program(SOURCE)
    kernel = own:kernel "store"
    own:release()
    kernel:set_args(out, 5, 6)
    assert.same({ 5, 6 }, run())
    assert.equal("nothing", kernel.program:kernel("nothing").name)
  end)
end)
