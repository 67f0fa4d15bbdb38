--- How a tape takes the kernels and maps of Lua functions.
---
--- A function that only returns values has a gradient. Its partial derivatives come from another such
--- function, which runs as the first did, on the stream beneath. So that fuses, and has a gradient in its
--- turn.

local Kernel = require "luacl.codegen.kernel"
local Shape = require "luacl.graph.shape"
local Tape = require "luacl.grad.tape"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local import = require "luacl.base.import"
local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal
local merge = require "luacl.base.merge"

---@class luacl.Specialization
---@field uses_groups? boolean once a tape has asked

local CALLER = "cl.grad"

--- Only a program that has Lua kernels needs these modules.
local JACOBIAN, READS = "luacl.grad.jacobian", "luacl.grad.reads"

---@type table<string, luacl.Interception>
local interceptions = {}

--- The directions for those inputs of a function that need a gradient: in a list, and by input.
---@param program luacl.ir.Program
---@param needs boolean[]
---@return luacl.Share[]
---@return table<integer, luacl.Share>
local function input_directions(program, needs)
  local directions, by_input = {}, {}
  for number, input in ipairs(program.inputs) do
    by_input[number] = needs[number] and { subject = input } or nil
    directions[#directions + 1] = by_input[number]
  end
  return directions, by_input
end

---@param arrays any[]
---@return luacl.View[]
local function views_of(arrays)
  local views = {}
  for number, array in ipairs(arrays) do
    views[number] = handle.view(CALLER, array)
  end
  return views
end

function interceptions.map(tape, operation, caller, step, views, values)
  -- The function's next call sets its values again.
  values = merge({}, values)
  local function forward(...)
    return check.unpack(operation(caller, step, { ... }, values))
  end
  local function backward(needs, gradients, _, inputs)
    local directions, shares = input_directions(step, needs)
    import(JACOBIAN)(step.source, directions, gradients, function(derivative)
      derivative.step = derivative.step
        or import("luacl.codegen.ir.elements").as_step(derivative.program, true)
      return operation(caller, derivative.step, views_of(inputs), values)
    end)
    for number, direction in pairs(shares) do
      shares[number] = direction.terms
    end
    return shares
  end
  return { tape:apply(views, forward, backward) }
end

--- Why a launch has no gradient, as the end of its name. Nil if it has one.
---@param tape luacl.Tape
---@param call luacl.Call
---@return string?
local function find_obstacle(tape, call)
  local form = call.form
  if not form.program.results[1] then
    return ""
  elseif form.columns[1] then
    return " of a function that writes to a table"
  end
  for _, class in ipairs(form.arrays) do
    local cell = tape:cell_of(call.snapshot[class.slot + 1])
    if class.array.is_written then
      return " of a function that writes to an Array"
    elseif not cell then
      return " of a function that reads a Buffer"
    elseif cell.is_active and class.array.dtype.kind == "opaque" then
      return " of structs or vectors"
    end
  end
  if form.uses_groups == nil then
    form.uses_groups = import "luacl.codegen.ir.survey"(form.program).uses_groups
  end
  return form.uses_groups and " of a function that uses its work-group" or nil
end

--- Refuses a launch that reads what depends on a parameter, and writes to a table or to a Buffer.
---@param tape luacl.Tape
---@param call luacl.Call
local function check_contained(tape, call)
  local destination, is_active = call.form.columns[1] and "into a table", false
  for _, class in ipairs(call.form.arrays) do
    local view = call.snapshot[class.slot + 1]
    is_active = is_active or tape:is_active(view) or tape:is_opaque(view)
    destination = destination or class.array.is_written and not tape:cell_of(view) and "into a Buffer"
  end
  for _, input in ipairs(call.inputs or {}) do
    is_active = is_active or tape:is_active(input) or tape:is_opaque(input)
  end
  if is_active and destination then
    Tape.refuse_escape(destination)
  end
end

--- Runs a launch that has no gradient beneath the tape, on the lower views of all that it reaches.
---@param tape luacl.Tape
---@param operation function
---@param call luacl.Call
---@param name string
---@return any ... as `launch.run`
local function pass_on(tape, operation, call, name)
  local snapshot, arrays, twins, inputs, outcome = call.snapshot, call.form.arrays, {}, call.inputs, {}
  tape:beneath(function()
    for _, class in ipairs(arrays) do
      local twin = snapshot[class.slot + 1]
      if tape:cell_of(twin) then
        twins[class.slot + 1], snapshot[class.slot + 1] = twin, tape:lend(twin, class.array.is_written)
      end
    end
    call.inputs = inputs and {}
    for number, input in ipairs(inputs or {}) do
      call.inputs[number] = tape:lend(input)
    end
    outcome = { operation(call) }
    for number, result in ipairs(outcome[2] or {}) do
      outcome[2][number] = tape:view_of(result)
      tape:lend(outcome[2][number], true)
    end
    tape:settle(name)
  end)
  for slot, twin in pairs(twins) do
    snapshot[slot] = twin
  end
  return outcome[1], outcome[2], outcome[3]
end

--- The operands of a launch: its inputs, and then for each Array that it indexes the view and all of its
--- storage. A kernel is compiled for the view's strides, which a copy of only the view would lose.
---@param call luacl.Call
---@return luacl.View[]
local function list_operands(call)
  local operands = merge({}, call.inputs or {})
  for _, class in ipairs(call.form.arrays) do
    local view = call.snapshot[class.slot + 1]
    local flat = Shape.unchecked { math.floor(view.storage.bytes / view.dtype.size) }
    operands[#operands + 1], operands[#operands + 2] = view, View.of(view, flat, 0, flat.strides)
  end
  return operands
end

--- A call like this one, on other views in place of those that `list_operands` gives.
---@param call luacl.Call
---@param views luacl.View[]
---@return luacl.Call
local function with_operands(call, views)
  local copy, count = merge({}, call), #call.form.program.inputs
  copy.snapshot, copy.inputs = merge({}, call.snapshot), call.inputs and {}
  for number = 1, count do
    copy.inputs[number] = eval.packed(views[number])
  end
  for number, class in ipairs(call.form.arrays) do
    local twin, all = call.snapshot[class.slot + 1], eval.packed(views[count + 2 * number], true)
    copy.snapshot[class.slot + 1] = View.of(all, twin.shape, twin.offset, twin.strides)
  end
  return copy
end

--- The form in which a derivative is launched, with the arguments of the forward call and `values`.
---@param form luacl.Specialization
---@param derivative luacl.Derivative
---@param arguments luacl.Arguments
---@param values table<string, integer>
---@return luacl.Specialization
local function form_of(form, derivative, arguments, values)
  derivative.form = derivative.form
    or merge(merge({}, form), { program = derivative.program, arguments = Kernel.reusable_arguments() })
  merge(merge(derivative.form.arguments, arguments), values)
  return derivative.form
end

--- The backward step of a launch.
---@param tape luacl.Tape
---@param operation function
---@param call luacl.Call
---@param operands luacl.View[]
---@param arguments luacl.Arguments those that it has had, its seed among them
---@return luacl.Backward
local function launch_backward(tape, operation, call, operands, arguments)
  local form, origin = call.form, ("%s, at %s"):format(call.caller, internal.user_line())
  return function(needs, gradients, _, inputs)
    local count, by_array, shares = #form.program.inputs, {}, {}
    local directions, by_input = input_directions(form.program, needs)
    for number, class in ipairs(form.arrays) do
      local place = count + 2 * number - 1
      by_array[place] = needs[place]
          and import(READS).directions(form.program, class, operands[place], origin)
        or nil
      for _, direction in ipairs(by_array[place] or {}) do
        directions[#directions + 1] = direction or nil
      end
    end
    local again = merge(with_operands(call, views_of(inputs)), { is_seeded = true, is_trial = true })
    import(JACOBIAN)(form.program, directions, gradients, function(derivative, values)
      again.form = form_of(form, derivative, arguments, values)
      return (select(2, operation(merge({}, again))))
    end)
    for place = 1, #operands do
      if by_input[place] then
        shares[place] = by_input[place].terms and by_input[place].terms:reshape(call.range.size)
      elseif by_array[place] then
        shares[place], shares[place + 1] =
          import(READS).gradient(by_array[place], operands[place], operands[place + 1], tape.lower)
      end
    end
    return shares
  end
end

function interceptions.kernel(tape, operation, call)
  import("luacl.ops.kernel.tables").encode_all(call.form, call.snapshot)
  local obstacle = find_obstacle(tape, call)
  if obstacle then
    check_contained(tape, call)
    return pass_on(tape, operation, call, call.caller .. obstacle)
  end
  local operands, arguments, outcome = list_operands(call), {}, {}
  local function forward(...)
    outcome = { operation(with_operands(call, { ... })) }
    merge(arguments, call.form.arguments)
    return check.unpack(outcome[2])
  end
  local results =
    { tape:apply(operands, forward, launch_backward(tape, operation, call, operands, arguments)) }
  return outcome[1], results, outcome[3]
end

return interceptions
