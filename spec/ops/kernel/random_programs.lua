-- Writes random functions in the Lua that kernels accept. All their numbers stay exact in a float.
local random = require "spec.support.random"

local between, one_in, pick = random.between, random.one_in, random.pick

local has_goto = (loadstring or load) "goto done ::done::" ~= nil
local has_bits = (loadstring or load) "return 1 << 1" ~= nil

--- The state of one function: its lines, and the variables in scope by kind.
local Writer = {}
Writer.__index = Writer

--- The forms of each kind of expression. `$kind` is a smaller expression, and `@kind` a variable.
local FORMS = {
  int = {
    "($int + $int)",
    "($int - $int)",
    "($int * $int % 97)",
    "($int % 5)",
    "($int % -3)",
    "math.floor($int / 3)",
    "math.ceil($int / -2)",
    "math.floor($float)",
    "math.min($int, $int)",
    "math.max($int, $int, 2)",
    "math.abs($int)",
    "math.fmod($int, 7)",
    "(- $int)",
    "($bool and $int or $int)",
    "($maybe or $int)",
    "($record).a",
    "@list[$int % 3 + 1]",
    "data[$int % #data + 1]",
    "rows[$int % 3 + 1][2]",
    "items[$int % #items + 1].weight",
    "(items[$int % #items + 1].bonus or 0)",
    "(@helper($int, $int))",
    "@closure($int)",
    has_bits and "($int & $int ~ $int >> 60)" or "$int",
    has_bits and "($int // 4)" or "$int",
  },
  float = {
    "($int / 4)",
    "($float + $float)",
    "($float - $int)",
    "($float * 2 % 16)",
    "math.max($float, $int)",
    "($bool and $float or $int)",
    "($record).b",
    "(($int % 9) ^ 2)",
  },
  bool = {
    "($int < $int)",
    "($float >= $int)",
    "($int == $int)",
    "($int ~= $float)",
    "(not $bool)",
    "($bool and $bool)",
    "($bool or $bool)",
    "($maybe == nil)",
    "(not $maybe)",
    "(@record == @record)",
  },
  maybe = {
    "($bool and $int or nil)",
    "nil",
    "$int",
    "(select(2, @helper($int, $int)))",
    "($bool and $int)",
  },
  record = {
    "{ a = $int % 50, b = $float % 32 }",
    "($bool and $record or $record)",
    "@record",
    "Pair($int, $float)",
  },
}

--- What may fail: the oracle's lists raise outside their range, as the kernel's do.
local RISKS = { "data[$int % 13]", "($maybe or $bool and 1 or nil) + 1", "assert($int % 11 ~= 3) and 1" }

local LEAVES = {
  int = function()
    return one_in(3) and "i" or ("(%d)"):format(between(-9, 20))
  end,
  float = function()
    return ("(%.2f)"):format(between(-20, 20) / 4)
  end,
  bool = function()
    return pick { "true", "false", "(i % 2 == 0)", "(i > 9)", "flag" }
  end,
  maybe = function()
    return "(i % 3 == 0 and i or nil)"
  end,
  record = function()
    return "{ a = i, b = 0.5 }"
  end,
}

--- Fills the holes of a form, or gives nil if it needs a variable of a kind that is not in scope.
function Writer:fill(form, depth)
  for kind in form:gmatch "@(%a+)" do
    if #self.scope[kind] == 0 then
      return nil
    end
  end
  return (
    form:gsub("([$@])(%a+)", function(sigil, kind)
      return sigil == "@" and (pick(self.scope[kind])) or self:expression(kind, depth)
    end)
  )
end

function Writer:expression(kind, depth)
  local text = depth > 0 and not one_in(4) and self:fill((pick(FORMS[kind])), depth - 1)
  return text or not one_in(4) and pick(self.scope[kind]) or LEAVES[kind]()
end

function Writer:line(form)
  self.lines[#self.lines + 1] = self:fill(form, 2)
end

--- A name that is new, and is of a kind once `line` has declared it.
function Writer:declare(kind, line)
  self.count = self.count + 1
  local name = kind .. self.count
  local text = self:fill(line:gsub("NAME", name), 2)
  self.lines[#self.lines + 1] = text
  if text then
    table.insert(self.scope[kind], name)
  end
  return name
end

--- Writes statements in a scope of their own, after `start` has opened it.
function Writer:block(depth, start, finish)
  local outer, inner = self.scope, {}
  for kind, names in pairs(outer) do
    inner[kind] = type(names) == "table" and { (table.unpack or unpack)(names) } or names
  end
  self.scope = inner
  start()
  for _ = 1, between(1, depth + 1) do
    self:statement(depth - 1)
  end
  self:line(finish)
  self.scope = outer
end

local SIMPLE = {
  "@var = $int % 100",
  "@var, @var = $int % 100, $int % 100",
  "@float = $float % 64",
  "@bool = $bool",
  "@maybe = $maybe",
  "@record = $record",
  "@record.a = $int % 100",
  "@record.b = $float % 64",
  "@list[$int % 3 + 1] = $int % 100",
  "total = (total * 3 + $int) % 1009",
  "total = (total * 3 + $int) % 1009",
  "if @maybe then total = (total + 1) % 1009 end",
}

local function declare_any(self)
  local kind = pick { "int", "int", "float", "bool", "maybe", "record", "list" }
  local value = kind == "list" and "{ $int % 9, $int % 9, 3 }"
    or "$" .. kind .. (kind == "int" and " % 100" or kind == "float" and " % 64" or "")
  local name = self:declare(kind, "local NAME = " .. value)
  self.scope.var[#self.scope.var + 1] = kind == "int" and name or nil
end

local function write_if(self, depth)
  local is_chain = one_in(2)
  self:block(depth, function()
    self:line "if $bool then"
  end, is_chain and "" or "end")
  if is_chain then
    self:block(depth, function()
      self:line(one_in(2) and "elseif $maybe then" or "else")
    end, "end")
  end
end

local LOOPS = {
  { "for NAME = 1, $int % 5 do", "end" },
  { "for NAME = $int % 4, -2, -2 do", "end" },
  { "for NAME = 1, 3 do", "end" },
  { "for _, NAME in ipairs(rows[$int % 3 + 1]) do", "end" },
  { "do local NAME = 0 while NAME < 4 and $bool do NAME = NAME + 1", "end end" },
  { "do local NAME = 0 repeat NAME = NAME + 1", "until NAME > 2 or $bool end" },
}

local function write_loop(self, depth)
  local loop = pick(LOOPS)
  local skips = has_goto and loop[2] == "end" and one_in(3)
  local name = "int" .. self.count + 1
  self:block(depth, function()
    self:declare("int", loop[1])
    self.scope.exit = skips and one_in(2) and "goto next_" .. name or "break"
    self:line(skips and "do" or "")
  end, (skips and "end ::next_" .. name .. ":: " or "") .. loop[2]:gsub("NAME", name))
end

local function write_function(self, depth)
  local kind = one_in(2) and "helper" or "closure"
  self.count = self.count + 1
  local name, results = kind .. self.count, kind == "helper" and "$int % 100, $maybe" or "$int % 100"
  self:block(depth, function()
    self:line(("local function %s(%s_x, %s_y)"):format(name, name, name))
    table.insert(self.scope.int, name .. "_x")
    self.scope.exit, self.scope.results = nil, results
    self.scope.var, self.scope.float, self.scope.bool, self.scope.maybe = {}, {}, {}, {}
    self.scope.record, self.scope.list = {}, {}
    self:line "local total = 0"
  end, "return " .. results:gsub("^%$int", "(total + $int)") .. " end")
  table.insert(self.scope[kind], name)
end

function Writer:statement(depth)
  local choice = between(1, depth > 0 and 16 or 10)
  if choice <= 3 then
    declare_any(self)
  elseif choice <= 8 then
    self:line((pick(SIMPLE)))
  elseif choice == 9 and self.scope.exit then
    self:line("if $bool then " .. self.scope.exit .. " end")
  elseif choice == 9 then
    self:line("if $bool and i % 3 == 1 then return " .. self.scope.results .. " end")
  elseif choice == 10 then
    self:line(self.is_risky and "total = total + (" .. pick(RISKS) .. ")" or SIMPLE[#SIMPLE - 1])
  else
    ({ write_if, write_if, write_loop, write_loop, write_loop, write_function })[choice - 10](self, depth)
  end
end

local PRELUDE = [[
local data, rows, items = ...
local Meta = { __index = { b = 0.25 } }
local function Pair(a, b) return setmetatable({ a = a % 50, b = b > 0 and b % 32 or nil }, Meta) end
return function(i, flag)
local total = 0]]

--- The text of a chunk that takes three captured lists, and gives a function of an index and a boolean.
return function(seed)
  random.seed(seed * 7919)
  local scope = { results = "total, $float, $bool" }
  for kind in ("int var float bool maybe record list helper closure"):gmatch "%a+" do
    scope[kind] = {}
  end
  local self = setmetatable({ lines = { PRELUDE }, count = 0, scope = scope, is_risky = one_in(4) }, Writer)
  for _ = 1, 4 do
    declare_any(self)
  end
  for _ = 1, 10 do
    self:statement(3)
  end
  for _, kind in ipairs { "var", "record", "list" } do
    for _, name in ipairs(scope[kind]) do
      self:line(
        ("total = (total * 3 + %s%s) %% 1009"):format(name, ({ record = ".a", list = "[2]" })[kind] or "")
      )
    end
  end
  self:line "return total, $float, $bool end"
  return table.concat(self.lines, "\n")
end
