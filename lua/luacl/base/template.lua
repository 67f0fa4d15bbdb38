--- Fills the named holes of a kernel's source.

--- Replaces each `$name` with `holes[name]`. A list's items go on lines of their own.
--- What fills a hole is not searched for more.
---@param text string
---@param holes table<string, string|number|string[]>
---@return string
return function(text, holes)
  local filled = text:gsub("%$([%a_]+)", function(name)
    local value = assert(holes[name], name)
    if type(value) == "table" then
      return table.concat(value, "\n")
    end
    return type(value) == "number" and ("%d"):format(value) or value
  end)
  return filled
end
