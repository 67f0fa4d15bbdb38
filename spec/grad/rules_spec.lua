local arrays = require "spec.support.arrays"
local cl = require "luacl"
local derivatives = require "luacl.graph.derivatives"
local primitives = require "luacl.graph.primitives"
local support = require "spec.grad.support"

--- Declares a spec for each line of Lua. One that ends in a comma or a semicolon goes on in the next.
local function each_line(lines, ways)
  for line in lines:gsub("([,;])\n%s+", "%1 "):gmatch "%S[^\n]*" do
    support.differentiates(line, ways)
  end
end

--- The operands of the primitives that do not take any numbers from -1 to 1.
local OPERANDS = { acosh = "p + 1", lgamma = "4 * a", tgamma = "4 * a", pow = "p, b", powr = "p, b" }
OPERANDS.ldexp, OPERANDS.where, OPERANDS.smoothstep = "a, 3", "a:gt(0), a, b", "a - 1, p + 1, b"
for name in ("sqrt rsqrt log log2 log10"):gmatch "%S+" do
  OPERANDS[name] = "p"
end

describe("the gradient #gradients", function()
  describe("of each primitive", function()
    local names = {}
    for name, op in pairs(primitives) do
      names[#names + 1] = op.code.float and not op.gives_bool and name or nil
    end
    table.sort(names)
    for _, name in ipairs(names) do
      local op = primitives[name]
      assert(derivatives.partials[name] or name == "complex", name .. " has no derivative")
      support.differentiates(
        ("cl.%s(%s)"):format(name, OPERANDS[name] or ("a, b, p"):sub(1, 3 * op.arity - 2))
      )
      if op.code.complex then
        support.differentiates(
          ("cl.%s(%s)"):format(name, op.selects and "p:gt(0.5), z, w" or ("z, w"):sub(1, 3 * op.arity - 2))
        )
      end
    end
  end)

  describe("of expressions", function()
    each_line [[
      2 / a - a ^ 3 + 3 ^ a, a ^ 2, p ^ 0.5, a ^ 0, a ^ 1, a % 0.3
      a * v + b[{ {}, { 1, 1 } }]
      cl.atan2(2, a), cl.hypot(a, 2), cl.maximum(0, a), cl.logaddexp(1, a), cl.where(true, a, b)
      a:clip(-0.5, 0.5), a:square(), a:reciprocal(), (a:frexp()), (a:modf()), p:power(b)
      z ^ 3, z * a, z / cl.complex(1, 2), a:astype "cdouble"
    ]]
  end)

  describe("of views and copies", function()
    each_line [[
      a:transpose() * m[{ {}, { 2, 3 } }], a[2], a[{ 1, 3 }] * b, a:flip(), a:flip(1):reshape(6)
      v:broadcast_to { 2, 3 }, a[{ {}, { 3, 1, -2 } }], cl.einsum("ii->i", m), a:reshape(3, 2)[2]
      cl.concat({ a, b, a }, 2), cl.stack { v, a[1] }, a:roll(1, 2), a:roll(-2),
        a:tile { 2, 1 }, a:repeat_interleave(2, 2)
      a:pad(1), a:pad(2, { mode = "reflect" }), v:pad(4, { mode = "wrap" }), m:tril(), a:diff()
      z:view "double" * 2, a:reshape(3, 2):view "cdouble" ^ 2, cl.meshgrid(v, a[1])
    ]]
  end)

  describe("of writes", function()
    each_line [[
      a[1] = a[2] * v; a[{ {}, 2 }] = 0; return a * a
      local c = a * b; local d = c:sin(); c:set(d * c); c[{ 1, 1 }] = d[{ 2, 2 }]; return c, d
      local u = cl.zeros({ 4, 3 }, "double"); u[1] = v; for t = 2, 4 do u[t] = u[t - 1] * v + 1 end; return u
      local c = a * 1; c[{ {}, { 2, 3 } }] = c[{ {}, { 1, 2 } }] * c[{ {}, { 2, 3 } }]; return c
      local c = a * a; c[a:gt(0)] = 2; c:transpose():set(c:transpose() * b:transpose()); return c
      local c = v * v; c[cl.array({ 3, 1, 3 }, "int")] = a[1]; return c
      a:put_along_axis({ { 2 }, { -1 } }, b[{ {}, { 1, 1 } }] ^ 2, 2); return a * a
      local s = cl.zeros(2, cl.struct("Pair", { { "x", "double" }, { "id", "int" } }));
        s:field "x":set(a[{ {}, 1 }]); return s:field "x" ^ 2
    ]]
  end)

  describe("of reductions and scans", function()
    each_line [[
      a:sum(), a:sum(1), a:mean(2), a:mean(), a:dot(b), z:sum(1), z:mean()
      a:prod(), a:prod(1), z:prod(2), m:reshape(1, 3, 3):prod { 1, 2 }
      a:max(), a:min(2), a:max(1, { keep = true }), a:nanmax(2), a:nanmean()
      a:var(), a:std(2, { ddof = 1 }), a:norm(), a:norm(1), z:std(), z:norm(2), a:nanvar(2)
      a:softmax(), a:log_softmax(1), a:logsumexp(2), a:cov(), a:corrcoef(b)
      a:cumsum(), a:cumsum(2), z:cumsum(1), a:cumulative_sum(2, { include_initial = true })
      a:cumprod(), a:cumprod(2), z:cumprod(2)
      local starts = cl.array { false, false, true }; return a:cumsum(2, { starts = starts }),
        a:cumprod(2, { starts = starts })
    ]]
  end)

  describe("of gathers and sorts", function()
    each_line [[
      a[cl.array({ 2, -1, 1, 2 }, "int")], a:take({ { 3, 3 }, { 1, -2 } }, 2), z[cl.array({ 2, 2 }, "long")]
      a[{ cl.array({ 1, 2, 1 }, "int"),
        cl.array({ 3, -1, 3 }, "int") }], a:take_along_axis({ { 1, 1 }, { -1, 2 } })
      m:reshape(3, 1, 3):tile { 1, 2, 1 }[{ cl.array({ 1, 3 }, "int"), {}, cl.array({ 2, 2 }, "int") }]
      a:take_along_axis { { -1 }, { 2 } }, v:reshape(1, 3):take_along_axis { { 1 }, { 1 } }
      v:index_add(cl.array({ 1, 3, 1 }, "int"), a[1]),
        a:index_add({ {}, cl.array({ 2, 2 }, "int") }, b[{ 1, 1 }])
      a:sort(), a:sort(1, { descending = true }), (a:topk(2)), a:median(), a:quantile({ 0.3, 0.9 }, 2)
    ]]
    each_line(
      [[
      a[a:gt(0)], a[{ {}, v:gt(0) }], a:repeat_interleave(cl.array({ 2, 0, 1 }, "int"), 2)
    ]],
      "twice"
    )
  end)

  describe("of products and transforms", function()
    each_line [[
      a:matmul(m), a:matmul(v), v:matmul(m), v:matmul(v), m:matmul(a:transpose())
      cl.stack { a, b }:matmul(m), a:matmul(cl.stack { m, m * m }), cl.stack { a, b }:matmul(v)
      z:matmul(w:transpose()), z:matmul(m), a:matmul(w[1])
      cl.einsum("ij,kj,k->i", a, m, v), a:tensordot(b, 2), z:vecdot(w)
      cl.fft.fft(z), cl.fft.ifft(a, 1, { n = 3 }), cl.fft.fft2(z, { s = { 2, 2 }, norm = "ortho" })
      cl.fft.rfft(a), cl.fft.rfft(a, { n = 4 }), cl.fft.rfft2(a), cl.fft.ihfft(a)
      cl.fft.irfft(z), cl.fft.irfft(z, { n = 3 }), cl.fft.irfft(a, { n = 7 }), cl.fft.hfft(z)
    ]]
  end)

  describe("of linear algebra", function()
    each_line [[
      cl.linalg.solve(m, v), cl.linalg.solve(cl.stack { m, m:transpose() }, a:transpose()), cl.linalg.inv(m)
      cl.linalg.solve(z:matmul(w:transpose()), w), cl.linalg.det(z:matmul(w:transpose()))
      cl.linalg.solve_triangular(m, v, { upper = true }),
        cl.linalg.solve_triangular(m, v, { upper = false, unit_diagonal = true })
      cl.linalg.cholesky(m + 4 * cl.eye(3)), cl.linalg.cholesky(z[{ {}, { 1, 2 } }] + 4 * cl.eye(2),
        { upper = true })
      cl.linalg.det(m), select(2, cl.linalg.slogdet(m)), cl.linalg.lu(m)
      cl.linalg.qr(a:transpose(), { mode = "r" }), cl.linalg.qr(m)
      local q, r = cl.linalg.qr(z:transpose()); return q:abs(), r:abs(), q:matmul(r)
      local e, u = cl.linalg.eigh(m); return e, u * u, cl.linalg.eigvalsh(z[{ {}, { 2, 3 } }])
      local _, u = cl.linalg.eigh(z[{ {}, { 2, 3 } }]); return u[1] * u[2]:conj()
      cl.linalg.svdvals(a), cl.linalg.pinv(a), cl.linalg.pinv(z:transpose()),
        (cl.linalg.lstsq(a:transpose(), v))
      local u, _, vh = cl.linalg.svd(a, { full_matrices = false }); return u * u, vh * vh
      local u, _, vh = cl.linalg.svd(z:transpose(), { full_matrices = false }); return u:matmul(vh)
      cl.linalg.matrix_norm(m, { ord = "nuc" }), cl.linalg.cond(m),
        cl.linalg.vector_norm(v, { ord = 3 }), cl.linalg.cross(a, v)
    ]]
  end)

  it("is finite where equal singular values or eigenvalues do not matter", function()
    arrays.need_type("double", pending)
    support.check(function(a, b)
      return cl.linalg.pinv(a), (cl.linalg.lstsq(a, b))
    end, { cl.eye(3, 2, "double"), support.sample { 3 } }, "")
    support.check(function(m)
      local last, first = select(2, cl.linalg.eigh(m))[{ {}, 3 }], cl.linalg.svd(m)[{ {}, 1 }]
      return last * last[3], first * first[3]
    end, { cl.array({ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 3 } }, "double") }, "")
  end)

  describe("of numbers", function()
    each_line [[
      a[{ 1, 1 }] * b:sum() - 1 / v[2] ^ 2, -v[1] % 0.3, 2 ^ v[3] * a
      math.sin(v[1]) * math.exp(v[2]), math.max(v[1], 0.1, v[2]), math.log(p:sum()), math.sqrt(math.abs(v[3]))
      z[{ 1, 2 }] * z[{ 2, 1 }], cl.complex(v[1], v[2]):exp():abs(), v * cl.complex(v[1], 2)
      cl.full(2, v[1], "double"), v[1] - math.floor(v[1] * 3), math.ceil(v[2]) * v[2]
    ]]
  end)
end)
