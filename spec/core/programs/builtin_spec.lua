local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

describe("ctx:program_builtin", function()
  local context = helpers.context()
  local device = context.devices[1]
  local offered = device.built_in_kernels

  it("names the device that lacks the kernel", function()
    helpers.fails(function()
      context:program_builtin "no.such"
    end, device.name, offered[1] or "does not support built-in kernels")
    helpers.fails(function()
      context:program_builtin {}
    end, "empty")
  end)

  -- PoCL's packages lack the file that it builds these kernels from. It looks for that relative to its
  -- library, so the child loads it from a tree of links that has one.
  local function on_pocl(program)
    local library = shell.read("/proc/self/maps"):match "(/[^\n]*)/libpocl%.so"
    local prefix = library and library:match "^(.*)/lib"
    if offered[1] ~= "pocl.add.i8" or not prefix then
      pending "needs PoCL's built-in kernels"
    end
    local root = shell.folder()
    local source = [[
      kernel void pocl_add_i8(global const char *a, global const char *b, global char *sum) {
        sum[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
      }]]
    shell.write(root .. "/share/pocl/common_builtin_kernels.cl", source)
    shell.write(root .. "/vendors/pocl.icd", root .. "/lib/arch/libpocl.so.2\n")
    shell.run("mkdir", "-p", root .. "/lib/arch")
    shell.run("sh", "-c", 'ln -s "$0"/* "$1"', library, root .. "/lib/arch")
    shell.run("ln", "-s", "../share", root .. "/lib/share")
    shell.run("cp", "-rsn", prefix .. "/share/pocl", root .. "/share")
    local prelude = 'local queue = cl.queue(); local program = queue.context:program_builtin "pocl.add.i8"; '
    return helpers.child(prelude .. program, { env = { OCL_ICD_VENDORS = root .. "/vendors" } })
  end

  it("gives kernels with signatures", function()
    local said = on_pocl [[say(program:info().kernel_names[1], program:kernel().args[3].type)]]
    assert.same({ "pocl.add.i8", "char*" }, said)
  end)

  it("runs one", function()
    if device.platform.version:find "PoCL 3%." then
      pending "PoCL 3 crashes in the launch of a built-in kernel"
    end
    local said = on_pocl [[
      local host = cl.host("char", { 1, -5, 60 })
      local input, sum = queue.context:buffer(host), queue.context:buffer(3)
      queue:run(program:kernel(), 3, input, input, sum)
      queue:read(sum, host)
      say(table.concat(host:totable(), " "))]]
    assert.same({ "2 -10 120" }, said)
  end)
end)
