--- The room and the colours that `a:show` has, from its options and the terminal.

local check = require "luacl.base.check"
local internal = require("luacl.core").internal
local terminal = require "luacl.base.terminal"

---@class luacl.ShowOptions
---@field width? integer
---@field height? integer
---@field min? number
---@field max? number
---@field color? boolean|"256"|"truecolor"

---@class luacl.Screen
---@field width integer
---@field height integer
---@field plot_height integer
---@field min? number
---@field max? number
---@field color luacl.ColorMode
---@field dumb boolean

local OPTIONS = { width = "number", height = "number", min = "number", max = "number", color = "any" }
local LEAST = { width = 20, height = 5 }
local MOST = 1000
local PLOT_HEIGHT = 13

---@param caller string
---@param options table<string, any>
---@param name "width"|"height"
---@param default integer
---@return integer
local function extent(caller, options, name, default)
  local value = options[name]
  if value == nil then
    return math.max(LEAST[name], math.min(default, MOST))
  elseif not check.whole(value) or value < LEAST[name] or value > MOST then
    check.mismatch(caller .. ": " .. name, ("a whole number from %d to %d"):format(LEAST[name], MOST), value)
  end
  return check.integer(caller, name, value)
end

---@param variable string
---@param measured integer
---@param usual integer
---@return integer
local function terminal_extent(variable, measured, usual)
  local set = check.whole(tonumber(os.getenv(variable) or ""))
  return set and set > 0 and set or measured > 0 and measured or usual
end

---@param caller string
---@param unchecked any
---@return luacl.Screen
return function(caller, unchecked)
  local options = check.options(caller, unchecked, OPTIONS)
  check.finite(caller, "min", options.min or 0)
  check.finite(caller, "max", options.max or 0)
  if options.min and options.max and options.min >= options.max then
    check.fail(
      caller,
      "min (%s) must be below max (%s)",
      check.describe(options.min),
      check.describe(options.max)
    )
  end
  local is_terminal, columns, lines = internal.terminal()
  local color = options.color
  if color == nil then
    color = is_terminal and terminal.has_color()
  end
  if color == true then
    local kind = os.getenv "COLORTERM"
    color = (kind == "truecolor" or kind == "24bit") and "truecolor" or "256"
  elseif color and color ~= "256" and color ~= "truecolor" then
    check.mismatch(caller .. ": color", 'true, false, "256" or "truecolor"', color)
  end
  -- One line is left for the prompt.
  local height = extent(caller, options, "height", terminal_extent("LINES", lines, 24) - 1)
  return {
    width = extent(caller, options, "width", terminal_extent("COLUMNS", columns, 80)),
    height = height,
    plot_height = options.height and height or math.min(height, PLOT_HEIGHT),
    min = options.min and options.min + 0.0,
    max = options.max and options.max + 0.0,
    color = color,
    dumb = terminal.is_dumb(),
  }
end
