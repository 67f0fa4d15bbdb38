--- Cuts a Fourier transform into passes over memory, and each pass into stages in registers. docs/fft.md
--- describes the method. Pure.

local factors = require "luacl.codegen.fft.factors"
local pairs = require "luacl.base.pairs"
local follow = require("luacl.base.trie").follow
local merge = require "luacl.base.merge"

--- A GPU's sizes for Fourier transforms.
---@class luacl.FftSizes
---@field group integer the work-items that a group should have
---@field held integer the elements that a work-item should hold
---@field segment_costs table<integer, number> what a pass costs more if it moves only so many bytes together

--- Which numbers an Array holds of a complex sequence: all, the real parts, or the first half of one with
--- Hermitian symmetry.
---@alias luacl.FftForm "complex"|"real"|"half"

--- A transform along the middle axis of packed data, whose lengths are `{outer, have, inner}`.
---@class luacl.FftSpec
---@field dtype luacl.DType complex
---@field n integer its length
---@field inner integer
---@field have integer the elements along that axis in the input, which is cut or padded with zeros
---@field keep integer and in the output
---@field from luacl.FftForm
---@field to luacl.FftForm
---@field is_inverse boolean
---@field scale number
---@field index "int"|"long"

--- How a team of work-items transforms one line.
---@class luacl.FftStages
---@field size integer the line's length, or for Bluestein's method that of its convolution
---@field radices integer[] whose product is that
---@field team integer
---@field held integer the most elements in a work-item
---@field cost number for each element of the line, where an exchange costs 1

--- One step of Stockham's method, on lines of `length` elements. Only the first pass of a transform has its
--- `from` and `have`, and only the last its `to`, `keep` and `scale`.
---@class luacl.FftPass: luacl.FftSpec
---@field length integer
---@field done integer the product of the lengths of the passes before it
---@field in_stride integer between the elements of a line. So many lines lie side by side.
---@field out_stride integer
---@field stages luacl.FftStages

local plan = {}

--- A device with few registers still takes these primes, as the alternative costs more than spills do.
local LEAST_PRIME_LIMIT = 13
--- For primes below this, plain sums would be twice as accurate as Bluestein's method. A longer convolution
--- makes up for that, as it spreads its errors over more elements.
local SMALL_PRIMES = 128
--- What memory allows in the time of one pass, in the unit of a stage's cost.
local PASS_COST = 12

--- The type of the elements of an Array that has some form.
---@param dtype luacl.DType
---@param form luacl.FftForm
---@return luacl.DType
function plan.stored_as(dtype, form)
  return form == "real" and dtype.part or dtype
end

--- The most elements that a work-item may hold.
---@param dtype luacl.DType
---@param target luacl.Target
---@return integer
local function most_held(dtype, target)
  return math.floor(math.min(256, target.private_bytes / 2) / dtype.size)
end

--- How many lines a group has room for. If need be their real and imaginary parts take turns in local memory.
---@param stages luacl.FftStages
---@param dtype luacl.DType
---@param target luacl.Target
---@return integer
function plan.most_lines(stages, dtype, target)
  local group = math.min(target.max_group_sizes[1], target.max_group, 2 * target.group)
  local elements =
    math.min(target.local_memory * 7 / 8 / dtype.part.size, target.group * most_held(dtype, target))
  return math.floor(math.min(group / stages.team, elements / stages.size))
end

---@param radix integer
---@return number
local function butterfly_cost(radix)
  local prime = factors.largest_prime(radix)
  return radix > 1 and (prime == 2 and 0.3 or (prime + 3) / 9) + butterfly_cost(math.floor(radix / prime))
    or 0
end

--- The stages with these radices, if each work-item does one butterfly of the radix `own`.
---@param size integer
---@param radices integer[]
---@param own integer
---@param target luacl.Target
---@return luacl.FftStages
local function stages_of(size, radices, own, target)
  local team, held, cost = math.floor(size / own), 0, -1
  for _, radix in ipairs(radices) do
    local elements = math.ceil(size / radix / team) * radix
    held = math.max(held, elements)
    cost = cost + (1 + butterfly_cost(radix)) * elements / own
  end
  -- A small team reads less than a sector at once, and many registers leave room for few work-items.
  cost = cost + (team < 4 and size > 4 and 8 / team or 0) + 2 * math.max(0, held / target.fft.held - 1)
  return { size = size, radices = merge({}, radices), team = team, held = held, cost = cost }
end

--- The cheapest stages for a length without large prime factors, or nil.
---@param size integer
---@param dtype luacl.DType
---@param target luacl.Target
---@return luacl.FftStages?
local function direct_stages(size, dtype, target)
  local radices, prime, best = {}, factors.largest_prime(size), nil
  local most = math.max(most_held(dtype, target), prime <= LEAST_PRIME_LIMIT and prime or 0)
  local function search(rest)
    for _, radix in ipairs(factors.divisors(rest, radices[#radices] or most)) do
      radices[#radices + 1] = radix
      search(math.floor(rest / radix))
      radices[#radices] = nil
    end
    for _, own in ipairs(rest == 1 and radices or {}) do
      local stages = stages_of(size, radices, own, target)
      local fits = stages.held <= most and plan.most_lines(stages, dtype, target) > 0
      best = fits and not (best and best.cost <= stages.cost) and stages or best
    end
  end
  search(size)
  return best
end

--- The cheapest stages for Bluestein's method, which convolves by two transforms of a greater length.
---@param length integer
---@param dtype luacl.DType
---@param target luacl.Target
---@return luacl.FftStages?
local function bluestein_stages(length, dtype, target)
  local is_roomy, best = factors.largest_prime(length) < SMALL_PRIMES, nil
  for _, size in ipairs(factors.smooth_from((is_roomy and 3 or 2) * length - 1)) do
    local stages = direct_stages(size, dtype, target)
    if stages then
      stages.cost = (2 * stages.cost + 2) * size / length
      best = not (best and best.cost <= stages.cost) and stages or best
    end
  end
  return best
end

---@type luacl.Trie
local known_stages = setmetatable({}, { __mode = "k" })

--- The stages for a line, or nil if no group has room for it.
---@param length integer
---@param dtype luacl.DType
---@param target luacl.Target
---@return luacl.FftStages?
local function stages_for(length, dtype, target)
  if length > target.group * most_held(dtype, target) then
    return nil
  end
  local known = follow(follow(known_stages, target), dtype)
  if known[length] == nil then
    known[length] = direct_stages(length, dtype, target)
      or factors.largest_prime(length) > LEAST_PRIME_LIMIT and bluestein_stages(length, dtype, target)
      or false
  end
  return known[length] or nil
end

--- Whether passes can do a transform. A prime factor may be too long for a group.
---@param n integer 2 or more
---@param dtype luacl.DType
---@param target luacl.Target
---@return boolean
function plan.is_possible(n, dtype, target)
  return stages_for(factors.largest_prime(n), dtype, target) ~= nil
end

--- What a pass costs, where reading and writing all the data once costs 1.
---@param spec luacl.FftSpec
---@param length integer
---@param target luacl.Target
---@return number
local function pass_cost(spec, length, target)
  local stages = stages_for(length, spec.dtype, target)
  if not stages then
    return math.huge
  end
  local lines, extra = plan.most_lines(stages, spec.dtype, target), 0
  for bytes, cost in pairs(lines < spec.n / length * spec.inner and target.fft.segment_costs or {}) do
    extra = math.max(extra, lines * spec.dtype.size < 2 * bytes and cost or 0)
  end
  -- The last term evens out the lengths.
  return math.max(1, stages.cost / PASS_COST) + extra + (stages.cost / PASS_COST) ^ 2 / 4
end

--- The lengths of the cheapest passes, from the shortest.
---@param spec luacl.FftSpec
---@param target luacl.Target
---@return integer[]
local function pass_lengths(spec, target)
  local divisors = factors.divisors(spec.n, target.group * most_held(spec.dtype, target))
  local costs, choices = { [1] = 0 }, {}
  local function cheapest(rest)
    for _, length in ipairs(costs[rest] and {} or divisors) do
      local cost = rest % length == 0
        and pass_cost(spec, length, target) + cheapest(math.floor(rest / length))
      if cost and cost <= (costs[rest] or math.huge) then
        costs[rest], choices[rest] = cost, length
      end
    end
    return costs[rest]
  end
  cheapest(spec.n)
  local lengths, rest = {}, spec.n
  while rest > 1 do
    lengths[#lengths + 1], rest = choices[rest], math.floor(rest / choices[rest])
  end
  table.sort(lengths)
  return lengths
end

--- The passes of a transform that is possible. An inverse takes them in the opposite order, so that its first
--- pass has the same lines as a forward transform's last.
---@param spec luacl.FftSpec
---@param target luacl.Target
---@return luacl.FftPass[]
function plan.passes(spec, target)
  local lengths, passes, done = pass_lengths(spec, target), {}, 1
  for number = 1, #lengths do
    local pass = merge({}, spec)
    pass.length, pass.done = lengths[spec.is_inverse and #lengths + 1 - number or number], done
    pass.in_stride, pass.out_stride = math.floor(spec.n / pass.length) * spec.inner, done * spec.inner
    pass.stages = stages_for(pass.length, spec.dtype, target)
    if number > 1 then
      pass.from, pass.have = "complex", spec.n
    end
    if number < #lengths then
      pass.to, pass.keep, pass.scale = "complex", spec.n, 1
    end
    passes[number], done = pass, done * pass.length
  end
  return passes
end

--- Whether one kernel can do the last pass of a transform and the first of another, with a hook between.
---@param first luacl.FftPass
---@param second luacl.FftPass
---@return boolean
function plan.can_chain(first, second)
  return first.dtype == second.dtype
    and first.n == second.n
    and first.length == second.length
    and first.out_stride == second.in_stride
    and second.done == 1
    and first.to == second.from
    and first.keep == second.have
end

return plan
