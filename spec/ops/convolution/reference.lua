-- Convolutions and pools as plain loops over grids: tables of a `shape` and its elements in order.
local cl = require "luacl"
local helpers = require "spec.support.helpers"

local reference = {}

local floor, unpack = math.floor, helpers.unpack

-- Calls `visit` with each index of a shape, from 0.
local function each(shape, visit, index, axis)
  index, axis = index or {}, axis or 1
  if axis > #shape then
    return visit(index)
  end
  for i = 0, shape[axis] - 1 do
    index[axis] = i
    each(shape, visit, index, axis + 1)
  end
end

local function place(grid, index)
  local offset = 0
  for axis, length in ipairs(grid.shape) do
    offset = offset * length + index[axis]
  end
  return offset + 1
end

function reference.grid(shape, element)
  -- An old LuaJIT gets `#grid` wrong here: https://github.com/LuaJIT/LuaJIT/pull/843
  local grid, count = { shape = shape }, 0
  each(shape, function(index)
    count = count + 1
    grid[count] = element(index, count)
  end)
  return grid
end

-- Small whole numbers, whose sums are exact in every type.
function reference.sample(shape, salt)
  return reference.grid(shape, function(_, i)
    return floor((i * i * 31 + i * (salt or 7)) % 1009 % 5) - 2
  end)
end

function reference.array(grid, type)
  return cl.array(
    helpers.list(#grid, function(i)
      return grid[i]
    end),
    type
  ):reshape(grid.shape)
end

local BOUNDARIES = {
  edge = function(i, n)
    return math.max(0, math.min(i, n - 1))
  end,
  wrap = function(i, n)
    return i % n
  end,
  symmetric = function(i, n)
    return math.min(i % (2 * n), 2 * n - 1 - i % (2 * n))
  end,
  reflect = function(i, n)
    return n == 1 and 0 or math.min(i % (2 * n - 2), 2 * n - 2 - i % (2 * n - 2))
  end,
}

-- An element, or nil beyond a constant boundary.
local function at(grid, index, boundary)
  for axis, length in ipairs(grid.shape) do
    if BOUNDARIES[boundary] then
      index[axis] = BOUNDARIES[boundary](index[axis], length)
    elseif index[axis] < 0 or index[axis] >= length then
      return nil
    end
  end
  return grid[place(grid, index)]
end

function reference.convolve(a, w, options, correlates)
  local shape, starts, batch = { unpack(a.shape) }, {}, #a.shape - #w.shape
  for i, k in ipairs(w.shape) do
    local n = a.shape[batch + i]
    local ranges = { full = { 0, n + k - 1 }, same = { floor((k - 1) / 2), n } }
    ranges.valid = { math.min(n, k) - 1, math.abs(n - k) + 1 }
    starts[i], shape[batch + i] = unpack(ranges[options.mode or "full"])
  end
  return reference.grid(shape, function(index)
    local sum = 0
    each(w.shape, function(tap)
      local from = { unpack(index) }
      for i in ipairs(w.shape) do
        from[batch + i] = index[batch + i] + starts[i] - tap[i]
      end
      local is_inner = options.mode == "valid"
      local element = at(a, from, not is_inner and options.boundary) or not is_inner and options.value or 0
      sum = sum + element * w[correlates and #w + 1 - place(w, tap) or place(w, tap)]
    end)
    return sum
  end)
end

local function setting(value, axis, default)
  return type(value) == "table" and value[axis] or value or default
end

-- The stride, the dilation and the padding of each axis of a batch of channels.
local function read_axes(x, sizes, options, stride)
  return helpers.list(#sizes, function(i)
    local axis = { n = x.shape[i + 2], stride = setting(options.stride or stride, i), size = sizes[i] }
    axis.dilation = setting(options.dilation, i, 1)
    axis.span = (sizes[i] - 1) * axis.dilation + 1
    local padding = setting(options.padding ~= "valid" and options.padding, i, 0)
    if padding == "same" then
      local total = math.max(0, axis.span - 1 - (axis.n - 1) % axis.stride)
      padding = { floor(total / 2), total - floor(total / 2) }
    end
    axis.before, axis.after = setting(padding, 1), setting(padding, 2)
    axis.room = axis.before + axis.n + axis.after - axis.span
    return axis
  end)
end

-- The index that a tap meets from a place, in the batch and the channel `first` and `second`.
local function reach(axes, first, second, index, tap)
  local reached = { first, second }
  for i, axis in ipairs(axes) do
    reached[i + 2] = index[i + 2] * axis.stride + tap[i] * axis.dilation - axis.before
  end
  return reached
end

function reference.conv(x, w, bias, options)
  local sizes, shape = { unpack(w.shape, 3) }, { x.shape[1], w.shape[1] }
  local axes = read_axes(x, sizes, options, 1)
  for i, axis in ipairs(axes) do
    shape[i + 2] = floor(axis.room / axis.stride) + 1
  end
  return reference.grid(shape, function(index)
    local sum, group = bias and bias[index[2] + 1] or 0, floor(index[2] * (options.groups or 1) / w.shape[1])
    for c = 0, w.shape[2] - 1 do
      each(sizes, function(tap)
        local element = at(x, reach(axes, index[1], group * w.shape[2] + c, index, tap), options.boundary)
        sum = sum + (element or 0) * w[place(w, { index[2], c, unpack(tap) })]
      end)
    end
    return sum
  end)
end

function reference.conv_transpose(x, w, bias, options)
  local sizes, groups = { unpack(w.shape, 3) }, options.groups or 1
  local axes, shape = read_axes(x, sizes, options, 1), { x.shape[1], w.shape[2] * groups }
  for i, axis in ipairs(axes) do
    local extra = setting(options.output_padding, i, 0)
    shape[i + 2] = (axis.n - 1) * axis.stride + axis.span - axis.before - axis.after + extra
  end
  local result = reference.grid(shape, function(index)
    return bias and bias[index[2] + 1] or 0
  end)
  each(x.shape, function(index)
    for o = 0, w.shape[2] - 1 do
      each(sizes, function(tap)
        local to = reach(axes, index[1], floor(index[2] * groups / w.shape[1]) * w.shape[2] + o, index, tap)
        if at(result, to) then
          local product = x[place(x, index)] * w[place(w, { index[2], o, unpack(tap) })]
          result[place(result, to)] = result[place(result, to)] + product
        end
      end)
    end
  end)
  return result
end

local function pool(x, size, options, finish)
  local sizes = helpers.list(#x.shape - 2, function(i)
    return setting(size, i)
  end)
  local axes, shape = read_axes(x, sizes, options, sizes), { x.shape[1], x.shape[2] }
  for i, axis in ipairs(axes) do
    local last = (options.ceil_mode and math.ceil or floor)(axis.room / axis.stride)
    shape[i + 2] = last + (options.ceil_mode and last * axis.stride >= axis.before + axis.n and 0 or 1)
  end
  return reference.grid(shape, function(index)
    local elements, padded = {}, 0
    each(sizes, function(tap)
      local from, counts = reach(axes, index[1], index[2], index, tap), 1
      for i, axis in ipairs(axes) do
        counts = from[i + 2] < axis.n + axis.after and counts or 0
      end
      elements[#elements + 1], padded = at(x, from), padded + counts
    end)
    return finish(elements, padded)
  end)
end

function reference.max_pool(x, size, options)
  return pool(x, size, options, function(elements)
    return math.max(-math.huge, unpack(elements))
  end)
end

function reference.avg_pool(x, size, options)
  return pool(x, size, options, function(elements, padded)
    local sum = 0
    for _, element in ipairs(elements) do
      sum = sum + element
    end
    return sum / (options.count_include_pad == false and #elements or padded)
  end)
end

return reference
