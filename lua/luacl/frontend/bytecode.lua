--- Tells whether some text is that of a function, by compiling it again and comparing the bytecode.

local check = require "luacl.base.check"

local bytecode = {}

--- Whether `2` and `2.0` compile to different bytecode. If so, texts with the same bytecode mean the same.
bytecode.HAS_INTEGERS = math.type ~= nil

---@type fun(text: string, name: string, mode: string): function?
local load_text = setfenv and rawget(_G, "loadstring") or load

--- The bytecode of `text` as a whole, if Lua takes it.
---@param text string
---@param source string the chunk's name, which is part of the bytecode
---@return string?
function bytecode.of_chunk(text, source)
  local chunk = load_text(text, source, "t")
  return chunk and string.dump(chunk)
end

--- The bytecode of the function that `text` returns.
---@param text string
---@param source string
---@return string?
function bytecode.of_result(text, source)
  local chunk = load_text(text, source, "t")
  if not chunk then
    return nil
  end
  -- An edit can leave a constant that raises, such as `1 // 0`.
  local ok, result = pcall(chunk)
  if check.is_interrupt(result) then
    error(result, 0)
  end
  return ok and string.dump(result) or nil
end

--- The first and the last position at which two strings of one length differ.
---@param a string
---@param b string
---@return integer, integer
local function differing_range(a, b)
  local STRIDE = 256
  local first = 1
  while a:sub(first, first + STRIDE) == b:sub(first, first + STRIDE) do
    first = first + STRIDE
  end
  while a:byte(first) == b:byte(first) do
    first = first + 1
  end
  local last = #a
  while last > STRIDE and a:sub(last - STRIDE, last) == b:sub(last - STRIDE, last) do
    last = last - STRIDE
  end
  while a:byte(last) == b:byte(last) do
    last = last - 1
  end
  return first, last
end

--- Whether the function that `text` returns has the bytecode `dump`, wherever it finds its upvalues.
---@param text string
---@param source string
---@param dump string
---@return boolean
function bytecode.is_function(text, source, dump)
  local own = bytecode.of_result(text, source)
  if not own or own == dump or #own ~= #dump then
    return own == dump
  end
  -- One more local moves every upvalue to another register, which shows where this Lua's format has them.
  -- The bytes on both sides of a register say what kind of variable it holds.
  local moved = bytecode.of_result("local __moved " .. text, source)
  if not moved or moved == own or #moved ~= #own then
    return false
  end
  local first, last = differing_range(own, moved)
  return own:sub(1, first - 2) == dump:sub(1, first - 2) and own:sub(last + 2) == dump:sub(last + 2)
end

return bytecode
