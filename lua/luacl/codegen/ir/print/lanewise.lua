--- Functions for what OpenCL's vectors lack: whole and masked loads and stores, gathers and scatters. Pure.
---
--- A masked one is a loop over the lanes, of which Clang makes one instruction where the CPU has it.

local render = require "luacl.codegen.render"
local syntax = require "luacl.codegen.ir.print.syntax"
local template = require "luacl.base.template"

local lanewise = {}

local EACH_LANE = [[
#pragma clang loop unroll(disable) vectorize_width($n) interleave_count(1)
for (int i = 0; i < $n; i++)]]

--- PoCL's own `any` and `all` branch on every second lane.
local REDUCE = [[
#if __clang_major__ >= 14 && (defined(__x86_64__) || defined(__aarch64__))
return __builtin_reduce_$operator(mask) < 0;
#else
return $builtin(mask);
#endif]]

---@class luacl.print.Helper
---@field signature string
---@field body string
---@field calls? string[] the others that it needs
---@field is_indexed? boolean whether it depends on the type of the indices

--- PoCL's `vload` and `vstore` move 16 bytes at a time. Without AVX-512, masks are worth a branch to avoid.
--- Indices often turn out to be consecutive, as those that wrap around an edge do.
---@type table<string, luacl.print.Helper>
local HELPERS = {
  load = {
    signature = "$T $name(const $space $E *p)",
    body = "typedef $T __attribute__((aligned(sizeof($E)))) unaligned;\nreturn *(const $space unaligned *)p;",
  },
  store = {
    signature = "void $name($space $E *p, $T value)",
    body = "typedef $T __attribute__((aligned(sizeof($E)))) unaligned;\n*($space unaligned *)p = value;",
  },
  masked_load = {
    signature = "$T $name(const $space $E *p, int$n mask)",
    calls = { "load" },
    body = [[
#ifndef __AVX512F__
if ($all(mask)) return $load(p);
#endif
$union_M on = { mask };
$union_T result;
$each result.lane[i] = on.lane[i] < 0 ? $get : 0;
return result.all;]],
  },
  masked_store = {
    signature = "void $name($space $E *p, $T value, int$n mask)",
    calls = { "store" },
    body = [[
#ifndef __AVX512F__
if ($all(mask)) return $store(p, value);
#endif
$union_M on = { mask };
$union_T values = { value };
$each if (on.lane[i] < 0) $put]],
  },
  gather = {
    signature = "$T $name(const $space $E *p, $I index, int$n mask)",
    calls = { "masked_load" },
    is_indexed = true,
    body = [[
if ($all(convert_int$n(index == index.s0 + $ramp) | ~mask)) return $masked_load(p + index.s0, mask);
$union_M on = { mask };
$union_I at = { index };
$union_T result;
$each result.lane[i] = on.lane[i] < 0 ? $get : 0;
return result.all;]],
  },
  scatter = {
    signature = "void $name($space $E *p, $I index, $T value, int$n mask)",
    calls = { "masked_store" },
    is_indexed = true,
    body = [[
if ($all(convert_int$n(index == index.s0 + $ramp) | ~mask)) return $masked_store(p + index.s0, value, mask);
$union_M on = { mask };
$union_I at = { index };
$union_T values = { value };
for (int i = 0; i < $n; i++) if (on.lane[i] < 0) $put]],
  },
}

--- A half is converted as it is moved, which it is as its bits: see `luacl.codegen.render`.
local HALF_BODIES = {
  load = "return unpack_half$n(vload$n(0, (const $space ushort *)p));",
  store = "vstore$n(pack_half$n(value), 0, ($space ushort *)p);",
}

---@param type string a scalar one
---@param lanes integer
---@return string
local function union(type, lanes)
  return ("union { %s%d all; %s lane[%d]; }"):format(type, lanes, type, lanes)
end

--- The vector of 0, 1, 2 and so on.
---@param type string
---@param lanes integer
---@return luacl.print.Term
function lanewise.ramp(type, lanes)
  local steps = {}
  for lane = 1, lanes do
    steps[lane] = syntax.primary(("%d"):format(lane - 1))
  end
  return syntax.vector(type, steps)
end

--- The name of the function that tests a mask.
---@param printer luacl.Printer
---@param builtin "any"|"all"
---@param lanes integer
---@return string
function lanewise.test(printer, builtin, lanes)
  local name = ("%s_of%d"):format(builtin, lanes)
  printer:helper(name, function()
    return ("bool %s(int%d mask)"):format(name, lanes),
      template(REDUCE, { builtin = builtin, operator = builtin == "any" and "or" or "and" })
  end)
  return name
end

--- The name of the function that gives the lane of a vector whose number is known only at run time.
---@param printer luacl.Printer
---@param type string a scalar one
---@param lanes integer
---@return string
function lanewise.extract(printer, type, lanes)
  local name = ("lane_of_%s%d"):format(type, lanes)
  printer:helper(name, function()
    return ("%s %s(%s%d value, int i)"):format(type, name, type, lanes),
      union(type, lanes) .. " values = { value };\nreturn values.lane[i];"
  end)
  return name
end

---@class luacl.print.Move
---@field dtype luacl.DType
---@field space string
---@field lanes integer
---@field index luacl.DType

--- The name of one of the `HELPERS`.
---@param printer luacl.Printer
---@param action string
---@param move luacl.print.Move
---@return string
function lanewise.move(printer, action, move)
  local helper, dtype, lanes = HELPERS[action], move.dtype, move.lanes
  local name = ("%s_%s%s%d%s"):format(
    action,
    move.space == "global" and "" or move.space .. "_",
    dtype.stored,
    lanes,
    helper.is_indexed and "_by_" .. move.index.name or ""
  )
  printer:helper(name, function()
    local offset, is_half = helper.is_indexed and "at.lane[i]" or "i", dtype.name == "half"
    local holes = {
      name = name,
      n = lanes,
      space = move.space,
      E = dtype.stored,
      T = render.type(dtype, lanes),
      I = render.type(move.index, lanes),
      union_M = union("int", lanes),
      union_T = union(dtype.computed, lanes),
      union_I = union(move.index.name, lanes),
      ramp = lanewise.ramp(render.type(move.index, lanes), lanes).text,
      each = template(EACH_LANE, { n = lanes }),
      get = (is_half and "vload_half(0, p + %s)" or "p[%s]"):format(offset),
      put = (is_half and "vstore_half(values.lane[i], 0, p + %s);" or "p[%s] = values.lane[i];"):format(
        offset
      ),
    }
    for _, callee in ipairs(helper.calls or {}) do
      holes[callee] = lanewise.move(printer, callee, move)
      holes.all = lanewise.test(printer, "all", lanes)
    end
    return template(helper.signature, holes), template(is_half and HALF_BODIES[action] or helper.body, holes)
  end)
  return name
end

return lanewise
