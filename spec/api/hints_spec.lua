local api = require "luacl.api"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local hints = require "luacl.api.hints"

--- The error of a line of Lua, which is given `cl` and a float Array `a`.
local function refusal(line)
  local run = assert(helpers.load("local cl, a = ...; return " .. line, "=user"))
  local ok, err = pcall(run, cl, cl.array { 1, 2, 3 })
  assert.message(line .. " was not refused").is_false(ok)
  return err
end

local function members(class)
  local names = {}
  for _, member in ipairs(api.contents(class)) do
    names[member.name] = true
  end
  return names
end

describe("a hint", function()
  it("names what a typo stands for", function()
    for typo, meant in
      ([[
        smu=sum summ=sum mena=mean mxa=max shpae=shape shap=shape sise=size sqtr=sqrt flor=floor ciel=ceil
        resahpe=reshape rehsape=reshape tranpose=transpose transopse=transpose trasnpsoe=transpose
        argsrot=argsort arg_max=argmax matmult=matmul mamtul=matmul cumsun=cumsum maximun=maximum
        to_table=totable toTable=totable asType=astype uniqe=unique histgram=histogram searchsort=searchsorted
        relase=release stride=strides Sum=sum nbyte=nbytes indexadd=index_add vistogram=histogram
      ]]):gmatch "(%S+)=(%S+)"
    do
      helpers.contains(refusal("a." .. typo), ("did you mean '%s'?"):format(meant))
    end
    helpers.contains(refusal "cl.device().compute_units", "did you mean 'max_compute_units'?")
    helpers.contains(refusal "a:sort { decending = true }", "did you mean 'descending'?")
    helpers.contains(refusal "cl.type 'flaot4'", "did you mean 'float4'?")
  end)

  it("is not given for what other libraries have and luacl lacks", function()
    for name in
      ([[
        addmm addr append argpartition argwhere bincount chunk cummax diag erfinv frac gcd gelu interp
        isin isneginf kron lcm logit logspace mode ptp resize sinc split
      ]]):gmatch "%S+"
    do
      assert.matches("there is no property or method '" .. name .. "'$", refusal(("a[%q]"):format(name)))
    end
  end)

  it("gives luacl's form of another library's name", function()
    for name, form in pairs {
      ["repeat"] = "a:repeat_interleave(",
      arcsin = "a:asin()",
      unsqueeze = "a:expand_dims(",
      numel = "a.size",
      nElement = "a.size",
      cmul = "a * b",
      mm = "a:matmul(b)",
      map = "cl.map(...)",
      sqrt_ = "a:set(a:sqrt(...))",
    } do
      helpers.contains(refusal(("a[%q]"):format(name)), "write " .. form)
    end
  end)

  it("leads from min and max of two Arrays to minimum and maximum", function()
    helpers.contains(refusal "cl.min(a, a)", "cl.minimum(a, b)")
    helpers.contains(refusal "a:max(a)", "cl.maximum(a, b)")
    helpers.contains(refusal "cl.max(0, a)", "cl.maximum(a, b)")
  end)

  it("is for a name that luacl lacks, and uses only names that it has", function()
    local own = { a = members "Array", cl = members "cl" }
    for names, form in pairs(hints.FORMS) do
      for name in names:gmatch "%S+" do
        assert.message(name .. " is luacl's").is_nil(own.a[name] or own.cl[name])
      end
      assert(helpers.load(form) or helpers.load("return " .. form), form)
      local owner, member = form:match "(%a+)[.:]([%w_]+)"
      assert.message(form).is_true(not owner or (own[owner] or own.a)[member])
    end
  end)

  it("says how an option is written here, or lists those that there are", function()
    for line, said in pairs {
      ["a:sum { axis = 1 }"] = "'axis'; pass axis as an argument",
      ["a:sort(1, { dim = 1 })"] = "'dim'; pass axis as an argument",
      ["cl.fft.fftn(a, { axes = { 1 } })"] = "'axes'; pass axes as an argument",
      ["a:mean(1, { keepdims = true })"] = "luacl calls it 'keep'",
      ["cl.reduction { reduce_expr = 'a + b' }"] = "luacl calls it 'reduce'",
      ["a:var { out = a }"] = "'out' (known: 'ddof', 'keep')",
      ["a:histogram(2, { axis = 1 })"] = "'axis' (known: 'max', 'min')",
      ["cl.queue():marker { wait_for = {} }"] = "'wait_for' (known: 'wait', 'event')",
    } do
      helpers.contains(refusal(line), said)
    end
  end)
end)

describe("a newcomer's mistake", function()
  it("is named if it is a colon in place of a dot", function()
    for line in
      ([[
        cl:zeros(3) cl:zeros({2},'int') cl:array{1} cl:array({1},'int') cl:asarray{1} cl:range(1,5,2)
        cl:arange(1,5,2) cl:linspace(0,1,5) cl:eye(2,2,'int') cl:random(3) cl:devices() cl:finish()
        cl:kernel(print) cl:compile(print) cl:grad(print) cl:generate(3,print) cl:map(print,a) cl:load'a.csv'
        cl:concat{a,a} cl:sum(a) cl:sqrt(a) cl:add(a,a) cl:complex(1,2) cl:team'cpu' cl:action(print)
        cl.fft:fft(a) cl.fft:fftfreq(4) cl.linalg:inv(a) cl.linalg:solve(a,a)
      ]]):gmatch "%S+"
    do
      local err = refusal(line)
      helpers.contains(err, "call its functions with '.', not ':'")
      assert.message(err).is_nil(err:find "if this is a method")
    end
  end)

  it("is named if it is a dot in place of a colon", function()
    for line in
      ("a.sum() a.sum(1) a.reshape{3} a.astype'int' a.dot(a) a.sqrt() a.gt(1) a.ones_like()"):gmatch "%S+"
    do
      helpers.contains(refusal(line), "call it with ':', not '.'")
    end
    assert.matches("expected an Array or a number, got nil$", refusal "a + nil")
    assert.matches("expected an Array, got a Host$", refusal "a:dot(a:host())")
  end)

  it("is named with what to write", function()
    for line, said in pairs {
      ["cl.random(3, 4):sum()"] = "cl.random(seed) gives a generator",
      ["cl.random(3, 4) * 2"] = "cl.random():uniform(shape) an Array",
      ["cl.random():uniform(3, 4)"] = "several axes go in a list",
      ["cl.random():normal(0, 1, { 3 })"] = "arithmetic on the result sets its range or spread",
      ["cl.random():integers(1, 6, 2, 3, 4)"] = "several axes go in a list",
      ["cl.random():permutation(a, 1, 2)"] = "too many arguments",
      ["cl.array { 1, nil, 3 }"] = "cl.array: the list has a hole: element 2 is nil",
      ["cl.array { { 1, 2, 3 }, { 1, nil, 3 } }"] = "item [2]: the list has a hole: element 2 is nil",
      ["cl.array { 1, 2, [6] = 6 }"] = "the list has a hole: element 3 is nil",
      ["cl.array { { 1 }, [3] = { 3 } }"] = "the list has a hole: element 2 is nil",
      ["a:set { 1, nil, 3 }"] = "array:set: the list has a hole",
      ["cl.array(1, 2, 3)"] = "the elements go in one list",
      ["cl.array({ 1, 2 }, { 3, 4 })"] = "the elements go in one list",
      ["cl.zeros({ 2 }, { 3 })"] = "expected a table of options by name, got a list",
      ["cl.zeros { 3, type = 'int' }"] = "a type and options go after the list",
      ["cl.generate(function() end, 4)"] = "the shape goes before the function",
      ["cl.generate(2, 3, function() end)"] = "several axes go in a list",
      ["cl.generate(-1, function() end)"] = "cl.generate: shape: expected",
      ["cl.map(a, math.sin)"] = "expected a function before the Arrays",
      ["cl.save('a.npy', a)"] = "the path goes last",
      ["cl.linalg.inv { { 1 } }"] = "cl.array makes an Array of a list",
      ["a:sum(0)"] = "axes count from 1",
      ["a:expand_dims(0)"] = "axes count from 1",
      ["a['1:2']"] = "write a[{{first, last}}]",
      ["cl.fft(a)"] = 'call one of those that cl.help "fft" lists',
      ["cl.fft.fftfreq(4, 0.5)"] = "as {d = 0.5}",
    } do
      helpers.contains(refusal(line), said)
    end
    assert.same({ 1, 2 }, cl.array({ 1, 2, n = 2 }):totable())
  end)
end)

describe("a function without a name", function()
  it("is called after what it is assigned to, where that is certain", function()
    for code, name in pairs {
      ["local k = cl.kernel(function(i) end) return k"] = "k",
      ["local t = {} t.k = cl.kernel(function(i) end) return t.k"] = "t.k",
      ["return ({ n = 1, k = cl.kernel(function(i) end) }).k"] = "k",
      ["local step = cl.compile(cl.grad(function(x) end)) return step"] = "step",
      ["local function step() end return cl.compile(step)"] = "step",
      ["return cl.kernel(function(i) end)"] = "function",
      ["local k, n = cl.kernel(function(i) end), 1 return k"] = "function",
      ["local k = cl.kernel(function() end) return cl.kernel(function(i) end)"] = "function",
      ["local y = assert(function(i) end) return cl.kernel(y)"] = "function",
    } do
      local made = assert(helpers.load("local cl = ...\n" .. code))(cl)
      assert.message(code).equal(name, made.name:match "^(%S+) at .*:2$")
    end
  end)
end)

describe("an error about a type", function()
  it("gives luacl's name for NumPy's, wherever a type is named", function()
    for theirs, ours in
      ([[
        float32=float float64=double int32=int int64=long uint32=uint uint64=ulong bool_=bool np.uint8=uchar
        torch.float16=half torch.DoubleTensor=double int16_t=short
      ]]):gmatch "(%S+)=(%S+)"
    do
      for _, line in ipairs {
        "cl.type(%q)",
        "cl.zeros(3, %q)",
        "a:astype(%q)",
        "cl.host(%q, 1)",
        "cl.struct('S', { { 'x', %q } })",
        "a.queue.context:buffer(8, { type = %q })",
      } do
        helpers.contains(refusal(line:format(theirs)), ("did you mean '%s'?"):format(ours))
      end
    end
    helpers.contains(refusal "cl.zeros(3, 'complex64')", "did you mean 'cfloat'?")
    helpers.contains(refusal "a.queue.context:image { width = 1, type = 'float16' }", "mean 'half_float'?")
  end)

  it("says when a vector's name is a scalar's in NumPy", function()
    local scalars = { int8 = "char", uint8 = "uchar", int16 = "short", uint16 = "ushort", float16 = "half" }
    for name, ours in pairs(scalars) do
      for _, line in ipairs {
        "cl.array({ 1, 2, 3 }, %q)",
        "cl.array({ { 1, 2 }, { 3, 4 } }, %q)",
        "cl.ones(3, %q)",
        "cl.range(1, 3, %q)",
        "cl.empty(3, %q) + 1",
        "a:astype(%q)",
        "a[cl.empty(1, %q)]",
        "cl.host(%q, { 1 })",
        "cl.type 'int' (cl.type(%q)(cl.host(%q, 1)[1]))",
        "cl.random(1):uniform(3, %q)",
        "cl.load('spec/ops/io/samples/grey.jpg', { type = %q })",
      } do
        local caveat = ("NumPy's %s is '%s'"):format(name, ours)
        helpers.contains(refusal(line:format(name, name)), name .. " is a vector of", caveat)
      end
    end
    assert.matches("expected a list of 4 for float4, got 1 %[", refusal "cl.array({ 1, 2, 3, 4 }, 'float4')")
  end)

  it("says how to pass memory to a pointer of another type", function()
    local a, kernel =
      cl.array { 1, 2 }, cl.kernel "kernel void clear(global char *x) { x[get_global_id(0)] = 0; }"
    local context = a.queue.context
    helpers.fails(function()
      kernel(4, a)
    end, "expected elements of char, got float", "a.buffer", "astype")
    helpers.fails(function()
      kernel(4, context:buffer(a:host()))
    end, "{type = false}")
    kernel(4, context:buffer(a:host(), { type = false }))
    kernel(4, a.buffer)
    assert.same({ 0, 2 }, a:totable())
  end)
end)
