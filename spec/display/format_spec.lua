local format = require "luacl.display.format"

local NAN, INF = 0 / 0, math.huge

--- Formats an array whose element at a row-major place, from 1, is `element(place)`.
--- Also gives the count of elements that were fetched.
local function show(shape, type, element, fields)
  local values = {}
  local function gather(picks, axis, offset)
    if axis > #shape then
      values[#values + 1] = element(offset + 1)
      return
    end
    assert(#picks[axis] == 1 or #picks[axis] == 2)
    local previous = -1
    for _, range in ipairs(picks[axis]) do
      assert(previous + 1 < range[1] and range[1] <= range[2] and range[2] <= shape[axis])
      previous = range[2]
      for index = range[1], range[2] do
        gather(picks, axis + 1, offset * shape[axis] + index - 1)
      end
    end
  end
  local function fetch(picks)
    gather(picks, 1, 0)
    return values
  end
  return format { shape = shape, type = type, device = "Card", fields = fields, fetch = fetch }, #values
end

local function counting(place)
  return place
end

--- A list as text, without the last line.
local function list(type, values, fields)
  local text = show({ #values }, type, function(place)
    return values[place]
  end, fields)
  return text:match "^(.*)\n"
end

local function lines(...)
  return table.concat({ ... }, "\n")
end

describe("formatting", function()
  describe("lays out", function()
    it("a list on a line, and ends with type, shape and device", function()
      assert.equal("1  2  3\n[int {3} on Card]", (show({ 3 }, "int", counting)))
    end)

    it("a longer list in lines of 80 characters", function()
      local expected = lines(
        " 1   2   3   4   5   6   7   8   9  10  11  12  13  14  15  16  17  18  19  20",
        "21  22",
        "[int {22} on Card]"
      )
      assert.equal(expected, (show({ 22 }, "int", counting)))
    end)

    it("a matrix in columns", function()
      local expected = lines(" 1   2   3   4   5", " 6   7   8   9  10", "[int {2, 5} on Card]")
      assert.equal(expected, (show({ 2, 5 }, "int", counting)))
    end)

    it("more axes as matrices under their indices", function()
      local three = lines("[1]", "1  2", "", "[2]", "3  4", "", "[int {2, 1, 2} on Card]")
      assert.equal(three, (show({ 2, 1, 2 }, "int", counting)))
      local four = lines("[{1, 1}]", "1", "", "[{1, 2}]", "2", "", "[int {1, 2, 1, 1} on Card]")
      assert.equal(four, (show({ 1, 2, 1, 1 }, "int", counting)))
    end)

    it("an empty array without fetching", function()
      assert.equal("[int {0} on Card]", format { shape = { 0 }, type = "int", device = "Card" })
      assert.equal("[int {3, 0, 2} on Card]", format { shape = { 3, 0, 2 }, type = "int", device = "Card" })
    end)
  end)

  describe("elides", function()
    it("the middle of a list", function()
      local expected = lines("  1    2    3  ...   99  100  101", "[int {101} on Card]")
      assert.same({ expected, 6 }, { show({ 101 }, "int", counting) })
    end)

    it("rows and columns", function()
      local expected = lines(
        "   1     2     3  ...    98    99   100",
        " 101   102   103  ...   198   199   200",
        " 201   202   203  ...   298   299   300",
        " ...",
        "2701  2702  2703  ...  2798  2799  2800",
        "2801  2802  2803  ...  2898  2899  2900",
        "2901  2902  2903  ...  2998  2999  3000",
        "[int {30, 100} on Card]"
      )
      assert.same({ expected, 36 }, { show({ 30, 100 }, "int", counting) })
    end)

    it("matrices, marking each gap once", function()
      local function outline(shape)
        local marks = {}
        for mark in show(shape, "int", counting):gmatch "[^\n]+" do
          marks[#marks + 1] = mark:match "^%[[^i].*" or mark:match "^%.%.%.$"
        end
        return table.concat(marks, " ")
      end
      assert.equal("[1] [2] [3] ... [98] [99] [100]", outline { 100, 2, 2 })
      assert.equal(
        "[{1, 1, 1}] ... [{1, 9, 1}] ... [{9, 1, 1}] ... [{9, 9, 1}] ...",
        outline { 9, 9, 9, 9, 9 }
      )
    end)

    it("nothing of a small array with many axes", function()
      assert.equal(32, (select(2, show({ 2, 2, 2, 2, 2 }, "int", counting))))
    end)

    it("enough of any shape", function()
      for rank = 1, 8 do
        for _, length in ipairs { 1, 2, 3, 5, 6, 7, 12, 13, 20, 21, 50, 51, 90 } do
          for _, last in ipairs { 1, 12, length } do
            local shape = {}
            for axis = 1, rank do
              shape[axis] = axis == rank and last or length
            end
            local text, fetched = show(shape, "int", counting)
            assert.is_true(fetched <= 1000 and select(2, text:gsub("\n", "")) <= 100)
          end
        end
      end
    end)

    it("an axis whose length needs all its digits", function()
      assert.matches("1000000000000000\n%[long {1000000000000000} on", (show({ 1e15 }, "long", counting)))
    end)
  end)

  describe("writes", function()
    local CASES = {
      { "whole floats bare", "float", { 1, -20, 0 }, "  1  -20    0" },
      { "zeros", "float", { 0, 0 }, "0  0" },
      { "the decimals that are needed", "float", { 0.5, 0.25, 10 }, " 0.50   0.25  10.00" },
      { "no rounding noise", "float", { 0.10000000149011612, 0.30000001192092896 }, "0.1  0.3" },
      { "3 digits of a half", "half", { 1 / 3 }, "0.333" },
      { "6 digits of a float", "float", { 100 / 3, 1 / 3 }, "33.3333   0.3333" },
      { "10 digits of a double", "double", { 1 / 3 }, "0.3333333333" },
      { "a fraction of a large value", "float", { 1234567.5 }, "1234567.5" },
      { "a value that rounds up to a new digit", "float", { 9.9999999, 1 }, "10   1" },
      { "ties away from zero", "half", { 1.125, -1.125 }, " 1.13  -1.13" },
      { "tiny values", "float", { 1e-7, 2.5e-7 }, "1.0e-07  2.5e-07" },
      { "huge values", "float", { 1e20, -3e38 }, " 1e+20  -3e+38" },
      { "a small value beside a large one", "float", { 1000, 0.001, 0 }, "1e+03  1e-03  0e+00" },
      { "the largest double", "double", { 1.7976931348623157e308 }, "1.797693135e+308" },
      { "the smallest double", "double", { 5e-324 }, "4.940656458e-324" },
      { "nan and inf", "float", { NAN, -NAN, INF, -INF, 1.5 }, " nan   nan   inf  -inf   1.5" },
      { "nan alone", "double", { NAN }, "nan" },
      { "integers in full", "long", { 2 ^ 53, -1 }, "9007199254740992                -1" },
      {
        "decimal strings",
        "ulong",
        { "18446744073709551615", 7 },
        "18446744073709551615                     7",
      },
      { "booleans", "bool", { false, true }, "false   true" },
      { "vectors", "float2", { { 1, 0.5 }, { -2, 3 } }, "{ 1.0,  0.5}  {-2.0,  3.0}" },
      { "integer vectors", "uint2", { { 4000000000, 1 } }, "{4000000000,          1}" },
    }
    for _, case in ipairs(CASES) do
      it(case[1], function()
        assert.equal(case[4], list(case[2], case[3]))
      end)
    end

    it("structs, with each field in its order and its own precision", function()
      local bodies = {
        { pos = { 1, 2.5 }, mass = 0.125, id = 4000000000 },
        { pos = { 3, 4 }, mass = NAN, id = 2 },
      }
      local expected = lines(
        "{pos = {1.0, 2.5}, mass = 0.125, id = 4000000000}",
        "{pos = {3.0, 4.0}, mass =   nan, id =          2}"
      )
      assert.equal(expected, list("Body", bodies, { "pos", "mass", "id" }))
    end)

    it("structs within structs", function()
      local text = list("Outer", { { inner = { y = INF, x = 1e30 } } }, { "inner" })
      assert.equal("{inner = {x = 1e+30, y = inf}}", text)
    end)
  end)
end)
