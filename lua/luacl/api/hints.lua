--- What to tell someone who tries a name from NumPy, PyTorch, Torch7 or PyOpenCL. Errors load this module.

local api = require "luacl.api"
local internal = require("luacl.core").internal

local hints = {}

--- luacl's form of each function, method or property. The nearest spelling often means something else.
---@type table<string, string>
hints.FORMS = {
  ["T t"] = "a:transpose()",
  ["permute swapaxes"] = "a:transpose(...)",
  ["unsqueeze"] = "a:expand_dims(axis)",
  ["expand expand_as expandAs"] = "a:broadcast_to(shape)",
  ["repeat"] = "a:repeat_interleave(repeats, axis)",
  ["repeatTensor"] = "a:tile(repetitions)",
  ["unbind"] = "a:unstack(axis)",
  ["mT"] = "a:matrix_transpose()",
  ["flatten ravel"] = "a:reshape(-1)",
  ["clone contiguous ascontiguousarray"] = "a:copy()",
  ["dim ndim nDimension"] = "#a.shape",
  ["numel nElement"] = "a.size",
  ["dtype"] = "a.type",
  ["itemsize"] = "a.type.size",
  ["data data_ptr storage"] = "a.buffer",
  ["fill fill_ copy_"] = "a:set(value)",
  ["zero zero_"] = "a:set(0)",
  ["tolist"] = "a:totable()",
  ["get numpy asnumpy cpu"] = "a:host()",
  ["item"] = "a[1]",
  ["float double half int long short char byte"] = "a:astype(type)",
  ["index index_select"] = "a:take(indices, axis)",
  ["gather take_along_dim"] = "a:take_along_axis(indices, axis)",
  ["scatter scatter_"] = "a:put_along_axis(indices, values, axis)",
  ["percentile"] = "a:quantile(percent / 100)",
  ["randperm shuffle"] = "cl.random():permutation(items)",
  ["multinomial"] = "cl.random():choice(count, shape, {weights = w})",
  ["masked_select maskedSelect compress"] = "a[mask]",
  ["masked_fill maskedFill"] = "a[mask] = value",
  ["narrow slice"] = "a[{{first, last}}]",
  ["flipud"] = "a:flip(1)",
  ["relu"] = "a:maximum(0)",
  ["cmax"] = "a:maximum(b)",
  ["cmin"] = "a:minimum(b)",
  ["amax"] = "a:max()",
  ["amin"] = "a:min()",
  ["average"] = "a:mean()",
  ["product"] = "a:prod()",
  ["mm bmm mv"] = "a:matmul(b)",
  ["vdot inner"] = "a:dot(b)",
  ["re"] = "a:real()",
  ["im"] = "a:imag()",
  ["absolute"] = "a:abs()",
  ["csub"] = "a - b",
  ["cmul"] = "a * b",
  ["true_divide cdiv"] = "a / b",
  ["cpow"] = "a ^ b",
  ["expit"] = "a:sigmoid()",
  ["right_shift"] = "a:bitwise_right_shift(b)",
  ["left_shift"] = "a:shl(b)",
  ["fix"] = "a:trunc()",
  ["around"] = "a:rint()",
  ["lerp"] = "cl.mix(a, b, t)",
  ["arcsin"] = "a:asin()",
  ["arccos"] = "a:acos()",
  ["arctan"] = "a:atan()",
  ["arctan2"] = "a:atan2(b)",
  ["arcsinh"] = "a:asinh()",
  ["arccosh"] = "a:acosh()",
  ["arctanh"] = "a:atanh()",
  ["deg2rad"] = "a:radians()",
  ["rad2deg"] = "a:degrees()",
  ["gamma"] = "a:tgamma()",
  ["bitwise_not invert"] = "a:bnot()",
  ["flatnonzero"] = "a:nonzero()",
  ["histc"] = "a:histogram(bins)",
  ["bucketize digitize"] = "edges:searchsorted(a)",
  ["scatter_add indexAdd"] = "a:index_add(indices, values)",
  ["cat concatenate"] = "cl.concat{a, b}",
  ["identity"] = "cl.eye(n)",
  ["tensor Tensor from_numpy"] = "cl.array(data)",
  ["to_device cuda"] = "a:to(device)",
  ["rand"] = "cl.random():uniform(shape)",
  ["randn"] = "cl.random():normal(shape)",
  ["randint"] = "cl.random():integers(least, greatest, shape)",
  ["default_rng seed manual_seed manualSeed"] = "cl.random(seed)",
  ["xcorr2 xcorr3 correlate2d"] = "a:correlate(weights)",
  ["conv2 conv3 convolve2d fftconvolve"] = "a:convolve(weights)",
  ["gesv"] = "cl.linalg.solve(a, b)",
  ["gels"] = "cl.linalg.lstsq(a, b)",
  ["potrf"] = "cl.linalg.cholesky(a)",
  ["symeig"] = "cl.linalg.eigh(a)",
  ["inverse"] = "cl.linalg.inv(a)",
  ["backward requires_grad requires_grad_ value_and_grad"] = "cl.grad(fn)(a)",
  ["stop_gradient"] = "a:detach()",
  ["jit"] = "cl.compile(fn)",
  ["synchronize"] = "cl.finish()",
  ["apply vectorize"] = "cl.map(fn, a)",
  ["fromfunction"] = "cl.generate(shape, fn)",
}

--- Names that luacl has nothing for, and that look like slips for names that it has.
local LACKING = "addr erfcx exp1 isin mode sinc"

--- luacl's word for each option.
---@type table<string, string>
local OPTIONS = {
  ["dim axes dims"] = "axis",
  ["keepdims keepdim"] = "keep",
  ["dtype"] = "type",
  ["correction"] = "ddof",
  ["constant_values"] = "value",
  ["as_tuple"] = "per_axis",
  ["p"] = "weights",
  ["reverse"] = "descending",
  ["arguments"] = "parameters",
  ["map_expr input_expr"] = "map",
  ["reduce_expr"] = "reduce",
  ["scan_expr"] = "scan",
  ["identity"] = "neutral",
}

---@param words string
---@param word any
---@return boolean
local function is_among(words, word)
  return type(word) == "string" and (" " .. words .. " "):find(" " .. word .. " ", 1, true) ~= nil
end

--- The value whose key has `name` among its words.
---@param rows table<string, string>
---@param name any
---@return string?
local function look_up(rows, name)
  for names, value in pairs(rows) do
    if is_among(names, name) then
      return value
    end
  end
  return nil
end

--- The classes that a name may be looked for in by mistake, and how a script gets at each.
local OWNERS = {
  { "Fft", "cl.fft" }, -- ahead of cl, whose own `fft` is only the table
  { "cl", "cl" },
  { "Linalg", "cl.linalg" },
  { "Array", "a" },
  { "Random", "cl.random()" },
}

--- How to write the function or property `name`, if it belongs to something else than the script thought.
---@param name? string
---@return string?
local function elsewhere(name)
  for _, owner in ipairs(OWNERS) do
    for _, entry in ipairs(api.types[owner[1]].members) do
      if entry.name == name then
        return owner[2] .. (api.is_method(entry) and ":" or ".") .. name .. (entry.forms and "(...)" or "")
      end
    end
  end
  return nil
end

--- Names an unknown function or member, with luacl's form of it or the `known` name that it misspells.
---@param name string
---@param known table<string, any>
---@return string
function hints.member(name, known)
  local word = ("." .. name):match "[.:]([%w_]+)$"
  local in_place = word and word:match "^(%l.*)_$"
  local is_slice = name:find "^[%d%s,-]*:[%d%s,:-]*$"
  local form = look_up(hints.FORMS, is_slice and "slice" or word)
    or known[in_place] and ("a:set(a:%s(...))"):format(in_place)
    or elsewhere(word)
  if form then
    return ("%s; write %s"):format(internal.suggest(name), form)
  end
  return internal.suggest(name, not is_among(LACKING, word) and known or nil)
end

--- The entry of the function that errors call `caller`.
---@param caller string
---@return luacl.api.Entry?
local function entry_of(caller)
  local owner, member = caller:match "(%a+)[.:]([%w_]+)$"
  for class in pairs(api.types) do
    for _, entry in ipairs(class:lower() == owner and api.contents(class) or {}) do
      if entry.name == member then
        return entry
      end
    end
  end
  return nil
end

--- Whether the function `caller` has a parameter called `name`.
---@param caller string
---@param name any
---@return boolean
local function has_parameter(caller, name)
  local entry = entry_of(caller)
  for _, form in ipairs(entry and entry.forms or {}) do
    for _, parameter in ipairs(form.parameters) do
      if parameter.names[1] == name then
        return true
      end
    end
  end
  return false
end

--- Names an unknown option of the function `caller`, with what to write in its place.
---@param caller string
---@param key any
---@param known table<string, any>
---@return string
function hints.option(caller, key, known)
  local ours = look_up(OPTIONS, key) or key
  ours = ours == "axis" and has_parameter(caller, "axes") and "axes" or ours
  if known[ours] then
    return ("%s; luacl calls it '%s'"):format(internal.suggest(key), ours)
  elseif has_parameter(caller, ours) then
    local named = internal.suggest(key)
    return ("%s; pass %s as an argument of its own, as cl.help %q shows"):format(named, ours, caller)
  end
  return internal.suggest(key, known)
end

return hints
