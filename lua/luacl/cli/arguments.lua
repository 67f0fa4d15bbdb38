--- Reads a command line.

local internal = require("luacl.core").internal

local arguments = {}

local LONG_NAMES = { ["-d"] = "--device", ["-h"] = "--help" }

--- Ends the command with status 2.
---@param format string
---@param ... any
function arguments.usage_error(format, ...)
  error({ status = 2, message = format:format(...) .. "\nTry 'luacl --help'." }, 0)
end

--- Reads a device as `LUACL_DEVICE` is read: a large number is part of a name, as in 4090.
---@param text any
---@return string|integer
local function selector(text)
  return text:find "^%d%d?$" and tonumber(text) or text
end

--- Gives the options by name, without dashes, and the other words.
---@param argv string[]
---@param command luacl.Command
---@param in_order? boolean whether the first operand ends the options
---@return table<string, any>, string[]
function arguments.parse(argv, command, in_order)
  ---@type table<string, any>
  local options = {}
  local operands, position, ended = {}, 1, false
  while argv[position] do
    local word = argv[position]
    if ended or not word:find "^%-." then
      operands[#operands + 1], ended = word, ended or in_order or false
    elseif word == "--" then
      ended = true
    else
      local name, value = word:match "^(%-%-[^=]+)=(.*)$"
      if not name then
        name, value = word:match "^(%-[^-])(.+)$"
      end
      name = LONG_NAMES[name or word] or name or word
      local kind, key = name == "--help" and "flag" or command.options[name], name:match "^%-*(.*)"
      if not kind then
        arguments.usage_error("unknown option %s", internal.suggest(name, command.options))
      elseif kind == "flag" and value then
        arguments.usage_error("%s takes no value", name)
      elseif kind ~= "flag" and not value then
        position = position + 1
        value = argv[position] or arguments.usage_error("%s needs a value", name)
      end
      if kind == "list" then
        options[key] = options[key] or {}
        table.insert(options[key], value)
      else
        options[key] = value or true
      end
    end
    position = position + 1
  end
  local extra = #operands > (command.operands or 0) and operands[(command.operands or 0) + 1]
  if extra then
    arguments.usage_error("unexpected argument '%s'", extra)
  end
  options.device = options.device and selector(options.device)
  return options, operands
end

return arguments
