--- `a:show()`: an Array as a plot, a colour map or a picture, in a terminal's characters.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local ansi = require "luacl.display.ansi"
local check = require "luacl.base.check"
local downsample = require "luacl.display.downsample"
local eval = require "luacl.engine.eval"
local line_plot = require "luacl.display.line_plot"
local screen_for = require "luacl.display.screen"

local floor, max, min = math.floor, math.max, math.min

--- A small Array's elements are drawn up to this many pixels wide.
local MAX_ZOOM = 4
--- A colour map's short side keeps this many elements, however long the other is.
local THINNEST = 8
local NOT_FINITE = { { "nan", "nan" }, { "above", "inf" }, { "below", "-inf" } }

--- The values that a drawing spans.
---@class luacl.Scale
---@field level fun(value: number): number from 0 to 1
---@field low string
---@field high string

--- Labels for a scale's ends, with enough digits to tell them apart.
---@param low number
---@param high number
---@param dtype luacl.DType
---@return string, string
local function labels(low, high, dtype)
  local function label(value, digits)
    if dtype.kind == "bool" and (value == 0 or value == 1) then
      return tostring(value == 1)
    end
    return (value % 1 == 0 and math.abs(value) < 1e10 and "%.0f" or "%." .. digits .. "g"):format(value + 0.0)
  end
  local digits = 4
  while digits < 17 and low ~= high and label(low, digits) == label(high, digits) do
    digits = digits + 1
  end
  return label(low, digits), label(high, digits)
end

---@param cells luacl.Cell[]
---@param dtype luacl.DType
---@param screen luacl.Screen
---@return luacl.Scale
local function scale_of(cells, dtype, screen)
  local low, high = math.huge, -math.huge
  for _, cell in ipairs(cells) do
    low, high = min(low, cell.min), max(high, cell.max)
  end
  if dtype.kind == "bool" or low > high then
    low, high = 0, 1
  end
  low = screen.min or min(low, screen.max or low)
  high = screen.max or max(high, screen.min or high)
  -- Halves cannot overflow.
  local half = high / 2 - low / 2
  local scale = {}
  function scale.level(value)
    if half == 0 then
      return value < low and 0 or value > high and 1 or 0.5
    end
    return max(0, min(1, (value / 2 - low / 2) / half))
  end
  scale.low, scale.high = labels(low, high, dtype)
  return scale
end

--- The counts of NaNs and infinities, each after its `key`, for a caption.
---@param cells luacl.Cell[]
---@param key? fun(field: string): string
---@return string
local function count_not_finite(cells, key)
  local text = ""
  for _, kind in ipairs(NOT_FINITE) do
    local count = 0
    for _, cell in ipairs(cells) do
      count = count + cell[kind[1]]
    end
    text = count > 0 and ("%s, %.0f %s%s"):format(text, count, kind[2], key and key(kind[1]) or "") or text
  end
  return text
end

---@param raster luacl.Raster
---@param screen luacl.Screen
---@return string[] lines, string note
local function draw_line(raster, screen)
  local pen = screen.dumb and line_plot.ASCII or line_plot.BRAILLE
  local length = raster.shape[2]
  -- The labels decide the room that is left, and so the cells.
  local scale = scale_of(downsample(raster, 1, 1), raster.dtype, screen)
  local columns = max(screen.width - max(#scale.low, #scale.high) - 2, 4)
  columns = min(columns, max(8 * (length - 1), 8))
  local cells = downsample(raster, 1, min(length, columns * pen.across))
  local frame = { columns = columns, rows = screen.plot_height - 3, top = scale.high, bottom = scale.low }
  frame.last = ("%.0f"):format(length)
  return line_plot.lines(cells, frame, scale.level, pen), count_not_finite(cells)
end

--- Samples a raster to fit `lines` of the screen, keeping its proportions, and paints it.
---@param raster luacl.Raster
---@param screen luacl.Screen
---@param lines integer
---@param painter fun(cells: luacl.Cell[]): fun(first: integer, row: integer, column: integer): luacl.Pixel
---@return string[]
local function draw_grid(raster, screen, lines, painter)
  local height, width, channels = check.unpack(raster.shape)
  -- A character is twice as tall as it is wide.
  local per_line = screen.color and 2 or 1
  local thinnest = raster.white and 1 or THINNEST
  local zoom = min(screen.width / width, 2 * lines / height, MAX_ZOOM)
  zoom = zoom < 1 and zoom or floor(zoom)
  local tall = zoom * per_line / 2
  tall = tall < 1 and tall or floor(tall)
  local rows = min(max(floor(height * tall + 0.5), min(height, thinnest)), lines * per_line)
  local columns = min(max(floor(width * zoom + 0.5), min(width, thinnest)), screen.width)
  local grid_rows, grid_columns = min(rows, height), min(columns, width)
  local pixel_of = painter(downsample(raster, grid_rows, grid_columns))
  return ansi.lines(rows, columns, function(row, column)
    local cell = floor((row - 1) * grid_rows / rows) * grid_columns
      + floor((column - 1) * grid_columns / columns)
    return pixel_of(cell * channels + 1, row, column)
  end, screen.color)
end

---@param raster luacl.Raster
---@param screen luacl.Screen
---@return string[] lines, string note
local function draw_map(raster, screen)
  local scale, note
  local lines = draw_grid(raster, screen, screen.height - 2, function(cells)
    scale = scale_of(cells, raster.dtype, screen)
    note = count_not_finite(cells, function(field)
      return " "
        .. ansi.lines(screen.color and 2 or 1, 1, function()
          return ansi.NOT_FINITE[field]
        end, screen.color)[1]
    end)
    return function(first)
      local cell, most = cells[first], "finite"
      for _, kind in ipairs(NOT_FINITE) do
        most = cell[kind[1]] > cell[most] and kind[1] or most
      end
      return ansi.NOT_FINITE[most] or ansi.mapped(scale.level(cell.mean))
    end
  end)
  if scale.low == scale.high then
    lines[#lines + 1] = "all " .. scale.low
  else
    local length = max(2, min(screen.color and 24 or 10, screen.width - #scale.low - #scale.high - 4))
    local bar = ansi.bar(length, screen.color)
    lines[#lines + 1] = (screen.color and "%s %s %s" or "%s [%s] %s"):format(scale.low, bar, scale.high)
  end
  return lines, note
end

---@param raster luacl.Raster
---@param screen luacl.Screen
---@return string[] lines, string note
local function draw_picture(raster, screen)
  local channels = raster.shape[3]
  local step = channels >= 3 and 1 or 0
  local lines = draw_grid(raster, screen, screen.height - 1, function(cells)
    return function(first, row, column)
      local clear = channels % 2 == 0 and 1 - cells[first + channels - 1].mean or 0
      local square = (floor((row - 1) / 4) + floor((column - 1) / 4)) % 2
      local behind = screen.color and clear * (0.4 + 0.2 * square) or 0
      local function channel(number)
        return min(cells[first + number * step].mean + behind, 1)
      end
      return ansi.rgb(channel(0), channel(1), channel(2))
    end
  end)
  return lines, ""
end

--- The axes of a computed view as scalars: a vector's lanes are a last axis.
---@param view luacl.View
---@param dtype luacl.DType
---@param lanes? integer
---@return integer[] shape, integer[] strides
local function scalar_axes(view, dtype, lanes)
  local shape, strides = Shape.copy(view.shape), {}
  for axis, stride in ipairs(view.strides) do
    strides[axis] = stride * floor(view.dtype.size / dtype.size)
  end
  shape[#shape + 1], strides[#strides + 1] = lanes, lanes and 1
  return shape, strides
end

---@param caller string
---@param raster luacl.Raster
---@param screen luacl.Screen
local function set_picture_scale(caller, raster, screen)
  raster.black, raster.white = screen.min or 0, screen.max or raster.dtype.white
  if not raster.white then
    check.fail(
      caller,
      "a picture of %s has no white; give it as max, or convert with :astype",
      raster.dtype.name
    )
  elseif raster.black >= raster.white then
    local black, white = check.describe(raster.black), check.describe(raster.white)
    check.fail(caller, "min (%s) must be below max (%s)", black, white)
  end
end

---@param caller string
---@param view luacl.View
---@param options? luacl.ShowOptions
---@return string
return function(caller, view, options)
  local screen = screen_for(caller, options)
  local dtype, lanes = view.dtype, nil
  local caption = dtype.name .. " " .. Shape.show(view.shape)
  if dtype.part then
    DType.check_scalar(caller, dtype)
  elseif dtype.kind == "opaque" then
    local scalar, count = dtype.name:match "^(%a+)(%d+)$"
    if dtype.type.offsets or not DType.named[scalar] then
      check.fail(caller, "an Array of %s cannot be drawn; only scalars and vectors can", dtype.name)
    end
    dtype, lanes = DType.named[scalar], floor(tonumber(count) or 0)
  end
  if view.shape.size == 0 then
    return caption .. ", empty"
  end
  eval.view(view)
  local shape, strides = scalar_axes(view, dtype, lanes)
  local axes = #shape >= 3 and shape[#shape] <= 4 and 3 or min(#shape, 2)
  local skipped = #shape - axes
  local raster = { view = view, dtype = dtype, shape = { 1, 1, 1 }, strides = { 0, 0, 0 } }
  for axis = 1, axes do
    local position = axes == 1 and 2 or axis
    raster.shape[position], raster.strides[position] = shape[skipped + axis], strides[skipped + axis]
  end
  if axes == 3 then
    set_picture_scale(caller, raster, screen)
  end
  local lines, note = ({ draw_line, draw_map, draw_picture })[axes](raster, screen)
  local part = skipped > 0 and (", showing [{1%s}]"):format((", 1"):rep(skipped - 1)) or ""
  lines[#lines + 1] = caption .. part .. note
  return table.concat(lines, "\n")
end
