--- Chooses how a loop nest is spread over a device's work-items and the lanes of its vectors. Pure.
---
--- Neighbouring work-items and lanes lie either *along* the nest's long reductions, or *across* them, on one
--- of its outer variables. The choice goes to whichever reads memory best.

local affine = require "luacl.graph.affine"
local import = require "luacl.base.import"

---@class luacl.Mapping
---@field across? luacl.LoopVariable the outer variable that neighbours lie along, unless they lie along the
--- rows
---@field lanes integer those of `across`
---@field row_lanes integer those of the loops of level 1
---@field team integer how many work-items share those loops
---@field inline_turns integer such a loop is written out if a work-item has no more turns than this
---@field unroll? integer
---@field fetches_early? boolean whether there are too few work-items to hide a wait for memory
---@field turned? luacl.LoopVariable another outer variable, along which some operand is contiguous
---@field overlaps? boolean whether a row that ends within a vector may take one that overlaps the one before
---@field stepped? luacl.LoopVariable one of which a GPU's work-item takes `STEPS` values

--- A load or a store.
---@class luacl.NestAccess
---@field address luacl.Affine
---@field count number how often it is done for each value of the outer variables
---@field traffic number the same in loads, of which a store is worth two
---@field size integer
---@field is_store? boolean

local mapping = {}

local abs, ceil, floor, max, min = math.abs, math.ceil, math.floor, math.max, math.min

mapping.STEPS = 4

--- What an access costs for each element, by its stride between neighbours.
local SAME, CONTIGUOUS, SHUFFLED, SCATTERED = 0.25, 1, 2, 4
--- Shuffles gain nothing past this stride, unless the work-item also wants the elements between its lanes.
local LONGEST_SKIP = 4
--- Shorter axes than this gain nothing from tiles.
local SHORTEST_TILED = 16
--- The source of a work-item has up to so many operations where it is written out or has several lanes.
local MOST_WRITTEN = 1024
--- A GPU's loop has the loads of up to so many turns on their way at once.
local MOST_UNROLLED = 8

---@param count number
---@return integer power the greatest of two that is no more, or 1
local function power_below(count)
  local power = 1
  while 2 * power <= count do
    power = 2 * power
  end
  return power
end

---@param count number
---@return integer
local function power_above(count)
  return power_below(2 * ceil(count) - 1)
end

--- What the choices depend on.
---@class luacl.NestSurvey
---@field accesses luacl.NestAccess[]
---@field rows luacl.LoopVariable[] the variables of level 1
---@field longest integer the greatest of their extents
---@field reductions luacl.NestTerm[] those of level 1
---@field has_loops? boolean whether any reduction has a loop
---@field count number the values of the outer variables

---@param nest luacl.Nest
---@return luacl.NestSurvey
function mapping.survey(nest)
  local survey = { accesses = {}, rows = { nest.row }, reductions = {}, count = 1.0 }
  local function add(address, size, is_store)
    local count = 1
    for _, variable in ipairs(address.free) do
      count = count * (affine.has(nest.outer, variable) and 1 or variable.extent)
    end
    local traffic = is_store and 2 * count or count
    survey.accesses[#survey.accesses + 1] =
      { address = address, count = count, traffic = traffic, size = size, is_store = is_store }
  end
  for _, term in ipairs(nest.terms) do
    local variable = term.variable
    if term.kind == "load" then
      add(term.address, term.dtype.size)
    elseif variable and variable.level == 1 then
      table.insert(survey.reductions, term)
      survey.rows[#survey.rows + 1] = not affine.has(survey.rows, variable) and variable or nil
    end
    survey.has_loops = survey.has_loops or variable and not variable.is_unrolled
  end
  for _, store in ipairs(nest.stores) do
    add(store.address, store.buffer.dtype.size, true)
  end
  for _, variable in ipairs(nest.outer) do
    survey.count = survey.count * variable.extent
  end
  survey.longest = 1
  for _, variable in ipairs(survey.rows) do
    survey.longest = max(survey.longest, variable.extent)
  end
  return survey
end

--- An access's stride along whichever of `variables` it has, 0 for none, and nil if that varies.
---@param access luacl.NestAccess
---@param variables luacl.LoopVariable[]
---@return integer? stride
---@return luacl.LoopVariable? variable
local function stride_of(access, variables)
  for _, variable in ipairs(variables) do
    if affine.has(access.address.free, variable) then
      return affine.stride(access.address, variable), variable
    end
  end
  return 0, nil
end

---@param survey luacl.NestSurvey
---@param variables luacl.LoopVariable[]
---@param target luacl.Target
---@return number
local function cost_along(survey, variables, target)
  local cost = 0
  for _, access in ipairs(survey.accesses) do
    local stride = abs(stride_of(access, variables) or math.huge)
    local longest = min(target.shuffled_stride, max(access.count, LONGEST_SKIP))
    local apart = stride <= longest and SHUFFLED or SCATTERED
    cost = cost + access.traffic * (stride == 0 and SAME or stride == 1 and CONTIGUOUS or apart)
  end
  return cost
end

--- The outer variable that neighbours should lie along, or nil for the rows.
---@param nest luacl.Nest
---@param survey luacl.NestSurvey
---@param least integer a shorter variable wastes lanes
---@param target luacl.Target
---@return luacl.LoopVariable?
local function choose_across(nest, survey, least, target)
  local best, best_cost = nil, math.huge
  if survey.rows[1] then
    best_cost = cost_along(survey, survey.rows, target) * max(1, least / survey.longest)
  end
  for _, term in ipairs(survey.reductions) do
    best_cost = best_cost
      + (target.joining[term.finds_index and "index" or term.op.name] or target.joining.add)
  end
  for _, variable in ipairs(nest.outer) do
    local cost = cost_along(survey, { variable }, target) * max(1, least / variable.extent)
    if cost <= best_cost then
      best, best_cost = variable, cost
    end
  end
  return best
end

--- Whether every operation of a nest can take so many lanes.
---@param nest luacl.Nest
---@param lanes integer
---@param target luacl.Target
---@return boolean
function mapping.takes_vectors(nest, lanes, target)
  for _, term in ipairs(nest.terms) do
    local program = term.op and term.op.program
    if
      term.dtype.kind == "opaque"
      or program and not import("luacl.codegen.call").takes_vectors(term.op, lanes, target)
    then
      return false
    end
  end
  return true
end

--- The lanes that fill a vector with the elements that are read most along some variables.
---@param nest luacl.Nest
---@param survey luacl.NestSurvey
---@param variables luacl.LoopVariable[]
---@param target luacl.Target
---@return integer
local function widest_lanes(nest, survey, variables, target)
  local most, size = 0, 1
  for _, access in ipairs(survey.accesses) do
    most = max(most, access.traffic)
  end
  for _, access in ipairs(survey.accesses) do
    size = max(size, 2 * access.traffic >= most and access.size or 1)
  end
  local longest = variables == survey.rows and survey.longest or variables[1].extent
  local lanes = power_below(min(target.max_lanes, target.vector_bytes / size, longest))
  return lanes > 1 and mapping.takes_vectors(nest, lanes, target) and lanes or 1
end

--- Whether neighbours load from windows that are written out, and overlap. Sharing those loads among the
--- lanes gains more than aligning the stores.
---@param survey luacl.NestSurvey
---@param variables luacl.LoopVariable[]
---@return boolean
local function slides_window(survey, variables)
  for _, access in ipairs(survey.accesses) do
    for _, atom in ipairs(stride_of(access, variables) == 1 and access.address.atoms or {}) do
      if atom.is_unrolled and access.address.scales[atom] == 1 then
        return true
      end
    end
  end
  return false
end

--- Whether contiguous accesses have their vectors at known places among aligned ones, and stores on those.
---@param survey luacl.NestSurvey
---@param variables luacl.LoopVariable[]
---@param lanes integer
---@return boolean
local function can_align(survey, variables, lanes)
  local has_window = slides_window(survey, variables)
  for _, access in ipairs(survey.accesses) do
    local address, stride, variable = access.address, stride_of(access, variables)
    if has_window and access.is_store then
      stride = 0
    elseif stride == 1 and access.is_store and address.offset % lanes ~= 0 then
      return false
    elseif stride ~= 1 and access.is_store and variable and not survey.has_loops then
      return false
    end
    for _, atom in ipairs(stride == 1 and address.atoms or {}) do
      if atom ~= variable and not (has_window and atom.is_unrolled) and address.scales[atom] % lanes ~= 0 then
        return false
      end
    end
  end
  return true
end

---@param nest luacl.Nest
---@param survey luacl.NestSurvey
---@param across luacl.LoopVariable
---@return luacl.LoopVariable?
local function find_turned(nest, survey, across)
  if survey.has_loops or across.extent < SHORTEST_TILED then
    return nil
  end
  for _, access in ipairs(survey.accesses) do
    for _, variable in
      ipairs(abs(affine.stride(access.address, across) or 0) >= SHORTEST_TILED and nest.outer or {})
    do
      if variable.extent >= SHORTEST_TILED and abs(affine.stride(access.address, variable) or 0) == 1 then
        return variable
      end
    end
  end
  return nil
end

--- Whether doing some of a nest's work twice changes nothing.
---@param nest luacl.Nest
---@return boolean
local function is_idempotent(nest)
  for _, buffer in ipairs(nest.buffers) do
    if buffer.is_read and buffer.is_written then
      return false
    end
  end
  return true
end

---@type table<string, fun(nest: luacl.Nest, survey: luacl.NestSurvey, target: luacl.Target): luacl.Mapping>
local CHOOSE = {}

function CHOOSE.cpu(nest, survey, target)
  local across = choose_across(nest, survey, 8, target)
  local lanes = (across or survey.rows[1])
    and widest_lanes(nest, survey, across and { across } or survey.rows, target)
  return {
    across = across,
    lanes = across and lanes or 1,
    row_lanes = not across and lanes or 1,
    team = 1,
    inline_turns = floor(min(across and 16 or 2, max(1, MOST_WRITTEN / 8 / nest.weight))),
    turned = across and find_turned(nest, survey, across),
    overlaps = is_idempotent(nest),
  }
end

--- A team that holds a row in registers if it can, and is larger if that leaves the device short of
--- work-items.
---@param survey luacl.NestSurvey
---@param lanes integer
---@param target luacl.Target
---@return integer
local function team_along(survey, lanes, target)
  local sizes, length = target.fused, survey.longest
  local most = min(target.group, power_above(length / lanes))
  local team = max(min(8, most), min(power_above(length / sizes.row_elements), most))
  while team < most and survey.count * team < sizes.items * target.compute_units do
    team = 2 * team
  end
  return team
end

--- A team that fills the device, and leaves each group enough neighbours to read whole sectors of memory.
---@param survey luacl.NestSurvey
---@param lanes integer
---@param target luacl.Target
---@return integer
local function team_across(survey, lanes, target)
  local sizes, units, team = target.fused, survey.count / lanes, 1
  local most = min(target.group / min(power_above(units), max(1, sizes.sector / lanes)), survey.longest / 2)
  while 2 * team <= most and 2 * units * team <= sizes.items * target.compute_units do
    team = 2 * team
  end
  return team
end

function CHOOSE.gpu(nest, survey, target)
  local across, weight = choose_across(nest, survey, 1, target), max(nest.weight, 1)
  local variables = across and { across } or survey.rows
  local lanes = variables[1] and widest_lanes(nest, survey, variables, target) or 1
  lanes = min(lanes, power_below(MOST_WRITTEN / 2 / weight), survey.rows[1] and 4 or lanes)
  for _, access in ipairs(survey.has_loops and {} or survey.accesses) do
    -- More lanes would spread the neighbours' loads from gathered windows over too many lines of the cache.
    lanes = access.count >= 4 and not (access.is_store or stride_of(access, variables)) and min(lanes, 2)
      or lanes
  end
  local function is_even()
    local is_ragged = false
    for _, variable in ipairs(variables) do
      is_ragged = is_ragged or variable.extent % lanes ~= 0
    end
    local has_tail = across and team_across(survey, lanes, target) == 1 and across.extent >= 32 * lanes
    return (has_tail or not is_ragged) and can_align(survey, variables, lanes)
  end
  while lanes > 1 and not is_even() do
    lanes = floor(lanes / 2)
  end
  local chosen = {
    across = across,
    lanes = across and lanes or 1,
    row_lanes = across and 1 or lanes,
    team = (across and team_across or team_along)(survey, lanes, target),
    inline_turns = floor(max(1, min(target.fused.held_elements, MOST_WRITTEN / weight) / lanes)),
    unroll = power_below(min(MOST_UNROLLED, MOST_WRITTEN / 4 / weight / lanes)),
    turned = across and find_turned(nest, survey, across),
  }
  -- Several values of the next variable give a work-item more loads to wait for at once, and some to share.
  local next_variable = chosen.turned or across == nest.outer[#nest.outer] and nest.outer[#nest.outer - 1]
  local is_large = survey.count >= mapping.STEPS * target.fused.items * target.compute_units
  local is_light = not (survey.has_loops or nest.row) and weight * mapping.STEPS * lanes <= MOST_WRITTEN
  local least = mapping.STEPS * (chosen.turned and 64 or 4)
  chosen.stepped = is_large and is_light and next_variable and next_variable.extent >= least and next_variable
    or nil
  chosen.fetches_early = survey.count / chosen.lanes * chosen.team
    <= target.fused.items * target.compute_units
  return chosen
end

---@param nest luacl.Nest
---@param survey luacl.NestSurvey
---@param target luacl.Target
---@return luacl.Mapping
function mapping.choose(nest, survey, target)
  return CHOOSE[target.kind](nest, survey, target)
end

return mapping
