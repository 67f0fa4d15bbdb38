-- Ordinary Lua, as functions of an index. Each entry is a name, a function, and any further arguments.
local programs = {}

local function program(...)
  programs[#programs + 1] = { n = select("#", ...), ... }
end

program("loops of every kind", function(i)
  local n, steps = i, 0
  while n ~= 1 do
    n = n % 2 == 0 and math.floor(n / 2) or 3 * n + 1
    steps = steps + 1
  end
  local k, digits = i * 7919, 0
  repeat
    local rest = math.floor(k / 10)
    k, digits = rest, digits + 1
  until rest == 0
  local down, thirds, found = 0, 0, nil
  for j = i, 1, -3 do
    down = down + j
  end
  for x = 0, 1, 0.125 do
    thirds = thirds + x * i
  end
  for a = 2, i do
    for b = a, i do
      if a * b == i then
        found = a
        break
      end
    end
    if found then
      break
    end
  end
  for x = 1, i / 3 do
    down = down - x
  end
  return steps, digits, down, thirds, found or -1
end)

program("integer idioms of Lua 5.1", function(i)
  local state = i
  for _ = 1, 5 do
    state = (state * 16807 + 12345) % 2 ^ 31
  end
  local big = i * 100000007
  return state, math.floor(big / 7), math.ceil(-big / 9), -big % 1000, math.fmod(-big, 1000), i % -3, -i % 2.5
end)

program("bits as Lua 5.1 takes them", function(i, rows)
  local word, signed = 123456789 + i, -12345 * i
  if signed < 0 then
    signed = signed + 2 ^ 32
  end
  local r, g, b = (table.unpack or unpack)(rows[i % 2 + 1])
  return math.floor(word / 2 ^ (i - 3)) % 2, word % 2 ^ (i - 3), signed % 1000, r + g * b
end, { { 1, 2, 3 }, { 4, 5, 6 } })

program("math", function(i)
  local x = i / 7 - 2
  local whole, part = math.modf(x)
  return math.sin(x) + math.cos(x) * math.tan(x / 4) + math.exp(x) + math.sqrt(i) + math.log(i),
    math.asin(x / 5) + math.acos(x / 5) + math.atan(x) + math.deg(x) + math.rad(i) + math.pi,
    math.abs(x) + math.abs(-i) + math.floor(x) + math.ceil(x) + x ^ 3 + i ^ 0.5 + 2 ^ x + i ^ -2,
    math.min(x, 1, i) + math.max(x, 0) + math.max(1, math.min(9, math.floor(x * 4))) + math.min(i, math.huge),
    whole,
    part,
    math.fmod(x, 0.75)
end)

local function divide(a, b)
  if b == 0 then
    return nil, "zero"
  end
  return a / b
end

local function sum(...)
  local total = 0
  for position = 1, select("#", ...) do
    total = total + select(position, ...)
  end
  return total
end

local function swap(a, b)
  return b, a
end

program("nil, several results and varargs", function(i)
  local quotient, reason = divide(i, i % 3)
  local a, b, c = swap(i, 2)
  a, b = b, a
  local flag = i > 5 and i < 20 or i == 30
  local kind = i % 2 == 0 and "even" or "odd"
  return quotient or -1,
    reason == "zero",
    a - b,
    c == nil,
    flag,
    not flag,
    sum(i, swap(1, 2.5)),
    kind == "odd",
    #kind
end)

local function compose(f, g)
  return function(x)
    return f(g(x))
  end
end

local function scaler(factor)
  return function(x)
    return x * factor
  end
end

local function integrate(f, low, high, steps)
  local width, total = (high - low) / steps, 0
  for step = 1, steps do
    total = total + f(low + (step - 0.5) * width) * width
  end
  return total
end

local pipeline = compose(scaler(2), compose(math.sin, scaler(0.25)))

program("closures", function(i, f)
  local count = 0
  local function tick(by)
    count = count + by
    return count
  end
  for j = 1, i % 4 do
    tick(j)
  end
  local chosen = i % 2 == 0 and math.cos or scaler(i)
  local area = integrate(function(x)
    return x * i
  end, 0, 1, 8)
  return tick(1), pipeline(i), f(i), chosen(0.5), area
end, scaler(3))

local function upto(last)
  local n = 0
  return function()
    n = n + 1
    if n <= last then
      return n, n * n
    end
  end
end

local function evens(last, n)
  if n + 2 <= last then
    return n + 2
  end
end

program("iterators", function(i)
  local total = 0
  for n, square in upto(i % 7) do
    total = total + n + square
  end
  for n in evens, i, 0 do
    total = total + n
  end
  for _, offset in ipairs { { -1, 0 }, { 1, 0 }, { 0, i } } do
    total = total + offset[1] * 3 + offset[2]
  end
  return total
end)

local Complex = {}
Complex.__index = Complex

function Complex.new(re, im)
  local self = setmetatable({}, Complex)
  self.re, self.im = re, im or 0
  return self
end

function Complex.__add(a, b)
  return Complex.new(a.re + b.re, a.im + b.im)
end

function Complex.__mul(a, b)
  if type(a) == "number" then
    return b * a
  elseif type(b) == "number" then
    return Complex.new(a.re * b, a.im * b)
  end
  return Complex.new(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)
end

function Complex.__unm(a)
  return a * -1
end

function Complex.__eq(a, b)
  return a.re == b.re and a.im == b.im
end

function Complex.__lt(a, b)
  return a:norm() < b:norm()
end

function Complex:norm()
  return self.re ^ 2 + self.im ^ 2
end

setmetatable(Complex, {
  __call = function(class, ...)
    return class.new(...)
  end,
})

program("a class with operators", function(i)
  local z, c = Complex(0), Complex(i / 50, 0.1)
  for _ = 1, 6 do
    z = z * z + c
  end
  return z.re, (2 * -z).im, z == c, c == Complex(i / 50, 0.1), z < c, getmetatable(z) == Complex
end)

local Shape = {}
Shape.__index = Shape

function Shape:describe(scale)
  return self:area() * scale
end

local Circle, Square = setmetatable({}, Shape), setmetatable({}, Shape)
Circle.__index, Square.__index = Circle, Square

function Circle:area()
  return math.pi * self.radius ^ 2
end

function Square:area()
  return self.side ^ 2
end

local shapes = {
  setmetatable({ radius = 1.5, kind = "round" }, Circle),
  setmetatable({ side = 2, kind = "flat", shiny = true }, Square),
  setmetatable({ radius = 3, kind = "round", shiny = false }, Circle),
}

program("objects of several classes in one list", function(i)
  local shape, shiny = shapes[i % #shapes + 1], 0
  for _, other in ipairs(shapes) do
    shiny = shiny + (other.shiny and other ~= shape and 1 or 0)
  end
  return shape:describe(i), shape.kind == "round", shiny
end)

program("tables that change", function(i)
  local body = { position = { x = 0, y = i }, speed = 1 }
  local alias, best = body.position, nil
  for step = 1, i % 5 do
    alias.x = alias.x + body.speed
    body.speed = body.speed * 1.5
    if not best or step % 2 == 0 then
      best = { step = step, x = body.position.x }
    end
  end
  return body.position.x, body.speed, best and best.step or 0, best and best.x or 0
end)

program("short lists", function(i)
  local window = {}
  for j = 1, 7 do
    window[j] = (i * j * 37) % 11
  end
  for j = 2, #window do
    local value, k = window[j], j - 1
    while k >= 1 and window[k] > value do
      window[k + 1], k = window[k], k - 1
    end
    window[k + 1] = value
  end
  local matrix = { { 1, 2 }, { 3, i } }
  matrix[i % 2 + 1][1] = 10
  local list = {}
  list[#list + 1] = i
  table.insert(list, 2 * i)
  local first, second = (table.unpack or unpack)(list)
  return window[4],
    window[i % 7 + 1],
    matrix[1][1] * matrix[2][2] - matrix[1][2] * matrix[2][1],
    first + second
end)

local grid, permutation, weights, primes =
  {}, {}, { [-1] = 0.25, [0] = 0.5, 0.25 }, { [2] = true, [3] = true, [7] = true }
for row = 1, 6 do
  grid[row] = {}
  for column = 1, row + 2 do
    grid[row][column] = row * column / 4
  end
end
for index = 0, 15 do
  permutation[index] = (index * 7 + 3) % 16
end

program("captured tables of every form", function(i)
  local row, total = grid[i % #grid + 1], 0
  for _, value in ipairs(row) do
    total = total + value
  end
  for offset = -1, 1 do
    total = total + weights[offset] * permutation[(i + offset) % 16]
  end
  return total, #row, primes[i] or false
end)

local function tree(depth, key)
  return depth > 0
      and {
        key = key,
        left = tree(depth - 1, key - 2 ^ (depth - 2)),
        right = tree(depth - 1, key + 2 ^ (depth - 2)),
      }
    or nil
end

local root, chain = tree(5, 16), nil
for value = 1, 12 do
  chain = { value = value, next = chain }
end

program("linked lists and trees", function(i)
  local node, depth = root, 0
  while node and node.key ~= i do
    if i < node.key then
      node = node.left
    else
      node = node.right
    end
    depth = depth + 1
  end
  local link, total = chain, 0
  while link and link.value > i % 12 do
    total, link = total + link.value, link.next
  end
  return depth, node ~= nil, total
end)

local operations = { math.abs, scaler(2), scaler(-0.5), compose(math.floor, math.sqrt) }
local by_name = { up = 1, down = -1 }
local defaults = setmetatable({ scale = 2 }, { __index = { shift = 0.5 } })

program("tables of functions, and defaults", function(i, options)
  local direction = i % 3 == 0 and "up" or "down"
  return operations[i % #operations + 1](i),
    by_name[direction],
    i * defaults.scale + defaults.shift,
    options.bias or 7
end, { other = 1 })

local Matrix = {}
Matrix.__index = Matrix

function Matrix.identity(n)
  local self = setmetatable({ n = n }, Matrix)
  for row = 1, n do
    self[row] = {}
    for column = 1, n do
      self[row][column] = row == column and 1 or 0
    end
  end
  return self
end

function Matrix.__mul(a, b)
  local product = Matrix.identity(a.n)
  for row = 1, a.n do
    for column = 1, a.n do
      local total = 0
      for k = 1, a.n do
        total = total + a[row][k] * b[k][column]
      end
      product[row][column] = total
    end
  end
  return product
end

program("a class of matrices", function(i)
  local step, power = Matrix.identity(2), Matrix.identity(2)
  step[1][2], step[2][1], step[2][2] = 1, 1, 0
  while i > 0 do
    power = i % 2 == 1 and power * step or power
    step, i = step * step, math.floor(i / 2)
  end
  return power[1][2]
end)

program("an edit distance over two rows", function(i, target)
  local word, above, row = "kitten sitting", {}, {}
  for j = 0, #target do
    above[j], row[j] = j, 0
  end
  for x = 1, i % #word do
    row[0] = x
    for y = 1, #target do
      row[y] = math.min(above[y] + 1, row[y - 1] + 1, above[y - 1] + (word:byte(x) == target[y] and 0 or 1))
    end
    above, row = row, above
  end
  return above[#target]
end, { ("mitt"):byte(1, -1) })

program("names and strings that mean something in C", function(kernel)
  local half, int, float4, __global, M_PI = kernel / 2, kernel + 1, { x = 1, ["*/ y"] = 2 }, "*/ \n#error", 3
  local get_global_id, t1, _ = float4["*/ y"], 5, 6
  assert(kernel > 0, '*/ "%s" $1 \\')
  return half + int + float4.x + #__global + M_PI + get_global_id + t1 + _
end)

local load = loadstring or load

--- Adds a program that only some Luas can read.
local function newer(name, text)
  local chunk = load(text)
  programs[#programs + 1] = chunk and { n = 2, name, chunk() } or { name }
end

newer(
  "goto",
  [[return function(i)
    local total, n = 0, 0
    for j = 1, i do
      if j % 3 == 0 then goto continue end
      for k = 1, j do
        if j * k > 200 then goto done end
        total = total + k
      end
      ::continue::
    end
    ::done::
    ::again::
    n = n + 2
    if n < i then goto again end
    return total, n
  end]]
)

newer(
  "64-bit integers",
  [[return function(i)
    local hash = 0xcbf29ce484222325
    for shift = 0, 24, 8 do hash = (hash ~ (i * 2654435761 >> shift & 0xff)) * 0x100000001b3 end
    return hash, hash >> 33, ~hash << 3, hash // 7, hash % -9, -i // 2, i // 2.5, math.maxinteger + i,
      i << -1, math.ult(hash, i), math.tointeger(i / 2) or -1, math.type(i / 1) == "float",
      math.log(i, 2) + math.atan(i, -2)
  end]]
)

newer(
  "constants",
  [[local N <const>, SCALE <const> = 8, 0.5
  local M <const> = 3
  return function(i) local K <const> = M * N return i * SCALE + K end]]
)

newer("bit", [[return function(i)
    local x = bit.tobit(i * 2654435761)
    return x, bit.band(x, 0xff00ff, -2), bit.bor(x, 1), bit.bxor(x, bit.lshift(x, 13)), bit.rshift(x, i),
      bit.arshift(x, i), bit.rol(x, i), bit.ror(x, 5), bit.bswap(x), bit.bnot(x),
      bit.band(i * 1.25, 255)
  end]] .. (rawget(_G, "bit") and "" or "?"))

newer("bit32", [[return function(i)
    local x = bit32.band(i * 2654435761)
    return x, bit32.bxor(x, bit32.lshift(x, i - 5)), bit32.rshift(x, i - 5), bit32.arshift(x, i - 5),
      bit32.bnot(x), bit32.lrotate(x, i), bit32.rrotate(x, -i), bit32.btest(x, 4),
      bit32.extract(x, 3, 9), bit32.replace(x, i, 4, 3)
  end]] .. (rawget(_G, "bit32") and "" or "?"))

return programs
