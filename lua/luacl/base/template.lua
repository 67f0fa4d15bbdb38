--- Fills the named placeholders of a kernel's source.

--- Replaces each `$name` with `values[name]`. A list's items go on lines of their own.
--- A value is not searched for more placeholders.
---@param text string
---@param values table<string, string|number|string[]>
---@return string
return function(text, values)
  local filled = text:gsub("%$([%a_]+)", function(name)
    local value = assert(values[name], name)
    if type(value) == "table" then
      return table.concat(value, "\n")
    end
    return type(value) == "number" and ("%d"):format(value) or value
  end)
  return filled
end
