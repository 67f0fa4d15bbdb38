--- How long a device takes for some units of work: a fixed cost plus a rate, fitted to samples.
---
--- The line goes through two points: the smallest sample, which shows the fixed cost, and a fading mean
--- of the recent ones. Nothing here touches a device or a file, and a model is never changed in place.

local CostModel = {}

--- A list of numbers, so that luacl.base.timings can keep it.
---@alias luacl.CostModel number[]

local SMALL_UNITS = 1
local SMALL_SECONDS = 2
local UNITS = 3
local SECONDS = 4
local SAMPLES = 5
local OUTLIERS = 6

--- How far a sample moves the mean.
local WEIGHT = 0.35
--- A sample this many times off the line is an outlier, or the work has changed.
local OUTLIER_RATIO = 2
--- The fixed cost that is assumed until samples of two sizes show it.
local DEFAULT_FIXED = 5e-5
local MIN_SECONDS = 1e-7

--- `numbers` if they are a model, as those from a file may not be.
---@param numbers number[]?
---@return luacl.CostModel?
function CostModel.valid(numbers)
  if not numbers or #numbers ~= OUTLIERS then
    return nil
  end
  for i = 1, SAMPLES do
    if numbers[i] < MIN_SECONDS / 2 or numbers[i] > 2 ^ 53 then
      return nil
    end
  end
  return numbers
end

--- Whether the samples' sizes differ enough to tell the fixed cost from the rate.
---@param model luacl.CostModel
---@return boolean
function CostModel.has_slope(model)
  return model[UNITS] >= 2 * model[SMALL_UNITS]
end

--- How many samples there were, and the units of a typical one.
---@param model luacl.CostModel
---@return number, number
function CostModel.sample_stats(model)
  return model[SAMPLES], model[UNITS]
end

--- The fixed seconds, and the seconds for each unit, which are never 0.
---@param model luacl.CostModel
---@return number, number
function CostModel.coefficients(model)
  local units, seconds = model[UNITS], model[SECONDS]
  local fixed = math.min(DEFAULT_FIXED, seconds / 2)
  if CostModel.has_slope(model) then
    local slope = (seconds - model[SMALL_SECONDS]) / (units - model[SMALL_UNITS])
    fixed = math.max(0, math.min(seconds - slope * units, 0.95 * seconds))
  end
  return fixed, (seconds - fixed) / units
end

---@param model luacl.CostModel
---@param units number
---@return number seconds
function CostModel.predict(model, units)
  local fixed, rate = CostModel.coefficients(model)
  return fixed + rate * units
end

--- The model after one more sample.
---@param model luacl.CostModel?
---@param units number
---@param seconds number
---@return luacl.CostModel
function CostModel.add(model, units, seconds)
  units, seconds = math.max(units, 1), math.max(seconds, MIN_SECONDS)
  if not model then
    return { units, seconds, units, seconds, 1, 0 }
  end
  local small_units, small_seconds = model[SMALL_UNITS], model[SMALL_SECONDS]
  local ratio, outliers = seconds / CostModel.predict(model, units), 0
  -- A small sample says little about the rate.
  local weight = WEIGHT * math.min(1, units / model[UNITS])
  if units >= 2 * model[UNITS] or (ratio < 1 / OUTLIER_RATIO and units >= model[UNITS] / 2) then
    weight = 1
  elseif ratio > OUTLIER_RATIO and model[OUTLIERS] == 0 then
    seconds, outliers = seconds / ratio * OUTLIER_RATIO, 1
  elseif ratio > OUTLIER_RATIO and units >= model[UNITS] / 2 then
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
    model[UNITS] + weight * (units - model[UNITS]),
    model[SECONDS] + weight * (seconds - model[SECONDS]),
    math.min(model[SAMPLES] + 1, 1000),
    outliers,
  }
end

--- For a time that includes more than the work, such as a first launch's compilation: it counts only
--- if it is better than the model expects.
---@param model luacl.CostModel?
---@param units number
---@param seconds number
---@return luacl.CostModel?
function CostModel.add_upper_bound(model, units, seconds)
  return model and seconds < CostModel.predict(model, units) and CostModel.add(model, units, seconds) or model
end

--- For work that was given up unfinished: it counts only if it is worse than the model expects.
---@param model luacl.CostModel?
---@param units number
---@param seconds number
---@return luacl.CostModel
function CostModel.add_lower_bound(model, units, seconds)
  return model and seconds <= CostModel.predict(model, units) and model
    or CostModel.add(model, units, seconds)
end

--- Shares `units` so that all devices end together. One that could not start in time gets 0.
---@param models luacl.CostModel[]
---@param units number
---@param busy_for? number[] the seconds until each device is free
---@return number seconds, number[] shares
function CostModel.split(models, units, busy_for)
  local starts, rates, order = {}, {}, {}
  for i, model in ipairs(models) do
    local fixed, rate = CostModel.coefficients(model)
    starts[i] = fixed + (busy_for and busy_for[i] or 0)
    rates[i] = rate
    order[i] = i
  end
  table.sort(order, function(a, b)
    return starts[a] < starts[b]
  end)
  local finish, speed, startup_units = math.huge, 0, 0
  for _, i in ipairs(order) do
    if starts[i] < finish then
      speed, startup_units = speed + 1 / rates[i], startup_units + starts[i] / rates[i]
      finish = (units + startup_units) / speed
    end
  end
  local shares = {}
  for i = 1, #models do
    shares[i] = math.max(0, (finish - starts[i]) / rates[i])
  end
  return finish, shares
end

return CostModel
