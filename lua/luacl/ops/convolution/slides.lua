--- Reads the options by which the layers of a network slide their windows.

local Shape = require "luacl.graph.shape"
local check = require "luacl.base.check"
local is_plain = require("luacl.base.printable").is_plain
local span = require("luacl.ops.convolution.windows").span

--- A slide as the options give it, with the padding at both ends.
---@class luacl.PaddedSlide: luacl.Slide
---@field after integer

local slides = {}

local ceil, floor, max = math.ceil, math.floor, math.max

--- One axis's item of a setting that is the same for all, or a list with one for each.
---@param caller string
---@param name string
---@param value any
---@param rank integer
---@param number integer
---@return any
local function item(caller, name, value, rank, number)
  if is_plain(value) and #value ~= rank then
    check.fail(caller, "%s: expected a number or a list of %d, got a list of %d", name, rank, #value)
  end
  return is_plain(value) and value[number] or value
end

--- A setting's whole number for each axis.
---@param caller string
---@param name string
---@param value any
---@param rank integer
---@param least integer
---@return integer[]
function slides.counts(caller, name, value, rank, least)
  local counts = {}
  for number = 1, rank do
    counts[number] = check.integer(caller, name, item(caller, name, value, rank, number), least)
  end
  return counts
end

--- The padding before and after an axis. "same" gives one window for each stride of it.
---@param caller string
---@param padding any
---@param slide luacl.PaddedSlide
---@param length integer
---@return integer
---@return integer
local function read_padding(caller, padding, slide, length)
  if padding == "same" then
    local total = max((ceil(length / slide.stride) - 1) * slide.stride + span(slide) - length, 0)
    return floor(total / 2), ceil(total / 2)
  elseif padding == "valid" then
    return 0, 0
  elseif type(padding) == "number" or check.whole(padding) then
    padding = { padding, padding }
  elseif not is_plain(padding) or #padding ~= 2 then
    local expected = '"same", "valid", a count, or a list of a count or {before, after} for each axis'
    check.mismatch(caller .. ": padding", expected, padding)
  end
  return check.integer(caller, "padding", padding[1], 0), check.integer(caller, "padding", padding[2], 0)
end

--- The slides of windows over the last axes of a shape, but for their counts.
---@param caller string
---@param shape luacl.Shape
---@param sizes integer[]
---@param options table<string, any>
---@param stride any that which the options need not give
---@return luacl.PaddedSlide[]
function slides.read(caller, shape, sizes, options, stride)
  local rank, list = #sizes, {}
  local strides = slides.counts(caller, "stride", options.stride == nil and stride or options.stride, rank, 1)
  local dilations =
    slides.counts(caller, "dilation", options.dilation == nil and 1 or options.dilation, rank, 1)
  for number, size in ipairs(sizes) do
    local slide = { size = size, stride = strides[number], dilation = dilations[number] }
    local padding = item(caller, "padding", options.padding == nil and 0 or options.padding, rank, number)
    slide.before, slide.after = read_padding(caller, padding, slide, shape[#shape - rank + number])
    list[number] = slide
  end
  return list
end

--- Counts the windows that fit.
---@param caller string
---@param shape luacl.Shape
---@param list luacl.PaddedSlide[]
---@param overhangs? boolean whether the last may reach past the padding, if it starts before that
function slides.count(caller, shape, list, overhangs)
  for number, slide in ipairs(list) do
    local axis = #shape - #list + number
    local padded = slide.before + shape[axis] + slide.after
    local steps = (overhangs and ceil or floor)((padded - span(slide)) / slide.stride)
    local starts_beyond = overhangs and steps * slide.stride >= slide.before + shape[axis]
    slide.count = starts_beyond and steps or steps + 1
    if slide.count < 1 then
      local format = "a window spans %d elements, but axis %d of shape %s has only %d with its padding"
      check.fail(caller, format, span(slide), axis, Shape.show(shape), padded)
    end
  end
end

--- The shape of a layer's result.
---@param caller string
---@param shape luacl.Shape that of its input
---@param channels integer
---@param list luacl.Slide[]
---@return luacl.Shape
function slides.result_shape(caller, shape, channels, list)
  local lengths = Shape.copy(shape)
  lengths[#shape - #list] = channels
  for number, slide in ipairs(list) do
    lengths[#shape - #list + number] = slide.count
  end
  return Shape.new(caller, lengths)
end

local AXES = { "length", "height, width", "depth, height, width" }

--- Refuses an input that has neither channels nor a batch of those.
---@param caller string
---@param shape luacl.Shape
---@param rank integer
function slides.check_input(caller, shape, rank)
  if #shape ~= rank + 1 and #shape ~= rank + 2 then
    local format = "expected the shape {batch, channels, %s} or {channels, %s}, got %s"
    check.fail(caller, format, AXES[rank], AXES[rank], Shape.show(shape))
  end
end

return slides
