--- Strings with numbers in them, as `"x is " .. x` makes. A kernel can print one, or fail with one.

local Value = require "luacl.frontend.value"
local diagnostics = require "luacl.frontend.diagnostics"
local ir = require "luacl.codegen.ir"
local render = require "luacl.codegen.render"

--- A value that is shown once it is known, with a format of `string.format` if it has one.
---@alias luacl.TextPart { value: luacl.Value, format?: string }

local text = {}

--- A value as Lua 5.4 shows it.
---@param value any
---@param is_float? boolean
---@param digits? integer
---@return string
function text.show(value, is_float, digits)
  if type(value) ~= "number" then
    return tostring(value)
  elseif not is_float then
    return ("%d"):format(value)
  end
  return (("%." .. (digits or 14) .. "g"):format(value):gsub("^%-?%d+$", "%0.0"))
end

--- The parts that show a value.
---@param value luacl.Value
---@param format? string
---@return (string|luacl.TextPart)[]
function text.parts(value, format)
  local known = Value.constant(value)
  if value.kind == "text" then
    return value.parts
  elseif known ~= nil or value.kind == "nil" then
    local is_numeric = format and not format:find "s$"
    local shown = is_numeric and known or text.show(known, value.kind == "float")
    return { format and select(2, pcall(string.format, format, shown)) or shown }
  end
  return { { value = value, format = format } }
end

--- Joins lists of parts, into a string if all are known.
---@param compiler luacl.Compiler
---@param ... (string|luacl.TextPart)[]
---@return luacl.Value
function text.join(compiler, ...)
  local parts = { "" } ---@type any[]
  for _, list in ipairs { ... } do
    for _, part in ipairs(list) do
      compiler:spend()
      if type(part) == "string" then
        parts[#parts] = parts[#parts] .. part
      else
        parts[#parts + 1] = part
        parts[#parts + 1] = ""
      end
    end
  end
  if #parts[#parts] > compiler.MAX_SIZE then
    compiler:exceed("this string is past the limit of %d bytes", compiler.MAX_SIZE)
  end
  return #parts == 1 and Value.string(compiler, parts[1]) or { kind = "text", parts = parts }
end

--- Gives a float's bits as an integer of its size.
---@param type string
---@return luacl.Primitive
local function bits_as(type)
  local op = { name = "bits", arity = 1 }
  function op.render(lanes, names)
    return ("as_%s%s(%s)"):format(type, render.suffix(lanes), names[1])
  end
  return op
end

local BITS = { float = bits_as "uint", double = bits_as "ulong" }

--- A number as one detail of a failed check, and the letter that tells the core how to show it.
---@param compiler luacl.Compiler
---@param value luacl.Value
---@return luacl.ir.Operand, string
local function detail(compiler, value)
  if value.kind == "integer" then
    return compiler:cast(value.floored or value.operand, ir.LONG), ""
  end
  local real = compiler.real
  return compiler:cast(compiler:let(real.bits, BITS[real.name], value.operand), ir.LONG), real.name:sub(1, 1)
end

--- Stops the work-item with a message, of whose values the first two numbers are shown.
---@param compiler luacl.Compiler
---@param message luacl.Value
function text.fail(compiler, message)
  local pieces, details = {}, {}
  for i, part in ipairs(text.parts(message)) do
    pieces[i] = type(part) == "string" and diagnostics.escape(part) or "?"
    if type(part) == "table" and part.value.type == Value.NUMBER and #details < 2 then
      local operand, letter = detail(compiler, part.value)
      details[#details + 1] = operand
      pieces[i] = "$" .. letter .. #details
    end
  end
  compiler.raises = true
  compiler:fail(table.concat(pieces), details[1], details[2])
end

return text
