local Variants = require "luacl.engine.variants"
local interpreter = require "spec.codegen.ir.interpreter"
local kernel = require "luacl.codegen.ir.kernel"
local merge = require "luacl.base.merge"
local posed = require "spec.codegen.ir.posed"
local random_kernels = require "spec.codegen.ir.random_kernels"

local FIRST = tonumber(os.getenv "LUACL_PASSES_SEED") or 1
local ROUNDS = tonumber(os.getenv "LUACL_PASSES_ROUNDS") or 60

local SHAPES = { { 4 }, { 5 }, { 2, 3 }, { 1, 2, 2 }, { 1, 1, 2, 2 } }

--- Launches one program several times, so that later launches meet the variants of earlier ones.
local function compare(seed, kind, shares)
  local random = random_kernels.generator(seed)
  local shape = SHAPES[random(#SHAPES)]
  local program, stream = random_kernels.program(random, #shape, shares), posed.stream(kind)
  local variants, group = Variants.new(stream, program), (shares or seed % 8 > 0) and shape or nil
  local arguments = random_kernels.arguments(random, shape)
  for launch = 1, 4 do
    local fresh = random_kernels.arguments(random, shape)
    arguments = launch % 2 == 1 and fresh or merge(arguments, { t = fresh.t })
    local expected = merge(merge({}, arguments), { output = merge({}, arguments.output) })
    local failures = interpreter.run(program, expected, shares and shape or nil)
    local built = variants:kernel(arguments, group)
    local plan = built.variant.plan
    local lowered = kernel.lower(plan, built.variant.verdict, stream.target)
    local ok, found = pcall(interpreter.run_mapped, lowered, arguments, plan.range)
    local context = ("seed %d, launch %d, t = %d:\n%s"):format(seed, launch, arguments.t, built.source)
    assert(ok, tostring(found) .. " in " .. context)
    if next(failures) and built.source:find "gone" then
      -- A failure stops the whole group in a loop that has barriers and no count.
      assert.is_truthy(next(found), context)
    else
      assert.same(failures, found, context)
      assert.same(expected.output, arguments.output, context)
    end
  end
end

describe("The passes keep the results and the failures of random kernels #anylua", function()
  local test = math.type and it or pending
  for _, kind in ipairs { "cpu", "gpu" } do
    test("for a " .. kind, function()
      for seed = FIRST, FIRST + ROUNDS - 1 do
        compare(2 * seed + (kind == "cpu" and 1 or 0), kind, false)
      end
    end)

    test("with barriers, for a " .. kind, function()
      for seed = FIRST, FIRST + ROUNDS - 1 do
        compare(2 * seed + (kind == "cpu" and 1 or 0), kind, true)
      end
    end)
  end
end)
