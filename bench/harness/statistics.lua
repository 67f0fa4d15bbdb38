local statistics = {}

---The median, and the order statistics that hold the true median with 95% confidence (the sign test's
---interval). Of fewer than six values, these are the least and the greatest.
---@param values number[]
---@return number median
---@return number low
---@return number high
function statistics.median(values)
  local n = #values
  local sorted = {}
  for i, value in ipairs(values) do
    sorted[i] = value
  end
  table.sort(sorted)

  local rank, chance = 0, 0.5 ^ n
  local tail = chance
  while tail <= 0.025 do
    rank = rank + 1
    chance = chance * (n - rank + 1) / rank
    tail = tail + chance
  end
  rank = math.max(rank, 1)

  local median = (sorted[math.floor((n + 1) / 2)] + sorted[math.ceil((n + 1) / 2)]) / 2
  return median, sorted[rank], sorted[n + 1 - rank]
end

return statistics
