--- The computations whose results the doctor checks, on the default device. Each has its answer in plain Lua.

local cl = require "luacl"

---@class luacl.Sample
---@field name string
---@field run fun(): number[], number[] gives the device's results, and the right ones

--- Enough elements for several groups, and for a GPU's radix sort.
local COUNT = 10007
--- The sides of the product. None is a multiple of a tile's.
local ROWS, DEPTH, COLUMNS = 37, 41, 35

---@param count integer
---@param item fun(i: integer): number
---@return number[]
local function list(count, item)
  local values = {}
  for i = 1, count do
    values[i] = item(i)
  end
  return values
end

--- Whole numbers in no order, small enough for a float to hold every sum exactly.
---@param i integer
---@return integer
local function scrambled(i)
  return i * 7919 % 1009 - 500
end

local function kernel()
  local square =
    "kernel void square(global int *x, int add) { int i = get_global_id(0); x[i] = x[i] * i + add; }"
  local queue, host = cl.queue(), cl.host("int", list(COUNT, scrambled))
  local buffer = queue.context:buffer(host)
  queue:run(cl.kernel(square), COUNT, buffer, 7)
  queue:read(buffer, host)
  return host:totable(), list(COUNT, function(i)
    return scrambled(i) * (i - 1) + 7
  end)
end

local function fill()
  local filled = cl.array(list(COUNT, scrambled))
  cl.queue():fill(filled.buffer, cl.type "float"(42), { event = false })
  return filled:totable(), list(COUNT, function()
    return 42
  end)
end

local function sum()
  local total = 0
  for i = 1, COUNT do
    total = total + scrambled(i)
  end
  return { cl.array(list(COUNT, scrambled)):sum() }, { total }
end

local function sort()
  local keys = list(COUNT, scrambled)
  local sorted = cl.array(keys):sort()
  table.sort(keys)
  return sorted:totable(), keys
end

local function product()
  local a, b = list(ROWS * DEPTH, scrambled), list(DEPTH * COLUMNS, scrambled)
  local actual = cl.array(a):reshape(ROWS, DEPTH):matmul(cl.array(b):reshape(DEPTH, COLUMNS))
  return actual:host():totable(),
    list(ROWS * COLUMNS, function(i)
      local row = math.floor((i - 1) / COLUMNS)
      local column = (i - 1) % COLUMNS + 1
      local total = 0
      for k = 1, DEPTH do
        total = total + a[row * DEPTH + k] * b[(k - 1) * COLUMNS + column]
      end
      return total
    end)
end

---@type luacl.Sample[]
return {
  { name = "the test kernel", run = kernel },
  { name = "the fill", run = fill },
  { name = "the sum", run = sum },
  { name = "the sort", run = sort },
  { name = "the product", run = product },
}
