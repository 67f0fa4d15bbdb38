-- LUACL_PROGRAM_SEED gives the first seed, and LUACL_PROGRAM_COUNT the number of programs of each kind.
local helpers = require "spec.support.helpers"
local operations = require "spec.ops.elementwise_cases"
local run = require "spec.engine.random_programs"
local support = require "spec.support.arrays"

local SEED = tonumber(os.getenv "LUACL_PROGRAM_SEED" or 1)
local COUNT = tonumber(os.getenv "LUACL_PROGRAM_COUNT" or "")

local function filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = keep(item) and item or nil
  end
  return kept
end

local function run_all(count, plan)
  local known, unknown = 0, 0
  plan.built = {}
  for seed = SEED, SEED + (COUNT or count) - 1 do
    plan.seed = seed
    local checked, open = run(plan)
    known, unknown = known + checked, unknown + open
  end
  assert.message("the Model left most elements open").is_true(COUNT ~= nil or known > 2 * unknown)
end

describe("random programs #kernels", function()
  it("of every type and operation agree with plain Lua", function()
    run_all(support.choose(1, 12), {
      steps = support.choose(40, 60),
      deepest = 8,
      types = filter(support.ALL_TYPES, support.has_type),
      operations = filter(helpers.keys(operations), function(name)
        return not operations[name].library
      end),
      -- stylua: ignore
      weights = {
        make = 8, operate = 45, where = 3, astype = 6, copy = 1, index = 6, transpose = 5, reshape = 2,
        concat = 1, assign = 6, launch = 1, poke = 1, move = 1, reduce = 3, eval = 1, check = 8, collect = 1,
      },
    })
  end)

  -- With one type and one operation, many steps need few kernels.
  it("that mostly write through views agree with plain Lua", function()
    run_all(support.choose(1, 12), {
      steps = support.choose(40, 100),
      deepest = support.choose(1, 2),
      types = { "int" },
      operations = { "sub" },
      -- stylua: ignore
      weights = {
        make = 4, operate = 20, copy = 4, index = 12, transpose = 5, reshape = 4, concat = 1, assign = 20,
        launch = 6, poke = 2, move = 2, eval = 2, check = 15, collect = 3,
      },
    })
  end)
end)
