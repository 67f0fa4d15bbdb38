local Stream = require "luacl.engine.stream"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

--- The sources in an explanation, without its summaries.
local function sources_in(text)
  local list = {}
  for part in (text .. "\n\n// Kernel 0 of"):gmatch "//   out: [^\n]*\n\n(.-)\n\n// Kernel %d+ of" do
    list[#list + 1] = part
  end
  return list
end

--- Asserts that computing `array` builds what it explains, and that explaining does nothing. Gives the text.
local function check_against_builds(array, count)
  cl.trim()
  local builds, live = support.builds(), cl.memory().live
  local text = array:explain()
  assert.equal(text, array:explain())
  assert.equal(builds, support.builds())
  assert.is_true(cl.memory().live <= live)
  local kernels, built = Stream.kernels, {}
  function Stream.kernels(stream, generator, spec)
    built[#built + 1] = generator(spec, stream.target).source
    return kernels(stream, generator, spec)
  end
  local ok, problem = pcall(array.eval, array)
  Stream.kernels = kernels
  assert(ok, problem)
  assert.equal(count or 1, #built)
  assert.same(built, sources_in(text))
  return text
end

describe("explain", function()
  it("gives the expression, its inputs and its kernel", function()
    local x, y = cl.array { 1, 2 }, cl.array { 3, 4 }
    local a = (x - y) * 2.5 - (y - x)
    local text = check_against_builds(a)
    helpers.contains(text, "// out = (in1 - in2) * k1 - (in2 - in1)\n", "in2: float {2}\n", "k1: float 2.5\n")
    support.holds(a, { -7, -7 })
  end)

  it("shows a gather as a load", function()
    local a = cl.array({ 10, 20, 30 })[cl.array({ 3, 1 }, "int")] * 2
    helpers.contains(check_against_builds(a), "// out = in1[in2] * k3\n")
    support.holds(a, { 60, 20 })
  end)

  it("follows strided operands", function()
    local a = support.counting { 32, 32 }
    helpers.contains(check_against_builds(a + a:transpose()), "strides {1, 32}")
    helpers.contains(check_against_builds(a[{ { 2, 3 }, { 1, -1, 2 } }] + a[{ 1, { 1, 16 } }]), "offset 32")
  end)

  it("shows the kernel of a step that will be stored first", function()
    local x, y = cl.array { 1, 2 }, cl.array { 3, 4 }
    local shared = x + y
    cl.eval(shared * 2)
    cl.eval(shared * 3)
    local a = shared * 4
    helpers.contains(check_against_builds(a, 2), "Kernel 2 of 2", "from kernel 1")
    support.holds(a, { 16, 24 })
  end)

  it("keeps a long expression's summary short", function()
    local a = cl.array { 1, 2 }
    for _ = 1, 60 do
      a = a + a
    end
    for line in check_against_builds(a):gmatch "// [vo][^\n]*" do
      assert.is_true(#line < 40, line)
    end
  end)

  it("says when there is nothing to run", function()
    local a = cl.array { 1, 2 }
    helpers.contains(a:explain(), "float {2}", "It is stored")
    helpers.contains(a[{ { 2 } }]:explain(), "a view")
    helpers.contains((a + a):eval():explain(), "It is stored")
    helpers.contains((cl.empty(0) + 1):explain(), "empty")
  end)
end)
