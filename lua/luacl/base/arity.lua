--- Refuses settings after a function's last argument, which Lua would drop without a word.
---
--- `src/bind/lua/arity.rs` does the same for the core, and `spec/api/arity_spec.lua` holds both to the API's
--- description. A nil is never refused.

local check = require "luacl.base.check"
local printable = require "luacl.base.printable"

local select = select

local arity = {}

--- The functions of the Lua layer, by the most arguments that they take, `self` included. One without an
--- owner is a method of every class.
local BY_COUNT = {
  [[cl.local_id cl.group_id cl.group_size cl.group_sum cl.group_min cl.group_max
  info release action:cancel task:await task:cancel event:await report:trace array:explain
  luakernel:forget_tuning array:ipairs array:totable cl.help cl.random cl.reduction cl.scan
  array:unique_all array:unique_counts array:unique_inverse array:unique_values]],
  [[action:finish task:on_complete task:wait report:save image:array array:copy
  array:dot array:host array:image array:set array:show array:to array:unique
  cl.local_array cl.action cl.compile cl.concat cl.load cl.load_bytes cl.scalar cl.team
  array:nonzero array:view array:field]],
  [[action:start luakernel:tuned_group team:kernel team:kernel_file random:normal random:uniform
  array:take array:take_along_axis array:median array:nanmedian random:permutation
  array:all array:any array:argmax array:matmul
  array:argmin array:argsort array:cumprod array:cumsum array:histogram array:index_add array:max array:mean
  array:min array:norm array:prod array:save array:searchsorted array:sort array:std array:sum array:var
  cl.elementwise cl.share cl.atomic_add cl.atomic_min cl.atomic_max cl.atomic_exchange]],
  "cl.atomic_compare_exchange array:put_along_axis array:topk array:quantile array:nanquantile random:choice",
  "random:integers",
}

--- The same for making Arrays, and for the numerical library.
local NUMERICAL_BY_COUNT = {
  "array:finfo array:iinfo array:matrix_transpose",
  [[array:broadcast_to array:can_cast array:expand_dims array:flip array:isdtype array:log_softmax
  array:permute_dims array:softmax array:squeeze array:tile array:tril array:triu array:unstack cl.stack]],
  [[array:astype array:corrcoef array:count_nonzero array:cov array:cumulative_prod array:cumulative_sum
  array:diff array:empty_like array:logsumexp array:moveaxis array:nanargmax array:nanargmin array:nanmax
  array:nanmean array:nanmin array:nanprod array:nanstd array:nansum array:nanvar array:ones_like array:pad
  array:repeat_interleave array:roll array:tensordot array:vecdot array:zeros_like
  cl.array cl.asarray cl.empty cl.ones cl.zeros]],
  "array:full_like cl.eye cl.full",
  "cl.arange cl.linspace cl.range",
}

---@type table<string, integer>
local COUNTS = {}
for count, names in ipairs(BY_COUNT) do
  for name in (names .. " " .. NUMERICAL_BY_COUNT[count]):gmatch "%S+" do
    COUNTS[name] = count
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
---@param _ any the last argument
---@param ... any
local function refuse_all(caller, _, ...)
  arity.no_more(caller, ...)
end

--- What stands for each function, so that one with two names stays one function.
---@type table<function, function>
local limited = {}

--- The function `caller`, made to refuse extra arguments if it has a limit.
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
        refuse(caller, select(count, ...))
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
function arity.limit_all(prefix, functions)
  for name, fn in pairs(functions) do
    functions[name] = arity.limit(prefix .. name, fn)
  end
end

return arity
