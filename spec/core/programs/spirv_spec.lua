local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local fails = helpers.fails

describe("ctx:program_il", function()
  local context = helpers.context()
  local device = context.devices[1]
  local supported = #(device.il_version or {}) > 0
  local IL = shell.read "spec/core/programs/spirv/kernels.spv"

  local plain = helpers.once(function()
    return context:program_il(IL)
  end)

  local function need_spirv()
    if not supported then
      pending "the device has no SPIR-V"
    end
  end

  local function constants_of(program)
    local out = helpers.buffer("double", 4)
    helpers.queue():run(program:kernel "constants", 1, out)
    return helpers.read(out)
  end

  --- The module with the bytes from `offset` on replaced.
  local function patched(offset, bytes)
    return IL:sub(1, offset) .. bytes .. IL:sub(offset + #bytes + 1)
  end

  it("names the device that lacks SPIR-V, or the module's version of it", function()
    fails(function()
      context:program_il(patched(4, "\0\9\1\0"))
    end, device.name, supported and "SPIR-V 1.9" or "does not support SPIR-V")
  end)

  it("refuses what is no module, and a module cut anywhere", function()
    fails(function()
      context:program_il "kernel void k() {}"
    end, "SPIR-V", "0x07230203")
    for length = 4, #IL - 1, 7 do
      local _, err = pcall(context.program_il, context, IL:sub(1, length))
      assert.matches("damaged or cut short", err)
    end
    fails(function()
      context:program_il(patched(22, "\0\0"))
    end, "the instruction at byte 20 claims 0 words")
    local memory_model = IL:find("\14\0\3\0", 1, true)
    fails(function()
      context:program_il(patched(memory_model + 3, "\0\0\0\0\1"))
    end, "shader")
  end)

  it("checks constants against the module", function()
    for message, constants in pairs {
      ["no constant has 3 as its id; the module has 0 (long), 1 (int), 2 (float), 7 (bool)"] = { [3] = 1 },
      ["id 1: expected an int, got a value of type float"] = { [1] = cl.type "float"(1) },
      ["id 0: expected a long, got a value of type int"] = { [0] = cl.type "int"(1) },
      ["id 1: 1.5 does not fit int"] = { [1] = 1.5 },
    } do
      fails(function()
        context:program_il(IL, { constants = constants })
      end, message)
    end
  end)

  it("runs a module, with its constants' defaults or the given values", function()
    need_spirv()
    assert.same({ 10, 0.5, 0, 3 }, constants_of(plain()))
    assert.same({ IL, "executable" }, { plain():info().il, plain().binary_type })
    local given = { [0] = cl.type "ulong"(2 ^ 40), [1] = -4, [2] = cl.type "float"(2.25), [7] = true }
    assert.same({ -4, 2.25, 1, 2 ^ 40 }, constants_of(context:program_il(IL, { constants = given })))
  end)

  it("checks arguments against the module", function()
    need_spirv()
    local kernel, float = plain():kernel "mixed", cl.type "float"
    local y, x = helpers.buffer("float", 2), helpers.buffer("float", { 1, 2 })
    local item = cl.struct("Item", { { "tag", "char" }, { "weight", "float" } }) { tag = 1, weight = 0.5 }
    local pair = cl.type "int2" { 0, 100 }
    helpers.queue():run(kernel, 2, y, x, float(3), cl.type "uint"(10), pair, item, cl.local_memory(8))
    assert.same({ 113.5, 116.5 }, helpers.read(y))
    for _, case in ipairs {
      { 1, cl.type "ulong"(1), "expected a Buffer" },
      { 3, 1.5, "typed value" },
      { 3, cl.type "double"(1), "4 and 8 bytes" },
      { 5, y, "got a Buffer" },
      { 7, y, "cl.local_memory" },
    } do
      fails(function()
        kernel:set_arg(case[1], case[2])
      end, "argument " .. case[1], case[3])
    end
  end)

  it("compiles a module to an object, for linking", function()
    need_spirv()
    local object = context:program_il(IL, { link = false, constants = { [1] = 11 } })
    assert.equal("compiled_object", object.binary_type)
    local program = context:link(object)
    assert.same({ 11, 0.5, 0, 3 }, constants_of(program))
    assert.equal("local", program:kernel("mixed").args[7].address_space)
  end)
end)
