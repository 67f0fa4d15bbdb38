-- LUACL_PROGRAM_SEED gives the first seed, and LUACL_PROGRAM_COUNT the number of programs of each kind.
local Stream = require "luacl.engine.stream"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local model = require "spec.support.array_model"
local plain = require "spec.compiler.plain"
local random = require "spec.support.random"
local support = require "spec.support.arrays"
local write_program = require "spec.compiler.random_programs"

local SEED = tonumber(os.getenv "LUACL_PROGRAM_SEED" or 1)
local COUNT = tonumber(os.getenv "LUACL_PROGRAM_COUNT" or "")

local function elements(array)
  return getmetatable(array).__name and array:host():totable() or support.values(array.model)
end

--- The elements of a function's results, and then those of its arguments.
local function outcome(fn, n, models, make)
  local arguments = helpers.list(#models, function(i)
    return make(model.astype(models[i], models[i].type))
  end)
  local lists = {}
  for _, arrays in ipairs { fn(n, helpers.unpack(arguments)), arguments } do
    for _, array in ipairs(arrays) do
      lists[#lists + 1] = elements(array)
    end
  end
  return lists
end

local function check_same(expected, found, what)
  for number, list in ipairs(expected) do
    assert.equal(#list, #found[number])
    for i, value in ipairs(list) do
      if value ~= found[number][i] then
        error(
          ("%s: element %d of Array %d is %s, not %s"):format(what, i, number, found[number][i], value),
          0
        )
      end
    end
  end
end

local function try(text, shapes, name, plan)
  local chunk = assert(helpers.load(text))
  local fn = chunk(cl, name)
  local compiled = cl.compile(fn)
  for n = 1, 2 do
    local models = helpers.list(#shapes, function(i)
      return model.new(name, shapes[i], function()
        return random.between(-9, 9)
      end)
    end)
    local found = outcome(compiled, cl.scalar(n), models, support.array)
    if plan.is_small then
      check_same(outcome(chunk(plain, name), n, models, plain.wrap), found, "compiled, against plain Lua")
    end
    if plan.is_eager then
      check_same(outcome(fn, n, models, support.array), found, "compiled, against eager")
    end
  end
  assert.equal(1, compiled.traces)
end

--- Other costs make other kernels out of the same small Arrays.
local function run_all(count, plan)
  local target = Stream.default("spec").target
  local launch_seconds, small_product = target.launch_seconds, target.small_product
  finally(function()
    target.launch_seconds, target.small_product = launch_seconds, small_product
  end)
  for seed = SEED, SEED + (COUNT or count) - 1 do
    plan.seed = seed
    local text, shapes = write_program(plan)
    target.launch_seconds = random.pick { launch_seconds, launch_seconds, 1e-7, 1e-9 }
    target.small_product = random.pick { small_product, 0 }
    local ok, err = xpcall(function()
      try(text, shapes, random.pick { "int", "float" }, plan)
    end, debug.traceback)
    local sizes = helpers.list(#shapes, function(i)
      return table.concat(shapes[i], " x ")
    end)
    assert
      .message(("seed %d, on %s:\n%s\n%s"):format(seed, table.concat(sizes, ", "), text, tostring(err)))
      .is_true(ok)
  end
end

describe("random compiled functions #kernels", function()
  local SHORT = { 1, 2, 3, 3, 4, 5, 8, 9, 17 }

  it("agree with plain Lua", function()
    run_all(support.choose(3, 16), { steps = 14, counts = SHORT, largest = 400, is_small = true })
  end)

  it("agree with plain Lua and with eager Arrays", function()
    run_all(
      support.choose(1, 3),
      { steps = 6, counts = SHORT, largest = 400, is_small = true, is_eager = true }
    )
  end)

  it("agree with eager Arrays on long axes", function()
    local counts = { 1, 2, 3, 4, 16, 31, 64, 100, 257, 1024, 1500 }
    local largest = support.SIMULATED and 4000 or 100000
    run_all(support.choose(1, 3), { steps = 8, counts = counts, largest = largest, is_eager = true })
  end)
end)
