local cl = require "luacl"
local helpers = require "spec.support.helpers"

local function accumulate(i, j, grid, calls)
  grid[i][j] = grid[i][j] + i * j
  cl.atomic_add(calls, 1, 1)
end

describe("A Lua kernel", function()
  it("explains itself in OpenCL C, with the user's names, and does not run", function()
    local grid, calls = cl.zeros { 2, 3 }, cl.zeros(1, "int")
    local source = cl.kernel(accumulate):explain(grid.shape, grid, calls)
    helpers.contains(source, "// accumulate", "kernel ", "grid", "calls")
    assert.equal(0, calls[1])
    assert.equal(1, #cl.queue().context:program(source).kernel_names)
  end)

  it("has its name in a profile", function()
    local grid, calls = cl.eval(cl.zeros { 2, 3 }, cl.zeros(1, "int"))
    local report = cl.profile(function()
      cl.kernel(accumulate)(grid.shape, grid, calls)
      cl.kernel(accumulate, { name = "second */ name" })(grid.shape, grid, calls)
    end)
    local names = {}
    for _, row in ipairs(report.rows) do
      names[row.name] = row.count
    end
    assert.same({ accumulate = 1, ["second */ name"] = 1 }, names)
  end)

  it("is tuned without changing its data, and remembers its group", function()
    local kernel, grid, calls = cl.kernel(accumulate), cl.ones { 16, 32 }, { 0 }
    local before = grid + 0
    local group, timings = kernel:tune({ 16, 32, groups = { { 2, 4 }, { 1, 8 } }, seconds = 0 }, grid, calls)
    assert.equal(2, #timings)
    assert.same({ 512, 512, 0 }, { grid:sum(), before:sum(), calls[1] })
    assert.same(group, cl.kernel(accumulate):tuned_group { 20, 30 })
    assert.is_nil(kernel:tuned_group { 2000, 30 })
    kernel(grid.shape, grid, calls)
    assert.same({ 513, 512 }, { grid[16][32], calls[1] })
    kernel:forget_tuning()
    assert.is_nil(kernel:tuned_group { 16, 32 })
    assert.is_true(#select(2, kernel:tune({ 16, 32, seconds = 0 }, grid, calls)) >= 1)
    kernel:forget_tuning()
  end)

  it("must be told the groups to try if it uses its group", function()
    local kernel = cl.kernel(function(i, x)
      x[i] = cl.local_id()
    end)
    helpers.fails(function()
      kernel:tune(8, cl.zeros(8))
    end, "list those that it suits")
    assert.equal(4, (kernel:tune({ 8, groups = { 4 } }, cl.zeros(8))))
    assert.is_nil(kernel:tuned_group(8))
  end)
end)
