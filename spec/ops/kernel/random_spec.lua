-- LUACL_PROGRAMS_SEED and LUACL_PROGRAMS_ROUNDS try other programs, and more.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local write_program = require "spec.ops.kernel.random_programs"

local FIRST = tonumber(os.getenv "LUACL_PROGRAMS_SEED") or 1
local ROUNDS = tonumber(os.getenv "LUACL_PROGRAMS_ROUNDS") or 12
local COUNT = 37

local DATA = { 3, -1, 4, 1, -5, 9, 2, 6, 5, 3, 5, 8 }
local ROWS = { { 1, 2 }, { 3, 4, 5 }, { 6, -7, 8, 9 } }
local ITEMS = { { weight = 2, bonus = 5 }, { weight = -3 }, { weight = 11, bonus = false } }

local STRICT = {
  __index = function()
    error "out of range"
  end,
}

--- What plain Lua gives for each index, and the first at which it fails.
local function interpret(chunk, flag)
  local fn, results, failed =
    chunk(setmetatable({ helpers.unpack(DATA) }, STRICT), ROWS, ITEMS), { {}, {}, {} }, nil
  for i = 1, COUNT do
    local ok, whole, fraction, truth = pcall(fn, i, flag)
    failed = failed or not ok and i or nil
    results[1][i], results[2][i], results[3][i] = ok and whole or -1, ok and fraction or -1, ok and truth
  end
  return results, failed
end

local function launch(fn, flag)
  local arrays = { cl.full(COUNT, -1, "long"), cl.full(COUNT, -1, "float"), cl.zeros(COUNT, "bool") }
  local ok, problem = pcall(function()
    cl.kernel(function(i, wholes, fractions, truths, given)
      wholes[i], fractions[i], truths[i] = fn(i, given)
    end)(COUNT, arrays[1], arrays[2], arrays[3], flag)
    cl.finish()
  end)
  return { arrays[1]:totable(), arrays[2]:totable(), arrays[3]:totable() }, not ok and problem or nil
end

describe("Random programs #kernels", function()
  for seed = FIRST, FIRST + ROUNDS - 1 do
    it("give what plain Lua gives, and fail where it fails: " .. seed, function()
      local text = write_program(seed)
      local chunk = assert(helpers.load(text))
      local expected, failed = interpret(chunk, seed % 2 == 0)
      local found, problem =
        launch(chunk(seed % 3 == 0 and cl.array(DATA, "int") or DATA, ROWS, ITEMS), seed % 2 == 0)
      local item = problem
        and tonumber(problem:match ", in work%-item (%d+)" or problem:find "^[^\n]*attempt" and 1 or "")
      assert.equal(failed, item or problem, text)
      assert.same(expected, found, text)
    end)
  end
end)
