--- A reduction's other forms. Without an axis, `keep` decides what it gives.
---@param options string
---@return string[]
return function(options)
  return {
    ("(a: Array, axis: Axes, options?: %s): Array"):format(options),
    ("(a: Array, options: %s): any"):format(options),
  }
end
