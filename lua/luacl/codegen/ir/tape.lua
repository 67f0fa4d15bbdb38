--- Records how intervals, and claims about them, follow from a kernel's parameters. Pure.
---
--- So a program is analysed once, and a launch with new values only replays the steps that depend on them.
--- What depends on no parameter is worked out at once, and is not recorded.

local interval = require "luacl.codegen.ir.interval"

--- An interval, or with a `number` a claim.
---@class luacl.ir.Step
---@field low number
---@field high number
---@field rule? function of its inputs
---@field a? any
---@field b? any
---@field c? any
---@field varies? boolean
---@field number? integer its place in a verdict
---@field is_vital? boolean whether it removes a check

--- A boolean if that is the same for all launches.
---@alias luacl.ir.Claim luacl.ir.Step|boolean

--- Whether each claim holds, by its number.
---@alias luacl.ir.Verdict boolean[]

---@class luacl.ir.Input: luacl.ir.Step
---@field key string
---@field least number
---@field argument any its last value
---@field dependents? luacl.ir.Step[]

---@class luacl.ir.Tape
---@field inputs luacl.ir.Input[]
---@field claims luacl.ir.Step[]
---@field verdict luacl.ir.Verdict for the last values
---@field changed? luacl.ir.Input the one input that the last update changed, if there was just one
---@field private steps luacl.ir.Step[]
---@field private is_whole boolean false if an update was interrupted
local Tape = {}
Tape.__index = Tape

---@return luacl.ir.Tape
function Tape.new()
  return setmetatable({ inputs = {}, claims = {}, verdict = {}, steps = {}, is_whole = false }, Tape)
end

---@param low number
---@param high number
---@return luacl.ir.Step
function Tape.fixed(low, high)
  local step = { low = low, high = high }
  step.low, step.high = interval.given(step)
  return step
end

---@param key string
---@param least? number a value below this counts as this
---@return luacl.ir.Step
function Tape:input(key, least)
  local input = { key = key, least = least or -math.huge, varies = true }
  self.inputs[#self.inputs + 1] = input
  return input
end

---@param rule function one of luacl.codegen.ir.interval
---@param a luacl.ir.Step
---@param b? luacl.ir.Step
---@return luacl.ir.Step
function Tape:derive(rule, a, b)
  local step = { rule = rule, a = a, b = b, low = 0, high = 0, varies = a.varies or b and b.varies }
  if step.varies then
    self.steps[#self.steps + 1] = step
  else
    step.low, step.high = rule(a, b)
  end
  return step
end

---@param rule fun(a: any, b: any, c: any): boolean
---@param a luacl.ir.Step
---@param b? luacl.ir.Step
---@param c? luacl.ir.Step
---@return luacl.ir.Claim
function Tape:claim(rule, a, b, c)
  if not (a.varies or b and b.varies or c and c.varies) then
    return rule(a, b, c)
  end
  local claim = { rule = rule, a = a, b = b, c = c, varies = true, number = #self.claims + 1 }
  self.claims[claim.number] = claim
  self.steps[#self.steps + 1] = claim
  return claim
end

--- The steps that depend on an input, in order.
---@param input luacl.ir.Input
---@return luacl.ir.Step[]
function Tape:dependents(input)
  if not input.dependents then
    local list, depends = {}, { [input] = true }
    for _, step in ipairs(self.steps) do
      if depends[step.a] or depends[step.b] or depends[step.c] then
        depends[step] = true
        list[#list + 1] = step
      end
    end
    input.dependents = list
  end
  return input.dependents
end

---@param steps luacl.ir.Step[]
---@param verdict luacl.ir.Verdict
---@return boolean has_changed
local function replay(steps, verdict)
  local has_changed = false
  for i = 1, #steps do
    local step = steps[i]
    local number = step.number
    if number then
      local holds = step.rule(step.a, step.b, step.c)
      has_changed = has_changed or holds ~= verdict[number]
      verdict[number] = holds
    else
      step.low, step.high = step.rule(step.a, step.b)
    end
  end
  return has_changed
end

--- Brings the verdict up to date for a launch.
---@param arguments luacl.Arguments
---@param owner { variant: any } whose `variant` is cleared if the verdict may have changed
function Tape:update(arguments, owner)
  local inputs, was_whole, count, changed = self.inputs, self.is_whole, 0, nil
  for i = 1, #inputs do
    local input = inputs[i]
    local argument = arguments[input.key]
    if argument ~= input.argument then
      self.is_whole = false
      local value = math.max(tonumber(argument) --[[@as number]], input.least)
      input.low = value
      input.high = value
      input.low, input.high = interval.given(input)
      input.argument = argument
      count = count + 1
      changed = input
    end
  end
  if count > 0 or not was_whole then
    changed = was_whole and count == 1 and changed or nil
    self.changed = changed
    if replay(changed and self:dependents(changed) or self.steps, self.verdict) or not was_whole then
      owner.variant = nil
    end
    self.is_whole = true
  end
end

return Tape
