--- Refuses settings after a function's last argument, which Lua would drop without a word.
---
--- `src/bind/lua/arity.rs` does the same for the core, and `spec/api/arity_spec.lua` holds both to the API's
--- description. A nil is never refused.

local cdata = require "luacl.base.cdata"
local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"

local select, type = select, type

local arity = {}

local IS_JIT = jit ~= nil

--- The functions of the Lua layer, by the most arguments that they take, `self` included. One without an
--- owner is a method of every class.
local BY_COUNT = {
  [[action:cancel array:detach array:explain array:finfo array:iinfo array:ipairs array:matrix_transpose
  array:totable array:unique_all array:unique_counts array:unique_inverse array:unique_values cl.grad
  cl.group_id cl.group_max cl.group_min cl.group_size cl.group_sum cl.help cl.local_id cl.random cl.reduction
  cl.scan event:await info luakernel:forget_tuning release report:trace task:await task:cancel]],
  [[action:finish array:broadcast_to array:can_cast array:copy array:dot array:expand_dims array:field
  array:flip array:host array:image array:isdtype array:log_softmax array:nonzero array:permute_dims array:set
  array:show array:softmax array:squeeze array:tile array:to array:tril array:triu array:unique array:unstack
  array:view cl.action cl.compile cl.concat cl.custom_grad cl.load cl.load_bytes cl.local_array cl.scalar
  cl.stack cl.team image:array report:save task:on_complete task:wait
  cl.from_dlpack to_dlpack]],
  [[action:start array:all array:any array:argmax array:argmin array:argsort array:astype array:corrcoef
  array:count_nonzero array:cov array:cumprod array:cumsum array:cumulative_prod array:cumulative_sum
  array:diff array:empty_like array:histogram array:index_add array:logsumexp array:matmul array:max
  array:mean array:median array:min array:moveaxis array:nanargmax array:nanargmin array:nanmax array:nanmean
  array:nanmedian array:nanmin array:nanprod array:nanstd array:nansum array:nanvar array:norm array:ones_like
  array:pad array:prod array:repeat_interleave array:roll array:save array:searchsorted array:sort array:std
  array:sum array:take array:take_along_axis array:tensordot array:var array:vecdot array:zeros_like cl.array
  cl.asarray cl.atomic_add cl.atomic_exchange cl.atomic_max cl.atomic_min cl.elementwise cl.empty cl.ones
  cl.share cl.zeros luakernel:tuned_group random:normal random:permutation random:uniform team:kernel
  team:kernel_file]],
  [[array:full_like array:nanquantile array:put_along_axis array:quantile array:topk
  cl.atomic_compare_exchange cl.eye cl.from_buffer cl.full random:choice]],
  "cl.arange cl.linspace cl.range random:integers",
}

--- The same for the families of functions, by what their names start with.
local FAMILIES = {
  ["array:"] = {
    [3] = "avg_pool1d avg_pool2d avg_pool3d convolve correlate max_pool1d max_pool2d max_pool3d",
    [4] = "conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d",
  },
  ["cl.fft."] = {
    [1] = "next_fast_len",
    [2] = "fftshift ifftshift",
    [3] = "fft fft2 fftfreq fftn hfft ifft ifft2 ifftn ihfft irfft irfft2 irfftn rfft rfft2 rfftfreq rfftn",
  },
  ["cl.linalg."] = {
    "det eig eigvals inv matrix_transpose slogdet svdvals",
    [[cholesky cond diagonal eigh eigvalsh lu matrix_norm matrix_power matrix_rank outer pinv qr solve svd
    trace]],
    "cho_solve cross lstsq matmul solve_triangular tensordot vecdot vector_norm",
  },
}

---@type table<string, integer>
local COUNTS = {}
FAMILIES[""] = BY_COUNT
for prefix, by_count in pairs(FAMILIES) do
  for count, names in pairs(by_count) do
    for name in names:gmatch "%S+" do
      COUNTS[prefix .. name] = count
    end
  end
end

--- Refuses all of `...` but nils.
---@param caller string
---@param ... any
function arity.no_more(caller, ...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if value ~= nil then
      check.fail(caller, "too many arguments: did not expect %s", check.describe(value))
    end
  end
end

--- Refuses a list that holds the argument `name`, as `f{a, b, name = 1}` does in place of `f({a, b}, 1)`.
---@param caller string
---@param list any
---@param name string
function arity.not_in_list(caller, list, name)
  if type(list) == "table" and rawget(list, name) ~= nil then
    check.fail(caller, "the %s goes after the list, not in it", name)
  end
end

---@param value any
---@return boolean
local function is_object(value)
  return type(value) == "userdata" or type(value) == "table" and not printable.is_plain(value)
end

--- Whether `value`, after a function's `last` argument, could be meant as a setting. The others are the
--- further results of a call such as `assert`, `gsub`, `math.modf` or `histogram`, which programs rely on Lua
--- to drop.
---@param last any
---@param value any
---@return boolean
function arity.is_setting(last, value)
  last, value = cdata.plain(last), cdata.narrow(value)
  if type(value) == "number" then
    return type(last) ~= "string" and type(last) ~= "number"
  elseif is_object(value) then
    return not is_object(last)
  end
  return type(value) == "boolean" or type(value) == "table" and next(value) ~= nil
end

--- Refuses the settings among the arguments after the `last`.
---@param caller string
---@param last any
---@param ... any
function arity.no_settings(caller, last, ...)
  for i = 1, select("#", ...) do
    if arity.is_setting(last, (select(i, ...))) then
      arity.no_more(caller, (select(i, ...)))
    end
  end
end

--- For a generator's methods, where a number after the type is a bound or a count in the wrong place.
---@param caller string
---@param last any
---@param ... any
local function refuse_all(caller, last, ...)
  -- A number in the type's place is refused anyway, and with better advice. A permutation's is its axis.
  if type(last) ~= "number" or caller == "random:permutation" then
    arity.no_more(caller, ...)
  end
end

--- Whether there is cdata among a function's arguments, of which none takes more than five.
---@return boolean
local function has_cdata(a, b, c, d, e)
  return type(a) == "cdata"
    or type(b) == "cdata"
    or type(c) == "cdata"
    or type(d) == "cdata"
    or type(e) == "cdata"
end

---@param value any
---@param ... any
---@return any ...
local function narrow_all(value, ...)
  if select("#", ...) == 0 then
    return cdata.narrow(value)
  end
  return cdata.narrow(value), narrow_all(...)
end

--- What stands for each function, so that one with two names stays one function.
---@type table<function, function>
local limited = {}

--- The function `caller`, made to refuse extra arguments if it has a limit. It then also gets Lua numbers in
--- place of the 64-bit integers that those hold exactly.
---@generic F: function
---@param caller string as in `cl.zeros` or `array:sum`
---@param fn F
---@return F
function arity.limit(caller, fn)
  local count = COUNTS[caller] or COUNTS[caller:match ":(.*)"]
  if count and not limited[fn] then
    local refuse = caller:find "^random:" and refuse_all or arity.no_settings
    local function checked(...)
      if select("#", ...) > count then
        check.no_colon(caller, (...))
        refuse(caller, select(count, ...))
      end
      if IS_JIT and has_cdata(...) then
        return fn(narrow_all(...))
      end
      return fn(...)
    end
    limited[checked], limited[fn] = checked, checked
  end
  return limited[fn] or fn
end

--- Limits each function of a table, in place.
---@param prefix string as in `cl.` or `array:`
---@param functions table<string, any>
---@return table<string, any> functions
function arity.limit_all(prefix, functions)
  for name, fn in pairs(functions) do
    functions[name] = arity.limit(prefix .. name, fn)
  end
  return functions
end

return arity
