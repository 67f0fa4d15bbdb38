local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local fails = helpers.fails

local ONE = "kernel void one(global int *out, int n) { out[0] = n; }"
local TWO = ONE .. "\nkernel void two(global int *out) { out[0] = 2; }"
local BROKEN = "kernel void broken(global int *out) {\n  out[0] = 1;\n  out[1] = missing_name;\n}"

describe("a Program", function()
  local context

  setup(function()
    context = helpers.context()
  end)

  --- The `count` ints that one work-item of the program's only kernel writes.
  local function results(program, count, ...)
    local out = helpers.buffer("int", count)
    helpers.queue():run(program:kernel(), 1, out, ...)
    return helpers.read(out)
  end

  it("is built on return, and describes itself", function()
    local program = context:program(TWO)
    assert.equal(context, program.context)
    assert.equal(cl.device(), program.devices[1])
    assert.is_string(program.log)
    assert.is_boolean(program.cached)
    helpers.contains(program.source, TWO)
    helpers.contains(tostring(program), "Program", "one", "two")
  end)

  it("gives its kernels by name, and no others", function()
    local program = context:program(TWO)
    local kernels, names = program:kernels(), program.kernel_names
    table.sort(names)
    assert.same({ "one", "two" }, helpers.keys(kernels))
    assert.same({ "one", "two" }, names)
    assert.equal(2, program.num_kernels)
    assert.same({ "one", "two" }, { kernels.one.name, program:kernel("two").name })
  end)

  it("needs a kernel's name only when it has several", function()
    assert.equal("one", context:program(ONE):kernel().name)
    fails(function()
      context:program(TWO):kernel()
    end, "one", "two")
  end)

  it("answers a misspelt name with the kernels that exist", function()
    fails(function()
      context:program(TWO):kernel "tow"
    end, "tow", "one", "two", "[CL_INVALID_KERNEL_NAME]")
    fails(function()
      context:program(TWO):kernel "one\0"
    end, "[CL_INVALID_")
  end)

  it("may have no kernel", function()
    local program = context:program "int twice(int x) { return 2 * x; }"
    assert.same({}, program:kernels())
    assert.same({}, program:info().kernel_names)
    fails(function()
      program:kernel()
    end, "no kernel")
  end)

  it("joins a list of sources, each ending its own line", function()
    local program = context:program {
      "#define BASE 40",
      "int more(int x) { return x + 2; } // no newline",
      "kernel void k(global int *out) { out[0] = more(BASE); }",
    }
    assert.same({ 42 }, results(program, 1))
  end)

  it("takes defines and options", function()
    local source = [[
      kernel void k(global int *out) {
        out[0] = N; out[1] = X * 8; out[2] = sizeof(T); out[3] = sizeof(V); out[4] = 1-NEGATIVE;
        out[5] = SUM; out[6] = A + B;
      #if defined(FLAG) && !defined(OFF)
        out[7] = 1;
      #endif
      }]]
    local defines = {
      N = 4,
      X = 0.5,
      T = "unsigned short",
      V = cl.type "float4",
      NEGATIVE = -2,
      SUM = "(1 + 2)",
      FLAG = true,
      OFF = false,
    }
    for _, options in ipairs { "-D A=10 -DB=20", { "-D A=10", "-DB=20" } } do
      local program =
        context:program(source, { defines = defines, options = options, devices = { cl.device() } })
      assert.same({ 4, 4, 2, 16, 3, 3, 30, 1 }, results(program, 8))
    end
  end)

  it("refuses bad sources and options", function()
    fails(function()
      context:program()
    end, "[CL_INVALID_VALUE]")
    fails(function()
      context:program {}
    end, "[CL_INVALID_VALUE]")
    fails(function()
      context:program { ONE, 7 }
    end, "string")
    fails(function()
      context:program(ONE, "-DN=1")
    end, "table")
    fails(function()
      context:program(ONE, { define = {} })
    end, "define", "'defines'")
    fails(function()
      context:program(ONE, { defines = { ["a b"] = 1 } })
    end, "a b")
    fails(function()
      context:program(ONE, { defines = { COUNT = {} } })
    end, "COUNT")
    fails(function()
      context:program(ONE, { options = "-DA\0" })
    end, "[CL_INVALID_")
    fails(function()
      context:program(ONE, { options = "-no-such-option" })
    end, "-no-such-option")
  end)

  describe("that does not build", function()
    for _, cache in ipairs { true, false } do
      it("gives the log with the user's line, with cache = " .. tostring(cache), function()
        for _ = 1, 2 do
          local err = fails(function()
            context:program(BROKEN, { cache = cache, defines = { A = 1, B = 2 } })
          end, "source:3:", "missing_name")
          assert.same({ name = "CL_BUILD_PROGRAM_FAILURE", code = -11 }, cl.parse_error(err))
        end
      end)
    end

    it("names the user's file, whatever its line ends", function()
      local path = shell.write(shell.folder() .. "/broken.cl", "\239\187\191" .. BROKEN:gsub("\n", "\r\n"))
      fails(function()
        context:program_file(path)
      end, "broken.cl:3:", "missing_name")
    end)

    it("names a header and its line, and counts on after it", function()
      local folder = shell.folder()
      shell.write(folder .. "/bad.h", "\nint f(void) { return lost_in_header; }\n\n\n")
      local path = shell.write(folder .. "/main.cl", '#include "bad.h"\n' .. BROKEN)
      fails(function()
        context:program_file(path)
      end, "bad.h:2:", "lost_in_header", "main.cl:4:")
    end)

    it("names a header that is missing", function()
      fails(function()
        context:program('#include "nowhere.h"\n' .. ONE)
      end, "nowhere.h")
    end)
  end)

  describe("from a file", function()
    it("may have a BOM and CRLF, an awkward folder and a header beside it", function()
      local folder = shell.folder() .. "/my kernels/é"
      shell.write(folder .. "/value.h", "\239\187\191#define VALUE \\\r\n  17\r\n")
      local text =
        '\239\187\191#include "value.h"\r\nkernel void k(global int *out) {\r\n  out[0] = VALUE;\r\n}\r\n'
      local path = shell.write(folder .. "/main.cl", text)
      assert.same({ 17 }, results(context:program_file(path), 1))
      assert.same({ 17 }, results(context:program_file(path, { cache = false }), 1))
    end)

    it("finds headers in a folder or a list of them, in order", function()
      local first, second = shell.folder() .. "/with space", shell.folder()
      shell.write(first .. "/a.h", "#define A 1\n")
      shell.write(second .. "/a.h", "#define A 2\n")
      shell.write(second .. "/b.h", "#define B 30\n")
      local source = '#include "a.h"\n#include <b.h>\nkernel void k(global int *out) { out[0] = A + B; }'
      assert.same({ 31 }, results(context:program(source, { include = { first, second } }), 1))
      assert.same({ 32 }, results(context:program(source, { include = second }), 1))
    end)

    it("names a path that cannot be read", function()
      local folder = shell.folder()
      fails(function()
        context:program_file(folder .. "/absent.cl")
      end, folder .. "/absent.cl")
      fails(function()
        context:program_file(folder)
      end, folder)
    end)
  end)

  describe("from a binary", function()
    local binaries = helpers.once(function()
      return context:program(ONE).binaries
    end)

    it("runs with typed values", function()
      assert.equal(1, #binaries())
      assert.same({ 7 }, results(context:program_binary(binaries()), 1, cl.type "int"(7)))
      assert.same({ 8 }, results(context:program_binary(binaries()[1]), 1, cl.type "int"(8)))
    end)

    it("never guesses a bare number's type", function()
      local program = context:program_binary(binaries())
      local ok, result = pcall(results, program, 1, 7)
      if ok then
        assert.same({ 7 }, result)
        assert.equal("int", program:kernel().args[2].type)
      else
        helpers.contains(result, "argument 2", "cl.type")
      end
    end)

    it("must be one", function()
      fails(function()
        context:program_binary(("not a binary "):rep(20))
      end, "[CL_")
      fails(function()
        context:program_binary ""
      end, "[CL_INVALID_")
      fails(function()
        context:program_binary { binaries()[1], binaries()[1] }
      end, 2, 1)
    end)
  end)
end)
