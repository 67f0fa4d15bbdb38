-- src/codec/csv/tests.rs has the many ways to spell a table. These are of the options and the results.
local arrays = require "spec.support.arrays"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"
local support = require "spec.ops.io.support"

local fails, sample = helpers.fails, support.sample

local function load(text, options)
  options = options or {}
  options.type = options.type or "float"
  local array, names, strings = cl.load_bytes(text, options)
  return { array:totable(), names, strings }
end

describe("CSV", function()
  local folder = shell.folder()

  for _, name in ipairs { "sales.csv", "sales_semicolons.csv", "sales_utf16.tsv" } do
    it("loads as pandas saved it: " .. name, function()
      arrays.need_type("double", pending)
      local array, names, text = cl.load(sample(name))
      assert.same({ "double", { 3, 2 }, { "Units", "Price" } }, { array.type, array.shape, names })
      local values = support.flat(array)
      local missing = table.remove(values, 4)
      assert.same({ { 1200, 3.5, 85, 7, 1999.25 }, true }, { values, missing ~= missing })
      assert.same({ "2024-01-30", "2024-01-31", "2024-02-01" }, text.Day)
      assert.same({ "North, far", 'The "South"', "East" }, text["Région"])
    end)
  end

  it("gives the columns that are chosen, under the names that chose them", function()
    local file = " Zip ,Town,X,Y\n007,Rome,1,2\n"
    assert.same({ { { 2, 1 } }, { "y", "X" }, {} }, load(file, { columns = { "y", 3 } }))
    local text = { zip = { "007" }, Town = { "Rome" } }
    assert.same({ { { 1, 2 } }, { "X", "Y" }, text }, load(file, { text = "zip" }))
    assert.same({ { { 1 }, { 2 } }, nil, { [2] = { "a", "b" } } }, load "1,a\n2,b\n")
  end)

  it("takes the options that settle a reading", function()
    assert.same({ { 1234, 5 } }, load("1.234:5", { separator = ":", decimal = "," })[1])
    assert.same({ "2019", "2020" }, load("2019,2020\n1,2\n", { header = true })[2])
    assert.same({ { 3 } }, load("1\n2\n3\n", { skip = 2 })[1])
    assert.same({ { 2 } }, load("1\n2\n3\n", { skip = { 3, 1 } })[1])
    assert.same({ "°C" }, load("\176C\n1\n", { encoding = "windows-1252" })[2])
    local missing = load("a\n1\n-999\n", { missing = "-999" })[1][2][1]
    assert.is_true(missing ~= missing)
  end)

  it("keeps every digit of a long", function()
    local array = cl.load_bytes('id\n"9,007,199,254,740,993"\n', { type = "long" })
    array:save(folder .. "/long.csv")
    assert.equal("9007199254740993\n", shell.read(folder .. "/long.csv"))
  end)

  it("is read as such under its name, whatever its columns are called", function()
    local _, names = cl.load(shell.write(folder .. "/p.TSV", "P1\tP2\n1\t2\n"), { type = "int" })
    assert.same({ "P1", "P2" }, names)
    assert.same({ "BMI" }, load("BMI\n20\n")[2])
    assert.same({ 0, 2 }, cl.load_bytes("a,b\n", { type = "int" }).shape)
  end)

  it("is refused with the line and the cause", function()
    for _, case in ipairs {
      { "a,b\n1,2\n3,\n", { type = "int" }, "line 3, column 'b': it has no value" },
      { "a,b\n1,2.5\n", { type = "int" }, "line 2, column 'b': '2.5' does not fit int" },
      { "a,b\n1,x\n", { columns = { "b" } }, "line 2, column 'b': 'x' is not a number" },
      { "a,b\n1,2\n", { columns = { 3 } }, "no column 3" },
      { "a,b\n1,2\n", { columns = { 0 } }, "columns: item 1: expected a column's name" },
      { "a,b\n1,2\n", { separator = ", " }, "separator: expected one character" },
      { "a,b\n1,2\n", { encoding = "klingon" }, "encoding: expected an encoding" },
    } do
      fails(function()
        cl.load_bytes(case[1], case[2])
      end, "cl.load_bytes: ", case[3])
    end
  end)

  it("is saved from a matrix, a column or a table of columns", function()
    local matrix, ids = cl.array { { 0.1, 2 }, { 1.125, -1e-7 } }, cl.array({ 7, 8 }, "int")
    for _, case in ipairs {
      { matrix, "csv", {}, "0.1,2.0\n1.1250,-1e-7\n" },
      { matrix, "csv", { columns = { "a;b", "=c" }, decimal = "," }, '"a;b";\'=c\n0,1;2,0\n1,1250;-1e-7\n' },
      { ids, "csv", { columns = "id" }, "id\n7\n8\n" },
      { { x = matrix[1], id = ids }, "tsv", {}, "id\tx\n7\t0.1\n8\t2.0\n" },
      { { x = matrix[1], id = ids }, "csv", { columns = { "x", "id" } }, "x,id\n0.1,7\n2.0,8\n" },
    } do
      local path = folder .. "/saved." .. case[2]
      cl.save(case[1], path, case[3])
      assert.equal(case[4], shell.read(path))
    end
  end)

  it("leaves the old file when it cannot be saved", function()
    local path, a = shell.write(folder .. "/old.csv", "old"), cl.array { 1, 2 }
    for _, case in ipairs {
      { a:reshape(1, 1, 2), {}, "1 or 2 axes" },
      { a, { columns = { "x", "y" } }, "columns has 2 names" },
      { { x = a, y = cl.array { 1 } }, {}, "column 'y' has shape {1}, not {2}" },
      { { x = a }, { columns = { "z" } }, "no Array 'z'" },
      { {}, {}, "at least one column" },
    } do
      fails(function()
        cl.save(case[1], path, case[2])
      end, case[3])
      assert.equal("old", shell.read(path))
    end
  end)
end)
