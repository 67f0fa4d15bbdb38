--- How long a device takes for some units of work: a fixed cost plus a rate, fitted to samples.
---
--- The line goes through two points: the smallest sample, which shows the fixed cost, and a fading mean
--- of the recent ones. Nothing here touches a device or a file, and a model is never changed in place.

local model = {}

--- A list of numbers, so that luacl.multi.timings can keep it.
---@alias luacl.Model number[]

local SMALL_UNITS, SMALL_SECONDS, UNITS, SECONDS, SAMPLES, DOUBTS = 1, 2, 3, 4, 5, 6

--- How far a sample moves the mean.
local WEIGHT = 0.35
--- A sample this many times off the line is an accident, or the work has changed.
local SURPRISE = 2
--- The fixed cost that is assumed until samples of two sizes show it.
local USUAL_FIXED = 5e-5
local SHORTEST = 1e-7

--- `numbers` if they are a model, as those from a file may not be.
---@param numbers number[]?
---@return luacl.Model?
function model.valid(numbers)
  if not numbers or #numbers ~= DOUBTS then
    return nil
  end
  for i = 1, SAMPLES do
    if numbers[i] < SHORTEST / 2 or numbers[i] > 2 ^ 53 then
      return nil
    end
  end
  return numbers
end

--- Whether the samples' sizes differ enough to tell the fixed cost from the rate.
---@param m luacl.Model
---@return boolean
function model.has_slope(m)
  return m[UNITS] >= 2 * m[SMALL_UNITS]
end

--- How many samples there were, and the units of a typical one.
---@param m luacl.Model
---@return number, number
function model.extent(m)
  return m[SAMPLES], m[UNITS]
end

--- The fixed seconds, and the seconds for each unit, which are never 0.
---@param m luacl.Model
---@return number, number
function model.line(m)
  local units, seconds = m[UNITS], m[SECONDS]
  local fixed = math.min(USUAL_FIXED, seconds / 2)
  if model.has_slope(m) then
    local slope = (seconds - m[SMALL_SECONDS]) / (units - m[SMALL_UNITS])
    fixed = math.max(0, math.min(seconds - slope * units, 0.95 * seconds))
  end
  return fixed, (seconds - fixed) / units
end

---@param m luacl.Model
---@param units number
---@return number seconds
function model.predict(m, units)
  local fixed, rate = model.line(m)
  return fixed + rate * units
end

--- The model after one more sample.
---@param m luacl.Model?
---@param units number
---@param seconds number
---@return luacl.Model
function model.add(m, units, seconds)
  units, seconds = math.max(units, 1), math.max(seconds, SHORTEST)
  if not m then
    return { units, seconds, units, seconds, 1, 0 }
  end
  local small_units, small_seconds = m[SMALL_UNITS], m[SMALL_SECONDS]
  local ratio, doubts = seconds / model.predict(m, units), 0
  -- A small sample says little about the rate.
  local weight = WEIGHT * math.min(1, units / m[UNITS])
  if units >= 2 * m[UNITS] or (ratio < 1 / SURPRISE and units >= m[UNITS] / 2) then
    weight = 1
  elseif ratio > SURPRISE and m[DOUBTS] == 0 then
    seconds, doubts = seconds / ratio * SURPRISE, 1
  elseif ratio > SURPRISE and units >= m[UNITS] / 2 then
    weight = 1
  end
  -- Noise only ever adds time, so the smallest sample falls at once and rises slowly.
  if units < small_units or (units <= 1.5 * small_units and seconds < small_seconds) then
    small_units, small_seconds = units, math.min(seconds, small_seconds)
  elseif units <= 1.5 * small_units then
    small_seconds = small_seconds + WEIGHT * (seconds - small_seconds)
  end
  return {
    small_units,
    math.min(small_seconds, seconds),
    m[UNITS] + weight * (units - m[UNITS]),
    m[SECONDS] + weight * (seconds - m[SECONDS]),
    math.min(m[SAMPLES] + 1, 1000),
    doubts,
  }
end

--- For a time that includes more than the work, such as a first launch's compilation: it counts only
--- if it is better than the model expects.
---@param m luacl.Model?
---@param units number
---@param seconds number
---@return luacl.Model?
function model.at_most(m, units, seconds)
  return m and seconds < model.predict(m, units) and model.add(m, units, seconds) or m
end

--- For work that was given up unfinished: it counts only if it is worse than the model expects.
---@param m luacl.Model?
---@param units number
---@param seconds number
---@return luacl.Model
function model.at_least(m, units, seconds)
  return m and seconds <= model.predict(m, units) and m or model.add(m, units, seconds)
end

--- Shares `units` so that all devices end together. One that could not start in time gets 0.
---@param models luacl.Model[]
---@param units number
---@param ready? number[] the seconds until each device is free
---@return number seconds, number[] shares
function model.split(models, units, ready)
  local starts, rates, order = {}, {}, {}
  for i, m in ipairs(models) do
    local fixed, rate = model.line(m)
    starts[i], rates[i], order[i] = fixed + (ready and ready[i] or 0), rate, i
  end
  table.sort(order, function(a, b)
    return starts[a] < starts[b]
  end)
  local finish, speed, lost = math.huge, 0, 0
  for _, i in ipairs(order) do
    if starts[i] < finish then
      speed, lost = speed + 1 / rates[i], lost + starts[i] / rates[i]
      finish = (units + lost) / speed
    end
  end
  local shares = {}
  for i = 1, #models do
    shares[i] = math.max(0, (finish - starts[i]) / rates[i])
  end
  return finish, shares
end

return model
