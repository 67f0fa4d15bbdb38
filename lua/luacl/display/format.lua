--- An Array as text. It knows no device: it asks for the few elements that it shows.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local complex = require "luacl.engine.complex"
local pairs = require "luacl.base.pairs"

---@alias luacl.Picks integer[][] the `{first, last}` ranges that are shown of one axis

---@class luacl.FormatInfo
---@field shape integer[]
---@field type string
---@field device string
---@field fields? string[] a struct's field names, in order
---@field fetch fun(picks: luacl.Picks[]): any[] the picked elements, flat and row-major

local LINE_WIDTH = 80
local GAP, ELLIPSIS = "  ", "..."
-- An axis longer than its limit shows only EDGE elements at each end.
local LIMIT = { list = 100, columns = 12, rows = 20 }
local EDGE = 3
-- With more than two axes, as many matrices are shown as fit in so many lines, but at least MIN_MATRICES.
local MAX_LINES, MIN_MATRICES = 50, 4

local SMALLEST_FIXED, LARGEST_FIXED = 1e-4, 1e8
local INTEGER = math.type and "%d" or "%.0f"

---@param values any[]
---@param convert fun(value: any): any
---@return any[]
local function map(values, convert)
  local results = {}
  for i, value in ipairs(values) do
    results[i] = convert(value)
  end
  return results
end

---@param counts integer[]
---@param last integer
---@return number product of the counts up to `last`, as a float so that it cannot wrap
local function product(counts, last)
  local result = 1.0
  for axis = 1, last do
    result = result * counts[axis]
  end
  return result
end

---@param value number|string|boolean
---@return string
local function exact_text(value)
  return type(value) == "number" and INTEGER:format(value) or tostring(value)
end

---@param value number
---@param decimals integer
---@param notation "f"|"e"
---@return string
local function float_text(value, decimals, notation)
  if not check.is_finite(value) then
    return value ~= value and "nan" or value > 0 and "inf" or "-inf"
  end
  -- LuaJIT rounds a tie away from zero and C rounds it to even, so leave no ties.
  local nudged = value * (1 + 2 ^ -52)
  return ("%." .. decimals .. notation):format(check.is_finite(nudged) and nudged or value)
end

---@param values number[]
---@param digits integer significant digits of the largest value
---@return integer decimals
---@return "f"|"e" notation
local function choose_notation(values, digits)
  local smallest, largest = math.huge, 0
  for _, value in ipairs(values) do
    if check.is_finite(value) and value ~= 0 then
      smallest, largest = math.min(smallest, math.abs(value)), math.max(largest, math.abs(value))
    end
  end
  local exponent = tonumber(("%.15e"):format(largest):match "e(.*)")
  local decimals = math.max(1, digits - 1 - exponent)
  local vanishes = smallest < 10 ^ -decimals
  if vanishes or largest >= LARGEST_FIXED or (largest > 0 and largest < SMALLEST_FIXED) then
    return digits - 1, "e"
  end
  return decimals, "f"
end

---@param values number[]
---@param digits integer
---@return string[] texts in one notation, without the trailing zeros that they all have
local function float_texts(values, digits)
  local most, notation = choose_notation(values, digits)
  local needed = 0
  for _, value in ipairs(values) do
    needed = math.max(needed, #(float_text(value, most, notation):match "%d%p(%d*[1-9])" or ""))
  end
  return map(values, function(value)
    return float_text(value, needed, notation)
  end)
end

---@param values (number|string|boolean)[]
---@param type_name? string unknown for a struct's field, where the values must tell
---@return string[]
local function scalar_texts(values, type_name)
  local dtype = type_name and DType.named[type_name:match "^%a+"]
  local digits = dtype and dtype.digits
  for _, value in ipairs(type_name and {} or values) do
    if type(value) == "number" and (value % 1 ~= 0 or value >= 2 ^ 63 or value < -2 ^ 63) then
      digits = DType.named.float.digits
    end
  end
  return digits and float_texts(values, digits) or map(values, exact_text)
end

---@param texts string[]
---@return string[] texts aligned to the right, at one width
local function aligned(texts)
  local width = 0
  for _, text in ipairs(texts) do
    width = math.max(width, #text)
  end
  return map(texts, function(text)
    return (" "):rep(width - #text) .. text
  end)
end

--- Both parts of all the numbers have one notation.
---@param numbers luacl.Complex[]
---@param type_name? string
---@return string[]
local function complex_texts(numbers, type_name)
  local parts, texts, dtype = {}, {}, type_name and DType.named[type_name] or DType.named.cfloat
  for i, number in ipairs(numbers) do
    parts[2 * i - 1], parts[2 * i] = number.re, number.im
  end
  parts = float_texts(parts, dtype.digits)
  for i = 1, #numbers do
    texts[i] = ("%s%s%si"):format(parts[2 * i - 1], parts[2 * i]:find "^%-" and "" or "+", parts[2 * i])
  end
  return texts
end

local element_texts

---@param vectors any[][]
---@param type_name? string
---@return string[]
local function vector_texts(vectors, type_name)
  local components, length = {}, #vectors[1]
  for _, vector in ipairs(vectors) do
    for _, component in ipairs(vector) do
      components[#components + 1] = component
    end
  end
  local parts, texts = element_texts(components, type_name), {}
  for i = 1, #vectors do
    texts[i] = "{" .. table.concat(parts, ", ", (i - 1) * length + 1, i * length) .. "}"
  end
  return texts
end

---@param structs table<string, any>[]
---@param fields? string[] unknown for a struct within a struct, which is shown in alphabetical order
---@return string[]
local function struct_texts(structs, fields)
  if not fields then
    fields = {}
    for name in pairs(structs[1]) do
      fields[#fields + 1] = name
    end
    table.sort(fields)
  end
  local texts = {}
  for _, name in ipairs(fields) do
    local values = map(structs, function(struct)
      return struct[name]
    end)
    for i, text in ipairs(element_texts(values)) do
      texts[i] = ("%s%s = %s"):format(texts[i] and texts[i] .. ", " or "{", name, text)
    end
  end
  return map(texts, function(text)
    return text .. "}"
  end)
end

---@param values any[]
---@param type_name? string
---@param fields? string[]
---@return string[] texts of one width
function element_texts(values, type_name, fields)
  if type(values[1]) ~= "table" then
    return aligned(scalar_texts(values, type_name))
  elseif complex.is(values[1]) then
    return aligned(complex_texts(values, type_name))
  end
  return #values[1] > 0 and vector_texts(values, type_name) or struct_texts(values, fields)
end

---@param shape integer[]
---@return integer[] counts how many indices of each axis are shown
local function shown_counts(shape)
  local rank, counts = #shape, {}
  local limits = { [rank - 1] = LIMIT.rows, [rank] = rank == 1 and LIMIT.list or LIMIT.columns }
  for axis, length in ipairs(shape) do
    counts[axis] = length > (limits[axis] or MAX_LINES) and 2 * EDGE or length
  end
  -- Each matrix also has a heading and a blank line.
  local matrices = math.max(MIN_MATRICES, MAX_LINES / ((counts[rank - 1] or 1) + 2))
  while product(counts, rank - 2) > matrices do
    local longest = 1
    for axis = 2, rank - 2 do
      longest = counts[axis] >= counts[longest] and axis or longest
    end
    local edge = math.min(EDGE, math.floor((counts[longest] - 1) / 2))
    counts[longest] = math.max(1, 2 * edge)
  end
  return counts
end

---@param length integer
---@param count integer the whole length, 1, or an even number
---@return luacl.Picks
local function pick(length, count)
  if count == length or count == 1 then
    return { { 1, count } }
  end
  local edge = math.floor(count / 2)
  return { { 1, edge }, { length - edge + 1, length } }
end

---@param picks luacl.Picks
---@param length integer
---@param visit fun(index: integer)
---@param skip fun() called for each stretch that is left out
local function each_picked(picks, length, visit, skip)
  for _, range in ipairs(picks) do
    for index = range[1], range[2] do
      visit(index)
    end
    if range[2] < length then
      skip()
    end
  end
end

---@param words string[]
---@return string text broken into lines, each holding as many words as the first word's width allows
local function wrapped(words)
  local whole = table.concat(words, GAP)
  if #whole <= LINE_WIDTH then
    return whole
  end
  local per_line = math.max(1, math.floor((LINE_WIDTH + #GAP) / (#words[1] + #GAP)))
  local lines = {}
  for first = 1, #words, per_line do
    lines[#lines + 1] = table.concat(words, GAP, first, math.min(#words, first + per_line - 1))
  end
  return table.concat(lines, "\n")
end

---@param shape integer[]
---@param picks luacl.Picks[]
---@param texts string[]
---@return string[] lines
local function lay_out(shape, picks, texts)
  local rank, lines, taken = #shape, {}, 0

  local function add(line)
    lines[#lines + 1] = line
  end

  local function row()
    local words = {}
    each_picked(picks[rank], shape[rank], function()
      taken = taken + 1
      words[#words + 1] = texts[taken]
    end, function()
      words[#words + 1] = ELLIPSIS
    end)
    return words
  end

  local function matrix()
    each_picked(picks[rank - 1], shape[rank - 1], function()
      add(table.concat(row(), GAP))
    end, function()
      add((" "):rep(#texts[1] - #ELLIPSIS) .. ELLIPSIS)
    end)
  end

  -- A matrix is headed by the index that gives it.
  local indices = {}
  local skipped = false
  local function matrices(axis)
    if axis == rank - 1 then
      add("[" .. (#indices == 1 and exact_text(indices[1]) or Shape.show(indices)) .. "]")
      matrix()
      add ""
      skipped = false
      return
    end
    each_picked(picks[axis], shape[axis], function(index)
      indices[axis] = index
      matrices(axis + 1)
    end, function()
      if not skipped then
        add(ELLIPSIS)
        add ""
      end
      skipped = true
    end)
  end

  if rank == 1 then
    add(wrapped(row()))
  elseif rank == 2 then
    matrix()
  else
    matrices(1)
  end
  return lines
end

---@param info luacl.FormatInfo
---@return string
return function(info)
  local shape, lines = info.shape, {}
  if product(shape, #shape) > 0 then
    local picks = {}
    for axis, count in ipairs(shown_counts(shape)) do
      picks[axis] = pick(shape[axis], count)
    end
    lines = lay_out(shape, picks, element_texts(info.fetch(picks), info.type, info.fields))
  end
  lines[#lines + 1] = ("[%s %s on %s]"):format(info.type, Shape.show(shape), info.device)
  return table.concat(lines, "\n")
end
