local arrays = require "spec.support.arrays"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local numerical = require "spec.support.numerical"
local support = require "spec.ops.linalg.support"

local each_type, linalg, near, refused = support.each_type, cl.linalg, support.near, numerical.refused

describe("systems of equations #kernels", function()
  each_type("float cdouble", "solve agrees with NumPy", function(given, expected, case)
    local x = linalg.solve(given.a, given.b)
    assert.equal(case.type, x.type)
    case.near(expected.solve, x)
  end)

  each_type("float", "solve takes a vector, broadcasts and reads any strides", function(given, expected, case)
    local a, b = given.a, given.b
    case.near(support.adjoint(expected.solve[2])[3], linalg.solve(a[2], b[{ 2, {}, 3 }]):conj())
    case.near(expected.solve_shared, linalg.solve(a[1], b))
    case.near(expected.solve, linalg.solve(a:flip(2), b:flip(2)))
    local grid = linalg.solve(a:expand_dims(2), b)
    assert.same({ 2, 2, 4, 3 }, grid.shape)
    case.near(expected.solve_shared, grid[1])
    case.near(expected.solve[2], grid[{ 2, 2 }])
  end)

  each_type("float", "inv agrees with NumPy", function(given, expected, case)
    case.near(expected.inv, linalg.inv(given.a))
  end)

  each_type("cdouble", "triangular systems agree with NumPy", function(given, expected, case)
    case.near(expected.lower, linalg.solve_triangular(given.a, given.b, { upper = false }))
    case.near(
      expected.unit_upper,
      linalg.solve_triangular(given.a, given.b, { upper = true, unit_diagonal = true })
    )
    case.near(expected.cho_solve, linalg.cho_solve(given.cholesky, given.b))
    local upper = cl.array(support.adjoint(expected.cholesky[1]), case.type)
    case.near(expected.cho_solve[1], linalg.cho_solve(upper, given.b[1], { upper = true }))
  end)

  each_type("double", "lstsq and pinv agree with NumPy", function(given, expected, case)
    local x, residuals, ranks, values = linalg.lstsq(given.tall, given.b)
    case.near(expected.lstsq, x)
    case.near(expected.residuals, residuals)
    case.near(expected.svdvals, values)
    assert.same({ 3, 3 }, ranks:totable())
    case.near(expected.pinv, linalg.pinv(given.deficient))
    local shortest, _, rank = linalg.lstsq(given.deficient[1], given.b[1])
    case.near(support.product(expected.pinv[1], expected.b[1]), shortest)
    assert.equal(2, rank)
  end)

  it("lose no more digits than their condition numbers take", function()
    arrays.need_type("double", pending)
    local hard = support.samples().hard
    near(hard.inv, linalg.inv(cl.array(hard.hilbert, "double")), 1e-6)
    local x, residual, rank = linalg.lstsq(cl.array(hard.powers, "double"), cl.array(hard.wave, "double"))
    near(hard.fit, x, 1e-8)
    assert.same({ "number", 10 }, { type(residual), rank })
  end)

  it("may have a singular value that overflows", function()
    local big = 2 ^ 127
    local a = cl.array { { 1.5, 1.5 }, { 1.5, -1.5 } } * big
    local x, _, rank, values = linalg.lstsq(a, cl.array { 1.5 * big, 0 })
    near({ 0.5, 0.5 }, x)
    assert.same({ 2, { math.huge, math.huge } }, { rank, values:totable() })
    local batch = cl.stack { a, cl.array { { 1, 0 }, { 0, 4 } } }
    arrays.holds(linalg.matrix_rank(batch), { 2, 2 }, "long")
    near({ 1, 4 }, linalg.cond(batch))
    near({ 2, 4 }, linalg.cond(batch, { ord = 1 }))
    if cl.array({ 2 ^ -130, 2 ^ -130 }):sum() > 0 then
      near({ { 1 / 3 / big, 1 / 3 / big }, { 1 / 3 / big, -1 / 3 / big } }, linalg.pinv(a), 1e-5)
    end
  end)

  it("give floats for integers, and halves for halves", function()
    for name, result in pairs { int = "float", half = "half" } do
      local x = linalg.solve(cl.array({ { 2, 1 }, { 1, 3 } }, name), cl.array({ 4, 7 }, name))
      arrays.holds(x, { 1, 2 }, result)
    end
  end)

  it("may be empty", function()
    assert.same({ 0, 3, 2 }, linalg.solve(cl.empty { 0, 3, 3 }, cl.empty { 3, 2 }).shape)
    assert.same({ 0, 0 }, linalg.inv(cl.empty { 0, 0 }).shape)
    assert.same({ 0, 3 }, linalg.pinv(cl.empty { 3, 0 }).shape)
    local x, _, rank = linalg.lstsq(cl.empty { 0, 2 }, cl.empty(0))
    assert.same({ { 0, 0 }, 0 }, { x:totable(), rank })
  end)

  it("pass a NaN on", function()
    local x = linalg.solve(cl.array { { 1, 0 / 0 }, { 1, 1 } }, cl.array { 1, 2 })
    assert.not_equal(x[1], x[1])
  end)

  local function singular()
    return cl.array { { { 1, 0 }, { 0, 1 } }, { { 1, 2 }, { 2, 4 } }, { { 0, 0 }, { 0, 0 } } }
  end

  it("raise for a singular matrix, and name the first of a batch", function()
    local a, b = singular(), cl.array { 1, 1 }
    helpers.fails(function()
      linalg.solve(a, b):host()
    end, "cl.linalg.solve: matrix 2 of the batch is singular")
    helpers.fails(function()
      linalg.solve_triangular(a[3], b, { upper = true }):host()
    end, "cl.linalg.solve_triangular: the matrix is singular")
  end)

  it("raise from a compiled function, even if it does not use the solution", function()
    local step = cl.compile(function(a)
      linalg.solve(a, a)
    end)
    step(singular()[1]:copy())
    helpers.fails(function()
      step(singular()[2]:copy())
      cl.finish()
    end, "cl.linalg.solve: the matrix is singular")
  end)
end)

describe("cl.linalg refuses", function()
  refused("cl.linalg.solve(a, v)", "cl.linalg.solve: expected square matrices, got shape {2, 3}")
  refused("cl.linalg.inv(v)", "cl.linalg.inv: expected an Array of two or more axes")
  refused("cl.linalg.inv { { 1 } }", "expected an Array")
  refused(
    "cl.linalg.lstsq(a, v)",
    "{2, 3} and {3} do not match: 2 equations meet right-hand sides of length 3"
  )
  refused("cl.linalg.solve(cl.empty { 2, 1, 1 }, cl.empty { 3, 1, 1 })", "do not broadcast")
  refused("cl.linalg.solve_triangular(cl.empty { 3, 3 }, v)", "say which triangle to read")
  refused("cl.linalg.pinv(a, { rtol = -1 })", "rtol: expected a number that is not negative")
  refused("cl.linalg.pinv(a, { rtol = v })", "rtol: shape {3} does not broadcast to the batch's")
end)
