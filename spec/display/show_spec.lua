local cl = require "luacl"
local helpers = require "spec.support.helpers"
local support = require "spec.support.arrays"

--- The lines that `show` prints.
local function shown(array, options)
  local settings, lines = { width = 40, height = 12, color = false }, {}
  for key, value in pairs(options or {}) do
    settings[key] = value
  end
  local view = require("luacl.engine.handle").peek(array)
  for line in (require "luacl.display.show"("array:show", view, settings) .. "\n"):gmatch "(.-)\n" do
    lines[#lines + 1] = line
  end
  return lines
end

local function columns(line)
  return select(2, line:gsub("\27%[.-m", ""):gsub("[^\128-\191]", ""))
end

local NAN, INF = 0 / 0, math.huge

describe("show", function()
  it("draws a matrix with its scale", function()
    local a = cl.array { { 0, 5, 10 }, { NAN, INF, -INF } }
    local top, bottom = "    ++++@@@@", "????^^^^vvvv"
    assert.same(
      { top, top, bottom, bottom, "0 [ .:-=+*#%@] 10", "float {2, 3}, 1 nan ?, 1 inf ^, 1 -inf v" },
      shown(a)
    )
    assert.equal("    @@@@@@@@", shown(a, { min = 1, max = 2 })[1])
    assert.equal("@@@@vvvv", shown(a:transpose()[{ { 3, 1, -1 } }])[1])
  end)

  it("averages a large matrix, and scales by its true extremes", function()
    local host = cl.host("float", 80 * 160)
    for at = 1, #host do
      host[at] = (at - 1) % 160 < 80 and at % 2 * 10 or 10
    end
    local lines = shown(cl.array(host):reshape(80, 160))
    assert.equal(12, #lines)
    assert.equal(("+"):rep(20) .. ("@"):rep(20), lines[10])
    assert.equal("0 [ .:-=+*#%@] 10", lines[11])
  end)

  it("fits the room, whatever the shape", function()
    local shapes = { { 1 }, { 999 }, { 1, 999 }, { 999, 1 }, { 31, 37 }, { 9, 70, 3 }, { 2, 2, 5, 5 } }
    for _, shape in ipairs(shapes) do
      for _, color in ipairs { false, "256" } do
        local lines = shown(support.counting(shape), { width = 24, height = 7, color = color })
        assert.is_true(#lines >= 2 and #lines <= 7)
        for number = 1, #lines - 1 do
          assert.is_true(columns(lines[number]) <= 24, lines[number])
        end
      end
    end
    assert.equal("float {2, 2, 5, 5}, showing [{1, 1}]", table.remove(shown(support.counting { 2, 2, 5, 5 })))
    assert.same({ "float {3, 0}, empty" }, shown(cl.empty { 3, 0 }))
  end)

  it("draws pictures by the value rules of save", function()
    local function first(array, color)
      return shown(array, { color = color or "truecolor" })[1]:match "^\27%[(38;%d;[%d;]-);48"
    end
    assert.equal("38;2;255;0;64", first(cl.array { { { 7, NAN, 0.25 } } }))
    assert.equal("38;2;9;9;9", first(cl.array({ { { 9 } } }, "uchar")))
    assert.equal("38;2;1;2;3", first(cl.array({ { { 1, 2, 3, 255 } } }, "uchar4")))
    assert.equal("38;2;1;2;3", first(cl.array({ { { 1, 2, 3 } } }, "uchar3")))
    assert.equal("38;2;102;102;102", first(cl.array({ { { 255, 0 } } }, "uchar")))
    assert.equal("38;5;196", first(cl.array { { { 1, 0, 0 } } }, "256"))
    assert.equal("38;5;244", first(cl.array({ { { 128 } } }, "uchar"), "256"))
  end)

  it("keeps a spike of one element in a plot", function()
    local host = cl.host("float", 20001)
    host[1], host[#host] = -3, 7
    local lines = shown(cl.array(host))
    assert.equal(12, #lines)
    assert.equal(" 7 ┤" .. (" "):rep(35) .. "⢸", lines[1])
    assert.equal("-3 ┤⡇", lines[9])
    assert.matches("^ +1 +20001$", lines[11])
  end)

  it("labels constants, extremes, bool and half", function()
    assert.equal("all 2", shown(cl.array { { 2, 2 } })[3])
    assert.equal("-3e+38 [ .:-=+*#%@] 3e+38", shown(cl.array { { -3e38, 3e38 } })[3])
    assert.equal("1 [ .:-=+*#%@] 1.00001", shown(cl.array { { 1, 1.00001 } })[3])
    assert.equal("false [ .:-=+*#%@] true", shown(cl.array { { true, false } })[3])
    assert.equal("-0.5 [ .:-=+*#%@] 1.5", shown(cl.array({ { 1.5, -0.5 } }, "half"))[3])
    assert.equal("float {2}, 2 nan", table.remove(shown(cl.array { NAN, NAN })))
  end)

  it("prints by the environment, and returns nothing", function()
    local said = helpers.child(
      [[
        print = say
        local a = cl.array(cl.host("float", 900)):reshape(9, 100)
        say(select("#", a:show()))
        a:show { color = true }
        cl.array({ 1, 2 }):show()
      ]],
      { env = { COLUMNS = "30", LINES = "8", COLORTERM = "truecolor", TERM = "dumb" } }
    )
    assert.equal(("+"):rep(30), said[1]:match "^[^\n]*")
    assert.equal("0", said[2])
    helpers.contains(said[3], "\27[38;2;")
    assert.matches("^[ -~\n]+$", said[4])
  end)

  it("refuses what it cannot draw", function()
    local a, pair = cl.array { 1 }, cl.struct("Pair", { { "a", "int" } })
    for message, call in pairs {
      ["unknown option 'colour'"] = { a, { colour = true } },
      ["width: expected a whole number from 20 to 1000"] = { a, { width = 1e9 } },
      ["min: expected a finite number"] = { a, { min = NAN } },
      ["min (2) must be below max (1)"] = { a, { min = 2, max = 1 } },
      ["color: expected true, false"] = { a, { color = "red" } },
      ["a picture of int has no white"] = { cl.empty({ 2, 2, 3 }, "int") },
      ["an Array of Pair cannot be drawn"] = { cl.empty(1, pair) },
    } do
      helpers.fails(function()
        call[1]:show(call[2])
      end, "array:show: " .. message)
    end
  end)
end)
