---@meta luacl
-- luacl's types, for editors: see docs/editors.md. `make reference` writes this from lua/luacl/api/.
-- luacheck: ignore

--- What kernels may do with some memory.
---@alias cl.Access "read_write"|"read_only"|"write_only"

--- A kernel and its constant data on several devices, from `cl.action`.
---@class cl.Action: cl.Object
---@field name string # The kernel's name.
---@field devices cl.Device[] # The devices that it uses.
---@field errors table<cl.Device, string> # For each other device, why it is not used.
---@field unfinished integer # How many tasks have not ended.
local Action = {}

--- Starts a task whose result has `result_count` elements, with one work-item for each, and returns the Task
--- without waiting. The input is copied, so you may change it at once.
---
--- ```lua
--- local twice = cl.action(function(i, input, out) out[i] = 2 * input[i] end)
--- local task = twice:start({ 1, 2, 3 }, 3) -- returns at once
--- print(task:wait()) --> Host long[3] {2, 4, 6}
--- ```
---
--- See docs/actions.md#action.
---@param input cl.HostLike|any[]|string
---@param result_count integer
---@return cl.Task
function Action:start(input, result_count) end

--- Waits until every task has completed, failed or been cancelled, and returns true. If `seconds` pass first,
--- it returns nil and `'timeout'`.
---
--- ```lua
--- local twice = cl.action(function(i, input, out) out[i] = 2 * input[i] end)
--- local first, second = twice:start({ 1 }, 1), twice:start({ 2 }, 1)
--- twice:finish()
--- print(first.result[1], second.result[1]) --> 2  4
--- ```
---
--- See docs/actions.md#action.
---@param seconds? number
---@return true?
---@return "timeout"?
function Action:finish(seconds) end

--- Cancels the tasks that have not started, and returns how many.
---
--- ```lua
--- local twice = cl.action(function(i, input, out) out[i] = 2 * input[i] end)
--- for n = 1, 10 do
---   twice:start({ n }, 1)
--- end
--- twice:cancel() -- those that have started run on
--- twice:finish()
--- print(twice.unfinished) --> 0
--- ```
---
--- See docs/actions.md#action.
---@return integer
function Action:cancel() end

--- For `cl.action` of OpenCL C.
---@class cl.ActionOptions: cl.TeamKernelOptions, cl.TaskOptions

--- What lies past an Image's edge.
---@alias cl.Addressing "clamp_to_edge"|"clamp"|"repeat"|"mirrored_repeat"|"none"

--- A grid of values of one type, with up to 8 axes, in a device's memory. Functions such as `cl.array` and
--- `cl.zeros` make one. Arithmetic works on every element, and a whole expression runs as one kernel when its
--- value is needed. `a[i]` and `a[{i, j}]` give elements. `a[{{first, last, step}, {}}]` gives a view, which
--- shares the memory of `a`. `a[mask]` and `a[{{}, indices}]` give a copy of the chosen elements. You can
--- assign to each of these. `#a` is the length of the first axis.
---@class cl.Array: cl.Resource
---@field shape integer[] # The length of each axis.
---@field size integer # How many elements it has.
---@field nbytes integer # The size of its elements in bytes.
---@field type cl.TypeName # The name of its elements' type.
---@field device cl.Device # The device that holds it.
---@field queue cl.Queue # The queue that runs its operations.
---@field buffer cl.Buffer # The Buffer that holds its elements. Reading this computes the Array, and luacl then never reuses that Buffer for another.
---@field offset integer # How many elements of `buffer` come before the Array's first element.
---@field strides integer[] # For each axis, how many elements apart in `buffer` two neighbours along that axis are.
---@field [integer] any
---@field [table] any
---@operator len: integer
---@operator unm: cl.Array
---@operator bnot: cl.Array
---@operator add(cl.Operand): cl.Array
---@operator sub(cl.Operand): cl.Array
---@operator mul(cl.Operand): cl.Array
---@operator div(cl.Operand): cl.Array
---@operator mod(cl.Operand): cl.Array
---@operator pow(cl.Operand): cl.Array
---@operator idiv(cl.Operand): cl.Array
---@operator band(cl.Operand): cl.Array
---@operator bor(cl.Operand): cl.Array
---@operator bxor(cl.Operand): cl.Array
---@operator shl(cl.Operand): cl.Array
---@operator shr(cl.Operand): cl.Array
local Array = {}

--- Copies its values into a Lua list, or into nested lists if it has several axes.
---
--- ```lua
--- local rows = cl.array({ { 1, 2 }, { 3, 4 } }, "int"):totable()
--- print(#rows, rows[2][1]) --> 2  3
--- ```
---
--- See docs/arrays.md#reading.
---@return any[]
function Array:totable() end

--- Copies its values, row after row, into a Host in your program's memory. With the option `async` it does
--- not wait for the copy, and also returns an Event.
---
--- ```lua
--- print(cl.array({ { 1, 2 }, { 3, 4 } }):host()) --> Host float[4] {1, 2, 3, 4}
--- ```
---
--- See docs/arrays.md#reading.
---@param options? cl.ArrayToHostOptions
---@return cl.Host
---@return cl.Event
function Array:host(options) end

--- Draws it in the terminal. One axis is drawn as a line plot, two as a colour map, and three as a picture.
---
--- ```lua
--- local board = cl.array { { 1, 0, 1 }, { 0, 1, 1 } }
--- board:show { width = 20, height = 5, color = false }
--- --> @@@   @@@
--- -->    @@@@@@
--- --> 0 [ .:-=+*#%@] 1
--- --> float {2, 3}
--- ```
---
--- See docs/prompt.md#seeing-an-array.
---@param options? cl.ShowOptions
function Array:show(options) end

--- Returns the OpenCL C source that would compute it now. Nothing is built or computed.
---
--- ```lua
--- local source = (cl.array { 1, 2 }):sin():explain()
--- print(source:match "out = [^\n]*") --> out = sin(in1)
--- ```
---
--- See docs/prompt.md#seeing-an-expressions-kernel.
---@return string
function Array:explain() end

--- Returns an iterator over `i, a[i]` for a `for` loop. Unlike Lua's own `ipairs`, it works on every Lua
--- version.
---
--- ```lua
--- for i, value in cl.array({ 7, 8 }, "int"):ipairs() do
---   print(i, value)
--- end
--- --> 1  7
--- --> 2  8
--- ```
---
--- See docs/arrays.md#reading.
---@return (fun(): integer, any)
---@return cl.Array
---@return integer
function Array:ipairs() end

--- Starts to compute it now, and returns it without waiting for the device. Otherwise an expression is
--- computed only when its value is needed.
---
--- ```lua
--- local x = cl.array { 1, 2 }
--- for _ = 1, 3 do
---   x = (x * 2):eval() -- runs now, and not as part of a later expression
--- end
--- print(x) --> 8  16
--- ```
---
--- See docs/arrays.md#reading.
---@return cl.Array
function Array:eval() end

--- Overwrites its elements with a Lua value, nested lists or another Array, and returns it. A smaller value
--- is broadcast, which means repeated to fill the shape.
---
--- ```lua
--- local a = cl.zeros { 2, 2 }
--- a:set { 1, 2 } -- each row gets these values
--- print(a)
--- --> 1  2
--- --> 1  2
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@param value cl.Operand|any[]
---@return cl.Array
function Array:set(value) end

--- Returns the same elements in another shape. One length may be -1, and is then worked out from the others.
--- The result is a view that shares the memory of `a` if its elements lie side by side in order, and
--- otherwise a copy.
---
--- ```lua
--- print(cl.range(1, 6):reshape(2, -1))
--- --> 1  2  3
--- --> 4  5  6
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@param shape cl.Shape
---@param ... integer
---@return cl.Array
---@overload fun(self: cl.Array, shape: cl.Shape, options: cl.ReshapeOptions): cl.Array
function Array:reshape(shape, ...) end

--- Returns a view with its axes in reverse order, so that rows become columns. Two numbers name two axes to
--- swap. A list, or three or more numbers, gives the new order of all the axes.
---
--- ```lua
--- print(cl.array({ { 1, 2, 3 }, { 4, 5, 6 } }):transpose())
--- --> 1  4
--- --> 2  5
--- --> 3  6
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@param axes? integer[]
---@return cl.Array
---@overload fun(self: cl.Array, first: integer, second: integer, ...: integer): cl.Array
function Array:transpose(axes) end

--- Returns a new Array with the same values, so that changing one does not change the other.
---
--- ```lua
--- local a = cl.array { 1, 2 }
--- local b = a:copy()
--- b[1] = 9
--- print(a) --> 1  2
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@return cl.Array
function Array:copy() end

--- Converts the elements to another type, in a new Array. A float that becomes an integer loses its fraction,
--- and is clamped to the type's range. An integer that does not fit another integer type wraps around.
---
--- ```lua
--- print(cl.array({ -5, 1.9, 300 }):astype "uchar") --> 0  1  255
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@param type cl.TypeLike
---@param options? cl.ConvertOptions
---@return cl.Array
function Array:astype(type, options) end

--- Returns a copy on another queue or device, or the Array itself if it is there already.
---
--- ```lua
--- local other = cl.context():queue()
--- print(cl.ones(3):to(other).queue == other) --> true
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@param place cl.Queue|cl.DeviceLike
---@return cl.Array
function Array:to(place) end

--- Writes an Array as `.npy`, CSV or a picture, or a table of them as `.npz`, `.safetensors` or CSV. The file
--- is written whole or not at all.
---
--- ```lua
--- cl.save({ weights = cl.ones(2), bias = cl.zeros(1) }, "model.npz")
--- print(cl.load("model.npz").weights) --> 1  1
--- ```
---
--- See docs/files.md#saving.
---@param path string
---@param options? cl.SaveOptions
function Array:save(path, options) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.add(cl.array { 1, 2 }, 10)) --> 11  12
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:add(b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.sub(cl.array { 5, 7 }, 1)) --> 4  6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:sub(b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.mul(cl.array { 1, 2 }, 3)) --> 3  6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:mul(b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.div(cl.array { 1, 3 }, 2)) --> 0.5  1.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:div(b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.mod(cl.array { 7, -7 }, 3)) --> 1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:mod(b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.pow(cl.array { 2, 3 }, 2)) --> 4  9
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:pow(b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.idiv(cl.array { 7, -7 }, 2)) --> 3  -4
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:idiv(b) end

--- Negates each element, as `-a` does.
---
--- ```lua
--- print(cl.neg(cl.array { 1, -2 })) --> -1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:neg() end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.band(cl.array({ 5, 6 }, "int"), 3)) --> 1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:band(b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.bor(cl.array({ 5, 8 }, "int"), 3)) --> 7  11
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:bor(b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.bxor(cl.array({ 5, 6 }, "int"), 3)) --> 6  5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:bxor(b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.shl(cl.array({ 1, 3 }, "int"), 2)) --> 4  12
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:shl(b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.shr(cl.array({ 8, 13 }, "int"), 2)) --> 2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:shr(b) end

--- Flips every bit of each element, as `~a` does. On an Array of `'bool'` it means not.
---
--- ```lua
--- print(cl.bnot(cl.array({ 0, 5 }, "int"))) --> -1  -6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:bnot() end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.lt(cl.array { 1, 2, 3 }, 2)) --> true  false  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:lt(b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.le(cl.array { 1, 2, 3 }, 2)) --> true  true  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:le(b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.gt(cl.array { 1, 2, 3 }, 2)) --> false  false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:gt(b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.ge(cl.array { 1, 2, 3 }, 2)) --> false  true  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:ge(b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.eq(cl.array { 1, 2, 3 }, 2)) --> false  true  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:eq(b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.ne(cl.array { 1, 2, 3 }, 2)) --> true  false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:ne(b) end

--- Chooses element by element: from `x` where the condition is true, and from `y` where it is false. It is
--- the `if` of Arrays.
---
--- ```lua
--- local x = cl.array { -1, 2, -3 }
--- print(cl.where(x:gt(0), x, 0)) --> 0  2  0
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param x cl.Operand
---@param y cl.Operand
---@return cl.Array
function Array:where(x, y) end

--- Returns the lesser or the greater of each pair of elements. If either is NaN, so is the result.
---
--- ```lua
--- print(cl.minimum(cl.array { 1, 5 }, 3)) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:minimum(b) end

--- Returns the lesser or the greater of each pair of elements. If either is NaN, so is the result.
---
--- ```lua
--- print(cl.maximum(cl.array { 1, 5 }, 3)) --> 3  5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:maximum(b) end

--- Raises each element that is below `low` to it, and lowers each that is above `high` to that.
---
--- ```lua
--- print(cl.clamp(cl.array { -1, 4, 12 }, 0, 9)) --> 0  4  9
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param low cl.Operand
---@param high cl.Operand
---@return cl.Array
function Array:clamp(low, high) end

--- `abs` returns each element's absolute value, and `sign` returns -1, 0 or 1. Both keep the type.
---
--- ```lua
--- print(cl.abs(cl.array { -2, 3 })) --> 2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:abs() end

--- `abs` returns each element's absolute value, and `sign` returns -1, 0 or 1. Both keep the type.
---
--- ```lua
--- print(cl.sign(cl.array { -2, 0, 3 })) --> -1  0  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:sign() end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.floor(cl.array { -1.5, 2.5 })) --> -2  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:floor() end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.ceil(cl.array { -1.5, 2.5 })) --> -1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:ceil() end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.trunc(cl.array { -1.5, 2.5 })) --> -1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:trunc() end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.round(cl.array { -1.5, 2.5 })) --> -2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:round() end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.rint(cl.array { -1.5, 2.5 })) --> -2  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:rint() end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.isnan(cl.array { 1, cl.nan })) --> false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:isnan() end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.isinf(cl.array { 1, cl.inf })) --> false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:isinf() end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.isfinite(cl.array { 1, cl.inf, cl.nan })) --> true  false  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:isfinite() end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.signbit(cl.array { -2, 2 })) --> true  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:signbit() end

--- `popcount` counts the bits of each integer that are 1. `clz` counts the 0 bits before its highest 1.
---
--- ```lua
--- print(cl.popcount(cl.array({ 7, 8 }, "int"))) --> 3  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:popcount() end

--- `popcount` counts the bits of each integer that are 1. `clz` counts the 0 bits before its highest 1.
---
--- ```lua
--- print(cl.clz(cl.array({ 1, 255 }, "int"))) --> 31  24
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:clz() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sqrt(cl.array { 4, 9 })) --> 2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:sqrt() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.rsqrt(cl.array { 4, 16 })) --> 0.50  0.25
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:rsqrt() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cbrt(cl.array { 8, -27 })) --> 2  -3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:cbrt() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.exp(cl.array { 0, 1 })) --> 1.00000  2.71828
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:exp() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.exp2(cl.array { 1, 3 })) --> 2  8
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:exp2() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.exp10(cl.array { 1, 2 })) --> 10  100
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:exp10() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.expm1(cl.array { 0, 1 })) --> 0.00000  1.71828
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:expm1() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log(cl.array { 1, 10 })) --> 0.00000  2.30259
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:log() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log2(cl.array { 2, 8 })) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:log2() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log10(cl.array { 10, 1000 })) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:log10() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log1p(cl.array { 0, 1 })) --> 0.000000  0.693147
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:log1p() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.logb(cl.array { 8, 100 })) --> 3  6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:logb() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sin(cl.array { 0, cl.pi / 6 })) --> 0.0  0.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:sin() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cos(cl.array { 0, cl.pi / 3 })) --> 1.0  0.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:cos() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tan(cl.array { 0, cl.pi / 4 })) --> 0  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:tan() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sinpi(cl.array { 0.5, 1.5 })) --> 1  -1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:sinpi() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cospi(cl.array { 0, 1 })) --> 1  -1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:cospi() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tanpi(cl.array { 0, 0.25 })) --> 0  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:tanpi() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.asin(cl.array { 0, 1 })) --> 0.0000  1.5708
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:asin() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.acos(cl.array { 1, -1 })) --> 0.00000  3.14159
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:acos() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.atan(cl.array { 0, 1 })) --> 0.000000  0.785398
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:atan() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.asinpi(cl.array { 0, 1 })) --> 0.0  0.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:asinpi() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.acospi(cl.array { 0, -1 })) --> 0.5  1.0
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:acospi() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.atanpi(cl.array { 0, 1 })) --> 0.00  0.25
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:atanpi() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sinh(cl.array { 0, 1 })) --> 0.0000  1.1752
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:sinh() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cosh(cl.array { 0, 1 })) --> 1.00000  1.54308
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:cosh() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tanh(cl.array { 0, 1 })) --> 0.000000  0.761594
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:tanh() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.asinh(cl.array { 0, 1 })) --> 0.000000  0.881374
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:asinh() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.acosh(cl.array { 1, 2 })) --> 0.00000  1.31696
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:acosh() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.atanh(cl.array { 0, 0.5 })) --> 0.000000  0.549306
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:atanh() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.erf(cl.array { 0, 1 })) --> 0.000000  0.842701
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:erf() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.erfc(cl.array { 0, 1 })) --> 1.0000  0.1573
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:erfc() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tgamma(cl.array { 4, 5 })) --> 6  24
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:tgamma() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.lgamma(cl.array { 3, 5 })) --> 0.69315  3.17805
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:lgamma() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.degrees(cl.array { 0, cl.pi })) --> 0  180
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:degrees() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.radians(cl.array { 0, 180 })) --> 0.00000  3.14159
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:radians() end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.fabs(cl.array { -2.5, 1.5 })) --> 2.5  1.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@return cl.Array
function Array:fabs() end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.atan2(cl.array { 0, 1 }, -1)) --> 3.14159  2.35619
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:atan2(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.atan2pi(cl.array { 0, 1 }, -1)) --> 1.00  0.75
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:atan2pi(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.hypot(cl.array { 5, 9 }, 12)) --> 13  15
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:hypot(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fmod(cl.array { 8, -8 }, 3)) --> 2  -2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:fmod(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.remainder(cl.array { 7, 8 }, 3)) --> 1  -1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:remainder(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.copysign(5, cl.array { -1, 2 })) --> -5  5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:copysign(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fdim(cl.array { 1, 5 }, 3)) --> 0  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:fdim(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fmin(cl.array { 1, cl.nan }, 3)) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:fmin(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fmax(cl.array { 5, cl.nan }, 3)) --> 5  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:fmax(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.nextafter(cl.array { 1 }, 2)[1] == 1 + 2 ^ -23) --> true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:nextafter(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.powr(cl.array { 4, 9 }, 1.5)) --> 8  27
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:powr(b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.step(2, cl.array { 1, 2, 3 })) --> 0  1  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@return cl.Array
function Array:step(b) end

--- For each element, `fma` is `a * b + c`, rounded once. `mix` is `a + (b - a) * c`, a linear interpolation.
--- `smoothstep` rises smoothly from 0 to 1 as `c` goes from `a` to `b`. Integers are converted to `'float'`
--- first.
---
--- ```lua
--- print(cl.fma(cl.array { 1, 2 }, 10, 5)) --> 15  25
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@param c cl.Operand
---@return cl.Array
function Array:fma(b, c) end

--- For each element, `fma` is `a * b + c`, rounded once. `mix` is `a + (b - a) * c`, a linear interpolation.
--- `smoothstep` rises smoothly from 0 to 1 as `c` goes from `a` to `b`. Integers are converted to `'float'`
--- first.
---
--- ```lua
--- print(cl.mix(10, 20, cl.array { 0, 0.5, 1 })) --> 10  15  20
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@param c cl.Operand
---@return cl.Array
function Array:mix(b, c) end

--- For each element, `fma` is `a * b + c`, rounded once. `mix` is `a + (b - a) * c`, a linear interpolation.
--- `smoothstep` rises smoothly from 0 to 1 as `c` goes from `a` to `b`. Integers are converted to `'float'`
--- first.
---
--- ```lua
--- print(cl.smoothstep(0, 4, cl.array { 1, 2, 5 })) --> 0.15625  0.50000  1.00000
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param b cl.Operand
---@param c cl.Operand
---@return cl.Array
function Array:smoothstep(b, c) end

--- Adds up or multiplies all the elements, and returns a Lua number. Given an axis, it does so only along
--- that axis, and returns an Array: for a matrix, axis 1 gives a result for each column, and axis 2 one for
--- each row. Integers are totalled in 64 bits.
---
--- ```lua
--- local a = cl.array { { 1, 2, 3 }, { 4, 5, 6 } }
--- print(a:sum()) --> 21
--- print(a:sum(1)) --> 5  7  9
--- print(a:sum(2)) --> 6  15
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.TotalOptions): any
function Array:sum() end

--- Adds up or multiplies all the elements, and returns a Lua number. Given an axis, it does so only along
--- that axis, and returns an Array: for a matrix, axis 1 gives a result for each column, and axis 2 one for
--- each row. Integers are totalled in 64 bits.
---
--- ```lua
--- print(cl.array({ 2, 3, 4 }):prod()) --> 24
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.TotalOptions): any
function Array:prod() end

--- Returns the mean of all the elements, or an Array of the means along the given axes.
---
--- ```lua
--- local a = cl.array { { 1, 3 }, { 4, 6 } }
--- print(a:mean()) --> 3.5
--- print(a:mean(2)) --> 2  5
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:mean() end

--- Returns the variance or the standard deviation of all the elements, or an Array of those along the given
--- axes.
---
--- ```lua
--- print(cl.array({ 1, 5 }):var()) --> 4
--- print(cl.array({ 1, 5 }):var { ddof = 1 }) --> 8
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.SpreadOptions): any
function Array:var() end

--- Returns the variance or the standard deviation of all the elements, or an Array of those along the given
--- axes.
---
--- ```lua
--- print(cl.array({ 1, 5 }):std()) --> 2
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.SpreadOptions): any
function Array:std() end

--- Returns the least or the greatest element, or an Array of those along the given axes. If any element is
--- NaN, so is the result. An empty Array is an error.
---
--- ```lua
--- print(cl.array({ 3, 1, 2 }):min()) --> 1
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:min() end

--- Returns the least or the greatest element, or an Array of those along the given axes. If any element is
--- NaN, so is the result. An empty Array is an error.
---
--- ```lua
--- print(cl.array({ 3, 1, 2 }):max()) --> 3
--- print(cl.array({ { 1, 5 }, { 7, 2 } }):max(2)) --> 5  7
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:max() end

--- Returns the index of the first least or greatest element, counting from 1, row after row. Given axes, it
--- returns an Array of the indices along them.
---
--- ```lua
--- print(cl.array({ 30, 10, 20 }):argmin()) --> 2
--- ```
---
--- See docs/arrays.md#reductions.
---@return integer
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:argmin() end

--- Returns the index of the first least or greatest element, counting from 1, row after row. Given axes, it
--- returns an Array of the indices along them.
---
--- ```lua
--- print(cl.array({ 10, 30, 30 }):argmax()) --> 2
--- ```
---
--- See docs/arrays.md#reductions.
---@return integer
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:argmax() end

--- Returns whether any element is true, or whether all are. A number counts as true unless it is 0. Given
--- axes, it returns an Array of the answers along them.
---
--- ```lua
--- print(cl.array({ 1, 5 }):gt(3):any()) --> true
--- ```
---
--- See docs/arrays.md#reductions.
---@return boolean
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:any() end

--- Returns whether any element is true, or whether all are. A number counts as true unless it is 0. Given
--- axes, it returns an Array of the answers along them.
---
--- ```lua
--- print(cl.array({ 1, 5 }):gt(3):all()) --> false
--- ```
---
--- See docs/arrays.md#reductions.
---@return boolean
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:all() end

--- Returns the square root of the sum of the elements' squares, which is the length of a vector. Given axes,
--- it returns an Array of those along them.
---
--- ```lua
--- print(cl.array({ 3, 4 }):norm()) --> 5
--- ```
---
--- See docs/arrays.md#reductions.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:norm() end

--- Multiplies two Arrays of the same shape element by element, and returns the sum of the products.
---
--- ```lua
--- print(cl.dot(cl.array { 1, 2, 3 }, cl.array { 4, 5, 6 })) --> 32
--- ```
---
--- See docs/arrays.md#reductions.
---@param b cl.Array
---@return number
function Array:dot(b) end

--- Returns the matrix product. Either operand may be a vector, and the product of two vectors is a Lua
--- number. With more than two axes, an Array is a batch of matrices in its last two.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 3, 4 } }
--- print(a:matmul(a))
--- -->  7  10
--- --> 15  22
--- ```
---
--- See docs/matmul.md.
---@param b cl.Array
---@param options? cl.MatmulOptions
---@return cl.Array
function Array:matmul(b, options) end

--- Returns a copy that is sorted along `axis`, by default the last. Equal elements keep their order, and NaN
--- comes last.
---
--- ```lua
--- local a = cl.array { 3, 1, 2 }
--- print(a:sort()) --> 1  2  3
--- print(a:sort { descending = true }) --> 3  2  1
--- ```
---
--- See docs/sorting.md.
---@param axis? integer
---@param options? cl.SortOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.SortOptions): cl.Array
function Array:sort(axis, options) end

--- Returns the indices that would sort the Array along `axis`, by default the last. Equal elements keep their
--- order.
---
--- ```lua
--- local ages, ids = cl.array { 30, 10, 20 }, cl.array { 7, 8, 9 }
--- print(ages:argsort()) --> 2  3  1
--- print(ids[ages:argsort()]) --> 8  9  7
--- ```
---
--- See docs/sorting.md.
---@param axis? integer
---@param options? cl.SortOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.SortOptions): cl.Array
function Array:argsort(axis, options) end

--- Returns the running sums or products along `axis`. With no axis, they run through all the elements, row
--- after row.
---
--- ```lua
--- print(cl.array({ 1, 2, 3, 4 }):cumsum()) --> 1  3  6  10
--- ```
---
--- See docs/scanning.md#running-sums-and-products.
---@param axis? integer
---@param options? cl.RunningOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.RunningOptions): cl.Array
function Array:cumsum(axis, options) end

--- Returns the running sums or products along `axis`. With no axis, they run through all the elements, row
--- after row.
---
--- ```lua
--- print(cl.array({ 1, 2, 3, 4 }):cumprod()) --> 1  2  6  24
--- ```
---
--- See docs/scanning.md#running-sums-and-products.
---@param axis? integer
---@param options? cl.RunningOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.RunningOptions): cl.Array
function Array:cumprod(axis, options) end

--- Returns the indices of the elements that are not 0 or false, counting from 1, row after row.
---
--- ```lua
--- print(cl.array({ 0, 7, 0, 9 }):nonzero()) --> 2  4
--- ```
---
--- See docs/scanning.md#selection.
---@param options? cl.NonzeroOptions
---@return cl.Array
---@return any ...
function Array:nonzero(options) end

--- Returns the distinct values, sorted. Given an axis, it returns the distinct slices along it, such as the
--- rows for axis 1.
---
--- ```lua
--- print(cl.array({ 3, 1, 3, 2, 1 }):unique()) --> 1  2  3
--- ```
---
--- See docs/scanning.md#selection.
---@param axis? integer
---@return cl.Array
function Array:unique(axis) end

--- For each value, returns the index at which inserting it would keep `a` sorted. `a` must be in ascending
--- order.
---
--- ```lua
--- local sorted = cl.array { 10, 20, 30 }
--- print(sorted:searchsorted(cl.array { 5, 20, 25 })) --> 1  2  3
--- ```
---
--- See docs/binning.md#asearchsortedvalues-side.
---@param values cl.Array
---@param options? cl.SearchOptions
---@return cl.Array
---@overload fun(self: cl.Array, value: number|string, options?: cl.SearchOptions): integer
function Array:searchsorted(values, options) end

--- Counts the elements that fall in each of `bins` ranges of equal width, by default 10. Returns the counts,
--- and the `bins + 1` edges of the ranges.
---
--- ```lua
--- local counts, edges = cl.array({ 0, 1, 1, 4 }):histogram(2)
--- print(counts) --> 3  1
--- print(edges) --> 0  2  4
--- ```
---
--- See docs/binning.md#ahistogrambins-min-max.
---@param bins? integer
---@param options? cl.HistogramOptions
---@return cl.Array
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.HistogramOptions): cl.Array, cl.Array
function Array:histogram(bins, options) end

--- Returns a copy of `a` with each `values[i]` added to `a[indices[i]]`. An index that repeats gets all of
--- its values, so this totals values by group.
---
--- ```lua
--- local players, points = cl.array({ 1, 3, 3 }, "int"), cl.array { 5, 1, 2 }
--- print(cl.zeros(3):index_add(players, points)) --> 5  0  3
--- ```
---
--- See docs/binning.md#aindex_addindices-values.
---@param indices cl.Array|table
---@param values cl.Operand
---@return cl.Array
function Array:index_add(indices, values) end

--- Returns the type that arithmetic on these Arrays, types and Lua values would give.
---
--- ```lua
--- print(cl.result_type("uchar", "char")) --> short
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param ... cl.Array|cl.TypeLike|number|boolean
---@return cl.TypeName
function Array:result_type(...) end

--- Returns whether the type `to` can hold every value of the type `from` exactly.
---
--- ```lua
--- print(cl.can_cast("int", "long"), cl.can_cast("int", "float")) --> true  false
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param to cl.Array|cl.TypeLike
---@return boolean
function Array:can_cast(to) end

--- Returns whether a type, or an Array's type, is of the given kind. `kind` may also be a type, or a list of
--- which any may match.
---
--- ```lua
--- print(cl.isdtype("uchar", "integral")) --> true
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param kind cl.TypeKind|cl.TypeLike|(cl.TypeKind|cl.TypeLike)[]
---@return boolean
function Array:isdtype(kind) end

--- Returns the range and precision of a floating-point type.
---
--- ```lua
--- print(cl.finfo("half").max) --> 65504
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@return cl.FloatInfo
function Array:finfo() end

--- Returns the range of an integer type.
---
--- ```lua
--- print(cl.iinfo("short").min) --> -32768
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@return cl.IntegerInfo
function Array:iinfo() end

--- Makes an Array of zeros, of ones or of undefined values, with the shape of `a`. By default it also has the
--- type and queue of `a`.
---
--- ```lua
--- print(cl.zeros_like(cl.array { 7, 8 })) --> 0  0
--- ```
---
--- See docs/numerical.md#making.
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.MakeOptions): cl.Array
function Array:zeros_like(type, options) end

--- Makes an Array of zeros, of ones or of undefined values, with the shape of `a`. By default it also has the
--- type and queue of `a`.
---
--- ```lua
--- print(cl.ones_like(cl.array { 7, 8 })) --> 1  1
--- ```
---
--- See docs/numerical.md#making.
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.MakeOptions): cl.Array
function Array:ones_like(type, options) end

--- Makes an Array of zeros, of ones or of undefined values, with the shape of `a`. By default it also has the
--- type and queue of `a`.
---
--- ```lua
--- print(cl.empty_like(cl.zeros { 2, 3 }).shape) --> {2, 3}
--- ```
---
--- See docs/numerical.md#making.
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.MakeOptions): cl.Array
function Array:empty_like(type, options) end

--- Makes an Array with the shape of `a`, in which every element is `value`. By default it also has the type
--- and queue of `a`.
---
--- ```lua
--- print(cl.full_like(cl.array { 7, 8 }, 5)) --> 5  5
--- ```
---
--- See docs/numerical.md#making.
---@param value any
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(self: cl.Array, value: any, options: cl.MakeOptions): cl.Array
function Array:full_like(value, type, options) end

--- Takes the coordinates along each axis of a grid, and returns for each an Array with that coordinate at
--- every point. Options may come last.
---
--- ```lua
--- local x, y = cl.meshgrid(cl.array { 1, 2, 3 }, cl.array { 10, 20 })
--- print(x + y)
--- --> 11  12  13
--- --> 21  22  23
--- ```
---
--- See docs/numerical.md#making.
---@param ... cl.Array|cl.MeshgridOptions
---@return cl.Array ...
function Array:meshgrid(...) end

--- Returns a copy of each matrix with only its lower or its upper triangle, and zeros elsewhere.
---
--- ```lua
--- print(cl.ones({ 2, 2 }):tril())
--- --> 1  0
--- --> 1  1
--- ```
---
--- See docs/numerical.md#making.
---@param options? cl.TriangleOptions
---@return cl.Array
function Array:tril(options) end

--- Returns a copy of each matrix with only its lower or its upper triangle, and zeros elsewhere.
---
--- ```lua
--- print(cl.ones({ 2, 2 }):triu())
--- --> 1  1
--- --> 0  1
--- ```
---
--- See docs/numerical.md#making.
---@param options? cl.TriangleOptions
---@return cl.Array
function Array:triu(options) end

--- Returns a view that repeats `a` to fill a larger shape. It takes no more memory, and cannot be written to.
---
--- ```lua
--- print(cl.array({ 1, 2, 3 }):broadcast_to { 2, 3 })
--- --> 1  2  3
--- --> 1  2  3
--- ```
---
--- See docs/numerical.md#views.
---@param shape cl.Shape
---@return cl.Array
function Array:broadcast_to(shape) end

--- Returns a view of each Array, repeated as arithmetic would repeat it, so that all have the same shape.
---
--- ```lua
--- local column, row = cl.broadcast_arrays(cl.ones { 2, 1 }, cl.ones(3))
--- print(column.shape, row.shape) --> {2, 3}  {2, 3}
--- ```
---
--- See docs/numerical.md#views.
---@param ... cl.Array
---@return cl.Array ...
function Array:broadcast_arrays(...) end

--- Returns a view with a new axis of length 1, by default the first.
---
--- ```lua
--- print(cl.ones(3):expand_dims(2).shape) --> {3, 1}
--- ```
---
--- See docs/numerical.md#views.
---@param axis? integer
---@return cl.Array
function Array:expand_dims(axis) end

--- Returns a view without the axes of length 1, or without just those that `axis` names.
---
--- ```lua
--- print(cl.ones({ 1, 3, 1 }):squeeze().shape) --> {3}
--- ```
---
--- See docs/numerical.md#views.
---@param axis? cl.Axes
---@return cl.Array
function Array:squeeze(axis) end

--- Returns a view whose elements are in reverse order along the given axes, by default all.
---
--- ```lua
--- print(cl.array({ 1, 2, 3 }):flip()) --> 3  2  1
--- ```
---
--- See docs/numerical.md#views.
---@param axis? cl.Axes
---@return cl.Array
function Array:flip(axis) end

--- Returns a view in which the axes `from` have moved to the positions `to`. The others keep their order.
---
--- ```lua
--- print(cl.ones({ 2, 3, 4 }):moveaxis(1, -1).shape) --> {3, 4, 2}
--- ```
---
--- See docs/numerical.md#views.
---@param from cl.Axes
---@param to cl.Axes
---@return cl.Array
function Array:moveaxis(from, to) end

--- Returns a view with the axes in the order of the list.
---
--- ```lua
--- print(cl.ones({ 2, 3, 4 }):permute_dims({ 3, 1, 2 }).shape) --> {4, 2, 3}
--- ```
---
--- See docs/numerical.md#views.
---@param axes integer[]
---@return cl.Array
function Array:permute_dims(axes) end

--- Returns a view with the last two axes swapped.
---
--- ```lua
--- print(cl.ones({ 2, 3, 4 }):matrix_transpose().shape) --> {2, 4, 3}
--- ```
---
--- See docs/numerical.md#views.
---@return cl.Array
function Array:matrix_transpose() end

--- Splits the Array along `axis`, by default the first, and returns a list of views. So a matrix gives its
--- rows.
---
--- ```lua
--- local columns = cl.array({ { 1, 2 }, { 3, 4 } }):unstack(2)
--- print(columns[1]) --> 1  3
--- ```
---
--- See docs/numerical.md#views.
---@param axis? integer
---@return cl.Array[]
function Array:unstack(axis) end

--- Returns a copy with the elements moved `shift` places along the given axes. Those that pass the end come
--- back at the start. With no axis, they move through the whole Array, row after row.
---
--- ```lua
--- print(cl.array({ 1, 2, 3, 4 }):roll(1)) --> 4  1  2  3
--- ```
---
--- See docs/numerical.md#copies.
---@param shift integer|integer[]
---@param axis? cl.Axes
---@return cl.Array
function Array:roll(shift, axis) end

--- Returns copies of the whole Array side by side. `repetitions` says how many lie along each of its last
--- axes.
---
--- ```lua
--- print(cl.array({ 1, 2 }):tile(2)) --> 1  2  1  2
--- ```
---
--- See docs/numerical.md#copies.
---@param repetitions cl.Shape
---@return cl.Array
function Array:tile(repetitions) end

--- Repeats each element `repeats` times, and returns an Array with one axis. Given an axis, it repeats each
--- slice along that. NumPy calls this `repeat`, which is a keyword in Lua.
---
--- ```lua
--- print(cl.array({ 1, 2 }):repeat_interleave(2)) --> 1  1  2  2
--- ```
---
--- See docs/numerical.md#copies.
---@param repeats integer|integer[]|cl.Array
---@param axis? integer
---@return cl.Array
function Array:repeat_interleave(repeats, axis) end

--- Returns a copy with a border around it. `widths` is one number for every side, a pair `{before, after}`,
--- or a list with such a pair for each axis.
---
--- ```lua
--- local a = cl.array { 1, 2, 3 }
--- print(a:pad(1)) --> 0  1  2  3  0
--- print(a:pad({ 0, 2 }, { mode = "edge" })) --> 1  2  3  3  3
--- ```
---
--- See docs/numerical.md#padding.
---@param widths integer|integer[]|integer[][]
---@param options? cl.PadOptions
---@return cl.Array
function Array:pad(widths, options) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.subtract(cl.array { 5, 7 }, 1)) --> 4  6
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:subtract(b) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.multiply(cl.array { 1, 2 }, 3)) --> 3  6
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:multiply(b) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.divide(cl.array { 1, 3 }, 2)) --> 0.5  1.5
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:divide(b) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.floor_divide(cl.array { 7, -7 }, 2)) --> 3  -4
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:floor_divide(b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.less(cl.array { 1, 2, 3 }, 2)) --> true  false  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:less(b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.less_equal(cl.array { 1, 2, 3 }, 2)) --> true  true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:less_equal(b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.greater(cl.array { 1, 2, 3 }, 2)) --> false  false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:greater(b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.greater_equal(cl.array { 1, 2, 3 }, 2)) --> false  true  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:greater_equal(b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.equal(cl.array { 1, 2, 3 }, 2)) --> false  true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:equal(b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.not_equal(cl.array { 1, 2, 3 }, 2)) --> true  false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:not_equal(b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_and(cl.array({ 5, 6 }, "int"), 3)) --> 1  2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:bitwise_and(b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_or(cl.array({ 5, 8 }, "int"), 3)) --> 7  11
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:bitwise_or(b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_xor(cl.array({ 5, 6 }, "int"), 3)) --> 6  5
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:bitwise_xor(b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_left_shift(cl.array({ 1, 3 }, "int"), 2)) --> 4  12
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:bitwise_left_shift(b) end

--- These are the same as `neg` and `bnot`, under their names in NumPy.
---
--- ```lua
--- print(cl.negative(cl.array { 1, -2 })) --> -1  2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
function Array:negative() end

--- These are the same as `neg` and `bnot`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_invert(cl.array({ 0, 5 }, "int"))) --> -1  -6
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
function Array:bitwise_invert() end

--- Shifts the bits of each element to the right. Unlike with `>>`, a negative number stays negative.
---
--- ```lua
--- print(cl.bitwise_right_shift(cl.array({ 8, -8 }, "int"), 1)) --> 4  -4
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:bitwise_right_shift(b) end

--- `positive` returns a copy of `a`, `square` returns `a * a`, and `reciprocal` returns `1 / a`.
---
--- ```lua
--- print(cl.positive(cl.array { 1, -2 })) --> 1  -2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
function Array:positive() end

--- `positive` returns a copy of `a`, `square` returns `a * a`, and `reciprocal` returns `1 / a`.
---
--- ```lua
--- print(cl.square(cl.array { 3, -2 })) --> 9  4
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
function Array:square() end

--- `positive` returns a copy of `a`, `square` returns `a * a`, and `reciprocal` returns `1 / a`.
---
--- ```lua
--- print(cl.reciprocal(cl.array { 2, 4 })) --> 0.50  0.25
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
function Array:reciprocal() end

--- Raises each element to a power. Unlike with `a ^ b`, integers give integers, which wrap around when they
--- overflow.
---
--- ```lua
--- local powers = cl.power(cl.array({ 2, 3 }, "int"), 3)
--- print(powers) --> 8  27
--- print(powers.type) --> int
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:power(b) end

--- Applies and, or, or exclusive or to each pair of elements, and returns an Array of `'bool'`. Unlike in
--- Lua, 0 counts as false. Lua's own `and` and `or` do not look at an Array's elements.
---
--- ```lua
--- print(cl.logical_and(cl.array { 0, 2 }, true)) --> false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:logical_and(b) end

--- Applies and, or, or exclusive or to each pair of elements, and returns an Array of `'bool'`. Unlike in
--- Lua, 0 counts as false. Lua's own `and` and `or` do not look at an Array's elements.
---
--- ```lua
--- print(cl.logical_or(cl.array { 0, 2 }, false)) --> false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:logical_or(b) end

--- Applies and, or, or exclusive or to each pair of elements, and returns an Array of `'bool'`. Unlike in
--- Lua, 0 counts as false. Lua's own `and` and `or` do not look at an Array's elements.
---
--- ```lua
--- print(cl.logical_xor(cl.array { 0, 2 }, true)) --> true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:logical_xor(b) end

--- Returns an Array of `'bool'` that is true where an element is 0 or false. Lua's own `not` does not look at
--- an Array's elements.
---
--- ```lua
--- print(cl.logical_not(cl.array { 0, 2 })) --> true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
function Array:logical_not() end

--- Keeps each element between `min` and `max`, as `clamp` does. Either bound may be nil, and the result has
--- the type of `a` where it can.
---
--- ```lua
--- print(cl.clip(cl.array { -1, 4, 12 }, nil, 9)) --> -1  4  9
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param min? cl.Operand
---@param max? cl.Operand
---@return cl.Array
function Array:clip(min, max) end

--- Returns `log(exp(a) + exp(b))` for each pair of elements, also where `exp` would overflow.
---
--- ```lua
--- print(cl.logaddexp(cl.array { 1000 }, 1000)) --> 1000.69
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@return cl.Array
function Array:logaddexp(b) end

--- Returns `1 / (1 + exp(-a))` for each element, which lies between 0 and 1.
---
--- ```lua
--- print(cl.sigmoid(cl.array { 0, 100 })) --> 0.5  1.0
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
function Array:sigmoid() end

--- Splits each element into `m * 2 ^ e`. Returns the mantissas `m`, whose size is from 0.5 to below 1, and
--- the exponents `e` as `'int'`.
---
--- ```lua
--- local mantissas, exponents = cl.array({ 8, 3 }):frexp()
--- print(mantissas) --> 0.50  0.75
--- print(exponents) --> 4  2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
---@return cl.Array
function Array:frexp() end

--- Multiplies each element by 2 to the power of `exponent`, whose fraction is ignored.
---
--- ```lua
--- print(cl.ldexp(cl.array { 1, 3 }, 4)) --> 16  48
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param exponent cl.Operand
---@return cl.Array
function Array:ldexp(exponent) end

--- Returns the fractional part of each element, and then the whole part. That is NumPy's order, and the
--- reverse of `math.modf`.
---
--- ```lua
--- local fractions, wholes = cl.array({ 2.5, -1.5 }):modf()
--- print(fractions) --> 0.5  -0.5
--- print(wholes) --> 2  -1
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@return cl.Array
---@return cl.Array
function Array:modf() end

--- Returns an Array of `'bool'` that is true where two elements are nearly equal: `abs(a - b) <= atol + rtol
--- * abs(b)`. An infinity is close only to itself.
---
--- ```lua
--- print(cl.isclose(cl.array { 1.000001, 1.1 }, 1)) --> true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@param options? cl.CloseOptions
---@return cl.Array
function Array:isclose(b, options) end

--- Returns whether every pair of elements is nearly equal, as `isclose` judges it.
---
--- ```lua
--- print(cl.allclose(cl.array { 0.99, 1.01 }, 1, { atol = 0.02 })) --> true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param b cl.Operand
---@param options? cl.CloseOptions
---@return boolean
function Array:allclose(b, options) end

--- Returns how many elements are not 0 or false, or an Array of those counts along the given axes.
---
--- ```lua
--- print(cl.count_nonzero(cl.array { 0, 7, 0, 9 })) --> 2
--- ```
---
--- See docs/numerical.md#statistics.
---@return integer
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:count_nonzero() end

--- Returns the sum or product of the elements that are not NaN.
---
--- ```lua
--- print(cl.nansum(cl.array { 2, cl.nan, 6 })) --> 8
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.TotalOptions): any
function Array:nansum() end

--- Returns the sum or product of the elements that are not NaN.
---
--- ```lua
--- print(cl.nanprod(cl.array { 2, cl.nan, 6 })) --> 12
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.TotalOptions): any
function Array:nanprod() end

--- Returns the mean, least or greatest of the elements that are not NaN, or NaN if there are none.
---
--- ```lua
--- print(cl.nanmean(cl.array { 2, cl.nan, 6 })) --> 4
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:nanmean() end

--- Returns the mean, least or greatest of the elements that are not NaN, or NaN if there are none.
---
--- ```lua
--- print(cl.nanmin(cl.array { 2, cl.nan, 6 })) --> 2
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:nanmin() end

--- Returns the mean, least or greatest of the elements that are not NaN, or NaN if there are none.
---
--- ```lua
--- print(cl.nanmax(cl.array { 2, cl.nan, 6 })) --> 6
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:nanmax() end

--- Returns the variance or standard deviation of the elements that are not NaN.
---
--- ```lua
--- print(cl.nanvar(cl.array { 2, cl.nan, 8 })) --> 9
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.SpreadOptions): any
function Array:nanvar() end

--- Returns the variance or standard deviation of the elements that are not NaN.
---
--- ```lua
--- print(cl.nanstd(cl.array { 2, cl.nan, 8 })) --> 3
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.SpreadOptions): any
function Array:nanstd() end

--- Works as `argmin` or `argmax` does, but skips NaNs. The index is 0 if every element is NaN.
---
--- ```lua
--- print(cl.nanargmin(cl.array { 2, cl.nan, 6 })) --> 1
--- ```
---
--- See docs/numerical.md#statistics.
---@return integer
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:nanargmin() end

--- Works as `argmin` or `argmax` does, but skips NaNs. The index is 0 if every element is NaN.
---
--- ```lua
--- print(cl.nanargmax(cl.array { 2, cl.nan, 6 })) --> 3
--- ```
---
--- See docs/numerical.md#statistics.
---@return integer
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:nanargmax() end

--- Returns `log(sum(exp(a)))`, also where `exp` would overflow. Given axes, it returns an Array of those
--- along them.
---
--- ```lua
--- local total = cl.array({ 1000, 1000 }):logsumexp() -- 1000 + log(2)
--- print(("%.2f"):format(total)) --> 1000.69
--- ```
---
--- See docs/numerical.md#statistics.
---@return number
---@overload fun(self: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(self: cl.Array, options: cl.ReduceOptions): any
function Array:logsumexp() end

--- `softmax` turns scores into probabilities that add up to 1 along `axis`, by default the last. It divides
--- `exp(a)` by its sum. `log_softmax` returns their logarithms. Neither overflows.
---
--- ```lua
--- print(cl.softmax(cl.array { 0, math.log(3) })) --> 0.25  0.75
--- ```
---
--- See docs/numerical.md#statistics.
---@param axis? cl.Axes
---@return cl.Array
function Array:softmax(axis) end

--- `softmax` turns scores into probabilities that add up to 1 along `axis`, by default the last. It divides
--- `exp(a)` by its sum. `log_softmax` returns their logarithms. Neither overflows.
---
--- ```lua
--- print(cl.log_softmax(cl.array { 5, 5 })) --> -0.693147  -0.693147
--- ```
---
--- See docs/numerical.md#statistics.
---@param axis? cl.Axes
---@return cl.Array
function Array:log_softmax(axis) end

--- Returns the running sums or products along `axis`. Unlike `cumsum` and `cumprod`, it needs an axis if the
--- Array has several.
---
--- ```lua
--- local a = cl.array { 1, 2, 3 }
--- print(a:cumulative_sum { include_initial = true }) --> 0  1  3  6
--- ```
---
--- See docs/numerical.md#statistics.
---@param axis? integer
---@param options? cl.CumulativeOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.CumulativeOptions): cl.Array
function Array:cumulative_sum(axis, options) end

--- Returns the running sums or products along `axis`. Unlike `cumsum` and `cumprod`, it needs an axis if the
--- Array has several.
---
--- ```lua
--- print(cl.cumulative_prod(cl.array { 1, 2, 3, 4 })) --> 1  2  6  24
--- ```
---
--- See docs/numerical.md#statistics.
---@param axis? integer
---@param options? cl.CumulativeOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.CumulativeOptions): cl.Array
function Array:cumulative_prod(axis, options) end

--- Subtracts each element from the next along `axis`, by default the last. That axis becomes shorter by one.
---
--- ```lua
--- print(cl.array({ 1, 4, 9, 16 }):diff()) --> 3  5  7
--- ```
---
--- See docs/numerical.md#statistics.
---@param axis? integer
---@param options? cl.DiffOptions
---@return cl.Array
---@overload fun(self: cl.Array, options: cl.DiffOptions): cl.Array
function Array:diff(axis, options) end

--- Returns the covariance matrix. Each row of `a`, and of `b` if given, holds the observations of one
--- variable. A single vector gives its variance, as a Lua number.
---
--- ```lua
--- print(cl.cov(cl.array { 1, 2, 3 }, cl.array { 2, 4, 6 }))
--- --> 1  2
--- --> 2  4
--- ```
---
--- See docs/numerical.md#statistics.
---@param b? cl.Array
---@param options? cl.CovarianceOptions
---@return any
---@overload fun(self: cl.Array, options: cl.CovarianceOptions): any
function Array:cov(b, options) end

--- Returns the matrix of correlation coefficients. Each row of `a`, and of `b` if given, holds the
--- observations of one variable.
---
--- ```lua
--- print(cl.corrcoef(cl.array { 1, 2, 3 }, cl.array { 6, 4, 2 }))
--- -->  1  -1
--- --> -1   1
--- ```
---
--- See docs/numerical.md#statistics.
---@param b? cl.Array
---@param options? cl.CorrelationOptions
---@return any
---@overload fun(self: cl.Array, options: cl.CorrelationOptions): any
function Array:corrcoef(b, options) end

--- Multiplies two Arrays, and sums the products over pairs of axes. A number pairs that many last axes of `a`
--- with the first of `b`, by default 2. A list of two lists names the axes of each.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 3, 4 } }
--- print(cl.tensordot(a, a)) --> 30
--- print(cl.tensordot(a, cl.array { 10, 1 }, 1)) --> 12  34
--- ```
---
--- See docs/numerical.md#contractions.
---@param b cl.Array
---@param axes? integer|cl.Axes[]
---@return any
function Array:tensordot(b, axes) end

--- Returns the dot products of the vectors that lie along `axis`, by default the last. The other axes are
--- broadcast.
---
--- ```lua
--- local rows = cl.array { { 1, 2 }, { 3, 4 } }
--- print(cl.vecdot(rows, rows)) --> 5  25
--- ```
---
--- See docs/numerical.md#contractions.
---@param b cl.Array
---@param axis? integer
---@return any
function Array:vecdot(b, axis) end

--- Makes a complex number from its real and imaginary parts, or a complex Array if either part is an Array.
--- `im` is 0 unless you give it.
---
--- ```lua
--- local i = cl.complex(0, 1)
--- print(i * i) --> -1+0i
--- print(cl.complex(cl.array { 1, 2 }, 3)) --> 1+3i  2+3i
--- ```
---
--- See docs/complex.md.
---@param im? number|cl.Scalar
---@return cl.Complex
---@overload fun(self: cl.Array, im?: cl.Operand): cl.Array
function Array:complex(im) end

--- Returns the real or the imaginary part of each element, in a new real Array. The imaginary part of a real
--- Array is 0.
---
--- ```lua
--- print(cl.real(cl.array { cl.complex(3, 4), 5 })) --> 3  5
--- ```
---
--- See docs/complex.md.
---@return cl.Array
function Array:real() end

--- Returns the real or the imaginary part of each element, in a new real Array. The imaginary part of a real
--- Array is 0.
---
--- ```lua
--- print(cl.imag(cl.array { cl.complex(3, 4), 5 })) --> 4  0
--- ```
---
--- See docs/complex.md.
---@return cl.Array
function Array:imag() end

--- Returns each element's complex conjugate, whose imaginary part has the opposite sign.
---
--- ```lua
--- print(cl.conj(cl.array { cl.complex(3, 4) })) --> 3-4i
--- ```
---
--- See docs/complex.md.
---@return cl.Array
function Array:conj() end

--- Returns each element's angle from the positive real axis, in radians from -pi to pi.
---
--- ```lua
--- print(cl.angle(cl.array { cl.complex(0, 1), -1 })) --> 1.57080  3.14159
--- ```
---
--- See docs/complex.md.
---@return cl.Array
function Array:angle() end

--- Filters a signal, a picture or a volume: slides the weights over the last axes of `a`, and sums the
--- products at each position. The weights have one to three axes. `convolve` reverses them first. `correlate`
--- does not, but conjugates complex ones. Both follow scipy.signal.
---
--- ```lua
--- print(cl.array({ 1, 2, 3 }):convolve { 1, 10 }) --> 1  12  23  30
--- ```
---
--- See docs/convolution.md#filter-a-signal-or-a-picture.
---@param weights cl.Array|table
---@param options? cl.ConvolveOptions
---@return cl.Array
function Array:convolve(weights, options) end

--- Filters a signal, a picture or a volume: slides the weights over the last axes of `a`, and sums the
--- products at each position. The weights have one to three axes. `convolve` reverses them first. `correlate`
--- does not, but conjugates complex ones. Both follow scipy.signal.
---
--- ```lua
--- local signal = cl.array { 1, 4, 9, 16 }
--- print(signal:correlate({ -1, 1 }, { mode = "valid" })) --> 3  5  7
--- ```
---
--- See docs/convolution.md#filter-a-signal-or-a-picture.
---@param weights cl.Array|table
---@param options? cl.ConvolveOptions
---@return cl.Array
function Array:correlate(weights, options) end

--- Computes a convolutional layer of a neural network, as in PyTorch. `a` has the shape `{batch, inputs,
--- ...}`, where the batch is optional and `inputs` counts channels. The weights have the shape `{outputs,
--- inputs / groups, ...}`.
---
--- ```lua
--- local signal = cl.array { { 1, 2, 3, 4 } } -- one channel
--- print(cl.conv1d(signal, cl.ones { 1, 1, 2 })) --> 3  5  7
--- ```
---
--- See docs/convolution.md#convolutions-in-a-network.
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvOptions
---@return cl.Array
---@overload fun(self: cl.Array, weights: cl.Array, options: cl.ConvOptions): cl.Array
function Array:conv1d(weights, bias, options) end

--- Computes a convolutional layer of a neural network, as in PyTorch. `a` has the shape `{batch, inputs,
--- ...}`, where the batch is optional and `inputs` counts channels. The weights have the shape `{outputs,
--- inputs / groups, ...}`.
---
--- ```lua
--- local pictures = cl.ones { 2, 3, 6, 6 } -- two, with three channels each
--- local features = cl.conv2d(pictures, cl.ones { 5, 3, 3, 3 })
--- print(features.shape, features:max()) --> {2, 5, 4, 4}  27
--- ```
---
--- See docs/convolution.md#convolutions-in-a-network.
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvOptions
---@return cl.Array
---@overload fun(self: cl.Array, weights: cl.Array, options: cl.ConvOptions): cl.Array
function Array:conv2d(weights, bias, options) end

--- Computes a convolutional layer of a neural network, as in PyTorch. `a` has the shape `{batch, inputs,
--- ...}`, where the batch is optional and `inputs` counts channels. The weights have the shape `{outputs,
--- inputs / groups, ...}`.
---
--- ```lua
--- local volume, block = cl.ones { 1, 2, 2, 3 }, cl.ones { 1, 1, 2, 2, 2 }
--- print(cl.conv3d(volume, block)[1][1]) --> 8  8
--- ```
---
--- See docs/convolution.md#convolutions-in-a-network.
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvOptions
---@return cl.Array
---@overload fun(self: cl.Array, weights: cl.Array, options: cl.ConvOptions): cl.Array
function Array:conv3d(weights, bias, options) end

--- Computes a transposed convolutional layer, which networks use to enlarge a picture. Each element of `a`
--- adds a scaled copy of the weights to the result. The weights have the shape `{inputs, outputs / groups,
--- ...}`.
---
--- ```lua
--- local signal, weights = cl.array { { 1, 2 } }, cl.ones { 1, 1, 2 }
--- print(cl.conv_transpose1d(signal, weights, { stride = 2 })) --> 1  1  2  2
--- ```
---
--- See docs/convolution.md#transposed-convolutions.
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvTransposeOptions
---@return cl.Array
---@overload fun(self: cl.Array, weights: cl.Array, options: cl.ConvTransposeOptions): cl.Array
function Array:conv_transpose1d(weights, bias, options) end

--- Computes a transposed convolutional layer, which networks use to enlarge a picture. Each element of `a`
--- adds a scaled copy of the weights to the result. The weights have the shape `{inputs, outputs / groups,
--- ...}`.
---
--- ```lua
--- local picture, patch = cl.ones { 1, 2, 2 }, cl.ones { 1, 1, 2, 2 }
--- print(cl.conv_transpose2d(picture, patch)[1][2]) --> 2  4  2
--- ```
---
--- See docs/convolution.md#transposed-convolutions.
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvTransposeOptions
---@return cl.Array
---@overload fun(self: cl.Array, weights: cl.Array, options: cl.ConvTransposeOptions): cl.Array
function Array:conv_transpose2d(weights, bias, options) end

--- Computes a transposed convolutional layer, which networks use to enlarge a picture. Each element of `a`
--- adds a scaled copy of the weights to the result. The weights have the shape `{inputs, outputs / groups,
--- ...}`.
---
--- ```lua
--- local volume, block = cl.ones { 1, 2, 2, 2 }, cl.ones { 1, 1, 2, 2, 2 }
--- print(cl.conv_transpose3d(volume, block).shape) --> {1, 3, 3, 3}
--- ```
---
--- See docs/convolution.md#transposed-convolutions.
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvTransposeOptions
---@return cl.Array
---@overload fun(self: cl.Array, weights: cl.Array, options: cl.ConvTransposeOptions): cl.Array
function Array:conv_transpose3d(weights, bias, options) end

--- Shrinks the last one, two or three axes by keeping the greatest element of each window of `size`, as in
--- PyTorch. A window that holds a NaN gives NaN.
---
--- ```lua
--- print(cl.max_pool1d(cl.array { { 1, 5, 4, 2 } }, 2)) --> 5  4
--- ```
---
--- See docs/convolution.md#pooling.
---@param size integer|integer[]
---@param options? cl.MaxPoolOptions
---@return cl.Array
function Array:max_pool1d(size, options) end

--- Shrinks the last one, two or three axes by keeping the greatest element of each window of `size`, as in
--- PyTorch. A window that holds a NaN gives NaN.
---
--- ```lua
--- print(cl.range(1, 8):reshape(1, 2, 4):max_pool2d(2)[1]) --> 6  8
--- ```
---
--- See docs/convolution.md#pooling.
---@param size integer|integer[]
---@param options? cl.MaxPoolOptions
---@return cl.Array
function Array:max_pool2d(size, options) end

--- Shrinks the last one, two or three axes by keeping the greatest element of each window of `size`, as in
--- PyTorch. A window that holds a NaN gives NaN.
---
--- ```lua
--- print(cl.range(1, 16):reshape(1, 2, 2, 4):max_pool3d(2)[1][1]) --> 14  16
--- ```
---
--- See docs/convolution.md#pooling.
---@param size integer|integer[]
---@param options? cl.MaxPoolOptions
---@return cl.Array
function Array:max_pool3d(size, options) end

--- Shrinks the last one, two or three axes by taking the mean of each window of `size`, as in PyTorch.
---
--- ```lua
--- print(cl.avg_pool1d(cl.array { { 1, 5, 4, 8 } }, 2)) --> 3  6
--- ```
---
--- See docs/convolution.md#pooling.
---@param size integer|integer[]
---@param options? cl.AvgPoolOptions
---@return cl.Array
function Array:avg_pool1d(size, options) end

--- Shrinks the last one, two or three axes by taking the mean of each window of `size`, as in PyTorch.
---
--- ```lua
--- print(cl.range(1, 8):reshape(1, 2, 4):avg_pool2d(2)[1]) --> 3.5  5.5
--- ```
---
--- See docs/convolution.md#pooling.
---@param size integer|integer[]
---@param options? cl.AvgPoolOptions
---@return cl.Array
function Array:avg_pool2d(size, options) end

--- Shrinks the last one, two or three axes by taking the mean of each window of `size`, as in PyTorch.
---
--- ```lua
--- print(cl.range(1, 16):reshape(1, 2, 2, 4):avg_pool3d(2)[1][1]) --> 7.5  9.5
--- ```
---
--- See docs/convolution.md#pooling.
---@param size integer|integer[]
---@param options? cl.AvgPoolOptions
---@return cl.Array
function Array:avg_pool3d(size, options) end

--- Returns the elements at `indices`, counting from 1, row after row. Given an axis, it returns the slices at
--- those indices along it, such as whole rows for axis 1.
---
--- ```lua
--- print(cl.array({ 10, 20, 30 }):take { 3, 1, 1 }) --> 30  10  10
--- ```
---
--- See docs/indexing.md#along-one-axis.
---@param indices cl.Array|table
---@param axis? integer
---@return cl.Array
function Array:take(indices, axis) end

--- Picks elements along `axis`, by default the last, with separate indices for each row. `indices` has as
--- many axes as `a`, as the result of `argsort` does.
---
--- ```lua
--- local a = cl.array { { 10, 20 }, { 30, 40 } }
--- print(a:take_along_axis { { 2 }, { 1 } }) -- one column from each row
--- --> 20
--- --> 30
--- ```
---
--- See docs/indexing.md#along-one-axis.
---@param indices cl.Array|table
---@param axis? integer
---@return cl.Array
function Array:take_along_axis(indices, axis) end

--- Assigns `values` to the elements that `take_along_axis` would give. It changes `a`, and returns it.
---
--- ```lua
--- print(cl.zeros({ 2, 2 }):put_along_axis({ { 2 }, { 1 } }, 7))
--- --> 0  7
--- --> 7  0
--- ```
---
--- See docs/indexing.md#along-one-axis.
---@param indices cl.Array|table
---@param values any
---@param axis? integer
---@return cl.Array
function Array:put_along_axis(indices, values, axis) end

--- Returns a view that reads the same bytes as another type, without converting them. If that type has
--- another size, the length of the last axis changes to match.
---
--- ```lua
--- print(cl.array({ 255, 1 }, "uchar"):view "char") --> -1  1
--- ```
---
--- See docs/indexing.md#views-as-another-type.
---@param type cl.TypeLike
---@return cl.Array
function Array:view(type) end

--- For an Array of structs, returns a view of one field of each. A name such as `'body.mass'` reaches into an
--- inner struct.
---
--- ```lua
--- local Body = cl.struct("Body", { { "x", "float" }, { "mass", "float" } })
--- local bodies = cl.array({ { x = 0, mass = 5 }, { x = 1, mass = 7 } }, Body)
--- print(bodies:field "mass") --> 5  7
--- ```
---
--- See docs/indexing.md#views-as-another-type.
---@param name string
---@return cl.Array
function Array:field(name) end

--- Returns the `k` greatest elements along `axis`, by default the last, with the greatest first. It also
--- returns their indices. Equal elements keep their order.
---
--- ```lua
--- local values, indices = cl.array({ 30, 10, 50, 20 }):topk(2)
--- print(values) --> 50  30
--- print(indices) --> 3  1
--- ```
---
--- See docs/sorting.md#the-greatest-and-the-least.
---@param k integer
---@param axis? integer
---@param options? cl.TopkOptions
---@return cl.Array
---@return cl.Array
---@overload fun(self: cl.Array, k: integer, options: cl.TopkOptions): cl.Array, cl.Array
function Array:topk(k, axis, options) end

--- Returns the middle value of the sorted elements, or the mean of the two middle ones. Given axes, it
--- returns an Array of the medians along them. A NaN makes `median` NaN, while `nanmedian` skips it.
---
--- ```lua
--- print(cl.median(cl.array { 9, 1, 2, 4 })) --> 3
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param axis integer|integer[]
---@param options? cl.MedianOptions
---@return cl.Array
---@overload fun(self: cl.Array): number
---@overload fun(self: cl.Array, options: cl.MedianOptions): cl.Array|number
function Array:median(axis, options) end

--- Returns the middle value of the sorted elements, or the mean of the two middle ones. Given axes, it
--- returns an Array of the medians along them. A NaN makes `median` NaN, while `nanmedian` skips it.
---
--- ```lua
--- print(cl.nanmedian(cl.array { 9, cl.nan, 1, 2 })) --> 2
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param axis integer|integer[]
---@param options? cl.MedianOptions
---@return cl.Array
---@overload fun(self: cl.Array): number
---@overload fun(self: cl.Array, options: cl.MedianOptions): cl.Array|number
function Array:nanmedian(axis, options) end

--- Returns the value that lies a fraction `q` of the way through the sorted elements, so 0.5 gives the
--- median. Given axes, it works along them. `nanquantile` skips NaNs.
---
--- ```lua
--- print(cl.quantile(cl.array { 10, 20, 30 }, { 0.25, 0.5 })) --> 15  20
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param q cl.Levels
---@param axis integer|integer[]
---@param options? cl.QuantileOptions
---@return cl.Array
---@overload fun(self: cl.Array, q: number): number
---@overload fun(self: cl.Array, q: cl.Levels, options?: cl.QuantileOptions): cl.Array|number
function Array:quantile(q, axis, options) end

--- Returns the value that lies a fraction `q` of the way through the sorted elements, so 0.5 gives the
--- median. Given axes, it works along them. `nanquantile` skips NaNs.
---
--- ```lua
--- print(cl.nanquantile(cl.array { 10, cl.nan, 30 }, 0.25)) --> 15
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param q cl.Levels
---@param axis integer|integer[]
---@param options? cl.QuantileOptions
---@return cl.Array
---@overload fun(self: cl.Array, q: number): number
---@overload fun(self: cl.Array, q: cl.Levels, options?: cl.QuantileOptions): cl.Array|number
function Array:nanquantile(q, axis, options) end

--- Returns the distinct values, sorted, in an Array with one axis. Unlike in `unique`, each NaN counts as
--- distinct.
---
--- ```lua
--- print(cl.unique_values(cl.array { 30, 10, 30 })) --> 10  30
--- ```
---
--- See docs/indexing.md#sets.
---@return cl.Array
function Array:unique_values() end

--- Returns the distinct values, sorted, and how often each occurs.
---
--- ```lua
--- local values, counts = cl.array({ 30, 10, 30 }):unique_counts()
--- print(values) --> 10  30
--- print(counts) --> 1  2
--- ```
---
--- See docs/indexing.md#sets.
---@return cl.Array
---@return cl.Array
function Array:unique_counts() end

--- Returns the distinct values, sorted, and for each element of `a` its index among them.
---
--- ```lua
--- local values, indices = cl.array({ 30, 10, 30 }):unique_inverse()
--- print(indices) --> 2  1  2
--- print(values[indices]) --> 30  10  30
--- ```
---
--- See docs/indexing.md#sets.
---@return cl.Array
---@return cl.Array
function Array:unique_inverse() end

--- Returns four Arrays: the sorted distinct values, the index in `a` where each first occurs, each element's
--- index among those values, and how often each value occurs.
---
--- ```lua
--- local values, first, indices, counts = cl.array({ 30, 10, 30 }):unique_all()
--- print(values) --> 10  30
--- print(first) --> 2  1
--- print(indices) --> 2  1  2
--- print(counts) --> 1  2
--- ```
---
--- See docs/indexing.md#sets.
---@return cl.Array
---@return cl.Array
---@return cl.Array
---@return cl.Array
function Array:unique_all() end

--- Returns a copy that `cl.grad` treats as a constant, so that no gradient flows back through it.
---
--- ```lua
--- local function loss(x) return (x * x:detach()):sum() end
--- local gradient = cl.grad(loss)(cl.array { 1, 2, 3 })
--- print(gradient) --> 1  2  3
--- ```
---
--- See docs/gradients.md#constants.
---@return cl.Array
function Array:detach() end

--- Lends the Array's memory on the device to another library, and returns a pointer to a DLPack managed
--- tensor. Give that to one library only, which must call the tensor's deleter when it is done.
---
--- ```lua
--- local a = cl.array { 1, 2, 3 }
--- local tensor = a:to_dlpack() -- what another library would take, or give you
--- local same_memory = cl.from_dlpack(tensor)
--- same_memory[1] = 9
--- print(a) --> 9  2  3
--- ```
---
--- See docs/interop.md#exporting.
---@param options? cl.ArrayToDlpackOptions
---@return lightuserdata
function Array:to_dlpack(options) end

--- Copies the Array into an Image. Three channels become four, with an opaque alpha.
---
--- ```lua
--- local image = cl.zeros({ 2, 4, 3 }, "uchar"):image() -- height, width, RGB
--- print(image) --> Image image2d 4 x 2, rgba unorm_int8, read_write
--- ```
---
--- See docs/images.md#arrays.
---@param options? cl.ArrayToImageOptions
---@return cl.Image
function Array:image(options) end

--- For `array:to_dlpack`.
---@class cl.ArrayToDlpackOptions: cl.ToDlpackOptions
---@field cpu? boolean # exports a copy in the CPU's memory, as NumPy needs

--- For `array:host`.
---@class cl.ArrayToHostOptions
---@field into? cl.HostLike # a Host, FFI array or LÖVE Data to fill, which must have the same type and size
---@field async? boolean # returns at once, with an Event too

--- For `array:image`.
---@class cl.ArrayToImageOptions: cl.PixelOptions
---@field kind? cl.ImageKind # by default the number of the Array's axes decides
---@field into? cl.Image # an Image to overwrite

--- For `cl.avg_pool1d`, `avg_pool2d` and `avg_pool3d`.
---@class cl.AvgPoolOptions: cl.WindowOptions
---@field count_include_pad? boolean # whether the padding counts as zeros in a mean; by default true
---@field ceil_mode? boolean # whether to keep a last window that hangs over the end

--- An axis, or a list of axes. Negative ones count from the end.
---@alias cl.Axes integer|integer[]

--- For `ctx:program_binary`.
---@class cl.BinaryOptions: cl.DeviceOptions
---@field options? cl.Strings # options for the compiler
---@field link? boolean # false gives an object for `ctx:link`

--- What lies beyond the ends of an Array, as for `cl.pad`.
---@alias cl.Boundary "constant"|"edge"|"reflect"|"symmetric"|"wrap"

--- A block of a device's memory, from `ctx:buffer`. Unlike an Array, it has no shape and no arithmetic.
---@class cl.Buffer: cl.Resource
---@field size integer # Its size in bytes.
---@field nbytes integer # Its size in bytes.
---@field context cl.Context # Its context.
---@field access cl.Access # What kernels may do.
---@field type cl.Type? # Its element type, which a launch checks against the kernel's parameter.
---@field parent cl.Buffer? # For a sub-buffer, the whole Buffer.
---@field acquired boolean? # Whether commands may use external memory now. It is nil for any other Buffer.
---@field flags ("read_write"|"write_only"|"read_only"|"use_host_ptr"|"alloc_host_ptr"|"copy_host_ptr"|"host_write_only"|"host_read_only"|"host_no_access"|"svm_fine_grain_buffer"|"svm_atomics"|"kernel_read_and_write")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field map_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field offset integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field properties table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field uses_svm_pointer boolean # OpenCL's info query of that name; nil if the driver does not answer it.
local Buffer = {}

--- Returns a sub-buffer, which shares `size` bytes of this one's memory from `offset`, or by default all the
--- rest. `offset` counts bytes from 0, and must be a multiple of `device.mem_base_addr_align / 8`.
---
--- ```lua
--- local whole = cl.context():buffer(8192)
--- local second_half = whole:sub(4096)
--- print(second_half.nbytes, second_half.parent == whole) --> 4096  true
--- ```
---
--- See docs/core.md#buffer.
---@param offset integer
---@param size? integer
---@return cl.Buffer
function Buffer:sub(offset, size) end

--- For `ctx:buffer`.
---@class cl.BufferOptions
---@field access? cl.Access # what kernels may do; by default read and write
---@field type? cl.TypeLike|false # the element type, which kernels must match; by default the Host's
---@field use_host? boolean # makes the Host itself the Buffer's memory

--- A build on one device.
---@class cl.BuildInfo
---@field status string
---@field options string
---@field log string
---@field binary_type string
---@field global_variable_total_size? integer

--- Whether to keep a build.
---@class cl.CacheOptions
---@field cache? boolean # false skips the disk cache

--- A function, or an object that can be called.
---@alias cl.Callable function|cl.Kernel|cl.TeamKernel|cl.Elementwise|cl.Reduction|cl.Scan

--- A pixel's channels, such as `'r'` or `'rgba'`.
---@alias cl.ChannelOrder "r"|"a"|"rg"|"ra"|"rgb"|"rgba"|"bgra"|"argb"|"abgr"|"intensity"|"luminance"|"depth"|"srgb"|"srgba"|"sbgra"

--- How a channel is stored, such as `'float'` or `'unorm_int8'`.
---@alias cl.ChannelType "float"|"half_float"|"unorm_int8"|"unorm_int16"|"snorm_int8"|"snorm_int16"|"signed_int8"|"signed_int16"|"signed_int32"|"unsigned_int8"|"unsigned_int16"|"unsigned_int32"|"unorm_short_565"|"unorm_short_555"|"unorm_int_101010"|"unorm_int_101010_2"

--- For `random:choice`.
---@class cl.ChoiceOptions
---@field replace? boolean # false picks each item at most once
---@field weights? cl.Array|number[] # one for each item, whose chance is in proportion to its weight
---@field axis? integer # the axis along which an Array has its items, by default 1

--- For `cl.isclose` and `cl.allclose`.
---@class cl.CloseOptions
---@field rtol? number # the relative tolerance, by default 1e-5
---@field atol? number # the absolute tolerance, by default 1e-8
---@field equal_nan? boolean # makes two NaNs close

--- Columns by name, in any letter case, or by position from 1.
---@alias cl.ColumnKeys string|integer|(string|integer)[]

--- What every command takes.
---@class cl.CommandOptions
---@field wait? cl.Event|cl.Event[] # the Events of commands that must end before this one starts
---@field event? boolean # whether to make and return an Event; making none is faster

--- For `ctx:compile`.
---@class cl.CompileOptions: cl.SourceOptions, cl.DeviceOptions

--- A function from `cl.compile`.
---@class cl.Compiled: cl.Object
---@overload fun(...: any): ...: any
---@field name string # The option `name`, or else the function's name and place.
---@field traces integer # How many times it has been traced: once for each kind of arguments and captured values.
local Compiled = {}

--- Returns a description of the kernels that a call with these arguments would run, with the lines of Lua
--- that each came from.
---
--- ```lua
--- local wave = cl.compile(function(x) return x:sin() * 2 + 1 end)
--- print(wave:explain(cl.ones(8)):match "%d+ kernels?") --> 1 kernel
--- ```
---
--- See docs/compiling.md#see-what-it-does.
---@param ... any
---@return string
function Compiled:explain(...) end

--- How a function is compiled.
---@class cl.CompiledOptions
---@field guard? boolean # false skips each call's check that the upvalues and globals of `fn` have not changed
---@field name? string # for errors and warnings; by default the function's name, file and line

--- A complex number, from `cl.complex` or from an element of `'cfloat'` or `'cdouble'`. It has `+ - * / ^`
--- and `==`, and prints as `1+2i`. Each of its methods is also a function of `cl`.
---@class cl.Complex
---@field re number # The real part, and the imaginary one.
---@field im number # The real part, and the imaginary one.
---@operator unm: cl.Complex
---@operator concat(string): string
---@operator add(number|cl.Complex|cl.Scalar): cl.Complex
---@operator add(cl.Array): cl.Array
---@operator sub(number|cl.Complex|cl.Scalar): cl.Complex
---@operator sub(cl.Array): cl.Array
---@operator mul(number|cl.Complex|cl.Scalar): cl.Complex
---@operator mul(cl.Array): cl.Array
---@operator div(number|cl.Complex|cl.Scalar): cl.Complex
---@operator div(cl.Array): cl.Array
---@operator pow(number|cl.Complex|cl.Scalar): cl.Complex
---@operator pow(cl.Array): cl.Array
local Complex = {}

--- Returns the number's real part, imaginary part, absolute value or angle in radians.
---
--- ```lua
--- print(cl.complex(3, 4):real()) --> 3
--- ```
---
--- See docs/complex.md#functions.
---@return number
function Complex:real() end

--- Returns the number's real part, imaginary part, absolute value or angle in radians.
---
--- ```lua
--- print(cl.complex(3, 4):imag()) --> 4
--- ```
---
--- See docs/complex.md#functions.
---@return number
function Complex:imag() end

--- Returns the number's real part, imaginary part, absolute value or angle in radians.
---
--- ```lua
--- print(cl.complex(3, 4):abs()) --> 5
--- ```
---
--- See docs/complex.md#functions.
---@return number
function Complex:abs() end

--- Returns the number's real part, imaginary part, absolute value or angle in radians.
---
--- ```lua
--- print(cl.complex(-1, 0):angle() / math.pi) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return number
function Complex:angle() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(3, 4):neg()) --> -3-4i
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:neg() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(3, 4):conj()) --> 3-4i
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:conj() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(3, 4):sign()) --> 0.6+0.8i
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:sign() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0.5, 2.5):round()) --> 1+3i
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:round() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0.5, 2.5):rint()) --> 0+2i
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:rint() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(-4, 0):sqrt()) --> 0+2i
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:sqrt() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.pi):exp().re) --> -1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:exp() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.pi):expm1().re) --> -2
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:expm1() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(-1, 0):log().im / math.pi) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:log() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, 8):log2().re) --> 3
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:log2() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, 100):log10().re) --> 2
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:log10() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(-2, 0):log1p().im / math.pi) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:log1p() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.log(2)):sin().im) --> 0.75
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:sin() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.log(2)):cos().re) --> 1.25
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:cos() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.log(2)):tan().im) --> 0.6
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:tan() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, 0.75):asin().im / math.log(2)) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:asin() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(-1, 0):acos().re / math.pi) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:acos() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(1, 0):atan().re / math.pi) --> 0.25
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:atan() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.pi / 2):sinh().im) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:sinh() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.pi):cosh().re) --> -1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:cosh() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, math.pi / 4):tanh().im) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:tanh() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, 1):asinh().im / math.pi) --> 0.5
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:asinh() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(-1, 0):acosh().im / math.pi) --> 1
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:acosh() end

--- Applies the function of that name to the number, in double precision.
---
--- ```lua
--- print(cl.complex(0, 1):atanh().im / math.pi) --> 0.25
--- ```
---
--- See docs/complex.md#functions.
---@return cl.Complex
function Complex:atanh() end

--- Returns whether either part is NaN, whether either is infinite, or whether both are finite.
---
--- ```lua
--- print(cl.complex(1, cl.nan):isnan()) --> true
--- ```
---
--- See docs/complex.md#functions.
---@return boolean
function Complex:isnan() end

--- Returns whether either part is NaN, whether either is infinite, or whether both are finite.
---
--- ```lua
--- print(cl.complex(1, cl.inf):isinf()) --> true
--- ```
---
--- See docs/complex.md#functions.
---@return boolean
function Complex:isinf() end

--- Returns whether either part is NaN, whether either is infinite, or whether both are finite.
---
--- ```lua
--- print(cl.complex(1, 2):isfinite()) --> true
--- ```
---
--- See docs/complex.md#functions.
---@return boolean
function Complex:isfinite() end

--- These are the same as the operators `+ - * / ^`.
---
--- ```lua
--- print(cl.complex(1, 2):add(3)) --> 4+2i
--- ```
---
--- See docs/complex.md#numbers.
---@param other number|cl.Complex
---@return cl.Complex
function Complex:add(other) end

--- These are the same as the operators `+ - * / ^`.
---
--- ```lua
--- print(cl.complex(1, 2):sub(3)) --> -2+2i
--- ```
---
--- See docs/complex.md#numbers.
---@param other number|cl.Complex
---@return cl.Complex
function Complex:sub(other) end

--- These are the same as the operators `+ - * / ^`.
---
--- ```lua
--- print(cl.complex(1, 2):mul(cl.complex(0, 1))) --> -2+1i
--- ```
---
--- See docs/complex.md#numbers.
---@param other number|cl.Complex
---@return cl.Complex
function Complex:mul(other) end

--- These are the same as the operators `+ - * / ^`.
---
--- ```lua
--- print(cl.complex(2, 6):div(2)) --> 1+3i
--- ```
---
--- See docs/complex.md#numbers.
---@param other number|cl.Complex
---@return cl.Complex
function Complex:div(other) end

--- These are the same as the operators `+ - * / ^`.
---
--- ```lua
--- print(cl.complex(1, 2):pow(2)) --> -3+4i
--- ```
---
--- See docs/complex.md#numbers.
---@param other number|cl.Complex
---@return cl.Complex
function Complex:pow(other) end

--- Returns whether it equals, or differs from, another number. Unlike `==`, this also works with a real
--- number.
---
--- ```lua
--- print(cl.complex(1, 0):eq(1)) --> true
--- ```
---
--- See docs/complex.md#numbers.
---@param other number|cl.Complex
---@return boolean
function Complex:eq(other) end

--- Returns whether it equals, or differs from, another number. Unlike `==`, this also works with a real
--- number.
---
--- ```lua
--- print(cl.complex(1, 2):ne(1)) --> true
--- ```
---
--- See docs/complex.md#numbers.
---@param other number|cl.Complex
---@return boolean
function Complex:ne(other) end

--- For `cl.linalg.cond`.
---@class cl.ConditionOptions
---@field ord? number|"fro"|"nuc" # the norm, as for `matrix_norm`, but by default 2

--- How many zeroed elements to make, or else a list, a string of bytes or a Host to copy.
---@alias cl.Contents integer|any[]|string|cl.HostLike

--- A set of devices that can share memory and programs. It makes queues, Buffers and Programs for them.
--- Objects from different contexts cannot be used together.
---@class cl.Context: cl.Resource
---@field devices cl.Device[] # Its devices.
---@field platform cl.Platform # The platform that its devices belong to.
---@field num_devices integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field properties table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
local Context = {}

--- Compiles source in OpenCL C, the language of OpenCL's kernels, and returns a Program. If that fails, the
--- error holds the compiler's messages.
---
--- ```lua
--- local source = "kernel void fill(global int *x) { x[get_global_id(0)] = N; }"
--- local program = cl.queue().context:program(source, { defines = { N = 7 } })
--- local x = cl.zeros(3, "int")
--- program:kernel "fill"(#x, x)
--- print(x) --> 7  7  7
--- ```
---
--- See docs/core.md#program.
---@param source cl.Strings
---@param options? cl.ProgramOptions
---@return cl.Program
function Context:program(source, options) end

--- Works as `ctx:program` does, on source that it reads from one or more files.
---
--- ```lua
--- local file = assert(io.open("idle.cl", "w"))
--- file:write "kernel void idle() {}"
--- file:close()
--- print(cl.context():program_file("idle.cl").kernel_names) --> {"idle"}
--- ```
---
--- See docs/core.md#program.
---@param path cl.Strings
---@param options? cl.ProgramOptions
---@return cl.Program
function Context:program_file(path, options) end

--- Makes a Program from the `binaries` of an earlier one, with one string for each device. luacl cannot check
--- those bytes, and a damaged binary may crash the driver.
---
--- ```lua
--- local ctx = cl.context()
--- local binaries = ctx:program("kernel void idle() {}").binaries
--- print(ctx:program_binary(binaries).kernel_names) --> {"idle"}
--- ```
---
--- See docs/core.md#program.
---@param binaries cl.Strings
---@param options? cl.BinaryOptions
---@return cl.Program
function Context:program_binary(binaries, options) end

--- Makes a Program from a module of SPIR-V, the portable compiled form of kernels. Not every device can.
---
--- ```lua
--- local file = assert(io.open("kernels.spv", "rb")) -- made by llvm-spirv
--- local program = cl.context():program_il(file:read "*a")
--- file:close()
--- print(program.binary_type) --> executable
--- ```
---
--- See docs/programs.md#spir-v.
---@param bytes string
---@param options? cl.IlOptions
---@return cl.Program
function Context:program_il(bytes, options) end

--- Makes a Program of kernels that come with the device, which `device.built_in_kernels` lists.
---
--- ```lua
--- local name = assert(cl.device().built_in_kernels[1], "the device has none")
--- print(cl.context():program_builtin(name).num_kernels) --> 1
--- ```
---
--- See docs/programs.md#built-in-kernels.
---@param names cl.Strings
---@param options? cl.DeviceOptions
---@return cl.Program
function Context:program_builtin(names, options) end

--- Compiles OpenCL C without linking it, as a C compiler makes an object file. Pass the result to `ctx:link`.
---
--- ```lua
--- local object = cl.context():compile "int twice(int x) { return 2 * x; }"
--- print(object.binary_type) --> compiled_object
--- ```
---
--- See docs/programs.md#compiling-and-linking.
---@param source cl.Strings
---@param options? cl.CompileOptions
---@return cl.Program
function Context:compile(source, options) end

--- Works as `ctx:compile` does, on source that it reads from one or more files.
---
--- ```lua
--- local file = assert(io.open("twice.cl", "w"))
--- file:write "int twice(int x) { return 2 * x; }"
--- file:close()
--- print(cl.context():compile_file("twice.cl").binary_type) --> compiled_object
--- ```
---
--- See docs/programs.md#compiling-and-linking.
---@param path cl.Strings
---@param options? cl.CompileOptions
---@return cl.Program
function Context:compile_file(path, options) end

--- Links compiled objects and libraries into one Program, by default for the devices of the first.
---
--- ```lua
--- local ctx, x = cl.queue().context, cl.zeros(1, "int")
--- local twice = ctx:compile "int twice(int x) { return 2 * x; }"
--- local main = ctx:compile [[
---   int twice(int x);
---   kernel void answer(global int *x) { *x = twice(21); }]]
--- ctx:link({ main, twice }):kernel "answer"(1, x)
--- print(x[1]) --> 42
--- ```
---
--- See docs/programs.md#compiling-and-linking.
---@param programs cl.Program|cl.Program[]
---@param options? cl.LinkOptions
---@return cl.Program
function Context:link(programs, options) end

--- Makes a Queue for one of the context's devices.
---
--- ```lua
--- local queue = cl.context():queue { profiling = true }
--- print(queue.profiling, queue.out_of_order) --> true  false
--- ```
---
--- See docs/core.md#queue.
---@param options? cl.QueueOptions
---@return cl.Queue
function Context:queue(options) end

--- Makes an Event that you end yourself, with `event:complete` or `event:fail`. Commands that wait for it do
--- not start until then.
---
--- ```lua
--- local queue = cl.queue()
--- local gate = queue.context:user_event()
--- local marker = queue:marker { wait = gate }
--- print(marker.status) --> queued
--- gate:complete()
--- print(marker:wait()) --> true
--- ```
---
--- See docs/async.md#user-events.
---@return cl.Event
function Context:user_event() end

--- Makes a queue on the device, through which a kernel in OpenCL C can launch other kernels. Not every device
--- has these.
---
--- ```lua
--- local on_device = cl.context():device_queue { default = true }
--- print(on_device.device == cl.device()) --> true
--- ```
---
--- See docs/svm.md#queues-on-the-device.
---@param options? cl.DeviceQueueOptions
---@return cl.DeviceQueue
function Context:device_queue(options) end

--- Makes a Buffer, which is a block of a device's memory. Give a number of bytes, which start undefined, or a
--- Host or a string to copy.
---
--- ```lua
--- local ctx = cl.context()
--- print(ctx:buffer(1024).nbytes) --> 1024
--- print(ctx:buffer(cl.host("float", { 1, 2, 3 })).nbytes) --> 12
--- ```
---
--- See docs/core.md#buffer.
---@param contents integer|cl.HostLike|string
---@param options? cl.BufferOptions
---@return cl.Buffer
function Context:buffer(contents, options) end

--- Makes an Svm: a Host in shared virtual memory, which your program and the device see at the same
--- addresses. Kernels take it directly, with no Buffer. Not every device has this.
---
--- ```lua
--- local queue = cl.queue()
--- local numbers = queue.context:svm("int", { 1, 2, 3 })
--- cl.kernel "kernel void bump(global int *x) { x[0] += 10; }"(1, numbers)
--- queue:map(numbers)
--- print(numbers[1]) --> 11
--- queue:unmap(numbers)
--- ```
---
--- See docs/svm.md#shared-virtual-memory.
---@param type cl.TypeLike
---@param contents cl.Contents
---@param options? cl.SvmOptions
---@return cl.Svm
function Context:svm(type, contents, options) end

--- Makes a Pipe: a first-in, first-out channel between kernels, with room for `count` values, which are
--- called packets. Not every device has pipes.
---
--- ```lua
--- local pipe = cl.context():pipe("float", 64)
--- print(pipe.size, pipe.type.name) --> 64  float
--- ```
---
--- See docs/svm.md#pipes.
---@param type cl.TypeLike
---@param count integer
---@return cl.Pipe
function Context:pipe(type, count) end

--- Makes an Image, which is what graphics libraries call a texture. The sizes that you give decide its kind.
---
--- ```lua
--- local image = cl.context():image { width = 4, height = 2 }
--- print(image) --> Image image2d 4 x 2, rgba float, read_write
--- ```
---
--- See docs/images.md#making-one.
---@param options cl.ImageOptions
---@return cl.Image
function Context:image(options) end

--- Returns a list of the pixel formats that the context's devices support.
---
--- ```lua
--- local has_floats = false
--- for _, format in ipairs(cl.context():image_formats()) do
---   has_floats = has_floats or format.order == "rgba" and format.type == "float"
--- end
--- print(has_floats) --> true
--- ```
---
--- See docs/images.md#making-one.
---@param options? cl.FormatOptions
---@return cl.ImageFormat[]
function Context:image_formats(options) end

--- Makes a Sampler, which tells a kernel how to read between an Image's pixels and beyond its edges.
---
--- ```lua
--- local between = cl.kernel [[
---   kernel void between(global float *x, read_only image2d_t in, sampler_t s) {
---     *x = read_imagef(in, s, (float2)(1.0f, 0.5f)).x;
---   }]]
--- local x, image = cl.zeros(1), cl.array({ { 10, 20 } }):image()
--- between(1, x, image, cl.queue().context:sampler { filter = "linear" })
--- print(x) --> 15
--- ```
---
--- See docs/images.md#samplers.
---@param options? cl.SamplerOptions
---@return cl.Sampler
function Context:sampler(options) end

--- Makes a Buffer that uses `size` bytes of memory which a graphics API, such as Vulkan, has exported.
--- Nothing is copied. Call `queue:acquire_external` before you use it.
---
--- ```lua
--- -- fd is the file descriptor of 16 bytes that Vulkan has exported.
--- local queue = cl.queue()
--- local buffer = queue.context:import_buffer("opaque_fd", fd, 16)
--- queue:acquire_external(buffer)
--- print(cl.from_buffer(buffer):set(7)) --> 7  7  7  7
--- queue:release_external(buffer):wait() -- now Vulkan may read the values
--- print(buffer.acquired) --> false
--- ```
---
--- See docs/graphics.md#importing-memory.
---@param kind cl.MemoryHandleKind
---@param handle cl.ExternalHandle
---@param size integer
---@param options? cl.ExternalBufferOptions
---@return cl.Buffer
function Context:import_buffer(kind, handle, size, options) end

--- Makes an Image that uses memory which a graphics API, such as Vulkan, has exported. Nothing is copied.
--- Call `queue:acquire_external` before you use it.
---
--- ```lua
--- -- fd is the file descriptor of an image that Vulkan has exported.
--- local format = { width = 4, height = 2, order = "rgba", type = "unorm_int8" }
--- local image = cl.queue().context:import_image("opaque_fd", fd, format)
--- print(image.kind, image.acquired) --> image2d  false
--- ```
---
--- See docs/graphics.md#importing-memory.
---@param kind cl.MemoryHandleKind
---@param handle cl.ExternalHandle
---@param options cl.ImportImageOptions
---@return cl.Image
function Context:import_image(kind, handle, options) end

--- Makes a Semaphore from one that a graphics API has exported. A semaphore is a signal by which one API
--- tells another that its work is done.
---
--- ```lua
--- -- These are the file descriptors of two semaphores that Vulkan has exported.
--- local queue = cl.queue()
--- local drawn = queue.context:import_semaphore("opaque_fd", drawn_fd)
--- local computed = queue.context:import_semaphore("opaque_fd", computed_fd)
--- queue:wait_semaphore(drawn)
--- -- The kernels that you launch here run once Vulkan has drawn.
--- print(queue:signal_semaphore(computed):wait()) --> true
--- ```
---
--- See docs/graphics.md#semaphores.
---@param kind cl.SemaphoreHandleKind
---@param handle cl.ExternalHandle
---@return cl.Semaphore
function Context:import_semaphore(kind, handle) end

--- Makes a Buffer that uses the memory of an OpenGL buffer. `name` is the number by which OpenGL knows it.
--- Call `queue:acquire_external` before you use it.
---
--- ```lua
--- -- An OpenGL context is current, and gl_name comes from glGenBuffers.
--- local queue = cl.use(cl.gl_context():queue())
--- local buffer = queue.context:gl_buffer(gl_name)
--- queue:acquire_external(buffer)
--- print(cl.from_buffer(buffer):set(7)[1]) --> 7
--- queue:release_external(buffer):wait() -- now OpenGL may draw from it
--- ```
---
--- See docs/graphics.md#sharing-opengls-objects.
---@param name integer
---@param options? cl.ExternalBufferOptions
---@return cl.Buffer
function Context:gl_buffer(name, options) end

--- Makes an Image that uses one level of an OpenGL texture. `name` is the number by which OpenGL knows it.
--- Call `queue:acquire_external` before you use it.
---
--- ```lua
--- -- An OpenGL context is current, and gl_name comes from glGenTextures.
--- local image = cl.gl_context():gl_texture(gl_name, { access = "write_only" })
--- print(image.kind, image.acquired) --> image2d  false
--- ```
---
--- See docs/graphics.md#sharing-opengls-objects.
---@param name integer
---@param options? cl.GlTextureOptions
---@return cl.Image
function Context:gl_texture(name, options) end

--- Makes an Image that uses an OpenGL renderbuffer. `name` is the number by which OpenGL knows it. Call
--- `queue:acquire_external` before you use it.
---
--- ```lua
--- -- An OpenGL context is current, and gl_name comes from glGenRenderbuffers.
--- local image = cl.gl_context():gl_renderbuffer(gl_name)
--- print(image.kind, image.acquired) --> image2d  false
--- ```
---
--- See docs/graphics.md#sharing-opengls-objects.
---@param name integer
---@param options? cl.GlImageOptions
---@return cl.Image
function Context:gl_renderbuffer(name, options) end

--- For `cl.conv1d`, `conv2d` and `conv3d`.
---@class cl.ConvOptions: cl.LayerOptions
---@field boundary? cl.Boundary # what the padding holds; by default `constant`, which is zeros

--- For `cl.conv_transpose1d`, `conv_transpose2d` and `conv_transpose3d`.
---@class cl.ConvTransposeOptions: cl.LayerOptions
---@field output_padding? integer|integer[] # how much to lengthen the end of each axis; by default 0

--- For `cl.astype` and `cl.asarray`.
---@class cl.ConvertOptions: cl.MakeOptions
---@field copy? boolean # whether to copy an Array that needs no change; false forbids `asarray` any copy

--- For `cl.convolve` and `cl.correlate`.
---@class cl.ConvolveOptions
---@field mode? "full"|"same"|"valid" # how much of the result to give; by default `full`
---@field boundary? cl.Boundary # what lies beyond the ends of `a`; by default `constant`
---@field value? any # what a constant boundary holds; by default 0
---@field method? "auto"|"direct"|"fft" # by sums or by Fourier transforms; by default whichever is quicker

--- For `queue:copy`.
---@class cl.CopyOptions: cl.CommandOptions
---@field from_offset? integer # in a Buffer or Svm, in bytes from 0
---@field to_offset? integer # in a Buffer or Svm, in bytes from 0
---@field size? integer # in bytes, if neither is an Image; by default the rest of `from`
---@field from_origin? cl.Sizes # in an Image, in pixels from 0
---@field to_origin? cl.Sizes # in an Image, in pixels from 0
---@field region? cl.Sizes # in an Image, in pixels from 0

--- For `queue:copy_rect`.
---@class cl.CopyRectOptions: cl.CommandOptions
---@field region cl.Sizes # the size of the box, as `{bytes in a row, rows, slices}`
---@field from_origin? cl.Sizes # its corner in each Buffer, in the same units, from 0
---@field to_origin? cl.Sizes # its corner in each Buffer, in the same units, from 0
---@field from_row_pitch? integer # the bytes between rows or slices
---@field from_slice_pitch? integer # the bytes between rows or slices
---@field to_row_pitch? integer # the bytes between rows or slices
---@field to_slice_pitch? integer # the bytes between rows or slices

--- For `cl.corrcoef`.
---@class cl.CorrelationOptions
---@field rowvar? boolean # false takes the columns as the variables

--- For `cl.cov`.
---@class cl.CovarianceOptions: cl.CorrelationOptions
---@field ddof? number # is subtracted from the count before dividing by it; by default 1
---@field fweights? cl.Array # how often each observation was made, and its weight
---@field aweights? cl.Array # how often each observation was made, and its weight

--- For `cl.cumulative_sum` and `cl.cumulative_prod`.
---@class cl.CumulativeOptions
---@field starts? cl.Array # an Array of `'bool'`, which is true where the total starts again
---@field type? cl.TypeLike # the result's type, to which the elements are converted first
---@field include_initial? boolean # puts a 0, or for products a 1, before the first total

--- A GPU, a CPU or an accelerator. `cl.device()` picks one.
---@class cl.Device: cl.Resource
---@field platform cl.Platform # Its driver.
---@field parent_device cl.Device? # For a sub-device from `device:partition`, the device that it is a part of.
---@field address_bits integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field atomic_fence_capabilities ("order_relaxed"|"order_acq_rel"|"order_seq_cst"|"scope_work_item"|"scope_work_group"|"scope_device"|"scope_all_devices")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field atomic_memory_capabilities ("order_relaxed"|"order_acq_rel"|"order_seq_cst"|"scope_work_item"|"scope_work_group"|"scope_device"|"scope_all_devices")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field available boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field built_in_kernels string[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field built_in_kernels_with_version { name: string, version: string }[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field compiler_available boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field device_enqueue_capabilities ("supported"|"replaceable_default")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field double_fp_config ("denorm"|"inf_nan"|"round_to_nearest"|"round_to_zero"|"round_to_inf"|"fma"|"soft_float"|"correctly_rounded_divide_sqrt")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field driver_version string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field endian_little boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field error_correction_support boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field execution_capabilities ("kernel"|"native_kernel")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field extensions string[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field extensions_with_version { name: string, version: string }[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field external_memory_import_handle_types ("opaque_fd"|"dma_buf"|"opaque_win32"|"opaque_win32_kmt"|"d3d11_texture"|"d3d11_texture_kmt"|"d3d12_heap"|"d3d12_resource")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field generic_address_space_support boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field global_mem_cache_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field global_mem_cache_type "none"|"read_only_cache"|"read_write_cache" # OpenCL's info query of that name; nil if the driver does not answer it.
---@field global_mem_cacheline_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field global_mem_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field global_variable_preferred_total_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field half_fp_config ("denorm"|"inf_nan"|"round_to_nearest"|"round_to_zero"|"round_to_inf"|"fma"|"soft_float"|"correctly_rounded_divide_sqrt")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field host_unified_memory boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field il_version string[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field ils_with_version { name: string, version: string }[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image2d_max_height integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image2d_max_width integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image3d_max_depth integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image3d_max_height integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image3d_max_width integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image_base_address_alignment integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image_max_array_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image_max_buffer_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image_pitch_alignment integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field image_support boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field latest_conformance_version_passed string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field linker_available boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field local_mem_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field local_mem_type "none"|"local"|"global" # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_clock_frequency integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_compute_units integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_constant_args integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_constant_buffer_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_global_variable_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_mem_alloc_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_num_sub_groups integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_on_device_events integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_on_device_queues integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_parameter_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_pipe_args integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_read_image_args integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_read_write_image_args integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_samplers integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_work_group_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_work_item_dimensions integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_work_item_sizes integer[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field max_write_image_args integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field mem_base_addr_align integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field min_data_type_align_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field name string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field native_vector_width_char integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field native_vector_width_double integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field native_vector_width_float integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field native_vector_width_half integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field native_vector_width_int integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field native_vector_width_long integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field native_vector_width_short integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field non_uniform_work_group_support boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field numeric_version string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field opencl_c_all_versions { name: string, version: string }[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field opencl_c_features { name: string, version: string }[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field opencl_c_version string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field partition_affinity_domain ("numa"|"l4_cache"|"l3_cache"|"l2_cache"|"l1_cache"|"next_partitionable")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field partition_max_sub_devices integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field partition_properties ("equally"|"by_counts"|"by_affinity_domain")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field partition_type table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.
---@field pipe_max_active_reservations integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field pipe_max_packet_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field pipe_support boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_global_atomic_alignment integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_interop_user_sync boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_local_atomic_alignment integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_platform_atomic_alignment integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_vector_width_char integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_vector_width_double integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_vector_width_float integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_vector_width_half integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_vector_width_int integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_vector_width_long integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_vector_width_short integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field preferred_work_group_size_multiple integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field printf_buffer_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field profile string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field profiling_timer_resolution integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field queue_on_device_max_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field queue_on_device_preferred_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field queue_on_device_properties ("out_of_order"|"profiling"|"on_device"|"on_device_default")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field queue_on_host_properties ("out_of_order"|"profiling"|"on_device"|"on_device_default")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field queue_properties ("out_of_order"|"profiling"|"on_device"|"on_device_default")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field semaphore_import_handle_types ("opaque_fd"|"sync_fd"|"opaque_win32"|"opaque_win32_kmt"|"d3d12_fence")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field single_fp_config ("denorm"|"inf_nan"|"round_to_nearest"|"round_to_zero"|"round_to_inf"|"fma"|"soft_float"|"correctly_rounded_divide_sqrt")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field sub_group_independent_forward_progress boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field svm_capabilities ("coarse_grain_buffer"|"fine_grain_buffer"|"fine_grain_system"|"atomics")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field type "gpu"|"cpu"|"accelerator"|"custom" # OpenCL's info query of that name; nil if the driver does not answer it.
---@field uuid string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field vendor string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field vendor_id integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field version string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field work_group_collective_functions_support boolean # OpenCL's info query of that name; nil if the driver does not answer it.
local Device = {}

--- Returns whether the device has an OpenCL extension, such as `'cl_khr_fp64'`, which adds the type `double`.
---
--- ```lua
--- print(cl.device():has "cl_khr_no_such_extension") --> false
--- ```
---
--- See docs/core.md#platform-and-device.
---@param extension string
---@return boolean
function Device:has(extension) end

--- Splits the device into sub-devices, each with some of its compute units (on a CPU, its hardware threads).
---
--- ```lua
--- local parts = cl.device():partition { equally = 1 }
--- print(parts[1].max_compute_units) --> 1
--- ```
---
--- See docs/core.md#platform-and-device.
---@param options cl.PartitionOptions
---@return cl.Device[]
function Device:partition(options) end

--- Reads two clocks at the same moment, in nanoseconds: the device's, which times its events, and the host's.
---
--- ```lua
--- local first_on_device = cl.device():timers()
--- local then_on_device = cl.device():timers()
--- print(then_on_device >= first_on_device) --> true
--- ```
---
--- See docs/core.md#platform-and-device.
---@return integer
---@return integer
function Device:timers() end

--- Returns the time on the host's clock as the driver sees it, in nanoseconds.
---
--- ```lua
--- local start = cl.device():host_timer()
--- print(cl.device():host_timer() >= start) --> true
--- ```
---
--- See docs/core.md#platform-and-device.
---@return integer
function Device:host_timer() end

--- A Device, or a selector: `'gpu'`, `'cpu'`, part of a name, or an index in `cl.devices()`.
---@alias cl.DeviceLike cl.Device|cl.Selector

--- Where to build.
---@class cl.DeviceOptions
---@field devices? cl.Device|cl.Device[] # the devices to build for; by default all

--- A queue through which kernels launch other kernels, from `ctx:device_queue`. It is the argument for a
--- `queue_t`.
---@class cl.DeviceQueue: cl.Resource
---@field context cl.Context # Its context.
---@field device cl.Device # Its device.
---@field properties ("out_of_order"|"profiling"|"on_device"|"on_device_default")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field properties_array table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field size integer # OpenCL's info query of that name; nil if the driver does not answer it.
local DeviceQueue = {}

--- Makes this the queue that `get_default_queue()` returns in OpenCL C.
---
--- ```lua
--- local on_device = cl.context():device_queue()
--- on_device:make_default() -- kernels get it from get_default_queue()
--- print(on_device.device == cl.device()) --> true
--- ```
---
--- See docs/svm.md#queues-on-the-device.
function DeviceQueue:make_default() end

--- For `ctx:device_queue`.
---@class cl.DeviceQueueOptions
---@field device? cl.Device # by default the context's first
---@field size? integer # in bytes
---@field default? boolean # makes it the one that `get_default_queue()` returns

--- For `cl.linalg.diagonal`.
---@class cl.DiagonalOptions
---@field offset? integer # which diagonal: 0 is the main one, and those above it are positive

--- For `cl.diff`.
---@class cl.DiffOptions
---@field n? integer # how often to take differences, by default once
---@field prepend? cl.Operand # what to put before and after `a` first
---@field append? cl.Operand # what to put before and after `a` first

--- A loop over elements, from `cl.elementwise`.
---@class cl.Elementwise
---@overload fun(...: any)

--- The progress of one command. Commands return Events, which you can wait for, or make other commands wait
--- for.
---@class cl.Event: cl.Resource
---@field status "queued"|"submitted"|"running"|"complete"|"failed" # How far the command has come. Reading this also sends the queued commands to the device.
---@field error string? # Why it failed.
---@field command string # What kind of command it is, such as `'ndrange_kernel'` or `'read_buffer'`.
---@field command_type string # What kind of command it is, such as `'ndrange_kernel'` or `'read_buffer'`.
---@field context cl.Context # Its context.
---@field queue cl.Queue? # The command's queue, or nil for a user event.
---@field duration number # The seconds that it ran. It needs a queue with `profiling`.
---@field profile cl.Timestamps # The driver's timestamps. They need a queue with `profiling`.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
local Event = {}

--- Waits until the command has ended, and returns true. If `seconds` pass first, it returns nil and
--- `'timeout'`. If the command failed, it raises that error.
---
--- ```lua
--- local gate = cl.context():user_event()
--- print(gate:wait(0.01)) --> nil  timeout
--- gate:complete()
--- print(gate:wait()) --> true
--- ```
---
--- See docs/async.md#waits.
---@param seconds? number
---@return true?
---@return "timeout"?
function Event:wait(seconds) end

--- Waits as `event:wait` does, except that inside a coroutine it yields, with no values, until the command
--- has ended. Your other coroutines can run meanwhile.
---
--- ```lua
--- local gate = cl.context():user_event()
--- local resume = coroutine.wrap(function() return gate:await() and "done" end)
--- print(resume() or "waiting") --> waiting
--- gate:complete()
--- print(resume()) --> done
--- ```
---
--- See docs/async.md#waits.
---@return true
function Event:await() end

--- Arranges for `fn(event)` to be called once, when the command has completed or failed. It runs on your own
--- thread, during a wait or `cl.poll`.
---
--- ```lua
--- cl.queue():marker():on_complete(function(event) print(event.status) end)
--- cl.finish() --> complete
--- ```
---
--- See docs/async.md#callbacks.
---@param fn fun(event: cl.Event)
---@return cl.Event
function Event:on_complete(fn) end

--- Ends a user event, so that the commands that wait for it can start.
---
--- ```lua
--- local queue = cl.queue()
--- local gate = queue.context:user_event()
--- local marker = queue:marker { wait = gate }
--- print(marker.status) --> queued
--- gate:complete()
--- print(marker:wait()) --> true
--- ```
---
--- See docs/async.md#user-events.
function Event:complete() end

--- Ends a user event as a failure, which also fails the commands that wait for it. `code` is a negative
--- OpenCL status.
---
--- ```lua
--- local queue = cl.queue()
--- local gate = queue.context:user_event()
--- local marker = queue:marker { wait = gate }
--- gate:fail()
--- print(marker.status) --> failed
--- ```
---
--- See docs/async.md#user-events.
---@param code? integer
function Event:fail(code) end

--- How many work-items to run along one to three axes, as in `{nx, ny}`, with options by name.
---@class cl.Extent
---@field [integer] integer
---@field offset? cl.Sizes # the first work-item's `get_global_id`, by default 0
---@field pad? boolean # rounds the range up to whole work-groups, so the kernel must check its index

--- For `ctx:import_buffer` and `ctx:gl_buffer`.
---@class cl.ExternalBufferOptions
---@field access? cl.Access # what kernels may do; by default read and write
---@field type? cl.TypeLike # the element type, which a launch checks against the kernel's parameter

--- A file descriptor, or a handle of Windows. It stays yours, so close it after the import.
---@alias cl.ExternalHandle integer|lightuserdata|userdata

--- Memory that was imported or made from an object of OpenGL, or any view of it.
---@alias cl.ExternalMemory cl.Buffer|cl.Image|cl.Array

--- For `cl.eye`.
---@class cl.EyeOptions: cl.MakeOptions
---@field k? integer # the diagonal: 0 is the main one, and those above it are positive

--- Discrete Fourier transforms of any length, along any axes.
---@class cl.Fft
local Fft = {}

--- `fft` returns the discrete Fourier transform along one axis, by default the last: how much of each
--- frequency the data holds. `ifft` turns that back into the data. Both results are complex.
---
--- ```lua
--- print(cl.fft.fft(cl.array { 1, 2, 3, 4 })) --> 10+0i  -2+2i  -2+0i  -2-2i
--- ```
---
--- See docs/fft.md.
---@param a cl.Array
---@param axis? integer
---@param options? cl.FftOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftOptions): cl.Array
function Fft.fft(a, axis, options) end

--- `fft` returns the discrete Fourier transform along one axis, by default the last: how much of each
--- frequency the data holds. `ifft` turns that back into the data. Both results are complex.
---
--- ```lua
--- print(cl.fft.ifft(cl.fft.fft(cl.array { 1, 2, 3, 4 })):real()) --> 1  2  3  4
--- ```
---
--- See docs/fft.md.
---@param a cl.Array
---@param axis? integer
---@param options? cl.FftOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftOptions): cl.Array
function Fft.ifft(a, axis, options) end

--- `rfft` transforms `n` real numbers, and returns only the first `n // 2 + 1` terms, since the rest mirror
--- those. `irfft` turns such terms back into real numbers. It assumes that `n` was even, unless the options
--- give it.
---
--- ```lua
--- print(cl.fft.rfft(cl.array { 1, 2, 3, 4 })) --> 10+0i  -2+2i  -2+0i
--- ```
---
--- See docs/fft.md#real-data.
---@param a cl.Array
---@param axis? integer
---@param options? cl.FftOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftOptions): cl.Array
function Fft.rfft(a, axis, options) end

--- `rfft` transforms `n` real numbers, and returns only the first `n // 2 + 1` terms, since the rest mirror
--- those. `irfft` turns such terms back into real numbers. It assumes that `n` was even, unless the options
--- give it.
---
--- ```lua
--- print(cl.fft.irfft(cl.array { 10, cl.complex(-2, 2), -2 })) --> 1  2  3  4
--- ```
---
--- See docs/fft.md#real-data.
---@param a cl.Array
---@param axis? integer
---@param options? cl.FftOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftOptions): cl.Array
function Fft.irfft(a, axis, options) end

--- `hfft` transforms a signal whose second half is the conjugate mirror of its first (Hermitian symmetry). It
--- takes the first half, and its result is real. `ihfft` is the inverse.
---
--- ```lua
--- print(cl.fft.hfft(cl.array { 1, 2, 3 })) --> 8  -2  0  -2
--- ```
---
--- See docs/fft.md#real-data.
---@param a cl.Array
---@param axis? integer
---@param options? cl.FftOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftOptions): cl.Array
function Fft.hfft(a, axis, options) end

--- `hfft` transforms a signal whose second half is the conjugate mirror of its first (Hermitian symmetry). It
--- takes the first half, and its result is real. `ihfft` is the inverse.
---
--- ```lua
--- print(cl.fft.ihfft(cl.array { 8, -2, 0, -2 }):real()) --> 1  2  3
--- ```
---
--- See docs/fft.md#real-data.
---@param a cl.Array
---@param axis? integer
---@param options? cl.FftOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftOptions): cl.Array
function Fft.ihfft(a, axis, options) end

--- These work as `fft`, `ifft`, `rfft` and `irfft` do, along several axes, by default all. For real data,
--- only the last of those axes is halved.
---
--- ```lua
--- print(cl.fft.fftn(cl.ones { 2, 2, 2 })[{ 1, 1, 1 }]) --> 8+0i
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.fftn(a, axes, options) end

--- These work as `fft`, `ifft`, `rfft` and `irfft` do, along several axes, by default all. For real data,
--- only the last of those axes is halved.
---
--- ```lua
--- print(cl.fft.ifftn(cl.ones { 2, 2, 2 })[{ 1, 1, 1 }]) --> 1+0i
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.ifftn(a, axes, options) end

--- These work as `fft`, `ifft`, `rfft` and `irfft` do, along several axes, by default all. For real data,
--- only the last of those axes is halved.
---
--- ```lua
--- print(cl.fft.rfftn(cl.ones { 2, 2, 4 }).shape) --> {2, 2, 3}
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.rfftn(a, axes, options) end

--- These work as `fft`, `ifft`, `rfft` and `irfft` do, along several axes, by default all. For real data,
--- only the last of those axes is halved.
---
--- ```lua
--- print(cl.fft.irfftn(cl.ones { 2, 2, 3 }).shape) --> {2, 2, 4}
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.irfftn(a, axes, options) end

--- These work as `fftn`, `ifftn`, `rfftn` and `irfftn` do, but by default along the last two axes, as for a
--- picture.
---
--- ```lua
--- print(cl.fft.fft2(cl.array { { 1, 2 }, { 3, 4 } }):real())
--- --> 10  -2
--- --> -4   0
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.fft2(a, axes, options) end

--- These work as `fftn`, `ifftn`, `rfftn` and `irfftn` do, but by default along the last two axes, as for a
--- picture.
---
--- ```lua
--- print(cl.fft.ifft2(cl.array { { 10, -2 }, { -4, 0 } }):real())
--- --> 1  2
--- --> 3  4
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.ifft2(a, axes, options) end

--- These work as `fftn`, `ifftn`, `rfftn` and `irfftn` do, but by default along the last two axes, as for a
--- picture.
---
--- ```lua
--- print(cl.fft.rfft2(cl.ones { 2, 4 }).shape) --> {2, 3}
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.rfft2(a, axes, options) end

--- These work as `fftn`, `ifftn`, `rfftn` and `irfftn` do, but by default along the last two axes, as for a
--- picture.
---
--- ```lua
--- print(cl.fft.irfft2(cl.ones { 2, 3 }).shape) --> {2, 4}
--- ```
---
--- See docs/fft.md#several-axes.
---@param a cl.Array
---@param axes? cl.Axes
---@param options? cl.FftnOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.FftnOptions): cl.Array
function Fft.irfft2(a, axes, options) end

--- Returns the frequency that each term of `fft` or `rfft` stands for, given `n` samples. If the option `d`
--- is the seconds between samples, the frequencies are in hertz.
---
--- ```lua
--- print(cl.fft.fftfreq(4)) --> 0.00  0.25  -0.50  -0.25
--- ```
---
--- See docs/fft.md#frequencies.
---@param n integer
---@param type? cl.TypeLike
---@param options? cl.FrequencyOptions
---@return cl.Array
---@overload fun(n: integer, options: cl.FrequencyOptions): cl.Array
function Fft.fftfreq(n, type, options) end

--- Returns the frequency that each term of `fft` or `rfft` stands for, given `n` samples. If the option `d`
--- is the seconds between samples, the frequencies are in hertz.
---
--- ```lua
--- print(cl.fft.rfftfreq(4, { d = 1 / 100 })) --> 0  25  50
--- ```
---
--- See docs/fft.md#frequencies.
---@param n integer
---@param type? cl.TypeLike
---@param options? cl.FrequencyOptions
---@return cl.Array
---@overload fun(n: integer, options: cl.FrequencyOptions): cl.Array
function Fft.rfftfreq(n, type, options) end

--- `fftshift` moves the term of frequency 0 to the middle of the given axes, by default all, so that the
--- frequencies ascend. `ifftshift` moves it back.
---
--- ```lua
--- print(cl.fft.fftshift(cl.array { 0, 1, 2, -2, -1 })) --> -2  -1  0  1  2
--- ```
---
--- See docs/fft.md#frequencies.
---@param a cl.Array
---@param axes? cl.Axes
---@return cl.Array
function Fft.fftshift(a, axes) end

--- `fftshift` moves the term of frequency 0 to the middle of the given axes, by default all, so that the
--- frequencies ascend. `ifftshift` moves it back.
---
--- ```lua
--- print(cl.fft.ifftshift(cl.array { -2, -1, 0, 1, 2 })) --> 0  1  2  -2  -1
--- ```
---
--- See docs/fft.md#frequencies.
---@param a cl.Array
---@param axes? cl.Axes
---@return cl.Array
function Fft.ifftshift(a, axes) end

--- Returns the least length of at least `n` that has no prime factor above 5. Such lengths transform most
--- quickly.
---
--- ```lua
--- print(cl.fft.next_fast_len(97)) --> 100
--- ```
---
--- See docs/fft.md#speed-and-accuracy.
---@param n integer
---@return integer
function Fft.next_fast_len(n) end

--- Says which direction divides by the length: the inverse, the forward transform, or for `'ortho'` both, by
--- its square root.
---@alias cl.FftNorm "backward"|"ortho"|"forward"

--- For a transform along one axis.
---@class cl.FftOptions
---@field n? integer # The length of the transform. The data is cut to it, or padded with zeros.
---@field norm? cl.FftNorm # By default `'backward'`: the inverse divides by `n`.

--- For a transform along several axes.
---@class cl.FftnOptions
---@field s? integer|integer[] # The length along each of the axes, or -1 for the Array's own.
---@field norm? cl.FftNorm # By default `'backward'`: the inverse divides by the product of the lengths.

--- `{name, type}`, or `{name, type, length}` for an array.
---@alias cl.Field (string|cl.Type|integer)[]

--- What is read between pixels.
---@alias cl.Filter "nearest"|"linear"

--- From `cl.finfo`.
---@class cl.FloatInfo
---@field bits integer # its size
---@field eps number # the distance from 1 to the next greater value
---@field min number # the least and greatest finite values
---@field max number # the least and greatest finite values
---@field smallest_normal number # the least positive value that has all its digits
---@field type cl.TypeName # the type described

--- What a reduction and a scan share.
---@class cl.FoldOptions: cl.SnippetOptions
---@field parameters? string # C's declarations, as in `'const float *x, float a'`; only for OpenCL C
---@field map? string|function # what element `i` contributes, as a function or in C; by default the first Array's value
---@field neutral any # the value that changes nothing, as 0 in a sum, or OpenCL C for it, such as `'INT_MAX'`
---@field type? cl.TypeLike # the type of `a`, `b` and the result; by default `'float'`, or what the functions return

--- For `ctx:image_formats`.
---@class cl.FormatOptions
---@field kind? cl.ImageKind # by default `'image2d'`
---@field access? cl.Access # what kernels would do

--- For `fftfreq` and `rfftfreq`.
---@class cl.FrequencyOptions: cl.MakeOptions
---@field d? number # The spacing of the samples, by default 1.

--- For `cl.from_buffer`.
---@class cl.FromBufferOptions
---@field device? cl.Queue # a queue of the Buffer's context; by default `cl.queue()`
---@field offset? integer # where the first element is, in bytes from 0

--- For `cl.from_dlpack`.
---@class cl.FromDlpackOptions
---@field copy? boolean # true always copies; false raises an error if a copy is needed
---@field device? cl.Queue|cl.DeviceLike # where the Array lives
---@field legacy? boolean # whether it is a `DLManagedTensor`; by default its first bytes tell

--- A shape, with options by name.
---@class cl.GenerateShape: cl.LuaKernelOptions
---@field [integer] integer
---@field group? cl.Sizes # the size of each work-group, with as many numbers as the shape

--- For `ctx:gl_renderbuffer`.
---@class cl.GlImageOptions
---@field access? cl.Access # what kernels may do

--- A texture's target: `'2d'` stands for `GL_TEXTURE_2D`.
---@alias cl.GlTarget "1d"|"2d"|"3d"|"1d_array"|"2d_array"|"rectangle"|"buffer"|"cube_map_positive_x"|"cube_map_negative_x"|"cube_map_positive_y"|"cube_map_negative_y"|"cube_map_positive_z"|"cube_map_negative_z"

--- For `ctx:gl_texture`.
---@class cl.GlTextureOptions: cl.GlImageOptions
---@field target? cl.GlTarget # by default `'2d'`
---@field level? integer # the mipmap level; by default 0

--- When your Lua may read and write an Svm: a coarse one only while it is mapped, and the others at any time.
---@alias cl.Grain "coarse"|"fine"|"atomic"

--- What a raw handle stands for.
---@alias cl.HandleKind "platform"|"device"|"context"|"queue"|"buffer"|"image"|"sampler"|"event"|"program"|"kernel"

--- For `cl.linalg.cholesky`, `cho_solve`, `eigh` and `eigvalsh`.
---@class cl.HermitianOptions
---@field upper? boolean # uses the upper triangle in place of the lower one

--- For `cl.histogram`.
---@class cl.HistogramOptions
---@field min? number|string # the outer edges; by default the least and the greatest element
---@field max? number|string # the outer edges; by default the least and the greatest element

--- A list of values of one type in your program's own memory, which OpenCL calls the host's. `cl.host` makes
--- one. `host[i]` reads and writes its elements, from 1, and `#host` counts them. Reading a vector or a
--- struct gives a copy in a new table, so to change one, assign the whole element.
---@class cl.Host: cl.Resource
---@field type cl.Type # The elements' type.
---@field size integer # How many elements it has.
---@field nbytes integer # Its size in bytes.
---@field pointer lightuserdata # The address of its bytes.
---@field address integer # The same address as a number, to store in a `ulong`.
---@field pinned boolean # Whether it was made with `pinned`.
---@field mapped boolean # Whether `queue:map` gave it, and it has not been unmapped.
---@field read_only boolean # Whether writes through it are refused.
---@field grain cl.Grain? # For an Svm, when your Lua may read and write it.
---@field row_pitch integer? # For a mapped Image, the bytes from one row, or one slice, to the next.
---@field slice_pitch integer? # For a mapped Image, the bytes from one row, or one slice, to the next.
---@field [integer] any
---@operator len: integer
local Host = {}

--- Copies the elements into a Lua list.
---
--- ```lua
--- print(table.concat(cl.host("int", { 1, 2, 3 }):totable(), "+")) --> 1+2+3
--- ```
---
--- See docs/core.md#host.
---@return any[]
function Host:totable() end

--- Copies the bytes into a string.
---
--- ```lua
--- print(cl.host("uchar", { 108, 117, 97 }):bytes()) --> lua
--- ```
---
--- See docs/core.md#host.
---@return string
function Host:bytes() end

--- Returns an iterator over `i, host[i]` for a `for` loop. Unlike Lua's own `ipairs`, it works on every Lua
--- version.
---
--- ```lua
--- for i, value in cl.host("int", { 7, 8 }):ipairs() do
---   print(i, value)
--- end
--- --> 1  7
--- --> 2  8
--- ```
---
--- See docs/core.md#host.
---@return (fun(): integer, any)
---@return cl.Host
---@return integer
function Host:ipairs() end

--- Replaces all the elements, and returns the Host. After an error, none has changed.
---
--- ```lua
--- print(cl.host("int", 2):set { 7, 8 }) --> Host int[2] {7, 8}
--- ```
---
--- See docs/core.md#host.
---@param contents any[]|string|cl.HostLike
---@return cl.Host
function Host:set(contents) end

--- Sets every element to `value`, and returns the Host.
---
--- ```lua
--- print(cl.host("int", 3):fill(7)) --> Host int[3] {7, 7, 7}
--- ```
---
--- See docs/core.md#host.
---@param value any
---@return cl.Host
function Host:fill(value) end

--- Returns a view of the elements from `first` to `last`, which shares their memory. Negative indices count
--- from the end, as in `string.sub`.
---
--- ```lua
--- local host = cl.host("int", 4)
--- host:sub(2, 3):fill(7)
--- print(host) --> Host int[4] {0, 7, 7, 0}
--- ```
---
--- See docs/core.md#host.
---@param first integer
---@param last? integer
---@return cl.Host
function Host:sub(first, last) end

--- Returns a view that reads the same bytes as another type, without converting them.
---
--- ```lua
--- print(cl.host("uchar", { 255, 1 }):as "char") --> Host char[2] {-1, 1}
--- ```
---
--- See docs/core.md#host.
---@param type cl.TypeLike
---@return cl.Host
function Host:as(type) end

--- Lends the Host's memory to another library, and returns a pointer to a DLPack managed tensor. Give that to
--- one library only, which must call the tensor's deleter when it is done.
---
--- ```lua
--- local tensor = cl.host("int", { 1, 2, 3, 4 }):to_dlpack { shape = { 2, 2 } }
--- print(cl.from_dlpack(tensor))
--- --> 1  2
--- --> 3  4
--- ```
---
--- See docs/interop.md#exporting.
---@param options? cl.HostToDlpackOptions
---@return lightuserdata
function Host:to_dlpack(options) end

--- A Host, or an FFI array or a LÖVE Data object in its place.
---@alias cl.HostLike cl.Host|userdata

--- For `cl.host`.
---@class cl.HostOptions
---@field pinned? cl.Context # uses pinned memory, which that context's devices reach directly and so copy faster

--- For `cl.host_over`.
---@class cl.HostOverOptions
---@field type? cl.TypeLike # the elements' type; by default the memory's own
---@field count? integer # how many elements; needed for a pointer, and checked where the size is known
---@field owner? any # the value that the memory belongs to, which is kept alive too
---@field read_only? boolean # refuses writes through the Host, as a `const` type does

--- For `host:to_dlpack`.
---@class cl.HostToDlpackOptions: cl.ToDlpackOptions
---@field shape? cl.Shape # the tensor's shape; by default it has one axis

--- For `ctx:program_il`.
---@class cl.IlOptions: cl.BinaryOptions
---@field constants? table<integer, number|boolean|string|cl.Value> # specialisation constants, by id

--- Pixels in a device's memory, like a texture, from `ctx:image` or `array:image`. When a kernel reads them,
--- the device can convert them, interpolate between them and handle the edges.
---@class cl.Image: cl.Resource
---@field kind cl.ImageKind # Its dimensions.
---@field width integer # Its size in pixels. A size that its kind lacks is nil.
---@field height integer # Its size in pixels. A size that its kind lacks is nil.
---@field depth integer # Its size in pixels. A size that its kind lacks is nil.
---@field layers integer # Its size in pixels. A size that its kind lacks is nil.
---@field order cl.ChannelOrder # Its channels.
---@field type cl.ChannelType # How each channel is stored.
---@field host_type cl.Type # The type of a stored value.
---@field channels integer # How many stored values make a pixel.
---@field nbytes integer # Its size in bytes.
---@field access cl.Access # What kernels may do.
---@field context cl.Context # Its context.
---@field buffer cl.Buffer? # The Buffer whose memory it shares.
---@field acquired boolean? # Whether commands may use external memory now. It is nil for any other Image.
---@field array_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field element_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field flags ("read_write"|"write_only"|"read_only"|"use_host_ptr"|"alloc_host_ptr"|"copy_host_ptr"|"host_write_only"|"host_read_only"|"host_no_access"|"svm_fine_grain_buffer"|"svm_atomics"|"kernel_read_and_write")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field format { order: string, type: string } # OpenCL's info query of that name; nil if the driver does not answer it.
---@field map_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field num_mip_levels integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field num_samples integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field offset integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field properties table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field row_pitch integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field slice_pitch integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field uses_svm_pointer boolean # OpenCL's info query of that name; nil if the driver does not answer it.
local Image = {}

--- Copies the pixels into a new Array, whose type is `image.host_type`.
---
--- ```lua
--- local pixels = cl.host("float", { 1, 2, 3, 4, 5, 6, 7, 8 })
--- local image = cl.queue().context:image { width = 2, data = pixels }
--- print(image:array())
--- --> 1  2  3  4
--- --> 5  6  7  8
--- ```
---
--- See docs/images.md#arrays.
---@param options? cl.ImageToArrayOptions
---@return cl.Array
function Image:array(options) end

--- A format.
---@class cl.ImageFormat
---@field order cl.ChannelOrder
---@field type cl.ChannelType

--- An Image's dimensions.
---@alias cl.ImageKind "image1d"|"image1d_buffer"|"image1d_array"|"image2d"|"image2d_array"|"image3d"

--- For `ctx:image`.
---@class cl.ImageOptions: cl.PixelOptions
---@field width? integer # in pixels; `width` is needed unless `data` is an Array
---@field height? integer # in pixels; `width` is needed unless `data` is an Array
---@field depth? integer # in pixels; `width` is needed unless `data` is an Array
---@field layers? integer # in pixels; `width` is needed unless `data` is an Array
---@field data? cl.HostLike|string|cl.Array # the pixels to copy
---@field buffer? cl.Buffer # a Buffer whose memory the Image is to use
---@field row_pitch? integer # the bytes from one row, and one slice, of the data to the next
---@field slice_pitch? integer # the bytes from one row, and one slice, of the data to the next

--- For `image:array`.
---@class cl.ImageToArrayOptions
---@field queue? cl.Queue # in place of the default queue

--- For `ctx:import_image`. They must describe the image as the other API made it.
---@class cl.ImportImageOptions
---@field width integer # in pixels
---@field height? integer # in pixels; which of them you give decides the kind of Image
---@field depth? integer # in pixels; which of them you give decides the kind of Image
---@field layers? integer # in pixels; which of them you give decides the kind of Image
---@field order cl.ChannelOrder # a pixel's channels
---@field type cl.ChannelType # how a channel is stored
---@field access? cl.Access # what kernels may do
---@field row_pitch? integer # the bytes from one row or slice to the next, if it is stored so
---@field slice_pitch? integer # the bytes from one row or slice to the next, if it is stored so

--- From `cl.iinfo`.
---@class cl.IntegerInfo
---@field bits integer # its size
---@field min integer|string # the least and greatest values; strings if this Lua cannot hold them
---@field max integer|string # the least and greatest values; strings if this Lua cannot hold them
---@field type cl.TypeName # the type described

--- A function in OpenCL C that a device calls many times at once, from `cl.kernel` or `program:kernel`. Each
--- call is a work-item.
---@class cl.Kernel: cl.Resource
---@overload fun(range: integer|cl.Range, ...: any): cl.Event
---@field name string # Its name in the source.
---@field program cl.Program # Its program.
---@field context cl.Context # Its context.
---@field args cl.Parameter[] # Its parameters.
---@field attributes string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field function_name string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field num_args integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
local Kernel = {}

--- Sets one argument, by its position from 1 or by its name, and returns the Kernel. A launch with no
--- arguments uses those that are set.
---
--- ```lua
--- local add = cl.kernel "kernel void add(global int *x, int n) { *x += n; }"
--- local x = cl.zeros(1, "int")
--- add:set_args(x, 10)
--- add(1) -- one work-item, with the arguments that are set
--- add:set_arg("n", 5)
--- add(1)
--- print(x[1]) --> 15
--- ```
---
--- See docs/core.md#arguments.
---@param which integer|string
---@param value any
---@return cl.Kernel
function Kernel:set_arg(which, value) end

--- Sets all the arguments, and returns the Kernel. If one is refused, none stays set.
---
--- ```lua
--- local add = cl.kernel "kernel void add(global int *x, int n) { *x += n; }"
--- local x = cl.zeros(1, "int")
--- add:set_args(x, 10)
--- add(1) -- one work-item, with the arguments that are set
--- add:set_arg("n", 5)
--- add(1)
--- print(x[1]) --> 15
--- ```
---
--- See docs/core.md#arguments.
---@param ... any
---@return cl.Kernel
function Kernel:set_args(...) end

--- Returns a new Kernel with the arguments that this one has now.
---
--- ```lua
--- local add = cl.kernel "kernel void add(global int *x, int n) { *x += n; }"
--- local x = cl.zeros(1, "int")
--- local add_five = add:set_args(x, 10):clone():set_arg("n", 5)
--- add(1)
--- add_five(1)
--- print(x[1]) --> 15
--- ```
---
--- See docs/core.md#kernel.
---@return cl.Kernel
function Kernel:clone() end

--- Returns its limits on one device, such as the largest work-group. The default is its Program's first
--- device.
---
--- ```lua
--- local idle = cl.kernel [[
---   __attribute__((reqd_work_group_size(8, 1, 1))) kernel void idle() {}]]
--- print(idle:work_group_info().compile_work_group_size) --> {8, 1, 1}
--- ```
---
--- See docs/core.md#kernel.
---@param device? cl.Device
---@return cl.WorkGroupInfo
function Kernel:work_group_info(device) end

--- Returns how a device splits its work-groups into sub-groups, the sets of work-items that the hardware runs
--- together.
---
--- ```lua
--- local idle = cl.kernel "kernel void idle() {}"
--- print(idle:sub_group_info({ group = 1 }).sub_group_count) --> 1
--- ```
---
--- See docs/core.md#kernel.
---@param options? cl.SubGroupOptions
---@return cl.SubGroupInfo
function Kernel:sub_group_info(options) end

--- Names the Svms that the kernel reaches only through stored addresses, and not as arguments. Returns the
--- Kernel.
---
--- ```lua
--- local queue = cl.queue()
--- local numbers = queue.context:svm("int", { 1 })
--- local bump = cl.kernel "kernel void bump(ulong p) { *(global int *)p += 10; }"
--- bump:set_svm(numbers)(1, numbers.address)
--- queue:map(numbers)
--- print(numbers[1]) --> 11
--- queue:unmap(numbers)
--- ```
---
--- See docs/svm.md#pointers-inside-it.
---@param memory cl.Svm|cl.Svm[]
---@return cl.Kernel
function Kernel:set_svm(memory) end

--- Times the kernel with work-groups of different sizes, and remembers the fastest for later launches.
--- Returns that size, and all the timings. The data stays as it was.
---
--- ```lua
--- local twice = cl.kernel [[
---   kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }]]
--- local x = cl.ones(64)
--- local fastest, timings = twice:tune({ #x, groups = { 8, 16 } }, x)
--- print(fastest == timings[1].group, x[1]) --> true  1
--- ```
---
--- See docs/profiling.md#tune-a-kernel.
---@param range integer|cl.TuneRange
---@param ... any
---@return cl.Sizes?
---@return cl.Timing[]
function Kernel:tune(range, ...) end

--- Returns the work-group size that `tune` has found for such a launch, or nil.
---
--- ```lua
--- local clear = cl.kernel [[
---   kernel void clear(global float *x) { x[get_global_id(0)] = 0; }]]
--- local fastest = clear:tune({ 64, groups = { 8, 16 } }, cl.ones(64))
--- print(clear:tuned_group(64) == fastest) --> true
--- clear:forget_tuning()
--- print(clear:tuned_group(64)) --> nil
--- ```
---
--- See docs/profiling.md#what-is-remembered.
---@param range integer|cl.Range
---@param device? cl.Device
---@return cl.Sizes?
function Kernel:tuned_group(range, device) end

--- Forgets the work-group sizes that `tune` found, on all of its Program's devices.
---
--- ```lua
--- local clear = cl.kernel [[
---   kernel void clear(global float *x) { x[get_global_id(0)] = 0; }]]
--- local fastest = clear:tune({ 64, groups = { 8, 16 } }, cl.ones(64))
--- print(clear:tuned_group(64) == fastest) --> true
--- clear:forget_tuning()
--- print(clear:tuned_group(64)) --> nil
--- ```
---
--- See docs/profiling.md#what-is-remembered.
function Kernel:forget_tuning() end

--- For `cl.kernel`.
---@class cl.KernelOptions: cl.NameOptions, cl.ProgramOptions

--- For a network's convolutions and their transposes.
---@class cl.LayerOptions: cl.WindowOptions
---@field dilation? integer|integer[] # the distance between a window's elements; by default 1
---@field groups? integer # how many separate sets the channels are cut into; by default 1
---@field precision? "full"|"tf32" # as for `cl.matmul`

--- One or more fractions from 0 to 1. With several, the result gets a new first axis that runs through them.
---@alias cl.Levels number|number[]|cl.Array

--- Solvers, factorizations, eigenvalues and norms, for matrices and batches of them.
---@class cl.Linalg
local Linalg = {}

--- Solves linear equations: returns the `x` for which `a:matmul(x)` equals `b`. `b` is a vector, or has a
--- column for each right-hand side. It is an error if `a` is singular, which means that it has no inverse.
---
--- ```lua
--- -- 2x + y = 4, and x + 3y = 7
--- local a, b = cl.array { { 2, 1 }, { 1, 3 } }, cl.array { 4, 7 }
--- print(cl.linalg.solve(a, b)) --> 1  2
--- ```
---
--- See docs/linalg.md#equations.
---@param a cl.Array
---@param b cl.Array
---@return cl.Array
function Linalg.solve(a, b) end

--- Solves linear equations whose matrix is triangular. It reads only the triangle of `a` that the option
--- `upper` names.
---
--- ```lua
--- local a, b = cl.array { { 2, 1 }, { 0, 4 } }, cl.array { 4, 8 }
--- print(cl.linalg.solve_triangular(a, b, { upper = true })) --> 1  2
--- ```
---
--- See docs/linalg.md#equations.
---@param a cl.Array
---@param b cl.Array
---@param options cl.TriangularOptions
---@return cl.Array
function Linalg.solve_triangular(a, b, options) end

--- Solves linear equations whose matrix you have already factorized. `factor` is what `cholesky` returned.
---
--- ```lua
--- local factor = cl.linalg.cholesky(cl.array { { 4, 2 }, { 2, 10 } })
--- print(cl.linalg.cho_solve(factor, cl.array { 8, 22 })) --> 1  2
--- ```
---
--- See docs/linalg.md#equations.
---@param factor cl.Array
---@param b cl.Array
---@param options? cl.HermitianOptions
---@return cl.Array
function Linalg.cho_solve(factor, b, options) end

--- Finds the least-squares solution: the `x` that brings `a:matmul(x)` nearest to `b`, and the shortest if
--- there are several. It also returns the sums of the squared residuals, the rank of `a`, and its singular
--- values.
---
--- ```lua
--- -- Fits the line y = m * x + c to the points (0, 1), (1, 3) and (2, 5).
--- local a = cl.array { { 0, 1 }, { 1, 1 }, { 2, 1 } }
--- local m_and_c = cl.linalg.lstsq(a, cl.array { 1, 3, 5 })
--- print(m_and_c) --> 2  1
--- ```
---
--- See docs/linalg.md#equations.
---@param a cl.Array
---@param b cl.Array
---@param options? cl.RankOptions
---@return cl.Array
---@return any
---@return any
---@return cl.Array
function Linalg.lstsq(a, b, options) end

--- Returns the inverse of a square matrix. It is an error if the matrix has none.
---
--- ```lua
--- print(cl.linalg.inv(cl.array { { 2, 1 }, { 1, 1 } }))
--- -->  1  -1
--- --> -1   2
--- ```
---
--- See docs/linalg.md#equations.
---@param a cl.Array
---@return cl.Array
function Linalg.inv(a) end

--- Returns the pseudo-inverse: the matrix whose product with `b` is the `x` that `lstsq` finds. A matrix of
--- any shape has one.
---
--- ```lua
--- print(cl.linalg.pinv(cl.array { { 3 }, { 4 } })) --> 0.12  0.16
--- ```
---
--- See docs/linalg.md#equations.
---@param a cl.Array
---@param options? cl.RankOptions
---@return cl.Array
function Linalg.pinv(a, options) end

--- Returns the Cholesky factor: the lower triangular matrix whose product with its own conjugate transpose is
--- `a`. `a` must be positive definite.
---
--- ```lua
--- print(cl.linalg.cholesky(cl.array { { 4, 2 }, { 2, 10 } }))
--- --> 2  0
--- --> 1  3
--- ```
---
--- See docs/linalg.md#factorizations.
---@param a cl.Array
---@param options? cl.HermitianOptions
---@return cl.Array
function Linalg.cholesky(a, options) end

--- Returns the LU factorization: a permutation matrix `p`, a lower triangular `l` and an upper triangular
--- `u`, whose product is `a`.
---
--- ```lua
--- local p, l, u = cl.linalg.lu(cl.array { { 1, 3 }, { 2, 4 } })
--- print(u[2]) --> 0  1
--- print(p:matmul(l):matmul(u)[1]) --> 1  3
--- ```
---
--- See docs/linalg.md#factorizations.
---@param a cl.Array
---@param options? cl.LuOptions
---@return cl.Array
---@return cl.Array
---@return cl.Array
function Linalg.lu(a, options) end

--- Returns the QR factorization: a matrix `q` with orthonormal columns and an upper triangular `r`, whose
--- product is `a`.
---
--- ```lua
--- local q, r = cl.linalg.qr(cl.array { { 3, 1 }, { 4, 2 } })
--- print(r[1]:abs()) --> 5.0  2.2
--- print(q:matmul(r)[1]) --> 3  1
--- ```
---
--- See docs/linalg.md#factorizations.
---@param a cl.Array
---@param options? cl.QrOptions
---@return cl.Array
---@return cl.Array
function Linalg.qr(a, options) end

--- Returns the singular value decomposition: a matrix `u`, the singular values in descending order, and a
--- matrix `vh`. The columns of `u` and the rows of `vh` are the singular vectors.
---
--- ```lua
--- local u, values, vh = cl.linalg.svd(cl.array { { 1, 2 }, { 2, 1 } })
--- print(values) --> 3  1
--- print((u * values):matmul(vh)[1]) --> 1  2
--- ```
---
--- See docs/linalg.md#eigenvalues-and-singular-values.
---@param a cl.Array
---@param options? cl.SvdOptions
---@return cl.Array
---@return cl.Array
---@return cl.Array
function Linalg.svd(a, options) end

--- Returns the singular values, in descending order.
---
--- ```lua
--- print(cl.linalg.svdvals(cl.array { { 1, 2 }, { 2, 1 } })) --> 3  1
--- ```
---
--- See docs/linalg.md#eigenvalues-and-singular-values.
---@param a cl.Array
---@return cl.Array
function Linalg.svdvals(a) end

--- Returns the eigenvalues of a symmetric or Hermitian matrix in ascending order, and its eigenvectors as
--- columns.
---
--- ```lua
--- local values, vectors = cl.linalg.eigh(cl.array { { 2, 1 }, { 1, 2 } })
--- print(values) --> 1  3
--- print(vectors[{ {}, 2 }]:abs()) --> 0.707107  0.707107
--- ```
---
--- See docs/linalg.md#eigenvalues-and-singular-values.
---@param a cl.Array
---@param options? cl.HermitianOptions
---@return cl.Array
---@return cl.Array
function Linalg.eigh(a, options) end

--- Returns the eigenvalues of a symmetric or Hermitian matrix, in ascending order.
---
--- ```lua
--- print(cl.linalg.eigvalsh(cl.array { { 2, 1 }, { 1, 2 } })) --> 1  3
--- ```
---
--- See docs/linalg.md#eigenvalues-and-singular-values.
---@param a cl.Array
---@param options? cl.HermitianOptions
---@return cl.Array
function Linalg.eigvalsh(a, options) end

--- Returns the eigenvalues of any square matrix, and its eigenvectors as columns. Both are complex.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 4, 3 } }
--- local values, vectors = cl.linalg.eig(a)
--- print(values:real():sort()) --> -1  5
--- print(cl.allclose(a:matmul(vectors), vectors * values)) --> true
--- ```
---
--- See docs/linalg.md#eigenvalues-and-singular-values.
---@param a cl.Array
---@return cl.Array
---@return cl.Array
function Linalg.eig(a) end

--- Returns the eigenvalues of any square matrix, as complex numbers.
---
--- ```lua
--- local quarter_turn = cl.array { { 0, -1 }, { 1, 0 } }
--- print(cl.linalg.eigvals(quarter_turn):imag():sort()) --> -1  1
--- ```
---
--- See docs/linalg.md#eigenvalues-and-singular-values.
---@param a cl.Array
---@return cl.Array
function Linalg.eigvals(a) end

--- Returns the determinant.
---
--- ```lua
--- print(cl.linalg.det(cl.array { { 4, 2 }, { 1, 3 } })) --> 10
--- ```
---
--- See docs/linalg.md#measures.
---@param a cl.Array
---@return any
function Linalg.det(a) end

--- Returns the sign of the determinant, and the logarithm of its magnitude.
---
--- ```lua
--- local sign, logarithm = cl.linalg.slogdet(cl.array { { 0, 2 }, { 4, 0 } })
--- print(("%.3f"):format(sign * math.exp(logarithm))) --> -8.000
--- ```
---
--- See docs/linalg.md#measures.
---@param a cl.Array
---@return any
---@return any
function Linalg.slogdet(a) end

--- Returns the rank, which is the number of independent rows. It counts the singular values that are more
--- than `rtol` times the greatest.
---
--- ```lua
--- print(cl.linalg.matrix_rank(cl.array { { 1, 2 }, { 2, 4 } })) --> 1
--- ```
---
--- See docs/linalg.md#measures.
---@param a cl.Array
---@param options? cl.RankOptions
---@return any
function Linalg.matrix_rank(a, options) end

--- Returns the condition number: the norm of `a` times that of its inverse. The larger it is, the less
--- accurately `solve` can work.
---
--- ```lua
--- print(cl.linalg.cond(cl.array { { 8, 0 }, { 0, 2 } })) --> 4
--- ```
---
--- See docs/linalg.md#measures.
---@param a cl.Array
---@param options? cl.ConditionOptions
---@return any
function Linalg.cond(a, options) end

--- Returns the norm of each matrix, which is a measure of its size. By default that is the square root of the
--- sum of its squared elements.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 2, 4 } }
--- print(cl.linalg.matrix_norm(a)) --> 5
--- print(cl.linalg.matrix_norm(a, { ord = 1 })) --> 6
--- ```
---
--- See docs/linalg.md#measures.
---@param a cl.Array
---@param options? cl.MatrixNormOptions
---@return any
function Linalg.matrix_norm(a, options) end

--- Returns the norm, by default the length, of all the elements as one vector, or along the given axes.
---
--- ```lua
--- print(cl.linalg.vector_norm(cl.array { 3, -4 })) --> 5
--- print(cl.linalg.vector_norm(cl.array { 3, -4 }, { ord = 1 })) --> 7
--- ```
---
--- See docs/linalg.md#measures.
---@param a cl.Array
---@param axis? cl.Axes
---@param options? cl.VectorNormOptions
---@return any
---@overload fun(a: cl.Array, options: cl.VectorNormOptions): any
function Linalg.vector_norm(a, axis, options) end

--- Returns the sum of each matrix's diagonal.
---
--- ```lua
--- print(cl.linalg.trace(cl.array { { 1, 2 }, { 3, 4 } })) --> 5
--- ```
---
--- See docs/linalg.md#measures.
---@param a cl.Array
---@param options? cl.TraceOptions
---@return any
function Linalg.trace(a, options) end

--- Returns a view of each matrix's diagonal.
---
--- ```lua
--- print(cl.linalg.diagonal(cl.array { { 1, 2 }, { 3, 4 } })) --> 1  4
--- ```
---
--- See docs/linalg.md#products-and-views.
---@param a cl.Array
---@param options? cl.DiagonalOptions
---@return cl.Array
function Linalg.diagonal(a, options) end

--- Returns the product of `power` copies of `a`, or of its inverse if `power` is negative.
---
--- ```lua
--- print(cl.linalg.matrix_power(cl.array { { 1, 1 }, { 1, 0 } }, 5))
--- --> 8  5
--- --> 5  3
--- ```
---
--- See docs/linalg.md#products-and-views.
---@param a cl.Array
---@param power integer
---@return cl.Array
function Linalg.matrix_power(a, power) end

--- Returns the cross products of vectors of length 3 along `axis`, by default the last.
---
--- ```lua
--- print(cl.linalg.cross(cl.array { 1, 0, 0 }, cl.array { 0, 1, 0 })) --> 0  0  1
--- ```
---
--- See docs/linalg.md#products-and-views.
---@param a cl.Array
---@param b cl.Array
---@param axis? integer
---@return cl.Array
function Linalg.cross(a, b, axis) end

--- Returns the matrix of all products of an element of `a` with one of `b`.
---
--- ```lua
--- print(cl.linalg.outer(cl.array { 1, 2 }, cl.array { 1, 2, 3 }))
--- --> 1  2  3
--- --> 2  4  6
--- ```
---
--- See docs/linalg.md#products-and-views.
---@param a cl.Array
---@param b cl.Array
---@return cl.Array
function Linalg.outer(a, b) end

--- This is the same as `cl.matmul`.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 3, 4 } }
--- print(cl.linalg.matmul(a, cl.array { 10, 1 })) --> 12  34
--- ```
---
--- See docs/linalg.md.
---@param a cl.Array
---@param b cl.Array
---@param options? cl.MatmulOptions
---@return any
function Linalg.matmul(a, b, options) end

--- This is the same as `cl.matrix_transpose`.
---
--- ```lua
--- print(cl.linalg.matrix_transpose(cl.ones { 2, 3 }).shape) --> {3, 2}
--- ```
---
--- See docs/linalg.md.
---@param a cl.Array
---@return cl.Array
function Linalg.matrix_transpose(a) end

--- This is the same as `cl.tensordot`.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 3, 4 } }
--- print(cl.linalg.tensordot(a, a)) --> 30
--- ```
---
--- See docs/linalg.md.
---@param a cl.Array
---@param b cl.Array
---@param axes? integer|cl.Axes[]
---@return any
function Linalg.tensordot(a, b, axes) end

--- This is the same as `cl.vecdot`.
---
--- ```lua
--- print(cl.linalg.vecdot(cl.array { 1, 2 }, cl.array { 3, 4 })) --> 11
--- ```
---
--- See docs/linalg.md.
---@param a cl.Array
---@param b cl.Array
---@param axis? integer
---@return any
function Linalg.vecdot(a, b, axis) end

--- For `ctx:link`.
---@class cl.LinkOptions: cl.DeviceOptions
---@field options? cl.Strings # options for the linker
---@field library? boolean # makes a library in place of an executable

--- For `cl.linspace`.
---@class cl.LinspaceOptions: cl.MakeOptions
---@field endpoint? boolean # false stops one step before `last`

--- For `cl.load`.
---@class cl.LoadOptions
---@field type? cl.TypeLike # by default the file's, and double for CSV; a picture is rescaled to it
---@field device? cl.Queue|cl.DeviceLike # where the Arrays live, in place of the default queue
---@field orient? boolean # false ignores a picture's EXIF orientation
---@field max_pixels? number # the largest picture to accept, by default 2^28
---@field names? string|string[]|function # which of an archive's Arrays to load
---@field columns? cl.ColumnKeys # the columns of CSV to load as numbers; by default all that hold numbers
---@field text? cl.ColumnKeys # the columns of CSV to load as lists of strings
---@field header? boolean # whether the first row of CSV names the columns; by default it is detected
---@field skip? integer|integer[] # how many lines of CSV to leave out at the top, or which lines
---@field separator? string # the character between the cells of CSV; by default it is detected
---@field decimal? "."|"," # the decimal mark of CSV; by default it is detected
---@field missing? string|string[] # further texts that mark a missing value in CSV
---@field encoding? string # the text encoding of CSV that has no byte order mark, by default UTF-8

--- An Array, or an archive's Arrays by name.
---@alias cl.Loaded cl.Array|table<string, cl.Array>

--- The argument for a `local` pointer, from `cl.local_memory`.
---@class cl.LocalMemory: cl.Object
---@field nbytes integer # Its size for each work-group.

--- For `cl.linalg.lu`.
---@class cl.LuOptions
---@field p_indices? boolean # gives `p` as indices, such that `a` is `l[p]:matmul(u)`

--- For `cl.action` of a Lua function.
---@class cl.LuaActionOptions: cl.LuaKernelOptions, cl.TaskOptions
---@field type? cl.TypeLike # the type of the result's elements; by default that of what the function stores

--- A Lua function that a device calls many times at once, from `cl.kernel`. Each call is a work-item.
---@class cl.LuaKernel: cl.Object
---@overload fun(range: integer|cl.LuaRange, ...: any): cl.Event
---@field name string # The option `name`, or else the function's own.
local LuaKernel = {}

--- Returns the OpenCL C source that a launch with these arguments would run.
---
--- ```lua
--- local clear = cl.kernel(function(i, list) list[i] = 0 end)
--- local source = clear:explain(3, cl.ones(3))
--- print(source:match "global %a+") --> global float
--- ```
---
--- See docs/kernels.md#speed.
---@param range integer|cl.LuaRange
---@param ... any
---@return string
function LuaKernel:explain(range, ...) end

--- Times the kernel with work-groups of different sizes, and remembers the fastest for later launches.
--- Returns that size, and all the timings. The data stays as it was.
---
--- ```lua
--- local double = cl.kernel(function(i, list) list[i] = 2 * list[i] end)
--- local x = cl.ones(64)
--- local fastest, timings = double:tune({ #x, groups = { 8, 16 } }, x)
--- print(fastest == timings[1].group, x[1]) --> true  1
--- ```
---
--- See docs/profiling.md#tune-a-kernel.
---@param range integer|cl.TuneRange
---@param ... any
---@return cl.Sizes?
---@return cl.Timing[]
function LuaKernel:tune(range, ...) end

--- Returns the work-group size that `tune` has found for such a launch, or nil.
---
--- ```lua
--- local clear = cl.kernel(function(i, list) list[i] = 0 end)
--- local fastest = clear:tune({ 64, groups = { 8, 16 } }, cl.ones(64))
--- print(clear:tuned_group(64) == fastest) --> true
--- clear:forget_tuning()
--- print(clear:tuned_group(64)) --> nil
--- ```
---
--- See docs/profiling.md#tune-a-kernel.
---@param range integer|cl.LuaRange
---@param device? cl.Device
---@return cl.Sizes?
function LuaKernel:tuned_group(range, device) end

--- Forgets the work-group sizes that `tune` found, on the default device and on those where the kernel has
--- run.
---
--- ```lua
--- local clear = cl.kernel(function(i, list) list[i] = 0 end)
--- local fastest = clear:tune({ 64, groups = { 8, 16 } }, cl.ones(64))
--- print(clear:tuned_group(64) == fastest) --> true
--- clear:forget_tuning()
--- print(clear:tuned_group(64)) --> nil
--- ```
---
--- See docs/profiling.md#tune-a-kernel.
function LuaKernel:forget_tuning() end

--- How a Lua function is compiled.
---@class cl.LuaKernelOptions
---@field checked? boolean # false leaves out the checks for indices out of range and for integer errors
---@field real? "float"|"double" # the type of floats; by default `'float'`, unless an Array is `'double'`
---@field name? string # for errors and profiles; by default the function's own
---@field random? cl.Random # the generator from which `math.random` takes its numbers

--- How many work-items to run along each axis, as in `{rows, columns}`, with options by name. Neighbouring
--- work-items differ in their last index.
---@class cl.LuaRange: cl.CommandOptions
---@field [integer] integer
---@field group? cl.Sizes # the size of each work-group, with as many numbers as the range
---@field offset? cl.Sizes # what is added to each index
---@field pad? boolean # rounds the range up to whole groups, if the function uses its work-group

--- For the functions that make Arrays. They may take the place of the type.
---@class cl.MakeOptions
---@field device? cl.Queue|cl.DeviceLike # where the Array lives, in place of the default queue

--- For `queue:map`.
---@class cl.MapOptions: cl.PartOptions
---@field access? cl.Access|"discard" # what the host will do; `'discard'` loses the old contents

--- For `cl.matmul`.
---@class cl.MatmulOptions
---@field precision? "full"|"tf32" # `tf32` lets a GPU's tensor cores go faster, by rounding `float` factors to 11 bits

--- For `cl.linalg.matrix_norm`.
---@class cl.MatrixNormOptions
---@field ord? number|"fro"|"nuc" # by default `'fro'`; the numbers are 1, 2, `math.huge` and their negatives
---@field keep? boolean # leaves the last two axes, with length 1

--- For `cl.max_pool1d`, `max_pool2d` and `max_pool3d`.
---@class cl.MaxPoolOptions: cl.WindowOptions
---@field dilation? integer|integer[] # the distance between a window's elements; by default 1
---@field ceil_mode? boolean # whether to keep a last window that hangs over the end

--- For medians.
---@class cl.MedianOptions
---@field keep? boolean # keeps each reduced axis with length 1

--- A Buffer, an Image or an Svm.
---@alias cl.Memory cl.Buffer|cl.Image|cl.Svm

--- How the memory was exported. `device.external_memory_import_handle_types` lists those that work.
---@alias cl.MemoryHandleKind "opaque_fd"|"dma_buf"|"opaque_win32"|"opaque_win32_kmt"|"d3d11_texture"|"d3d11_texture_kmt"|"d3d12_heap"|"d3d12_resource"

--- Amounts of device memory, in bytes.
---@class cl.MemoryUse
---@field live integer # in use
---@field cached integer # freed by Arrays, and kept for new ones to reuse
---@field peak integer # the most so far

--- For `cl.meshgrid`.
---@class cl.MeshgridOptions
---@field indexing? "xy"|"ij" # `xy`, the default, swaps the first two axes, so that x runs along rows

--- For `queue:migrate`.
---@class cl.MigrateOptions: cl.CommandOptions
---@field to_host? boolean # moves the memory to the host instead
---@field discard? boolean # lets the driver throw its contents away, instead of moving them

--- Which kernel.
---@class cl.NameOptions
---@field name? string # the kernel, if the source has several

--- For `cl.nonzero`.
---@class cl.NonzeroOptions
---@field per_axis? boolean # gives one Array of indices for each axis

--- The methods that most of luacl's objects have. The garbage collector frees objects, so `release` is
--- optional.
---@class cl.Object
local Object = {}

--- Returns all of the object's properties in a table.
---
--- ```lua
--- print(cl.zeros({ 2, 3 }):info().size) --> 6
--- ```
---
--- See docs/core.md#conventions.
---@return table<string, any>
function Object:info() end

--- Frees the object now, without waiting for the garbage collector. A `<close>` variable does the same.
--- Releasing twice is harmless, but any other use afterwards is an error. Objects that depend on this one
--- keep working.
---
--- ```lua
--- local a = cl.ones(1000)
--- a:release()
--- print((pcall(a.sum, a))) --> false
--- ```
---
--- See docs/core.md#conventions.
function Object:release() end

--- An Array or a single Lua value. Operands of different shapes are broadcast, which means repeated to fit
--- each other. A string holds the digits of a 64-bit integer.
---@alias cl.Operand cl.Array|number|boolean|string|cl.Scalar|cl.Complex

--- For `cl.pad`.
---@class cl.PadOptions
---@field mode? "constant"|"edge"|"reflect"|"symmetric"|"wrap"|"maximum"|"minimum"|"mean"|"median" # what the border holds; by default `constant`
---@field value? any # what a constant border holds; by default 0

--- A kernel's parameter. It is empty if the driver cannot describe it.
---@class cl.Parameter
---@field name string # as the source spells them
---@field type string # as the source spells them
---@field base_type? cl.Type # the type that it has or points at, with typedefs resolved
---@field address_space "global"|"local"|"constant"|"private"
---@field access cl.Access|"none"
---@field qualifiers ("const"|"restrict"|"volatile"|"pipe")[]

--- A part of some memory.
---@class cl.PartOptions: cl.CommandOptions
---@field offset? integer # where the part starts in a Buffer or Svm, in bytes from 0
---@field size? integer # in bytes; by default the size of the Host or string, or else all the rest
---@field origin? cl.Sizes # in an Image, in pixels from 0; by default all of it
---@field region? cl.Sizes # in an Image, in pixels from 0; by default all of it

--- For `device:partition`. Give exactly one of these.
---@class cl.PartitionOptions
---@field equally? integer # the number of compute units in every part
---@field counts? integer[] # a list with the number of compute units for each part
---@field affinity? string # a name from `device.partition_affinity_domain`

--- Packets that only kernels read and write, from `ctx:pipe`.
---@class cl.Pipe: cl.Resource
---@field type cl.Type # The packets' type.
---@field size integer # How many packets it holds.
---@field nbytes integer # Its size in bytes.
---@field context cl.Context # Its context.
---@field max_packets integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field packet_size integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field properties table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.

--- An Image's format.
---@class cl.PixelOptions
---@field order? cl.ChannelOrder # a pixel's channels; by default as many as the data has, or `'rgba'`
---@field type? cl.ChannelType # how a channel is stored; by default as in the data, or `'float'`
---@field access? cl.Access # what kernels may do

--- A team kernel's argument that differs from piece to piece.
---@class cl.Placeholder

--- One OpenCL driver. `cl.platforms()` lists them.
---@class cl.Platform: cl.Resource
---@field devices cl.Device[] # Its devices.
---@field extensions string[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field extensions_with_version { name: string, version: string }[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field host_timer_resolution integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field name string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field numeric_version string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field profile string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field vendor string # OpenCL's info query of that name; nil if the driver does not answer it.
---@field version string # OpenCL's info query of that name; nil if the driver does not answer it.
local Platform = {}

--- Tells the driver that it may free its compiler's memory. The next build loads the compiler again.
---
--- ```lua
--- cl.device().platform:unload_compiler()
--- print(cl.kernel("kernel void later() {}").name) --> later
--- ```
---
--- See docs/core.md#platform-and-device.
function Platform:unload_compiler() end

--- Returns the address of a C function from one of the driver's extensions, or nil if it has no such
--- function.
---
--- ```lua
--- local platform = cl.device().platform
--- print(platform:extension_function "clNoSuchFunction") --> nil
--- ```
---
--- See docs/core.md#platform-and-device.
---@param name string
---@return lightuserdata?
function Platform:extension_function(name) end

--- Compiled code that holds kernels, from `ctx:program` or a similar method.
---@class cl.Program: cl.Resource
---@field context cl.Context # Its context.
---@field devices cl.Device[] # The devices that it was built for.
---@field kernel_names string[] # The names of its kernels.
---@field num_kernels integer # How many kernels it has.
---@field log string # The compiler's log.
---@field source string? # The text that the compiler saw.
---@field il string? # The SPIR-V that it was made from.
---@field binaries string[] # Its compiled code, as a string for each device. `ctx:program_binary` takes these.
---@field binary_type "executable"|"compiled_object"|"library" # What stage it has reached. Only an executable has kernels.
---@field cached boolean # Whether the disk cache supplied it.
---@field binary_sizes integer[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field num_devices integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field scope_global_ctors_present boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field scope_global_dtors_present boolean # OpenCL's info query of that name; nil if the driver does not answer it.
local Program = {}

--- Returns a new Kernel for one of its kernel functions. The name is needed only if there are several.
---
--- ```lua
--- local program = cl.context():program "kernel void a() {} kernel void b() {}"
--- print(program:kernel("b").name) --> b
--- ```
---
--- See docs/core.md#program.
---@param name? string
---@return cl.Kernel
function Program:kernel(name) end

--- Returns a table with a new Kernel for each of its kernel functions, by name.
---
--- ```lua
--- local program = cl.context():program "kernel void a() {} kernel void b() {}"
--- local kernels = program:kernels()
--- print(kernels.a.name, kernels.b.name) --> a  b
--- ```
---
--- See docs/core.md#program.
---@return table<string, cl.Kernel>
function Program:kernels() end

--- Returns how the build went on one device, by default the Program's first.
---
--- ```lua
--- local program = cl.context():program "kernel void idle() {}"
--- print(program:build_info().status) --> success
--- ```
---
--- See docs/core.md#program.
---@param device? cl.Device
---@return cl.BuildInfo
function Program:build_info(device) end

--- For `ctx:program`.
---@class cl.ProgramOptions: cl.CompileOptions, cl.CacheOptions

--- For `cl.linalg.qr`.
---@class cl.QrOptions
---@field mode? "reduced"|"complete"|"r" # `'complete'` makes `q` square, and `'r'` gives only `r`

--- For quantiles.
---@class cl.QuantileOptions: cl.MedianOptions
---@field method? "linear"|"lower"|"higher"|"nearest"|"midpoint" # what to give between two elements

--- A list of commands, such as launches and copies, that one device works through while your Lua goes on.
--- `cl.queue()` and `ctx:queue()` give one.
---@class cl.Queue: cl.Resource
---@field context cl.Context # Its context.
---@field device cl.Device # Its device.
---@field profiling boolean # Whether it was made with that option.
---@field out_of_order boolean # Whether it was made with that option.
---@field properties ("out_of_order"|"profiling"|"on_device"|"on_device_default")[] # OpenCL's info query of that name; nil if the driver does not answer it.
---@field properties_array table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.
---@field size integer # OpenCL's info query of that name; nil if the driver does not answer it.
local Queue = {}

--- Launches a kernel on this queue with `range` work-items, and returns an Event without waiting. Give all
--- the kernel's arguments, or none to reuse the last ones.
---
--- ```lua
--- local square = cl.kernel(function(i, list) list[i] = i * i end)
--- local x = cl.zeros(3)
--- cl.queue():run(square, #x, x):wait()
--- print(x) --> 1  4  9
--- ```
---
--- See docs/core.md#launching.
---@param kernel cl.Kernel|cl.LuaKernel
---@param range integer|cl.Range
---@param ... any
---@return cl.Event
function Queue:run(kernel, range, ...) end

--- Sends the queued commands to the device, and returns without waiting for them.
---
--- ```lua
--- local a = (cl.ones(1000) * 2):eval()
--- cl.queue():flush() -- the device works while your Lua does something else
--- print(a[1]) --> 2
--- ```
---
--- See docs/core.md#queue.
function Queue:flush() end

--- Waits until all its commands have ended, and returns true. If `seconds` pass first, it returns nil and
--- `'timeout'`. It raises the error of a failed command that has not been reported yet.
---
--- ```lua
--- local queue = cl.queue()
--- local filled = queue:fill(queue.context:buffer(16, { type = "int" }), 7)
--- print(queue:finish(), filled.status) --> true  complete
--- ```
---
--- See docs/async.md#waits.
---@param seconds? number
---@return true?
---@return "timeout"?
function Queue:finish(seconds) end

--- Returns an Event that completes when all earlier commands have, or else when those in its `wait` list
--- have.
---
--- ```lua
--- local a = (cl.ones(1000) * 2):eval()
--- local computed = a.queue:marker()
--- print(computed:wait()) --> true
--- ```
---
--- See docs/core.md#queue.
---@param options? cl.CommandOptions
---@return cl.Event
function Queue:marker(options) end

--- Works as `queue:marker` does, and also holds back later commands until then. Only an out-of-order queue
--- needs one.
---
--- ```lua
--- local queue, host = cl.queue(), cl.host("int", 2)
--- local buffer = queue.context:buffer(host)
--- queue:fill(buffer, 7)
--- queue:barrier() -- only an out-of-order queue needs this
--- queue:read(buffer, host)
--- print(host) --> Host int[2] {7, 7}
--- ```
---
--- See docs/core.md#queue.
---@param options? cl.CommandOptions
---@return cl.Event
function Queue:barrier(options) end

--- Calls a Lua function once the earlier commands have ended. It runs on your own thread, during a wait or
--- `cl.poll`. Later commands wait until it returns.
---
--- ```lua
--- local queue = cl.queue()
--- queue:call(function() print "second" end)
--- print "first"
--- queue:finish()
--- --> first
--- --> second
--- ```
---
--- See docs/async.md#a-lua-function-in-queue-order.
---@param fn function
---@param options? cl.CommandOptions
---@return cl.Event
function Queue:call(fn, options) end

--- Calls a function on another thread once the earlier commands have ended. It is a Lua function with no
--- upvalues, or a C function. A Buffer among the arguments reaches a Lua function as a Host of `uchar`.
---
--- ```lua
--- local queue, host = cl.queue(), cl.host("int", { 1, 2 })
--- local buffer = queue.context:buffer(host)
--- queue:native(function(bytes, value) bytes:as("int")[2] = value end, buffer, 9)
--- queue:read(buffer, host)
--- print(host) --> Host int[2] {1, 9}
--- ```
---
--- See docs/async.md#native-kernels.
---@param fn any
---@param ... any
---@return cl.Event
function Queue:native(fn, ...) end

--- Copies bytes from the device's memory into a Host, without converting them. It waits for the copy unless
--- `async` is true.
---
--- ```lua
--- local queue = cl.queue()
--- local buffer = queue.context:buffer(3 * 4) -- three ints of 4 bytes
--- queue:write(buffer, cl.host("int", { 1, 2, 3 }))
--- local last_two = cl.host("int", 2)
--- queue:read(buffer, last_two, { offset = 4 })
--- print(last_two) --> Host int[2] {2, 3}
--- ```
---
--- See docs/core.md#queue.
---@param from cl.Memory
---@param into cl.HostLike
---@param options? cl.TransferOptions
---@return cl.Event
function Queue:read(from, into, options) end

--- Copies bytes from a Host or a string into the device's memory, without converting them. It waits for the
--- copy unless `async` is true.
---
--- ```lua
--- local queue = cl.queue()
--- local buffer = queue.context:buffer(3 * 4) -- three ints of 4 bytes
--- queue:write(buffer, cl.host("int", { 1, 2, 3 }))
--- local last_two = cl.host("int", 2)
--- queue:read(buffer, last_two, { offset = 4 })
--- print(last_two) --> Host int[2] {2, 3}
--- ```
---
--- See docs/core.md#queue.
---@param to cl.Memory
---@param data cl.HostLike|string
---@param options? cl.TransferOptions
---@return cl.Event
function Queue:write(to, data, options) end

--- Copies bytes from one place in the device's memory to another. The two parts must not overlap, and an Svm
--- can only be copied to another Svm.
---
--- ```lua
--- local queue, text = cl.queue(), cl.host("uchar", 5)
--- local from, to = queue.context:buffer "luacl", queue.context:buffer "....."
--- queue:copy(from, to, { size = 3, to_offset = 1 })
--- queue:read(to, text)
--- print(text:bytes()) --> .lua.
--- ```
---
--- See docs/core.md#queue.
---@param from cl.Memory
---@param to cl.Memory
---@param options? cl.CopyOptions
---@return cl.Event
function Queue:copy(from, to, options) end

--- Fills device memory with one value. That is a plain Lua value if the memory has an element type, and
--- otherwise a typed Value. An Image takes a colour.
---
--- ```lua
--- local queue, host = cl.queue(), cl.host("int", 3)
--- local buffer = queue.context:buffer(host)
--- queue:fill(buffer, 7, { offset = 4 })
--- queue:read(buffer, host)
--- print(host) --> Host int[3] {0, 7, 7}
--- ```
---
--- See docs/core.md#queue.
---@param memory cl.Memory
---@param value any
---@param options? cl.PartOptions
---@return cl.Event
function Queue:fill(memory, value, options) end

--- Treats a Buffer as rows of bytes, and copies a rectangle or a box of them into a Host. It waits for the
--- copy unless `async` is true.
---
--- ```lua
--- local queue, corner = cl.queue(), cl.host("uchar", 4)
--- local grid = queue.context:buffer("abc" .. "def" .. "ghi")
--- local box = { origin = { 1, 1 }, region = { 2, 2 }, row_pitch = 3 }
--- queue:read_rect(grid, corner, box)
--- print(corner:bytes()) --> efhi
--- ```
---
--- See docs/core.md#queue.
---@param from cl.Buffer
---@param into cl.HostLike
---@param options cl.RectOptions
---@return cl.Event
function Queue:read_rect(from, into, options) end

--- Treats a Buffer as rows of bytes, and copies a Host or a string into a rectangle or a box of them. It
--- waits for the copy unless `async` is true.
---
--- ```lua
--- local queue, text = cl.queue(), cl.host("uchar", 6)
--- local grid = queue.context:buffer("abc" .. "def")
--- queue:write_rect(grid, "XY", { region = { 1, 2 }, row_pitch = 3 })
--- queue:read(grid, text)
--- print(text:bytes()) --> XbcYef
--- ```
---
--- See docs/core.md#queue.
---@param to cl.Buffer
---@param data cl.HostLike|string
---@param options cl.RectOptions
---@return cl.Event
function Queue:write_rect(to, data, options) end

--- Treats two Buffers as rows of bytes, and copies a rectangle or a box from one to the other.
---
--- ```lua
--- local queue, text = cl.queue(), cl.host("uchar", 2)
--- local grid = queue.context:buffer("abc" .. "def")
--- local column = queue.context:buffer(2)
--- queue:copy_rect(grid, column, { region = { 1, 2 }, from_row_pitch = 3 })
--- queue:read(column, text)
--- print(text:bytes()) --> ad
--- ```
---
--- See docs/core.md#queue.
---@param from cl.Buffer
---@param to cl.Buffer
---@param options cl.CopyRectOptions
---@return cl.Event
function Queue:copy_rect(from, to, options) end

--- Moves memory to the queue's device now, so that a later command need not wait for that.
---
--- ```lua
--- local queue = cl.queue()
--- local buffer = queue.context:buffer(cl.host("float", 1000))
--- print(queue:migrate(buffer):wait()) --> true
--- ```
---
--- See docs/core.md#queue.
---@param memory cl.Memory|cl.Memory[]
---@param options? cl.MigrateOptions
---@return cl.Event
function Queue:migrate(memory, options) end

--- Returns a Host through which Lua reads and writes the device's memory, until `queue:unmap`. It waits until
--- that is ready. The default type is the memory's own. An Svm takes no type, and is mapped whole.
---
--- ```lua
--- local queue = cl.queue()
--- local buffer = queue.context:buffer(cl.host("int", { 1, 2, 3 }))
--- local numbers = queue:map(buffer)
--- numbers[1] = numbers[2] + numbers[3] -- changes the Buffer itself
--- print(numbers[1]) --> 5
--- queue:unmap(numbers)
--- ```
---
--- See docs/async.md#mapping.
---@param memory cl.Memory
---@param type? cl.TypeLike
---@param options? cl.MapOptions
---@return cl.Host
---@return cl.Event
---@overload fun(self: cl.Queue, memory: cl.Memory, options: cl.MapOptions): cl.Host, cl.Event
function Queue:map(memory, type, options) end

--- Gives mapped memory back to the device. Using the Host afterwards is an error.
---
--- ```lua
--- local queue = cl.queue()
--- local buffer = queue.context:buffer(cl.host("int", { 1, 2, 3 }))
--- local numbers = queue:map(buffer)
--- numbers[1] = numbers[2] + numbers[3] -- changes the Buffer itself
--- print(numbers[1]) --> 5
--- queue:unmap(numbers)
--- ```
---
--- See docs/async.md#mapping.
---@param host cl.Host
---@param options? cl.CommandOptions
---@return cl.Event
function Queue:unmap(host, options) end

--- Takes shared memory over from the graphics API. Until then, any command that uses that memory is an error.
---
--- ```lua
--- -- fd is the file descriptor of 16 bytes that Vulkan has exported.
--- local queue = cl.queue()
--- local buffer = queue.context:import_buffer("opaque_fd", fd, 16)
--- queue:acquire_external(buffer)
--- print(cl.from_buffer(buffer):set(7)) --> 7  7  7  7
--- queue:release_external(buffer):wait() -- now Vulkan may read the values
--- print(buffer.acquired) --> false
--- ```
---
--- See docs/graphics.md#acquiring-and-releasing.
---@param memory cl.ExternalMemory|cl.ExternalMemory[]
---@param options? cl.CommandOptions
---@return cl.Event
function Queue:acquire_external(memory, options) end

--- Gives acquired memory back to the graphics API, which can then use it again. This frees nothing.
---
--- ```lua
--- -- fd is the file descriptor of 16 bytes that Vulkan has exported.
--- local queue = cl.queue()
--- local buffer = queue.context:import_buffer("opaque_fd", fd, 16)
--- queue:acquire_external(buffer)
--- print(cl.from_buffer(buffer):set(7)) --> 7  7  7  7
--- queue:release_external(buffer):wait() -- now Vulkan may read the values
--- print(buffer.acquired) --> false
--- ```
---
--- See docs/graphics.md#acquiring-and-releasing.
---@param memory cl.ExternalMemory|cl.ExternalMemory[]
---@param options? cl.CommandOptions
---@return cl.Event
function Queue:release_external(memory, options) end

--- Adds a command that ends when the graphics API signals the semaphore. Your Lua does not wait for it.
---
--- ```lua
--- -- These are the file descriptors of two semaphores that Vulkan has exported.
--- local queue = cl.queue()
--- local drawn = queue.context:import_semaphore("opaque_fd", drawn_fd)
--- local computed = queue.context:import_semaphore("opaque_fd", computed_fd)
--- queue:wait_semaphore(drawn)
--- -- The kernels that you launch here run once Vulkan has drawn.
--- print(queue:signal_semaphore(computed):wait()) --> true
--- ```
---
--- See docs/graphics.md#semaphores.
---@param semaphore cl.Semaphore
---@param options? cl.SemaphoreOptions
---@return cl.Event
function Queue:wait_semaphore(semaphore, options) end

--- Adds a command that signals the semaphore, so that the graphics API can go on. It also sends the queued
--- commands to the device.
---
--- ```lua
--- -- These are the file descriptors of two semaphores that Vulkan has exported.
--- local queue = cl.queue()
--- local drawn = queue.context:import_semaphore("opaque_fd", drawn_fd)
--- local computed = queue.context:import_semaphore("opaque_fd", computed_fd)
--- queue:wait_semaphore(drawn)
--- -- The kernels that you launch here run once Vulkan has drawn.
--- print(queue:signal_semaphore(computed):wait()) --> true
--- ```
---
--- See docs/graphics.md#semaphores.
---@param semaphore cl.Semaphore
---@param options? cl.SemaphoreOptions
---@return cl.Event
function Queue:signal_semaphore(semaphore, options) end

--- For `ctx:queue`.
---@class cl.QueueOptions
---@field device? cl.Device # by default the context's first
---@field profiling? boolean # gives its events a `duration`
---@field out_of_order? boolean # lets commands run in any order that their `wait` lists and barriers allow

--- A generator of random Arrays, from `cl.random`. It is not fit for cryptography.
---@class cl.Random: cl.Object
---@field seed integer|string # Its seed, which is a string of digits if this Lua cannot hold it exactly.
---@field draws integer # How many times random numbers have been drawn from it.
local Random = {}

--- Returns an Array of random floats that are at least 0 and less than 1.
---
--- ```lua
--- local x = cl.random(1):uniform(1000)
--- print(x:min() >= 0, x:max() < 1) --> true  true
--- ```
---
--- See docs/random.md.
---@param shape cl.Shape
---@param type? cl.TypeLike
---@return cl.Array
function Random:uniform(shape, type) end

--- Returns an Array of random floats from the normal distribution, with mean 0 and standard deviation 1.
---
--- ```lua
--- local heights = 170 + 10 * cl.random(1):normal(1000)
--- print(math.abs(heights:mean() - 170) < 2) --> true
--- ```
---
--- See docs/random.md.
---@param shape cl.Shape
---@param type? cl.TypeLike
---@return cl.Array
function Random:normal(shape, type) end

--- Returns an Array of random integers from `low` to `high`, both included. The default type is `'long'`.
---
--- ```lua
--- local dice = cl.random(1):integers(1, 6, 200)
--- print(dice:min(), dice:max()) --> 1  6
--- ```
---
--- See docs/random.md.
---@param low integer|string
---@param high integer|string
---@param shape cl.Shape
---@param type? cl.TypeLike
---@return cl.Array
function Random:integers(low, high, shape, type) end

--- Returns the integers from 1 to `items` in a random order. Given an Array, it returns a copy that is
--- shuffled along `axis`, by default the first.
---
--- ```lua
--- local order = cl.random(1):permutation(5)
--- print(order:sort()) --> 1  2  3  4  5
--- ```
---
--- See docs/random.md#permutations-and-choices.
---@param items integer|cl.Array
---@param axis? integer
---@return cl.Array
function Random:permutation(items, axis) end

--- Picks random items to fill `shape`: integers from 1 to `items`, or the elements or rows of an Array.
---
--- ```lua
--- local prizes = cl.array { 10, 20, 30 }
--- print(cl.random(1):choice(prizes, 2, { weights = { 0, 1, 0 } })) --> 20  20
--- ```
---
--- See docs/random.md#permutations-and-choices.
---@param items integer|cl.Array
---@param shape cl.Shape
---@param options? cl.ChoiceOptions
---@return cl.Array
function Random:choice(items, shape, options) end

--- How many work-items to run along one to three axes, as in `{nx, ny}`, with options by name.
---@class cl.Range: cl.Extent, cl.CommandOptions
---@field group? cl.Sizes # the size of each work-group, with as many numbers as the range

--- For `cl.linalg.lstsq`, `pinv` and `matrix_rank`.
---@class cl.RankOptions
---@field rtol? number|cl.Array # a singular value counts as 0 unless it exceeds this times the greatest

--- For `queue:read_rect` and `queue:write_rect`.
---@class cl.RectOptions: cl.CommandOptions
---@field region cl.Sizes # the size of the box, as `{bytes in a row, rows, slices}`
---@field origin? cl.Sizes # its corner in the Buffer and in the Host, in the same units, from 0
---@field host_origin? cl.Sizes # its corner in the Buffer and in the Host, in the same units, from 0
---@field row_pitch? integer # the bytes between rows or slices
---@field slice_pitch? integer # the bytes between rows or slices
---@field host_row_pitch? integer # the bytes between rows or slices
---@field host_slice_pitch? integer # the bytes between rows or slices
---@field async? boolean # returns at once

--- For reductions.
---@class cl.ReduceOptions
---@field keep? boolean # keeps each reduced axis with length 1, so the result is always an Array

--- A reduction, from `cl.reduction`.
---@class cl.Reduction
---@overload fun(...: any): any

--- For `cl.reduction`.
---@class cl.ReductionOptions: cl.FoldOptions
---@field reduce string|function # combines `a` and `b`; their order and grouping must not matter

--- Where the devices' time went, from `cl.profile`. Print it for a table.
---@class cl.Report
---@field rows cl.ReportRow[] # A row for each kernel, and each kind of transfer, on each device.
---@field builds cl.ReportBuild[] # One entry for each program that was built.
---@field count integer # How many commands the rows cover.
---@field wall_time number # The seconds from the call until its commands had ended.
---@field device_time number # The seconds of all commands, and of all builds.
---@field compile_time number # The seconds of all commands, and of all builds.
---@field omitted integer # How many commands did not fit in the timeline of `report:trace`.
local Report = {}

--- Returns a timeline of the commands, as JSON in Chrome's trace format.
---
--- ```lua
--- local report = cl.profile(function() return cl.ones(100):sum() end)
--- print(report:trace():match "traceEvents") --> traceEvents
--- ```
---
--- See docs/profiling.md#the-trace.
---@return string
function Report:trace() end

--- Writes a timeline of the commands to a file, which Perfetto and `chrome://tracing` can show.
---
--- ```lua
--- local report = cl.profile(function() return cl.ones(100):sum() end)
--- report:save "trace.json"
--- local file = assert(io.open "trace.json")
--- print(file:read "*a" == report:trace()) --> true
--- file:close()
--- ```
---
--- See docs/profiling.md#the-trace.
---@param path string
function Report:save(path) end

--- One build.
---@class cl.ReportBuild
---@field name string
---@field line? string
---@field start number # in seconds
---@field time number # in seconds
---@field outcome "compiled"|"cached"|"failed"

--- The commands of one name on one device.
---@class cl.ReportRow
---@field name string
---@field device string
---@field kind "kernel"|"transfer"
---@field generated boolean # whether luacl wrote the kernel
---@field lines string[] # each `file:line` that gave such a command
---@field line? string # the first of those
---@field count integer # all commands, those that failed, and those with no times
---@field failed integer # all commands, those that failed, and those with no times
---@field untimed integer # all commands, those that failed, and those with no times
---@field time number # in seconds
---@field compile_time number # in seconds
---@field mean? number # nil if no command was timed
---@field min? number # nil if no command was timed
---@field max? number # nil if no command was timed
---@field bytes integer # for a kernel, an estimate
---@field bandwidth? number # in GB/s

--- For `cl.reshape`.
---@class cl.ReshapeOptions
---@field copy? boolean # true always copies; false gives a view wherever one is possible, and else raises an error

--- An object that has a handle, by which C libraries know it.
---@class cl.Resource: cl.Object
---@field handle lightuserdata # The OpenCL handle, or a Host's address, for C libraries. It is valid while the object lives.

--- For running sums and products.
---@class cl.RunningOptions
---@field type? cl.TypeLike # the result's type, to which the elements are converted first
---@field starts? cl.Array # an Array of `'bool'`, which is true where the total starts again

--- How a kernel reads an Image, from `ctx:sampler`.
---@class cl.Sampler: cl.Resource
---@field filter cl.Filter # What is read between pixels.
---@field addressing cl.Addressing # What lies past the edge.
---@field normalized boolean # Whether coordinates run from 0 to 1.
---@field context cl.Context # Its context.
---@field addressing_mode "none"|"clamp_to_edge"|"clamp"|"repeat"|"mirrored_repeat" # OpenCL's info query of that name; nil if the driver does not answer it.
---@field filter_mode "nearest"|"linear" # OpenCL's info query of that name; nil if the driver does not answer it.
---@field normalized_coords boolean # OpenCL's info query of that name; nil if the driver does not answer it.
---@field properties table<string, any> # OpenCL's info query of that name; nil if the driver does not answer it.
---@field reference_count integer # OpenCL's info query of that name; nil if the driver does not answer it.

--- For `ctx:sampler`.
---@class cl.SamplerOptions
---@field filter? cl.Filter # by default `'nearest'`
---@field addressing? cl.Addressing # by default `'clamp_to_edge'`
---@field normalized? boolean # makes coordinates run from 0 to 1, as the repeating modes need

--- For `cl.save`.
---@class cl.SaveOptions
---@field format? "npy"|"npz"|"safetensors"|"csv"|"tsv"|"png"|"jpg"|"jpeg"|"pbm"|"pgm"|"ppm"|"pnm" # by default the path's extension decides
---@field quality? integer # for JPEG, 1 to 100; by default 90
---@field depth? integer # the bits in each channel of a picture, 8 or 16
---@field compress? boolean # whether to compress a .npz file
---@field metadata? table<string, string> # strings by name, to store in a .safetensors file
---@field columns? string|string[] # the names in a CSV header; for a table, also which Arrays to write
---@field separator? string # the character between the cells of CSV
---@field decimal? "."|"," # the decimal mark of CSV

--- A number from `cl.scalar`. It works in arithmetic, as an index and as a kernel's argument, also outside
--- compiled functions.
---@class cl.Scalar
---@field value number # The Lua number. Reading it while a function is being traced is an error.
---@operator unm: cl.Scalar
---@operator bnot: cl.Scalar
---@operator add(number|cl.Scalar): cl.Scalar
---@operator add(cl.Array): cl.Array
---@operator sub(number|cl.Scalar): cl.Scalar
---@operator sub(cl.Array): cl.Array
---@operator mul(number|cl.Scalar): cl.Scalar
---@operator mul(cl.Array): cl.Array
---@operator div(number|cl.Scalar): cl.Scalar
---@operator div(cl.Array): cl.Array
---@operator mod(number|cl.Scalar): cl.Scalar
---@operator mod(cl.Array): cl.Array
---@operator pow(number|cl.Scalar): cl.Scalar
---@operator pow(cl.Array): cl.Array
---@operator idiv(number|cl.Scalar): cl.Scalar
---@operator idiv(cl.Array): cl.Array
---@operator band(number|cl.Scalar): cl.Scalar
---@operator band(cl.Array): cl.Array
---@operator bor(number|cl.Scalar): cl.Scalar
---@operator bor(cl.Array): cl.Array
---@operator bxor(number|cl.Scalar): cl.Scalar
---@operator bxor(cl.Array): cl.Array
---@operator shl(number|cl.Scalar): cl.Scalar
---@operator shl(cl.Array): cl.Array
---@operator shr(number|cl.Scalar): cl.Scalar
---@operator shr(cl.Array): cl.Array

--- A scan, from `cl.scan`.
---@class cl.Scan
---@overload fun(...: any): cl.Array

--- For `cl.scan`.
---@class cl.ScanOptions: cl.FoldOptions
---@field scan string|function # combines `a` with the later `b`; their grouping must not matter
---@field exclusive? boolean # leaves each element out of its own result
---@field segmented? boolean # makes the first argument an Array of `'bool'`, true where the scan starts again

--- For `cl.searchsorted`.
---@class cl.SearchOptions
---@field side? "left"|"right" # whether to insert before equal elements, the default, or after them
---@field sorter? cl.Array # the indices that sort `a`, if it is not sorted itself

--- Picks devices by their kind, by part of their name or their platform's, or by their index in
--- `cl.devices()`.
---@alias cl.Selector "gpu"|"cpu"|"accelerator"|string|integer

--- Orders a queue's commands with those of a graphics API, from `ctx:import_semaphore`.
---@class cl.Semaphore: cl.Resource
---@field kind cl.SemaphoreHandleKind # The kind of handle that it came from.
---@field context cl.Context # Its context.

--- How the semaphore was exported. `device.semaphore_import_handle_types` lists those that work.
---@alias cl.SemaphoreHandleKind "opaque_fd"|"sync_fd"|"opaque_win32"|"opaque_win32_kmt"|"d3d12_fence"

--- For `queue:wait_semaphore` and `queue:signal_semaphore`.
---@class cl.SemaphoreOptions: cl.CommandOptions
---@field value? integer # for a `'d3d12_fence'`, which needs it: the value to wait for, or to set

--- The length of each axis, as in `{rows, columns}`, for up to 8 axes. A number alone means one axis.
---@alias cl.Shape integer|integer[]

--- A Host that a team kernel splits among its devices, from `cl.share`.
---@class cl.Share

--- For `cl.share`.
---@class cl.ShareOptions
---@field access? "read_write"|"write_only" # `'write_only'` saves sending the elements first, so the kernel must set them all

--- For `array:show`.
---@class cl.ShowOptions
---@field width? integer # the most characters and lines to take; by default the terminal's
---@field height? integer # the most characters and lines to take; by default the terminal's
---@field min? number # the ends of the scale; by default the least and greatest finite values
---@field max? number # the ends of the scale; by default the least and greatest finite values
---@field color? boolean|"256"|"truecolor" # false draws in plain characters

--- A number, or a list of up to three: `{x, y, z}`.
---@alias cl.Sizes integer|integer[]

--- For code that is given as snippets of OpenCL C.
---@class cl.SnippetOptions
---@field preamble? string # OpenCL C that goes before the snippets

--- For sorting.
---@class cl.SortOptions
---@field descending? boolean # puts the greatest first
---@field stable? boolean # changes nothing, as equal elements always keep their order

--- How source is compiled.
---@class cl.SourceOptions
---@field defines? table<string, string|number|boolean|cl.Type> # macros by name; false leaves one undefined
---@field include? cl.Strings # the folders that `#include` searches
---@field headers? table<string, string> # the text of headers, by the name that `#include` gives
---@field options? cl.Strings # options for the compiler, such as `'-cl-fast-relaxed-math'`

--- For `var` and `std`.
---@class cl.SpreadOptions: cl.ReduceOptions
---@field ddof? number # is subtracted from the count before dividing by it; 1 gives the sample variance

--- An OpenCL status.
---@class cl.Status
---@field name string # such as `CL_INVALID_VALUE`
---@field code integer

--- A string, or a list of them.
---@alias cl.Strings string|string[]

--- A kernel's sub-groups.
---@class cl.SubGroupInfo
---@field max_num_sub_groups? integer
---@field compile_num_sub_groups? integer
---@field max_sub_group_size? integer # in the `group` that was given
---@field sub_group_count? integer # in the `group` that was given
---@field group? integer[] # a work-group of `count` sub-groups

--- For `kernel:sub_group_info`.
---@class cl.SubGroupOptions
---@field device? cl.Device # by default its program's first
---@field group? cl.Sizes # a work-group to ask about
---@field count? integer # a number of sub-groups to find a work-group for

--- For `cl.linalg.svd`.
---@class cl.SvdOptions
---@field full_matrices? boolean # false makes `u` and `vh` only as large as the singular values need

--- A Host in shared virtual memory, from `ctx:svm`.
---@alias cl.Svm cl.Host

--- For `ctx:svm`.
---@class cl.SvmOptions
---@field grain? cl.Grain # by default `'coarse'`, which your Lua may touch only while it is mapped

--- One run of an Action, from `action:start`.
---@class cl.Task: cl.Object
---@field status "queued"|"submitted"|"running"|"complete"|"failed"|"cancelled" # How far it has come. Reading this also hands waiting tasks to devices that have room.
---@field result cl.Host # Its result, which is nil until it is complete.
---@field error string? # Why it failed.
---@field device cl.Device? # The device that has it or ran it.
local Task = {}

--- Waits for the task, and returns its result. If `seconds` pass first, it returns nil and `'timeout'`. It is
--- an error if the task failed or was cancelled.
---
--- ```lua
--- local twice = cl.action(function(i, input, out) out[i] = 2 * input[i] end)
--- local task = twice:start({ 1, 2, 3 }, 3) -- returns at once
--- print(task:wait()) --> Host long[3] {2, 4, 6}
--- ```
---
--- See docs/actions.md#task.
---@return cl.Host
---@overload fun(self: cl.Task, seconds: number?): cl.Host?, "timeout"?
function Task:wait() end

--- Waits as `task:wait` does, except that inside a coroutine it yields, with no values, until the task has
--- ended.
---
--- ```lua
--- local twice = cl.action(function(i, input, out) out[i] = 2 * input[i] end)
--- local job = coroutine.create(function()
---   print(twice:start({ 21 }, 1):await()[1]) --> 42
--- end)
--- while coroutine.status(job) ~= "dead" do
---   assert(coroutine.resume(job)) -- a game would do this once in each frame
--- end
--- ```
---
--- See docs/actions.md#task.
---@return cl.Host
function Task:await() end

--- Arranges for `fn(task)` to be called once, however the task ends. It runs on your own thread, during a
--- wait or `cl.poll`.
---
--- ```lua
--- local twice = cl.action(function(i, input, out) out[i] = 2 * input[i] end)
--- twice:start({ 21 }, 1):on_complete(function(task) print(task.result[1]) end)
--- twice:finish() --> 42
--- ```
---
--- See docs/actions.md#task.
---@param fn fun(task: cl.Task)
---@return cl.Task
function Task:on_complete(fn) end

--- Cancels the task if it has not started, and returns whether it did.
---
--- ```lua
--- local twice = cl.action(function(i, input, out) out[i] = 2 * input[i] end)
--- local task = twice:start({ 21 }, 1)
--- task:wait()
--- print(task:cancel()) --> false
--- ```
---
--- See docs/actions.md#task.
---@return boolean
function Task:cancel() end

--- What every action takes.
---@class cl.TaskOptions: cl.WarningOptions
---@field data? cl.HostLike|any[]|string # the data that every task can read
---@field devices? cl.DeviceLike|cl.DeviceLike[] # the devices to use; by default all
---@field group? integer # the size of a work-group; the kernel must then check its index
---@field timeout? number # the seconds that one task may run on a device

--- Devices that share each job by their measured speed, from `cl.team`.
---@class cl.Team: cl.Object
---@field devices cl.Device[] # Its devices.
local Team = {}

--- Makes a kernel for all the team's devices, from a Lua function or from OpenCL C. A device on which it
--- fails to build is left out.
---
--- ```lua
--- local square = cl.team():kernel(function(i, list) list[i] = i * i end)
--- local squares = cl.host("int", 4)
--- square(#squares, cl.share(squares))
--- print(squares) --> Host int[4] {1, 4, 9, 16}
--- ```
---
--- See docs/teams.md#making-a-team.
---@param source cl.Strings
---@param options? cl.TeamKernelOptions
---@return cl.TeamKernel
---@overload fun(self: cl.Team, fn: function, options?: cl.LuaKernelOptions): cl.TeamKernel
function Team:kernel(source, options) end

--- Works as `team:kernel` does, on OpenCL C that it reads from one or more files.
---
--- ```lua
--- local file = assert(io.open("twice.cl", "w"))
--- file:write "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }"
--- file:close()
--- local x = cl.host("float", { 1, 2, 3 })
--- cl.team():kernel_file "twice.cl"(#x, cl.share(x))
--- print(x) --> Host float[3] {2, 4, 6}
--- ```
---
--- See docs/teams.md#making-a-team.
---@param path cl.Strings
---@param options? cl.TeamKernelOptions
---@return cl.TeamKernel
function Team:kernel_file(path, options) end

--- A kernel on each device of a team, from `team:kernel`.
---@class cl.TeamKernel: cl.Object
---@overload fun(range: integer|cl.TeamRange, ...: any)
---@field name string # Its name in the source.
---@field args cl.Parameter[] # Its parameters, if it is in OpenCL C.
---@field team cl.Team # Its team.
---@field devices cl.Device[] # The devices on which it was built.
---@field errors table<cl.Device, string> # For each other device, why the build failed.
---@field shares table<cl.Device, integer> # How many work-items each device ran in the last call.

--- For `team:kernel`.
---@class cl.TeamKernelOptions: cl.NameOptions, cl.SourceOptions, cl.CacheOptions

--- How many work-items to run, as `{count}`, with options by name.
---@class cl.TeamRange
---@field [integer] integer
---@field group? cl.Sizes # the size of a work-group, which must divide the count
---@field timeout? number # the seconds for the whole call, after which it raises an error
---@field progress? fun(done: integer, count: integer) # is called after each piece

--- By the device's clock, in nanoseconds.
---@class cl.Timestamps
---@field queued integer
---@field submitted integer
---@field started integer
---@field ended integer
---@field completed? integer # when its child kernels had ended too

--- How long the kernel took with one size of work-group.
---@class cl.Timing
---@field group? cl.Sizes # nil for the launch in which luacl or the driver picks the size
---@field time number # in seconds
---@field runs integer # how many launches were timed

--- For every export.
---@class cl.ToDlpackOptions
---@field legacy? boolean # makes a `DLManagedTensor`, in place of a `DLManagedTensorVersioned`
---@field read_only? boolean # tells the other library not to write

--- For `cl.topk`.
---@class cl.TopkOptions
---@field largest? boolean # false gives the least instead

--- For sums and products.
---@class cl.TotalOptions: cl.ReduceOptions
---@field type? cl.TypeLike # the result's type, to which the elements are converted first

--- For `cl.linalg.trace`.
---@class cl.TraceOptions: cl.DiagonalOptions
---@field type? cl.TypeLike # the sum's type, to which the elements are converted first

--- For `queue:read` and `queue:write`.
---@class cl.TransferOptions: cl.PartOptions
---@field async? boolean # returns at once; leave the Host alone until the Event ends
---@field row_pitch? integer # for an Image, the bytes from one row or slice of the Host to the next
---@field slice_pitch? integer # for an Image, the bytes from one row or slice of the Host to the next

--- For `cl.tril` and `cl.triu`.
---@class cl.TriangleOptions
---@field k? integer # the last diagonal to keep: 0 is the main one, and those above it are positive

--- For `cl.linalg.solve_triangular`.
---@class cl.TriangularOptions
---@field upper boolean # whether to read the upper triangle or the lower one
---@field unit_diagonal? boolean # takes the diagonal to be ones

--- How many work-items to run along one to three axes, as in `{nx, ny}`, with options by name.
---@class cl.TuneRange: cl.Extent
---@field groups? cl.Sizes[] # the sizes of work-group to try
---@field seconds? number # after this long, 3 by default, no more launches start
---@field queue? cl.Queue # the queue to tune on; by default the one that a launch would use

--- An OpenCL C type. `cl.type` and `cl.struct` give one.
---@class cl.Type: cl.Object
---@overload fun(value: any): cl.Value
---@field name string # Its name in OpenCL C.
---@field size integer # The size of one value, and its alignment, in bytes.
---@field align integer # The size of one value, and its alignment, in bytes.
---@field fields [string, cl.Type][] # A struct's `{name, Type}` pairs; nil for other types.
---@field offsets table<string, integer> # A struct's offsets by field; nil for other types.
---@field source string # A struct's typedef, to put before a kernel; nil for other types.

--- A kind of type, for `cl.isdtype`.
---@alias cl.TypeKind "signed integer"|"unsigned integer"|"integral"|"real floating"|"complex floating"|"numeric"

--- A Type, or a name such as `'int'` or `'float4'`.
---@alias cl.TypeLike cl.TypeName|cl.Type

--- The name of an OpenCL C type, such as `'int'` or `'float4'`.
---@alias cl.TypeName "bool"|"cfloat"|"cdouble"|"char"|"uchar"|"short"|"ushort"|"int"|"uint"|"long"|"ulong"|"half"|"float"|"double"|"char2"|"uchar2"|"short2"|"ushort2"|"int2"|"uint2"|"long2"|"ulong2"|"half2"|"float2"|"double2"|"char3"|"uchar3"|"short3"|"ushort3"|"int3"|"uint3"|"long3"|"ulong3"|"half3"|"float3"|"double3"|"char4"|"uchar4"|"short4"|"ushort4"|"int4"|"uint4"|"long4"|"ulong4"|"half4"|"float4"|"double4"|"char8"|"uchar8"|"short8"|"ushort8"|"int8"|"uint8"|"long8"|"ulong8"|"half8"|"float8"|"double8"|"char16"|"uchar16"|"short16"|"ushort16"|"int16"|"uint16"|"long16"|"ulong16"|"half16"|"float16"|"double16"

--- A value with its type, as `cl.type 'float' (2)` makes it.
---@class cl.Value: cl.Object
---@field type cl.Type # Its type.
---@field value any # The plain Lua value.
local Value = {}

--- Returns its bytes as a device sees them, in a string.
---
--- ```lua
--- print(cl.type "uchar4"({ 108, 117, 97, 33 }):bytes()) --> lua!
--- ```
---
--- See docs/core.md#types.
---@return string
function Value:bytes() end

--- For `cl.linalg.vector_norm`.
---@class cl.VectorNormOptions
---@field ord? number # which norm; the default, 2, is the ordinary length
---@field keep? boolean # keeps each reduced axis with length 1

--- For work on several devices.
---@class cl.WarningOptions
---@field on_warning? fun(message: string) # gets the warning when a device drops out, in place of standard error

--- Where the windows lie, each of which covers the elements for one result. A number serves for all axes, and
--- a list has an item for each.
---@class cl.WindowOptions
---@field stride? integer|integer[] # the step from one window to the next; by default 1, or a pool's `size`
---@field padding? integer|(integer|integer[])[]|"same"|"valid" # how much to add at both ends of an axis, by default 0; an item may be `{before, after}`

--- A kernel's limits on one device.
---@class cl.WorkGroupInfo
---@field work_group_size integer # the most work-items that a work-group may have
---@field preferred_work_group_size_multiple integer
---@field compile_work_group_size integer[] # its `reqd_work_group_size`, or zeros
---@field local_mem_size integer # in bytes
---@field private_mem_size integer # in bytes
---@field global_work_size? integer[] # the largest range of a built-in kernel

--- For a wrapped buffer.
---@class cl.WrapOptions
---@field type? cl.TypeLike # its element type

--- OpenCL for Lua.
---@class cl
---@field version string # luacl's version.
---@field e number # Euler's number, pi, infinity and NaN.
---@field pi number # Euler's number, pi, infinity and NaN.
---@field inf number # Euler's number, pi, infinity and NaN.
---@field nan number # Euler's number, pi, infinity and NaN.
---@field newaxis table # In a list of indices, it adds an axis of length 1: `v[{{}, cl.newaxis}]`.
---@field bool cl.TypeName # The name of the type `'bool'`.
---@field int8 cl.TypeName # NumPy's names for the types `'char'`, `'short'`, `'int'` and `'long'`. Write them without quotes, since in OpenCL the strings `'int8'` and `'int16'` mean vectors of 8 and 16 integers.
---@field int16 cl.TypeName # NumPy's names for the types `'char'`, `'short'`, `'int'` and `'long'`. Write them without quotes, since in OpenCL the strings `'int8'` and `'int16'` mean vectors of 8 and 16 integers.
---@field int32 cl.TypeName # NumPy's names for the types `'char'`, `'short'`, `'int'` and `'long'`. Write them without quotes, since in OpenCL the strings `'int8'` and `'int16'` mean vectors of 8 and 16 integers.
---@field int64 cl.TypeName # NumPy's names for the types `'char'`, `'short'`, `'int'` and `'long'`. Write them without quotes, since in OpenCL the strings `'int8'` and `'int16'` mean vectors of 8 and 16 integers.
---@field uint8 cl.TypeName # NumPy's names for the unsigned types `'uchar'`, `'ushort'`, `'uint'` and `'ulong'`. Write them without quotes, since in OpenCL the strings `'uint8'` and `'uint16'` mean vectors.
---@field uint16 cl.TypeName # NumPy's names for the unsigned types `'uchar'`, `'ushort'`, `'uint'` and `'ulong'`. Write them without quotes, since in OpenCL the strings `'uint8'` and `'uint16'` mean vectors.
---@field uint32 cl.TypeName # NumPy's names for the unsigned types `'uchar'`, `'ushort'`, `'uint'` and `'ulong'`. Write them without quotes, since in OpenCL the strings `'uint8'` and `'uint16'` mean vectors.
---@field uint64 cl.TypeName # NumPy's names for the unsigned types `'uchar'`, `'ushort'`, `'uint'` and `'ulong'`. Write them without quotes, since in OpenCL the strings `'uint8'` and `'uint16'` mean vectors.
---@field float16 cl.TypeName # NumPy's names for the types `'half'`, `'float'` and `'double'`. Write them without quotes, since in OpenCL the string `'float16'` means a vector of 16 floats.
---@field float32 cl.TypeName # NumPy's names for the types `'half'`, `'float'` and `'double'`. Write them without quotes, since in OpenCL the string `'float16'` means a vector of 16 floats.
---@field float64 cl.TypeName # NumPy's names for the types `'half'`, `'float'` and `'double'`. Write them without quotes, since in OpenCL the string `'float16'` means a vector of 16 floats.
---@field complex64 cl.TypeName # NumPy's names for the complex types `'cfloat'` and `'cdouble'`.
---@field complex128 cl.TypeName # NumPy's names for the complex types `'cfloat'` and `'cdouble'`.
---@field fft cl.Fft # The functions for Fourier transforms.
---@field linalg cl.Linalg # The functions of linear algebra.
---@field share_offset cl.Placeholder # Pass this to a team kernel in OpenCL C, and each piece gets the index of its first work-item, from 0.
---@field share_count cl.Placeholder # Pass this to a team kernel in OpenCL C, and each piece gets its number of work-items.
local cl = {}

--- Returns a time in seconds, from a clock that never goes back. Subtract two readings to time something.
---
--- ```lua
--- local start = cl.clock()
--- cl.ones(1000):sum()
--- local seconds = cl.clock() - start
--- print(seconds >= 0) --> true
--- ```
---
--- See docs/core.md#conventions.
---@return number
function cl.clock() end

--- Prints how to use a function, an object, a class or a topic. Pass the thing itself, or its name as a
--- string. With no subject it prints an overview.
---
--- ```lua
--- cl.help "zeroes" --> luacl has nothing named 'zeroes'; did you mean 'zeros'?
--- ```
---
--- See docs/editors.md#help-at-the-prompt.
---@param subject? any
function cl.help(subject) end

--- Returns the OpenCL status that an error message ends with, or nil if it has none.
---
--- ```lua
--- local _, err = pcall(function() return cl.context():buffer(0) end)
--- print(cl.parse_error(err).name) --> CL_INVALID_BUFFER_SIZE
--- ```
---
--- See docs/core.md#errors.
---@param err any
---@return cl.Status?
function cl.parse_error(err) end

--- Returns how much device memory this Lua state holds.
---
--- ```lua
--- local buffer = cl.context():buffer(4096)
--- print(cl.memory().live >= buffer.nbytes) --> true
--- ```
---
--- See docs/async.md#memory.
---@return cl.MemoryUse
function cl.memory() end

--- Returns a luacl object for an OpenCL handle that another library made. The handle is light userdata or an
--- FFI pointer. luacl takes a reference of its own, so the other library still releases its own. A wrong
--- handle can crash the process.
---
--- ```lua
--- local handle = cl.queue().handle -- as a C library would give it
--- print(cl.wrap("queue", handle) == cl.queue()) --> true
--- ```
---
--- See docs/interop.md#taking-handles-in.
---@param kind cl.HandleKind
---@param handle any
---@param options? cl.WrapOptions
---@return any
function cl.wrap(kind, handle, options) end

--- Returns a list of the installed OpenCL drivers, which OpenCL calls platforms. It is empty if there are
--- none.
---
--- ```lua
--- local first = cl.platforms()[1]
--- print(first.version:match "^%a+") --> OpenCL
--- ```
---
--- See docs/core.md#choosing-a-device.
---@return cl.Platform[]
function cl.platforms() end

--- Returns a list of the GPUs, CPUs and other devices that luacl can use, or of those that match the
--- selector.
---
--- ```lua
--- print(#cl.devices() > 0) --> true
--- print(#cl.devices "no such name") --> 0
--- ```
---
--- See docs/core.md#choosing-a-device.
---@param selector? cl.Selector
---@return cl.Device[]
function cl.devices(selector) end

--- Returns the best device that matches the selector, and prefers a GPU to a CPU. The default selector is the
--- environment variable `LUACL_DEVICE`. It is an error if no device matches.
---
--- ```lua
--- local gpu_or_cpu = cl.devices("gpu")[1] or cl.device "cpu"
--- print(gpu_or_cpu.max_compute_units >= 1) --> true
--- ```
---
--- See docs/core.md#choosing-a-device.
---@param selector? cl.DeviceLike
---@return cl.Device
function cl.device(selector) end

--- Returns the default queue, to which Arrays and kernels send their work unless you name another. It is made
--- on `cl.device()` when it is first needed, and runs its commands in order.
---
--- ```lua
--- print(cl.zeros(3).queue == cl.queue()) --> true
--- ```
---
--- See docs/core.md#the-default-queue.
---@return cl.Queue
function cl.queue() end

--- Chooses the device or queue that new Arrays and kernels use by default. Returns the new default queue.
---
--- ```lua
--- cl.use(1) -- the first of cl.devices()
--- print(cl.zeros(3).device == cl.devices()[1]) --> true
--- ```
---
--- See docs/core.md#the-default-queue.
---@param place? cl.Queue|cl.DeviceLike
---@return cl.Queue
function cl.use(place) end

--- Waits until the device has done all the work in the default queue, and returns true. If `seconds` pass
--- first, it returns nil and `'timeout'`.
---
--- ```lua
--- local a = (cl.ones(1000) * 2):eval() -- the device starts on it
--- print(cl.finish()) --> true
--- print(a[1]) --> 2
--- ```
---
--- See docs/core.md#the-default-queue.
---@param seconds? number
---@return true?
---@return "timeout"?
function cl.finish(seconds) end

--- Makes a context for one or more devices of the same platform, by default for `cl.device()`. Arrays need
--- none from you, since the default queue has its own.
---
--- ```lua
--- local ctx = cl.context()
--- print(ctx.devices[1] == cl.device()) --> true
--- ```
---
--- See docs/core.md#context.
---@param devices? cl.DeviceLike|cl.DeviceLike[]
---@return cl.Context
function cl.context(devices) end

--- Copies a list, nested lists, a Host, an FFI array, a LÖVE Data object, an Array or an Image into a new
--- Array on the default device. A list of numbers gets the type `'float'` unless you give another.
---
--- ```lua
--- local a = cl.array { { 1, 2, 3 }, { 4, 5, 6 } }
--- print(a.shape, a.type) --> {2, 3}  float
--- print(cl.array({ 1, 2 }, "int").type) --> int
--- ```
---
--- See docs/arrays.md#making.
---@param data any[]|cl.HostLike|cl.Array|cl.Image
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(data: any[]|cl.HostLike|cl.Array|cl.Image, options: cl.MakeOptions): cl.Array
function cl.array(data, type, options) end

--- Makes an Array of zeros. The default type is `'float'`.
---
--- ```lua
--- print(cl.zeros { 2, 3 })
--- --> 0  0  0
--- --> 0  0  0
--- ```
---
--- See docs/arrays.md#making.
---@param shape cl.Shape
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(shape: cl.Shape, options: cl.MakeOptions): cl.Array
function cl.zeros(shape, type, options) end

--- Makes an Array of ones. The default type is `'float'`.
---
--- ```lua
--- print(cl.ones(3, "int")) --> 1  1  1
--- ```
---
--- See docs/arrays.md#making.
---@param shape cl.Shape
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(shape: cl.Shape, options: cl.MakeOptions): cl.Array
function cl.ones(shape, type, options) end

--- Makes an Array without setting its elements. They are undefined until you write them.
---
--- ```lua
--- local a = cl.empty(3) -- write to it before you read it
--- print(a:set(7)) --> 7  7  7
--- ```
---
--- See docs/arrays.md#making.
---@param shape cl.Shape
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(shape: cl.Shape, options: cl.MakeOptions): cl.Array
function cl.empty(shape, type, options) end

--- Makes an Array in which every element is `value`.
---
--- ```lua
--- print(cl.full(3, 2.5)) --> 2.5  2.5  2.5
--- ```
---
--- See docs/arrays.md#making.
---@param shape cl.Shape
---@param value any
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(shape: cl.Shape, value: any, options: cl.MakeOptions): cl.Array
function cl.full(shape, value, type, options) end

--- Makes an Array that counts from `first` to `last` in steps of `step`, by default 1. The default type is
--- `'float'`. Fractions are seldom exact, so the final value may pass `last` by 10^-10 of a step:
--- `cl.range(0, 2, 0.1)` has 21 values.
---
--- ```lua
--- print(cl.range(1, 4)) --> 1  2  3  4
--- print(cl.range(9, 1, -4)) --> 9  5  1
--- ```
---
--- See docs/arrays.md#making.
---@param first number
---@param last number
---@param step? number
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(first: number, last: number, type: cl.TypeLike, options?: cl.MakeOptions): cl.Array
function cl.range(first, last, step, type, options) end

--- Makes an Array of `count` evenly spaced values, which starts exactly at `first` and ends exactly at
--- `last`.
---
--- ```lua
--- print(cl.linspace(0, 1, 5)) --> 0.00  0.25  0.50  0.75  1.00
--- ```
---
--- See docs/arrays.md#making.
---@param first number|cl.Complex
---@param last number|cl.Complex
---@param count integer
---@param type? cl.TypeLike
---@param options? cl.LinspaceOptions
---@return cl.Array
---@overload fun(first: number|cl.Complex, last: number|cl.Complex, count: integer, options: cl.LinspaceOptions): cl.Array
function cl.linspace(first, last, count, type, options) end

--- Makes a matrix with ones on its diagonal and zeros elsewhere. It is square unless you give `columns`.
---
--- ```lua
--- print(cl.eye(2))
--- --> 1  0
--- --> 0  1
--- ```
---
--- See docs/arrays.md#making.
---@param rows integer
---@param columns? integer
---@param type? cl.TypeLike
---@param options? cl.EyeOptions
---@return cl.Array
---@overload fun(rows: integer, type: cl.TypeLike, options?: cl.EyeOptions): cl.Array
---@overload fun(rows: integer, options: cl.EyeOptions): cl.Array
---@overload fun(rows: integer, columns: integer, options: cl.EyeOptions): cl.Array
function cl.eye(rows, columns, type, options) end

--- Joins Arrays of the same shape along a new axis, by default the first. So vectors become the rows of a
--- matrix.
---
--- ```lua
--- print(cl.stack { cl.array { 1, 2 }, cl.array { 3, 4 } })
--- --> 1  2
--- --> 3  4
--- ```
---
--- See docs/numerical.md#copies.
---@param arrays cl.Array[]
---@param axis? integer
---@return cl.Array
function cl.stack(arrays, axis) end

--- Joins Arrays end to end along an axis that they already have, by default the first.
---
--- ```lua
--- print(cl.concat { cl.array { 1, 2 }, cl.array { 3, 4 } }) --> 1  2  3  4
--- ```
---
--- See docs/arrays.md#making.
---@param arrays cl.Array[]
---@param axis? integer
---@return cl.Array
function cl.concat(arrays, axis) end

--- Starts to compute several Arrays now, as `array:eval` does, and returns them.
---
--- ```lua
--- local x = cl.array { 1, 2 }
--- local sum, product = cl.eval(x + 3, x * 3)
--- print(sum) --> 4  5
--- print(product) --> 3  6
--- ```
---
--- See docs/arrays.md#reading.
---@param ... cl.Array
---@return cl.Array ...
function cl.eval(...) end

--- Frees what luacl keeps for reuse: the memory of old Arrays, the kernels that it generated, and the pinned
--- memory that speeds up large transfers.
---
--- ```lua
--- cl.trim()
--- print(cl.memory().cached) --> 0
--- ```
---
--- See docs/arrays.md#queues-and-memory.
function cl.trim() end

--- Returns the same elements in another shape. One length may be -1, and is then worked out from the others.
--- The result is a view that shares the memory of `a` if its elements lie side by side in order, and
--- otherwise a copy.
---
--- ```lua
--- print(cl.range(1, 6):reshape(2, -1))
--- --> 1  2  3
--- --> 4  5  6
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@param a cl.Array
---@param shape cl.Shape
---@param ... integer
---@return cl.Array
---@overload fun(a: cl.Array, shape: cl.Shape, options: cl.ReshapeOptions): cl.Array
function cl.reshape(a, shape, ...) end

--- Converts the elements to another type, in a new Array. A float that becomes an integer loses its fraction,
--- and is clamped to the type's range. An integer that does not fit another integer type wraps around.
---
--- ```lua
--- print(cl.array({ -5, 1.9, 300 }):astype "uchar") --> 0  1  255
--- ```
---
--- See docs/arrays.md#indexing-and-shape.
---@param a cl.Array
---@param type cl.TypeLike
---@param options? cl.ConvertOptions
---@return cl.Array
function cl.astype(a, type, options) end

--- Reads Arrays from a file. A `.npy` file gives one Array. A PNG, JPEG, PBM, PGM or PPM picture gives one of
--- the shape `{height, width, channels}`, where grey has no third axis. A `.npz` file gives a table of Arrays
--- by name, and a `.safetensors` file also its metadata. CSV and TSV give three results: an Array of the
--- numeric columns, their names, and a table of the text columns by name.
---
--- ```lua
--- cl.array({ 1, 2, 3 }):save "numbers.npy"
--- print(cl.load "numbers.npy") --> 1  2  3
--- ```
---
--- See docs/files.md#loading.
---@param path string
---@param options? cl.LoadOptions
---@return cl.Loaded
---@return table|nil
---@return table|nil
function cl.load(path, options) end

--- Works as `cl.load` does, on a string or other memory that holds the file's contents.
---
--- ```lua
--- local numbers, names = cl.load_bytes "x,y\n1,2\n3,4\n"
--- print(names[2]) --> y
--- print(numbers)
--- --> 1  2
--- --> 3  4
--- ```
---
--- See docs/files.md#loading.
---@param bytes string|cl.HostLike
---@param options? cl.LoadOptions
---@return cl.Loaded
---@return table|nil
---@return table|nil
function cl.load_bytes(bytes, options) end

--- Writes an Array as `.npy`, CSV or a picture, or a table of them as `.npz`, `.safetensors` or CSV. The file
--- is written whole or not at all.
---
--- ```lua
--- cl.save({ weights = cl.ones(2), bias = cl.zeros(1) }, "model.npz")
--- print(cl.load("model.npz").weights) --> 1  1
--- ```
---
--- See docs/files.md#saving.
---@param a cl.Array|table<string, cl.Array>
---@param path string
---@param options? cl.SaveOptions
function cl.save(a, path, options) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.add(cl.array { 1, 2 }, 10)) --> 11  12
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.add(a, b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.sub(cl.array { 5, 7 }, 1)) --> 4  6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.sub(a, b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.mul(cl.array { 1, 2 }, 3)) --> 3  6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.mul(a, b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.div(cl.array { 1, 3 }, 2)) --> 0.5  1.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.div(a, b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.mod(cl.array { 7, -7 }, 3)) --> 1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.mod(a, b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.pow(cl.array { 2, 3 }, 2)) --> 4  9
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.pow(a, b) end

--- Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
--- when they overflow, and their `//` or `%` by zero gives 0.
---
--- ```lua
--- print(cl.idiv(cl.array { 7, -7 }, 2)) --> 3  -4
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.idiv(a, b) end

--- Negates each element, as `-a` does.
---
--- ```lua
--- print(cl.neg(cl.array { 1, -2 })) --> -1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.neg(a) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.band(cl.array({ 5, 6 }, "int"), 3)) --> 1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.band(a, b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.bor(cl.array({ 5, 8 }, "int"), 3)) --> 7  11
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.bor(a, b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.bxor(cl.array({ 5, 6 }, "int"), 3)) --> 6  5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.bxor(a, b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.shl(cl.array({ 1, 3 }, "int"), 2)) --> 4  12
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.shl(a, b) end

--- Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On Arrays
--- of `'bool'`, the first three mean and, or and exclusive or.
---
--- ```lua
--- print(cl.shr(cl.array({ 8, 13 }, "int"), 2)) --> 2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.shr(a, b) end

--- Flips every bit of each element, as `~a` does. On an Array of `'bool'` it means not.
---
--- ```lua
--- print(cl.bnot(cl.array({ 0, 5 }, "int"))) --> -1  -6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.bnot(a) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.lt(cl.array { 1, 2, 3 }, 2)) --> true  false  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.lt(a, b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.le(cl.array { 1, 2, 3 }, 2)) --> true  true  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.le(a, b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.gt(cl.array { 1, 2, 3 }, 2)) --> false  false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.gt(a, b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.ge(cl.array { 1, 2, 3 }, 2)) --> false  true  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.ge(a, b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.eq(cl.array { 1, 2, 3 }, 2)) --> false  true  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.eq(a, b) end

--- Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in place
--- of the operators, which Lua does not allow to give an Array. Integers are compared exactly, whatever the
--- other operand's type.
---
--- ```lua
--- print(cl.ne(cl.array { 1, 2, 3 }, 2)) --> true  false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.ne(a, b) end

--- Chooses element by element: from `x` where the condition is true, and from `y` where it is false. It is
--- the `if` of Arrays.
---
--- ```lua
--- local x = cl.array { -1, 2, -3 }
--- print(cl.where(x:gt(0), x, 0)) --> 0  2  0
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param condition cl.Operand
---@param x cl.Operand
---@param y cl.Operand
---@return cl.Array
function cl.where(condition, x, y) end

--- Returns the lesser or the greater of each pair of elements. If either is NaN, so is the result.
---
--- ```lua
--- print(cl.minimum(cl.array { 1, 5 }, 3)) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.minimum(a, b) end

--- Returns the lesser or the greater of each pair of elements. If either is NaN, so is the result.
---
--- ```lua
--- print(cl.maximum(cl.array { 1, 5 }, 3)) --> 3  5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.maximum(a, b) end

--- Raises each element that is below `low` to it, and lowers each that is above `high` to that.
---
--- ```lua
--- print(cl.clamp(cl.array { -1, 4, 12 }, 0, 9)) --> 0  4  9
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param low cl.Operand
---@param high cl.Operand
---@return cl.Array
function cl.clamp(a, low, high) end

--- `abs` returns each element's absolute value, and `sign` returns -1, 0 or 1. Both keep the type.
---
--- ```lua
--- print(cl.abs(cl.array { -2, 3 })) --> 2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.abs(a) end

--- `abs` returns each element's absolute value, and `sign` returns -1, 0 or 1. Both keep the type.
---
--- ```lua
--- print(cl.sign(cl.array { -2, 0, 3 })) --> -1  0  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.sign(a) end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.floor(cl.array { -1.5, 2.5 })) --> -2  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.floor(a) end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.ceil(cl.array { -1.5, 2.5 })) --> -1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.ceil(a) end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.trunc(cl.array { -1.5, 2.5 })) --> -1  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.trunc(a) end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.round(cl.array { -1.5, 2.5 })) --> -2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.round(a) end

--- Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards zero.
--- `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the even
--- number.
---
--- ```lua
--- print(cl.rint(cl.array { -1.5, 2.5 })) --> -2  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.rint(a) end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.isnan(cl.array { 1, cl.nan })) --> false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.isnan(a) end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.isinf(cl.array { 1, cl.inf })) --> false  true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.isinf(a) end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.isfinite(cl.array { 1, cl.inf, cl.nan })) --> true  false  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.isfinite(a) end

--- Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
--- `'bool'`.
---
--- ```lua
--- print(cl.signbit(cl.array { -2, 2 })) --> true  false
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.signbit(a) end

--- `popcount` counts the bits of each integer that are 1. `clz` counts the 0 bits before its highest 1.
---
--- ```lua
--- print(cl.popcount(cl.array({ 7, 8 }, "int"))) --> 3  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.popcount(a) end

--- `popcount` counts the bits of each integer that are 1. `clz` counts the 0 bits before its highest 1.
---
--- ```lua
--- print(cl.clz(cl.array({ 1, 255 }, "int"))) --> 31  24
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.clz(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sqrt(cl.array { 4, 9 })) --> 2  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.sqrt(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.rsqrt(cl.array { 4, 16 })) --> 0.50  0.25
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.rsqrt(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cbrt(cl.array { 8, -27 })) --> 2  -3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.cbrt(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.exp(cl.array { 0, 1 })) --> 1.00000  2.71828
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.exp(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.exp2(cl.array { 1, 3 })) --> 2  8
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.exp2(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.exp10(cl.array { 1, 2 })) --> 10  100
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.exp10(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.expm1(cl.array { 0, 1 })) --> 0.00000  1.71828
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.expm1(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log(cl.array { 1, 10 })) --> 0.00000  2.30259
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.log(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log2(cl.array { 2, 8 })) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.log2(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log10(cl.array { 10, 1000 })) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.log10(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.log1p(cl.array { 0, 1 })) --> 0.000000  0.693147
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.log1p(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.logb(cl.array { 8, 100 })) --> 3  6
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.logb(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sin(cl.array { 0, cl.pi / 6 })) --> 0.0  0.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.sin(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cos(cl.array { 0, cl.pi / 3 })) --> 1.0  0.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.cos(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tan(cl.array { 0, cl.pi / 4 })) --> 0  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.tan(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sinpi(cl.array { 0.5, 1.5 })) --> 1  -1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.sinpi(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cospi(cl.array { 0, 1 })) --> 1  -1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.cospi(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tanpi(cl.array { 0, 0.25 })) --> 0  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.tanpi(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.asin(cl.array { 0, 1 })) --> 0.0000  1.5708
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.asin(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.acos(cl.array { 1, -1 })) --> 0.00000  3.14159
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.acos(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.atan(cl.array { 0, 1 })) --> 0.000000  0.785398
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.atan(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.asinpi(cl.array { 0, 1 })) --> 0.0  0.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.asinpi(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.acospi(cl.array { 0, -1 })) --> 0.5  1.0
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.acospi(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.atanpi(cl.array { 0, 1 })) --> 0.00  0.25
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.atanpi(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.sinh(cl.array { 0, 1 })) --> 0.0000  1.1752
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.sinh(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.cosh(cl.array { 0, 1 })) --> 1.00000  1.54308
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.cosh(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tanh(cl.array { 0, 1 })) --> 0.000000  0.761594
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.tanh(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.asinh(cl.array { 0, 1 })) --> 0.000000  0.881374
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.asinh(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.acosh(cl.array { 1, 2 })) --> 0.00000  1.31696
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.acosh(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.atanh(cl.array { 0, 0.5 })) --> 0.000000  0.549306
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.atanh(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.erf(cl.array { 0, 1 })) --> 0.000000  0.842701
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.erf(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.erfc(cl.array { 0, 1 })) --> 1.0000  0.1573
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.erfc(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.tgamma(cl.array { 4, 5 })) --> 6  24
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.tgamma(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.lgamma(cl.array { 3, 5 })) --> 0.69315  3.17805
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.lgamma(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.degrees(cl.array { 0, cl.pi })) --> 0  180
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.degrees(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.radians(cl.array { 0, 180 })) --> 0.00000  3.14159
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.radians(a) end

--- Applies a mathematical function to each element. Most have the names of C's functions, and angles are in
--- radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and `logb`
--- gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are converted to
--- `'float'` first.
---
--- ```lua
--- print(cl.fabs(cl.array { -2.5, 1.5 })) --> 2.5  1.5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Array
---@return cl.Array
function cl.fabs(a) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.atan2(cl.array { 0, 1 }, -1)) --> 3.14159  2.35619
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.atan2(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.atan2pi(cl.array { 0, 1 }, -1)) --> 1.00  0.75
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.atan2pi(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.hypot(cl.array { 5, 9 }, 12)) --> 13  15
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.hypot(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fmod(cl.array { 8, -8 }, 3)) --> 2  -2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.fmod(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.remainder(cl.array { 7, 8 }, 3)) --> 1  -1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.remainder(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.copysign(5, cl.array { -1, 2 })) --> -5  5
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.copysign(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fdim(cl.array { 1, 5 }, 3)) --> 0  2
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.fdim(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fmin(cl.array { 1, cl.nan }, 3)) --> 1  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.fmin(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.fmax(cl.array { 5, cl.nan }, 3)) --> 5  3
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.fmax(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.nextafter(cl.array { 1 }, 2)[1] == 1 + 2 ^ -23) --> true
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.nextafter(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.powr(cl.array { 4, 9 }, 1.5)) --> 8  27
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.powr(a, b) end

--- Applies a mathematical function to each pair of elements. Most are C's functions of those names. `atan2pi`
--- is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0 below the edge
--- and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN. Integers are
--- converted to `'float'` first.
---
--- ```lua
--- print(cl.step(2, cl.array { 1, 2, 3 })) --> 0  1  1
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.step(a, b) end

--- For each element, `fma` is `a * b + c`, rounded once. `mix` is `a + (b - a) * c`, a linear interpolation.
--- `smoothstep` rises smoothly from 0 to 1 as `c` goes from `a` to `b`. Integers are converted to `'float'`
--- first.
---
--- ```lua
--- print(cl.fma(cl.array { 1, 2 }, 10, 5)) --> 15  25
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@param c cl.Operand
---@return cl.Array
function cl.fma(a, b, c) end

--- For each element, `fma` is `a * b + c`, rounded once. `mix` is `a + (b - a) * c`, a linear interpolation.
--- `smoothstep` rises smoothly from 0 to 1 as `c` goes from `a` to `b`. Integers are converted to `'float'`
--- first.
---
--- ```lua
--- print(cl.mix(10, 20, cl.array { 0, 0.5, 1 })) --> 10  15  20
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@param c cl.Operand
---@return cl.Array
function cl.mix(a, b, c) end

--- For each element, `fma` is `a * b + c`, rounded once. `mix` is `a + (b - a) * c`, a linear interpolation.
--- `smoothstep` rises smoothly from 0 to 1 as `c` goes from `a` to `b`. Integers are converted to `'float'`
--- first.
---
--- ```lua
--- print(cl.smoothstep(0, 4, cl.array { 1, 2, 5 })) --> 0.15625  0.50000  1.00000
--- ```
---
--- See docs/arrays.md#elementwise-operations.
---@param a cl.Operand
---@param b cl.Operand
---@param c cl.Operand
---@return cl.Array
function cl.smoothstep(a, b, c) end

--- Adds up or multiplies all the elements, and returns a Lua number. Given an axis, it does so only along
--- that axis, and returns an Array: for a matrix, axis 1 gives a result for each column, and axis 2 one for
--- each row. Integers are totalled in 64 bits.
---
--- ```lua
--- local a = cl.array { { 1, 2, 3 }, { 4, 5, 6 } }
--- print(a:sum()) --> 21
--- print(a:sum(1)) --> 5  7  9
--- print(a:sum(2)) --> 6  15
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.TotalOptions): any
function cl.sum(a) end

--- Adds up or multiplies all the elements, and returns a Lua number. Given an axis, it does so only along
--- that axis, and returns an Array: for a matrix, axis 1 gives a result for each column, and axis 2 one for
--- each row. Integers are totalled in 64 bits.
---
--- ```lua
--- print(cl.array({ 2, 3, 4 }):prod()) --> 24
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.TotalOptions): any
function cl.prod(a) end

--- Returns the mean of all the elements, or an Array of the means along the given axes.
---
--- ```lua
--- local a = cl.array { { 1, 3 }, { 4, 6 } }
--- print(a:mean()) --> 3.5
--- print(a:mean(2)) --> 2  5
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.mean(a) end

--- Returns the variance or the standard deviation of all the elements, or an Array of those along the given
--- axes.
---
--- ```lua
--- print(cl.array({ 1, 5 }):var()) --> 4
--- print(cl.array({ 1, 5 }):var { ddof = 1 }) --> 8
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.SpreadOptions): any
function cl.var(a) end

--- Returns the variance or the standard deviation of all the elements, or an Array of those along the given
--- axes.
---
--- ```lua
--- print(cl.array({ 1, 5 }):std()) --> 2
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.SpreadOptions): any
function cl.std(a) end

--- Returns the least or the greatest element, or an Array of those along the given axes. If any element is
--- NaN, so is the result. An empty Array is an error.
---
--- ```lua
--- print(cl.array({ 3, 1, 2 }):min()) --> 1
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.min(a) end

--- Returns the least or the greatest element, or an Array of those along the given axes. If any element is
--- NaN, so is the result. An empty Array is an error.
---
--- ```lua
--- print(cl.array({ 3, 1, 2 }):max()) --> 3
--- print(cl.array({ { 1, 5 }, { 7, 2 } }):max(2)) --> 5  7
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.max(a) end

--- Returns the index of the first least or greatest element, counting from 1, row after row. Given axes, it
--- returns an Array of the indices along them.
---
--- ```lua
--- print(cl.array({ 30, 10, 20 }):argmin()) --> 2
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return integer
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.argmin(a) end

--- Returns the index of the first least or greatest element, counting from 1, row after row. Given axes, it
--- returns an Array of the indices along them.
---
--- ```lua
--- print(cl.array({ 10, 30, 30 }):argmax()) --> 2
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return integer
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.argmax(a) end

--- Returns whether any element is true, or whether all are. A number counts as true unless it is 0. Given
--- axes, it returns an Array of the answers along them.
---
--- ```lua
--- print(cl.array({ 1, 5 }):gt(3):any()) --> true
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return boolean
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.any(a) end

--- Returns whether any element is true, or whether all are. A number counts as true unless it is 0. Given
--- axes, it returns an Array of the answers along them.
---
--- ```lua
--- print(cl.array({ 1, 5 }):gt(3):all()) --> false
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return boolean
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.all(a) end

--- Returns the square root of the sum of the elements' squares, which is the length of a vector. Given axes,
--- it returns an Array of those along them.
---
--- ```lua
--- print(cl.array({ 3, 4 }):norm()) --> 5
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.norm(a) end

--- Multiplies two Arrays of the same shape element by element, and returns the sum of the products.
---
--- ```lua
--- print(cl.dot(cl.array { 1, 2, 3 }, cl.array { 4, 5, 6 })) --> 32
--- ```
---
--- See docs/arrays.md#reductions.
---@param a cl.Array
---@param b cl.Array
---@return number
function cl.dot(a, b) end

--- Returns the matrix product. Either operand may be a vector, and the product of two vectors is a Lua
--- number. With more than two axes, an Array is a batch of matrices in its last two.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 3, 4 } }
--- print(a:matmul(a))
--- -->  7  10
--- --> 15  22
--- ```
---
--- See docs/matmul.md.
---@param a cl.Array
---@param b cl.Array
---@param options? cl.MatmulOptions
---@return cl.Array
function cl.matmul(a, b, options) end

--- Returns a copy that is sorted along `axis`, by default the last. Equal elements keep their order, and NaN
--- comes last.
---
--- ```lua
--- local a = cl.array { 3, 1, 2 }
--- print(a:sort()) --> 1  2  3
--- print(a:sort { descending = true }) --> 3  2  1
--- ```
---
--- See docs/sorting.md.
---@param a cl.Array
---@param axis? integer
---@param options? cl.SortOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.SortOptions): cl.Array
function cl.sort(a, axis, options) end

--- Returns the indices that would sort the Array along `axis`, by default the last. Equal elements keep their
--- order.
---
--- ```lua
--- local ages, ids = cl.array { 30, 10, 20 }, cl.array { 7, 8, 9 }
--- print(ages:argsort()) --> 2  3  1
--- print(ids[ages:argsort()]) --> 8  9  7
--- ```
---
--- See docs/sorting.md.
---@param a cl.Array
---@param axis? integer
---@param options? cl.SortOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.SortOptions): cl.Array
function cl.argsort(a, axis, options) end

--- Returns the running sums or products along `axis`. With no axis, they run through all the elements, row
--- after row.
---
--- ```lua
--- print(cl.array({ 1, 2, 3, 4 }):cumsum()) --> 1  3  6  10
--- ```
---
--- See docs/scanning.md#running-sums-and-products.
---@param a cl.Array
---@param axis? integer
---@param options? cl.RunningOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.RunningOptions): cl.Array
function cl.cumsum(a, axis, options) end

--- Returns the running sums or products along `axis`. With no axis, they run through all the elements, row
--- after row.
---
--- ```lua
--- print(cl.array({ 1, 2, 3, 4 }):cumprod()) --> 1  2  6  24
--- ```
---
--- See docs/scanning.md#running-sums-and-products.
---@param a cl.Array
---@param axis? integer
---@param options? cl.RunningOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.RunningOptions): cl.Array
function cl.cumprod(a, axis, options) end

--- Returns the indices of the elements that are not 0 or false, counting from 1, row after row.
---
--- ```lua
--- print(cl.array({ 0, 7, 0, 9 }):nonzero()) --> 2  4
--- ```
---
--- See docs/scanning.md#selection.
---@param a cl.Array
---@param options? cl.NonzeroOptions
---@return cl.Array
---@return any ...
function cl.nonzero(a, options) end

--- Returns the distinct values, sorted. Given an axis, it returns the distinct slices along it, such as the
--- rows for axis 1.
---
--- ```lua
--- print(cl.array({ 3, 1, 3, 2, 1 }):unique()) --> 1  2  3
--- ```
---
--- See docs/scanning.md#selection.
---@param a cl.Array
---@param axis? integer
---@return cl.Array
function cl.unique(a, axis) end

--- For each value, returns the index at which inserting it would keep `a` sorted. `a` must be in ascending
--- order.
---
--- ```lua
--- local sorted = cl.array { 10, 20, 30 }
--- print(sorted:searchsorted(cl.array { 5, 20, 25 })) --> 1  2  3
--- ```
---
--- See docs/binning.md#asearchsortedvalues-side.
---@param a cl.Array
---@param values cl.Array
---@param options? cl.SearchOptions
---@return cl.Array
---@overload fun(a: cl.Array, value: number|string, options?: cl.SearchOptions): integer
function cl.searchsorted(a, values, options) end

--- Counts the elements that fall in each of `bins` ranges of equal width, by default 10. Returns the counts,
--- and the `bins + 1` edges of the ranges.
---
--- ```lua
--- local counts, edges = cl.array({ 0, 1, 1, 4 }):histogram(2)
--- print(counts) --> 3  1
--- print(edges) --> 0  2  4
--- ```
---
--- See docs/binning.md#ahistogrambins-min-max.
---@param a cl.Array
---@param bins? integer
---@param options? cl.HistogramOptions
---@return cl.Array
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.HistogramOptions): cl.Array, cl.Array
function cl.histogram(a, bins, options) end

--- Returns a copy of `a` with each `values[i]` added to `a[indices[i]]`. An index that repeats gets all of
--- its values, so this totals values by group.
---
--- ```lua
--- local players, points = cl.array({ 1, 3, 3 }, "int"), cl.array { 5, 1, 2 }
--- print(cl.zeros(3):index_add(players, points)) --> 5  0  3
--- ```
---
--- See docs/binning.md#aindex_addindices-values.
---@param a cl.Array
---@param indices cl.Array|table
---@param values cl.Operand
---@return cl.Array
function cl.index_add(a, indices, values) end

--- Makes a function from a snippet of OpenCL C, which runs once for each element. `parameters` declares its
--- arguments as C does. In `body`, `i` is the element's index from 0, and `n` is the number of elements.
---
--- ```lua
--- local add = cl.elementwise("float *y, const float *x", "y[i] += x[i]")
--- local y = cl.ones(3)
--- add(y, cl.array { 1, 2, 3 })
--- print(y) --> 2  3  4
--- ```
---
--- See docs/arrays.md#your-own-kernels.
---@param parameters string
---@param body string
---@param options? cl.SnippetOptions
---@return cl.Elementwise
function cl.elementwise(parameters, body, options) end

--- Makes your own reduction: a function that combines all the elements into one Lua value, as `sum` does. You
--- say how to combine two values, in Lua or in OpenCL C.
---
--- ```lua
--- local sum_of_squares = cl.reduction {
---   map = function(x) return x * x end,
---   reduce = function(a, b) return a + b end,
---   neutral = 0,
--- }
--- print(sum_of_squares(cl.array { 1, 2, 3 })) --> 14
--- ```
---
--- See docs/arrays.md#your-own-reductions.
---@param options cl.ReductionOptions
---@return cl.Reduction
function cl.reduction(options) end

--- Makes your own scan: a function that returns every running result, as `cumsum` does. You say how to
--- combine two values, in Lua or in OpenCL C.
---
--- ```lua
--- local best_so_far = cl.scan {
---   scan = function(a, b) return math.max(a, b) end,
---   neutral = -math.huge,
--- }
--- print(best_so_far(cl.array { 2, 1, 5, 3 })) --> 2  2  5  5
--- ```
---
--- See docs/scanning.md#your-own-scans.
---@param options cl.ScanOptions
---@return cl.Scan
function cl.scan(options) end

--- Makes a generator of random Arrays. The same seed gives the same integers and uniform numbers on every
--- device. With no seed it picks a fresh one.
---
--- ```lua
--- local first, second = cl.random(42), cl.random(42)
--- print(first:uniform(5):eq(second:uniform(5)):all()) --> true
--- ```
---
--- See docs/random.md.
---@param seed? integer|string
---@return cl.Random
function cl.random(seed) end

--- Returns the type that arithmetic on these Arrays, types and Lua values would give.
---
--- ```lua
--- print(cl.result_type("uchar", "char")) --> short
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param a cl.Array|cl.TypeLike|number|boolean
---@param ... cl.Array|cl.TypeLike|number|boolean
---@return cl.TypeName
function cl.result_type(a, ...) end

--- Returns whether the type `to` can hold every value of the type `from` exactly.
---
--- ```lua
--- print(cl.can_cast("int", "long"), cl.can_cast("int", "float")) --> true  false
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param from cl.Array|cl.TypeLike
---@param to cl.Array|cl.TypeLike
---@return boolean
function cl.can_cast(from, to) end

--- Returns whether a type, or an Array's type, is of the given kind. `kind` may also be a type, or a list of
--- which any may match.
---
--- ```lua
--- print(cl.isdtype("uchar", "integral")) --> true
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param a cl.Array|cl.TypeLike
---@param kind cl.TypeKind|cl.TypeLike|(cl.TypeKind|cl.TypeLike)[]
---@return boolean
function cl.isdtype(a, kind) end

--- Returns the range and precision of a floating-point type.
---
--- ```lua
--- print(cl.finfo("half").max) --> 65504
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param a cl.Array|cl.TypeLike
---@return cl.FloatInfo
function cl.finfo(a) end

--- Returns the range of an integer type.
---
--- ```lua
--- print(cl.iinfo("short").min) --> -32768
--- ```
---
--- See docs/numerical.md#constants-and-types.
---@param a cl.Array|cl.TypeLike
---@return cl.IntegerInfo
function cl.iinfo(a) end

--- Works as `cl.array` does, except that integers get the type `'long'`, and an Array that needs no change is
--- not copied.
---
--- ```lua
--- local a = cl.asarray { 1, 2, 3 }
--- print(a.type, cl.asarray(a) == a) --> long  true
--- ```
---
--- See docs/numerical.md#making.
---@param data any
---@param type? cl.TypeLike
---@param options? cl.ConvertOptions
---@return cl.Array
---@overload fun(data: any, options: cl.ConvertOptions): cl.Array
function cl.asarray(data, type, options) end

--- Makes an Array that counts from `start` and ends before `stop`. With one number, it counts from 0 and ends
--- before that. Integers give the type `'long'`. `cl.range` is closer to Lua's `for`.
---
--- ```lua
--- print(cl.arange(4)) --> 0  1  2  3
--- print(cl.arange(1, 7, 2)) --> 1  3  5
--- ```
---
--- See docs/numerical.md#making.
---@param start number
---@param stop? number
---@param step? number
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(stop: number, type: cl.TypeLike, options?: cl.MakeOptions): cl.Array
---@overload fun(start: number, stop: number, type: cl.TypeLike, options?: cl.MakeOptions): cl.Array
function cl.arange(start, stop, step, type, options) end

--- Makes an Array of zeros, of ones or of undefined values, with the shape of `a`. By default it also has the
--- type and queue of `a`.
---
--- ```lua
--- print(cl.zeros_like(cl.array { 7, 8 })) --> 0  0
--- ```
---
--- See docs/numerical.md#making.
---@param a cl.Array
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.MakeOptions): cl.Array
function cl.zeros_like(a, type, options) end

--- Makes an Array of zeros, of ones or of undefined values, with the shape of `a`. By default it also has the
--- type and queue of `a`.
---
--- ```lua
--- print(cl.ones_like(cl.array { 7, 8 })) --> 1  1
--- ```
---
--- See docs/numerical.md#making.
---@param a cl.Array
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.MakeOptions): cl.Array
function cl.ones_like(a, type, options) end

--- Makes an Array of zeros, of ones or of undefined values, with the shape of `a`. By default it also has the
--- type and queue of `a`.
---
--- ```lua
--- print(cl.empty_like(cl.zeros { 2, 3 }).shape) --> {2, 3}
--- ```
---
--- See docs/numerical.md#making.
---@param a cl.Array
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.MakeOptions): cl.Array
function cl.empty_like(a, type, options) end

--- Makes an Array with the shape of `a`, in which every element is `value`. By default it also has the type
--- and queue of `a`.
---
--- ```lua
--- print(cl.full_like(cl.array { 7, 8 }, 5)) --> 5  5
--- ```
---
--- See docs/numerical.md#making.
---@param a cl.Array
---@param value any
---@param type? cl.TypeLike
---@param options? cl.MakeOptions
---@return cl.Array
---@overload fun(a: cl.Array, value: any, options: cl.MakeOptions): cl.Array
function cl.full_like(a, value, type, options) end

--- Takes the coordinates along each axis of a grid, and returns for each an Array with that coordinate at
--- every point. Options may come last.
---
--- ```lua
--- local x, y = cl.meshgrid(cl.array { 1, 2, 3 }, cl.array { 10, 20 })
--- print(x + y)
--- --> 11  12  13
--- --> 21  22  23
--- ```
---
--- See docs/numerical.md#making.
---@param a cl.Array
---@param ... cl.Array|cl.MeshgridOptions
---@return cl.Array ...
function cl.meshgrid(a, ...) end

--- Returns a copy of each matrix with only its lower or its upper triangle, and zeros elsewhere.
---
--- ```lua
--- print(cl.ones({ 2, 2 }):tril())
--- --> 1  0
--- --> 1  1
--- ```
---
--- See docs/numerical.md#making.
---@param a cl.Array
---@param options? cl.TriangleOptions
---@return cl.Array
function cl.tril(a, options) end

--- Returns a copy of each matrix with only its lower or its upper triangle, and zeros elsewhere.
---
--- ```lua
--- print(cl.ones({ 2, 2 }):triu())
--- --> 1  1
--- --> 0  1
--- ```
---
--- See docs/numerical.md#making.
---@param a cl.Array
---@param options? cl.TriangleOptions
---@return cl.Array
function cl.triu(a, options) end

--- Returns a view that repeats `a` to fill a larger shape. It takes no more memory, and cannot be written to.
---
--- ```lua
--- print(cl.array({ 1, 2, 3 }):broadcast_to { 2, 3 })
--- --> 1  2  3
--- --> 1  2  3
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param shape cl.Shape
---@return cl.Array
function cl.broadcast_to(a, shape) end

--- Returns a view of each Array, repeated as arithmetic would repeat it, so that all have the same shape.
---
--- ```lua
--- local column, row = cl.broadcast_arrays(cl.ones { 2, 1 }, cl.ones(3))
--- print(column.shape, row.shape) --> {2, 3}  {2, 3}
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param ... cl.Array
---@return cl.Array ...
function cl.broadcast_arrays(a, ...) end

--- Returns a view with a new axis of length 1, by default the first.
---
--- ```lua
--- print(cl.ones(3):expand_dims(2).shape) --> {3, 1}
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param axis? integer
---@return cl.Array
function cl.expand_dims(a, axis) end

--- Returns a view without the axes of length 1, or without just those that `axis` names.
---
--- ```lua
--- print(cl.ones({ 1, 3, 1 }):squeeze().shape) --> {3}
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param axis? cl.Axes
---@return cl.Array
function cl.squeeze(a, axis) end

--- Returns a view whose elements are in reverse order along the given axes, by default all.
---
--- ```lua
--- print(cl.array({ 1, 2, 3 }):flip()) --> 3  2  1
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param axis? cl.Axes
---@return cl.Array
function cl.flip(a, axis) end

--- Returns a view in which the axes `from` have moved to the positions `to`. The others keep their order.
---
--- ```lua
--- print(cl.ones({ 2, 3, 4 }):moveaxis(1, -1).shape) --> {3, 4, 2}
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param from cl.Axes
---@param to cl.Axes
---@return cl.Array
function cl.moveaxis(a, from, to) end

--- Returns a view with the axes in the order of the list.
---
--- ```lua
--- print(cl.ones({ 2, 3, 4 }):permute_dims({ 3, 1, 2 }).shape) --> {4, 2, 3}
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param axes integer[]
---@return cl.Array
function cl.permute_dims(a, axes) end

--- Returns a view with the last two axes swapped.
---
--- ```lua
--- print(cl.ones({ 2, 3, 4 }):matrix_transpose().shape) --> {2, 4, 3}
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@return cl.Array
function cl.matrix_transpose(a) end

--- Splits the Array along `axis`, by default the first, and returns a list of views. So a matrix gives its
--- rows.
---
--- ```lua
--- local columns = cl.array({ { 1, 2 }, { 3, 4 } }):unstack(2)
--- print(columns[1]) --> 1  3
--- ```
---
--- See docs/numerical.md#views.
---@param a cl.Array
---@param axis? integer
---@return cl.Array[]
function cl.unstack(a, axis) end

--- Returns a copy with the elements moved `shift` places along the given axes. Those that pass the end come
--- back at the start. With no axis, they move through the whole Array, row after row.
---
--- ```lua
--- print(cl.array({ 1, 2, 3, 4 }):roll(1)) --> 4  1  2  3
--- ```
---
--- See docs/numerical.md#copies.
---@param a cl.Array
---@param shift integer|integer[]
---@param axis? cl.Axes
---@return cl.Array
function cl.roll(a, shift, axis) end

--- Returns copies of the whole Array side by side. `repetitions` says how many lie along each of its last
--- axes.
---
--- ```lua
--- print(cl.array({ 1, 2 }):tile(2)) --> 1  2  1  2
--- ```
---
--- See docs/numerical.md#copies.
---@param a cl.Array
---@param repetitions cl.Shape
---@return cl.Array
function cl.tile(a, repetitions) end

--- Repeats each element `repeats` times, and returns an Array with one axis. Given an axis, it repeats each
--- slice along that. NumPy calls this `repeat`, which is a keyword in Lua.
---
--- ```lua
--- print(cl.array({ 1, 2 }):repeat_interleave(2)) --> 1  1  2  2
--- ```
---
--- See docs/numerical.md#copies.
---@param a cl.Array
---@param repeats integer|integer[]|cl.Array
---@param axis? integer
---@return cl.Array
function cl.repeat_interleave(a, repeats, axis) end

--- Returns a copy with a border around it. `widths` is one number for every side, a pair `{before, after}`,
--- or a list with such a pair for each axis.
---
--- ```lua
--- local a = cl.array { 1, 2, 3 }
--- print(a:pad(1)) --> 0  1  2  3  0
--- print(a:pad({ 0, 2 }, { mode = "edge" })) --> 1  2  3  3  3
--- ```
---
--- See docs/numerical.md#padding.
---@param a cl.Array
---@param widths integer|integer[]|integer[][]
---@param options? cl.PadOptions
---@return cl.Array
function cl.pad(a, widths, options) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.subtract(cl.array { 5, 7 }, 1)) --> 4  6
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.subtract(a, b) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.multiply(cl.array { 1, 2 }, 3)) --> 3  6
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.multiply(a, b) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.divide(cl.array { 1, 3 }, 2)) --> 0.5  1.5
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.divide(a, b) end

--- These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.
---
--- ```lua
--- print(cl.floor_divide(cl.array { 7, -7 }, 2)) --> 3  -4
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.floor_divide(a, b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.less(cl.array { 1, 2, 3 }, 2)) --> true  false  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.less(a, b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.less_equal(cl.array { 1, 2, 3 }, 2)) --> true  true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.less_equal(a, b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.greater(cl.array { 1, 2, 3 }, 2)) --> false  false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.greater(a, b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.greater_equal(cl.array { 1, 2, 3 }, 2)) --> false  true  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.greater_equal(a, b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.equal(cl.array { 1, 2, 3 }, 2)) --> false  true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.equal(a, b) end

--- These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.
---
--- ```lua
--- print(cl.not_equal(cl.array { 1, 2, 3 }, 2)) --> true  false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.not_equal(a, b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_and(cl.array({ 5, 6 }, "int"), 3)) --> 1  2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.bitwise_and(a, b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_or(cl.array({ 5, 8 }, "int"), 3)) --> 7  11
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.bitwise_or(a, b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_xor(cl.array({ 5, 6 }, "int"), 3)) --> 6  5
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.bitwise_xor(a, b) end

--- These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_left_shift(cl.array({ 1, 3 }, "int"), 2)) --> 4  12
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.bitwise_left_shift(a, b) end

--- These are the same as `neg` and `bnot`, under their names in NumPy.
---
--- ```lua
--- print(cl.negative(cl.array { 1, -2 })) --> -1  2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
function cl.negative(a) end

--- These are the same as `neg` and `bnot`, under their names in NumPy.
---
--- ```lua
--- print(cl.bitwise_invert(cl.array({ 0, 5 }, "int"))) --> -1  -6
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
function cl.bitwise_invert(a) end

--- Shifts the bits of each element to the right. Unlike with `>>`, a negative number stays negative.
---
--- ```lua
--- print(cl.bitwise_right_shift(cl.array({ 8, -8 }, "int"), 1)) --> 4  -4
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.bitwise_right_shift(a, b) end

--- `positive` returns a copy of `a`, `square` returns `a * a`, and `reciprocal` returns `1 / a`.
---
--- ```lua
--- print(cl.positive(cl.array { 1, -2 })) --> 1  -2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
function cl.positive(a) end

--- `positive` returns a copy of `a`, `square` returns `a * a`, and `reciprocal` returns `1 / a`.
---
--- ```lua
--- print(cl.square(cl.array { 3, -2 })) --> 9  4
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
function cl.square(a) end

--- `positive` returns a copy of `a`, `square` returns `a * a`, and `reciprocal` returns `1 / a`.
---
--- ```lua
--- print(cl.reciprocal(cl.array { 2, 4 })) --> 0.50  0.25
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
function cl.reciprocal(a) end

--- Raises each element to a power. Unlike with `a ^ b`, integers give integers, which wrap around when they
--- overflow.
---
--- ```lua
--- local powers = cl.power(cl.array({ 2, 3 }, "int"), 3)
--- print(powers) --> 8  27
--- print(powers.type) --> int
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.power(a, b) end

--- Applies and, or, or exclusive or to each pair of elements, and returns an Array of `'bool'`. Unlike in
--- Lua, 0 counts as false. Lua's own `and` and `or` do not look at an Array's elements.
---
--- ```lua
--- print(cl.logical_and(cl.array { 0, 2 }, true)) --> false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.logical_and(a, b) end

--- Applies and, or, or exclusive or to each pair of elements, and returns an Array of `'bool'`. Unlike in
--- Lua, 0 counts as false. Lua's own `and` and `or` do not look at an Array's elements.
---
--- ```lua
--- print(cl.logical_or(cl.array { 0, 2 }, false)) --> false  true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.logical_or(a, b) end

--- Applies and, or, or exclusive or to each pair of elements, and returns an Array of `'bool'`. Unlike in
--- Lua, 0 counts as false. Lua's own `and` and `or` do not look at an Array's elements.
---
--- ```lua
--- print(cl.logical_xor(cl.array { 0, 2 }, true)) --> true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.logical_xor(a, b) end

--- Returns an Array of `'bool'` that is true where an element is 0 or false. Lua's own `not` does not look at
--- an Array's elements.
---
--- ```lua
--- print(cl.logical_not(cl.array { 0, 2 })) --> true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
function cl.logical_not(a) end

--- Keeps each element between `min` and `max`, as `clamp` does. Either bound may be nil, and the result has
--- the type of `a` where it can.
---
--- ```lua
--- print(cl.clip(cl.array { -1, 4, 12 }, nil, 9)) --> -1  4  9
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@param min? cl.Operand
---@param max? cl.Operand
---@return cl.Array
function cl.clip(a, min, max) end

--- Returns `log(exp(a) + exp(b))` for each pair of elements, also where `exp` would overflow.
---
--- ```lua
--- print(cl.logaddexp(cl.array { 1000 }, 1000)) --> 1000.69
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@return cl.Array
function cl.logaddexp(a, b) end

--- Returns `1 / (1 + exp(-a))` for each element, which lies between 0 and 1.
---
--- ```lua
--- print(cl.sigmoid(cl.array { 0, 100 })) --> 0.5  1.0
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
function cl.sigmoid(a) end

--- Splits each element into `m * 2 ^ e`. Returns the mantissas `m`, whose size is from 0.5 to below 1, and
--- the exponents `e` as `'int'`.
---
--- ```lua
--- local mantissas, exponents = cl.array({ 8, 3 }):frexp()
--- print(mantissas) --> 0.50  0.75
--- print(exponents) --> 4  2
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
---@return cl.Array
function cl.frexp(a) end

--- Multiplies each element by 2 to the power of `exponent`, whose fraction is ignored.
---
--- ```lua
--- print(cl.ldexp(cl.array { 1, 3 }, 4)) --> 16  48
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param exponent cl.Operand
---@return cl.Array
function cl.ldexp(a, exponent) end

--- Returns the fractional part of each element, and then the whole part. That is NumPy's order, and the
--- reverse of `math.modf`.
---
--- ```lua
--- local fractions, wholes = cl.array({ 2.5, -1.5 }):modf()
--- print(fractions) --> 0.5  -0.5
--- print(wholes) --> 2  -1
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Array
---@return cl.Array
---@return cl.Array
function cl.modf(a) end

--- Returns an Array of `'bool'` that is true where two elements are nearly equal: `abs(a - b) <= atol + rtol
--- * abs(b)`. An infinity is close only to itself.
---
--- ```lua
--- print(cl.isclose(cl.array { 1.000001, 1.1 }, 1)) --> true  false
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@param options? cl.CloseOptions
---@return cl.Array
function cl.isclose(a, b, options) end

--- Returns whether every pair of elements is nearly equal, as `isclose` judges it.
---
--- ```lua
--- print(cl.allclose(cl.array { 0.99, 1.01 }, 1, { atol = 0.02 })) --> true
--- ```
---
--- See docs/numerical.md#elementwise-functions.
---@param a cl.Operand
---@param b cl.Operand
---@param options? cl.CloseOptions
---@return boolean
function cl.allclose(a, b, options) end

--- Returns how many elements are not 0 or false, or an Array of those counts along the given axes.
---
--- ```lua
--- print(cl.count_nonzero(cl.array { 0, 7, 0, 9 })) --> 2
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return integer
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.count_nonzero(a) end

--- Returns the sum or product of the elements that are not NaN.
---
--- ```lua
--- print(cl.nansum(cl.array { 2, cl.nan, 6 })) --> 8
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.TotalOptions): any
function cl.nansum(a) end

--- Returns the sum or product of the elements that are not NaN.
---
--- ```lua
--- print(cl.nanprod(cl.array { 2, cl.nan, 6 })) --> 12
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.TotalOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.TotalOptions): any
function cl.nanprod(a) end

--- Returns the mean, least or greatest of the elements that are not NaN, or NaN if there are none.
---
--- ```lua
--- print(cl.nanmean(cl.array { 2, cl.nan, 6 })) --> 4
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.nanmean(a) end

--- Returns the mean, least or greatest of the elements that are not NaN, or NaN if there are none.
---
--- ```lua
--- print(cl.nanmin(cl.array { 2, cl.nan, 6 })) --> 2
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.nanmin(a) end

--- Returns the mean, least or greatest of the elements that are not NaN, or NaN if there are none.
---
--- ```lua
--- print(cl.nanmax(cl.array { 2, cl.nan, 6 })) --> 6
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.nanmax(a) end

--- Returns the variance or standard deviation of the elements that are not NaN.
---
--- ```lua
--- print(cl.nanvar(cl.array { 2, cl.nan, 8 })) --> 9
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.SpreadOptions): any
function cl.nanvar(a) end

--- Returns the variance or standard deviation of the elements that are not NaN.
---
--- ```lua
--- print(cl.nanstd(cl.array { 2, cl.nan, 8 })) --> 3
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.SpreadOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.SpreadOptions): any
function cl.nanstd(a) end

--- Works as `argmin` or `argmax` does, but skips NaNs. The index is 0 if every element is NaN.
---
--- ```lua
--- print(cl.nanargmin(cl.array { 2, cl.nan, 6 })) --> 1
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return integer
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.nanargmin(a) end

--- Works as `argmin` or `argmax` does, but skips NaNs. The index is 0 if every element is NaN.
---
--- ```lua
--- print(cl.nanargmax(cl.array { 2, cl.nan, 6 })) --> 3
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return integer
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.nanargmax(a) end

--- Returns `log(sum(exp(a)))`, also where `exp` would overflow. Given axes, it returns an Array of those
--- along them.
---
--- ```lua
--- local total = cl.array({ 1000, 1000 }):logsumexp() -- 1000 + log(2)
--- print(("%.2f"):format(total)) --> 1000.69
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@return number
---@overload fun(a: cl.Array, axis: cl.Axes, options?: cl.ReduceOptions): cl.Array
---@overload fun(a: cl.Array, options: cl.ReduceOptions): any
function cl.logsumexp(a) end

--- `softmax` turns scores into probabilities that add up to 1 along `axis`, by default the last. It divides
--- `exp(a)` by its sum. `log_softmax` returns their logarithms. Neither overflows.
---
--- ```lua
--- print(cl.softmax(cl.array { 0, math.log(3) })) --> 0.25  0.75
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@param axis? cl.Axes
---@return cl.Array
function cl.softmax(a, axis) end

--- `softmax` turns scores into probabilities that add up to 1 along `axis`, by default the last. It divides
--- `exp(a)` by its sum. `log_softmax` returns their logarithms. Neither overflows.
---
--- ```lua
--- print(cl.log_softmax(cl.array { 5, 5 })) --> -0.693147  -0.693147
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@param axis? cl.Axes
---@return cl.Array
function cl.log_softmax(a, axis) end

--- Returns the running sums or products along `axis`. Unlike `cumsum` and `cumprod`, it needs an axis if the
--- Array has several.
---
--- ```lua
--- local a = cl.array { 1, 2, 3 }
--- print(a:cumulative_sum { include_initial = true }) --> 0  1  3  6
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@param axis? integer
---@param options? cl.CumulativeOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.CumulativeOptions): cl.Array
function cl.cumulative_sum(a, axis, options) end

--- Returns the running sums or products along `axis`. Unlike `cumsum` and `cumprod`, it needs an axis if the
--- Array has several.
---
--- ```lua
--- print(cl.cumulative_prod(cl.array { 1, 2, 3, 4 })) --> 1  2  6  24
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@param axis? integer
---@param options? cl.CumulativeOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.CumulativeOptions): cl.Array
function cl.cumulative_prod(a, axis, options) end

--- Subtracts each element from the next along `axis`, by default the last. That axis becomes shorter by one.
---
--- ```lua
--- print(cl.array({ 1, 4, 9, 16 }):diff()) --> 3  5  7
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@param axis? integer
---@param options? cl.DiffOptions
---@return cl.Array
---@overload fun(a: cl.Array, options: cl.DiffOptions): cl.Array
function cl.diff(a, axis, options) end

--- Returns the covariance matrix. Each row of `a`, and of `b` if given, holds the observations of one
--- variable. A single vector gives its variance, as a Lua number.
---
--- ```lua
--- print(cl.cov(cl.array { 1, 2, 3 }, cl.array { 2, 4, 6 }))
--- --> 1  2
--- --> 2  4
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@param b? cl.Array
---@param options? cl.CovarianceOptions
---@return any
---@overload fun(a: cl.Array, options: cl.CovarianceOptions): any
function cl.cov(a, b, options) end

--- Returns the matrix of correlation coefficients. Each row of `a`, and of `b` if given, holds the
--- observations of one variable.
---
--- ```lua
--- print(cl.corrcoef(cl.array { 1, 2, 3 }, cl.array { 6, 4, 2 }))
--- -->  1  -1
--- --> -1   1
--- ```
---
--- See docs/numerical.md#statistics.
---@param a cl.Array
---@param b? cl.Array
---@param options? cl.CorrelationOptions
---@return any
---@overload fun(a: cl.Array, options: cl.CorrelationOptions): any
function cl.corrcoef(a, b, options) end

--- Multiplies Arrays and sums the products, as Einstein's notation says. `subscripts` names each Array's axes
--- by letters, and the result's after `->`. A letter that the result lacks is summed over, so `'ij,jk->ik'`
--- is a matrix product. A result with no axes is a Lua value.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 3, 4 } }
--- print(cl.einsum("ij,j->i", a, cl.array { 10, 1 })) --> 12  34
--- print(cl.einsum("ii", a)) --> 5
--- ```
---
--- See docs/numerical.md#contractions.
---@param subscripts string
---@param ... cl.Array
---@return any
function cl.einsum(subscripts, ...) end

--- Multiplies two Arrays, and sums the products over pairs of axes. A number pairs that many last axes of `a`
--- with the first of `b`, by default 2. A list of two lists names the axes of each.
---
--- ```lua
--- local a = cl.array { { 1, 2 }, { 3, 4 } }
--- print(cl.tensordot(a, a)) --> 30
--- print(cl.tensordot(a, cl.array { 10, 1 }, 1)) --> 12  34
--- ```
---
--- See docs/numerical.md#contractions.
---@param a cl.Array
---@param b cl.Array
---@param axes? integer|cl.Axes[]
---@return any
function cl.tensordot(a, b, axes) end

--- Returns the dot products of the vectors that lie along `axis`, by default the last. The other axes are
--- broadcast.
---
--- ```lua
--- local rows = cl.array { { 1, 2 }, { 3, 4 } }
--- print(cl.vecdot(rows, rows)) --> 5  25
--- ```
---
--- See docs/numerical.md#contractions.
---@param a cl.Array
---@param b cl.Array
---@param axis? integer
---@return any
function cl.vecdot(a, b, axis) end

--- Makes a complex number from its real and imaginary parts, or a complex Array if either part is an Array.
--- `im` is 0 unless you give it.
---
--- ```lua
--- local i = cl.complex(0, 1)
--- print(i * i) --> -1+0i
--- print(cl.complex(cl.array { 1, 2 }, 3)) --> 1+3i  2+3i
--- ```
---
--- See docs/complex.md.
---@param re number|cl.Scalar
---@param im? number|cl.Scalar
---@return cl.Complex
---@overload fun(re: cl.Operand, im?: cl.Operand): cl.Array
function cl.complex(re, im) end

--- Returns the real or the imaginary part of each element, in a new real Array. The imaginary part of a real
--- Array is 0.
---
--- ```lua
--- print(cl.real(cl.array { cl.complex(3, 4), 5 })) --> 3  5
--- ```
---
--- See docs/complex.md.
---@param a cl.Array
---@return cl.Array
function cl.real(a) end

--- Returns the real or the imaginary part of each element, in a new real Array. The imaginary part of a real
--- Array is 0.
---
--- ```lua
--- print(cl.imag(cl.array { cl.complex(3, 4), 5 })) --> 4  0
--- ```
---
--- See docs/complex.md.
---@param a cl.Array
---@return cl.Array
function cl.imag(a) end

--- Returns each element's complex conjugate, whose imaginary part has the opposite sign.
---
--- ```lua
--- print(cl.conj(cl.array { cl.complex(3, 4) })) --> 3-4i
--- ```
---
--- See docs/complex.md.
---@param a cl.Array
---@return cl.Array
function cl.conj(a) end

--- Returns each element's angle from the positive real axis, in radians from -pi to pi.
---
--- ```lua
--- print(cl.angle(cl.array { cl.complex(0, 1), -1 })) --> 1.57080  3.14159
--- ```
---
--- See docs/complex.md.
---@param a cl.Array
---@return cl.Array
function cl.angle(a) end

--- Filters a signal, a picture or a volume: slides the weights over the last axes of `a`, and sums the
--- products at each position. The weights have one to three axes. `convolve` reverses them first. `correlate`
--- does not, but conjugates complex ones. Both follow scipy.signal.
---
--- ```lua
--- print(cl.array({ 1, 2, 3 }):convolve { 1, 10 }) --> 1  12  23  30
--- ```
---
--- See docs/convolution.md#filter-a-signal-or-a-picture.
---@param a cl.Array
---@param weights cl.Array|table
---@param options? cl.ConvolveOptions
---@return cl.Array
function cl.convolve(a, weights, options) end

--- Filters a signal, a picture or a volume: slides the weights over the last axes of `a`, and sums the
--- products at each position. The weights have one to three axes. `convolve` reverses them first. `correlate`
--- does not, but conjugates complex ones. Both follow scipy.signal.
---
--- ```lua
--- local signal = cl.array { 1, 4, 9, 16 }
--- print(signal:correlate({ -1, 1 }, { mode = "valid" })) --> 3  5  7
--- ```
---
--- See docs/convolution.md#filter-a-signal-or-a-picture.
---@param a cl.Array
---@param weights cl.Array|table
---@param options? cl.ConvolveOptions
---@return cl.Array
function cl.correlate(a, weights, options) end

--- Computes a convolutional layer of a neural network, as in PyTorch. `a` has the shape `{batch, inputs,
--- ...}`, where the batch is optional and `inputs` counts channels. The weights have the shape `{outputs,
--- inputs / groups, ...}`.
---
--- ```lua
--- local signal = cl.array { { 1, 2, 3, 4 } } -- one channel
--- print(cl.conv1d(signal, cl.ones { 1, 1, 2 })) --> 3  5  7
--- ```
---
--- See docs/convolution.md#convolutions-in-a-network.
---@param a cl.Array
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvOptions
---@return cl.Array
---@overload fun(a: cl.Array, weights: cl.Array, options: cl.ConvOptions): cl.Array
function cl.conv1d(a, weights, bias, options) end

--- Computes a convolutional layer of a neural network, as in PyTorch. `a` has the shape `{batch, inputs,
--- ...}`, where the batch is optional and `inputs` counts channels. The weights have the shape `{outputs,
--- inputs / groups, ...}`.
---
--- ```lua
--- local pictures = cl.ones { 2, 3, 6, 6 } -- two, with three channels each
--- local features = cl.conv2d(pictures, cl.ones { 5, 3, 3, 3 })
--- print(features.shape, features:max()) --> {2, 5, 4, 4}  27
--- ```
---
--- See docs/convolution.md#convolutions-in-a-network.
---@param a cl.Array
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvOptions
---@return cl.Array
---@overload fun(a: cl.Array, weights: cl.Array, options: cl.ConvOptions): cl.Array
function cl.conv2d(a, weights, bias, options) end

--- Computes a convolutional layer of a neural network, as in PyTorch. `a` has the shape `{batch, inputs,
--- ...}`, where the batch is optional and `inputs` counts channels. The weights have the shape `{outputs,
--- inputs / groups, ...}`.
---
--- ```lua
--- local volume, block = cl.ones { 1, 2, 2, 3 }, cl.ones { 1, 1, 2, 2, 2 }
--- print(cl.conv3d(volume, block)[1][1]) --> 8  8
--- ```
---
--- See docs/convolution.md#convolutions-in-a-network.
---@param a cl.Array
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvOptions
---@return cl.Array
---@overload fun(a: cl.Array, weights: cl.Array, options: cl.ConvOptions): cl.Array
function cl.conv3d(a, weights, bias, options) end

--- Computes a transposed convolutional layer, which networks use to enlarge a picture. Each element of `a`
--- adds a scaled copy of the weights to the result. The weights have the shape `{inputs, outputs / groups,
--- ...}`.
---
--- ```lua
--- local signal, weights = cl.array { { 1, 2 } }, cl.ones { 1, 1, 2 }
--- print(cl.conv_transpose1d(signal, weights, { stride = 2 })) --> 1  1  2  2
--- ```
---
--- See docs/convolution.md#transposed-convolutions.
---@param a cl.Array
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvTransposeOptions
---@return cl.Array
---@overload fun(a: cl.Array, weights: cl.Array, options: cl.ConvTransposeOptions): cl.Array
function cl.conv_transpose1d(a, weights, bias, options) end

--- Computes a transposed convolutional layer, which networks use to enlarge a picture. Each element of `a`
--- adds a scaled copy of the weights to the result. The weights have the shape `{inputs, outputs / groups,
--- ...}`.
---
--- ```lua
--- local picture, patch = cl.ones { 1, 2, 2 }, cl.ones { 1, 1, 2, 2 }
--- print(cl.conv_transpose2d(picture, patch)[1][2]) --> 2  4  2
--- ```
---
--- See docs/convolution.md#transposed-convolutions.
---@param a cl.Array
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvTransposeOptions
---@return cl.Array
---@overload fun(a: cl.Array, weights: cl.Array, options: cl.ConvTransposeOptions): cl.Array
function cl.conv_transpose2d(a, weights, bias, options) end

--- Computes a transposed convolutional layer, which networks use to enlarge a picture. Each element of `a`
--- adds a scaled copy of the weights to the result. The weights have the shape `{inputs, outputs / groups,
--- ...}`.
---
--- ```lua
--- local volume, block = cl.ones { 1, 2, 2, 2 }, cl.ones { 1, 1, 2, 2, 2 }
--- print(cl.conv_transpose3d(volume, block).shape) --> {1, 3, 3, 3}
--- ```
---
--- See docs/convolution.md#transposed-convolutions.
---@param a cl.Array
---@param weights cl.Array
---@param bias? cl.Array
---@param options? cl.ConvTransposeOptions
---@return cl.Array
---@overload fun(a: cl.Array, weights: cl.Array, options: cl.ConvTransposeOptions): cl.Array
function cl.conv_transpose3d(a, weights, bias, options) end

--- Shrinks the last one, two or three axes by keeping the greatest element of each window of `size`, as in
--- PyTorch. A window that holds a NaN gives NaN.
---
--- ```lua
--- print(cl.max_pool1d(cl.array { { 1, 5, 4, 2 } }, 2)) --> 5  4
--- ```
---
--- See docs/convolution.md#pooling.
---@param a cl.Array
---@param size integer|integer[]
---@param options? cl.MaxPoolOptions
---@return cl.Array
function cl.max_pool1d(a, size, options) end

--- Shrinks the last one, two or three axes by keeping the greatest element of each window of `size`, as in
--- PyTorch. A window that holds a NaN gives NaN.
---
--- ```lua
--- print(cl.range(1, 8):reshape(1, 2, 4):max_pool2d(2)[1]) --> 6  8
--- ```
---
--- See docs/convolution.md#pooling.
---@param a cl.Array
---@param size integer|integer[]
---@param options? cl.MaxPoolOptions
---@return cl.Array
function cl.max_pool2d(a, size, options) end

--- Shrinks the last one, two or three axes by keeping the greatest element of each window of `size`, as in
--- PyTorch. A window that holds a NaN gives NaN.
---
--- ```lua
--- print(cl.range(1, 16):reshape(1, 2, 2, 4):max_pool3d(2)[1][1]) --> 14  16
--- ```
---
--- See docs/convolution.md#pooling.
---@param a cl.Array
---@param size integer|integer[]
---@param options? cl.MaxPoolOptions
---@return cl.Array
function cl.max_pool3d(a, size, options) end

--- Shrinks the last one, two or three axes by taking the mean of each window of `size`, as in PyTorch.
---
--- ```lua
--- print(cl.avg_pool1d(cl.array { { 1, 5, 4, 8 } }, 2)) --> 3  6
--- ```
---
--- See docs/convolution.md#pooling.
---@param a cl.Array
---@param size integer|integer[]
---@param options? cl.AvgPoolOptions
---@return cl.Array
function cl.avg_pool1d(a, size, options) end

--- Shrinks the last one, two or three axes by taking the mean of each window of `size`, as in PyTorch.
---
--- ```lua
--- print(cl.range(1, 8):reshape(1, 2, 4):avg_pool2d(2)[1]) --> 3.5  5.5
--- ```
---
--- See docs/convolution.md#pooling.
---@param a cl.Array
---@param size integer|integer[]
---@param options? cl.AvgPoolOptions
---@return cl.Array
function cl.avg_pool2d(a, size, options) end

--- Shrinks the last one, two or three axes by taking the mean of each window of `size`, as in PyTorch.
---
--- ```lua
--- print(cl.range(1, 16):reshape(1, 2, 2, 4):avg_pool3d(2)[1][1]) --> 7.5  9.5
--- ```
---
--- See docs/convolution.md#pooling.
---@param a cl.Array
---@param size integer|integer[]
---@param options? cl.AvgPoolOptions
---@return cl.Array
function cl.avg_pool3d(a, size, options) end

--- Returns the elements at `indices`, counting from 1, row after row. Given an axis, it returns the slices at
--- those indices along it, such as whole rows for axis 1.
---
--- ```lua
--- print(cl.array({ 10, 20, 30 }):take { 3, 1, 1 }) --> 30  10  10
--- ```
---
--- See docs/indexing.md#along-one-axis.
---@param a cl.Array
---@param indices cl.Array|table
---@param axis? integer
---@return cl.Array
function cl.take(a, indices, axis) end

--- Picks elements along `axis`, by default the last, with separate indices for each row. `indices` has as
--- many axes as `a`, as the result of `argsort` does.
---
--- ```lua
--- local a = cl.array { { 10, 20 }, { 30, 40 } }
--- print(a:take_along_axis { { 2 }, { 1 } }) -- one column from each row
--- --> 20
--- --> 30
--- ```
---
--- See docs/indexing.md#along-one-axis.
---@param a cl.Array
---@param indices cl.Array|table
---@param axis? integer
---@return cl.Array
function cl.take_along_axis(a, indices, axis) end

--- Assigns `values` to the elements that `take_along_axis` would give. It changes `a`, and returns it.
---
--- ```lua
--- print(cl.zeros({ 2, 2 }):put_along_axis({ { 2 }, { 1 } }, 7))
--- --> 0  7
--- --> 7  0
--- ```
---
--- See docs/indexing.md#along-one-axis.
---@param a cl.Array
---@param indices cl.Array|table
---@param values any
---@param axis? integer
---@return cl.Array
function cl.put_along_axis(a, indices, values, axis) end

--- Returns a view that reads the same bytes as another type, without converting them. If that type has
--- another size, the length of the last axis changes to match.
---
--- ```lua
--- print(cl.array({ 255, 1 }, "uchar"):view "char") --> -1  1
--- ```
---
--- See docs/indexing.md#views-as-another-type.
---@param a cl.Array
---@param type cl.TypeLike
---@return cl.Array
function cl.view(a, type) end

--- For an Array of structs, returns a view of one field of each. A name such as `'body.mass'` reaches into an
--- inner struct.
---
--- ```lua
--- local Body = cl.struct("Body", { { "x", "float" }, { "mass", "float" } })
--- local bodies = cl.array({ { x = 0, mass = 5 }, { x = 1, mass = 7 } }, Body)
--- print(bodies:field "mass") --> 5  7
--- ```
---
--- See docs/indexing.md#views-as-another-type.
---@param a cl.Array
---@param name string
---@return cl.Array
function cl.field(a, name) end

--- Returns the `k` greatest elements along `axis`, by default the last, with the greatest first. It also
--- returns their indices. Equal elements keep their order.
---
--- ```lua
--- local values, indices = cl.array({ 30, 10, 50, 20 }):topk(2)
--- print(values) --> 50  30
--- print(indices) --> 3  1
--- ```
---
--- See docs/sorting.md#the-greatest-and-the-least.
---@param a cl.Array
---@param k integer
---@param axis? integer
---@param options? cl.TopkOptions
---@return cl.Array
---@return cl.Array
---@overload fun(a: cl.Array, k: integer, options: cl.TopkOptions): cl.Array, cl.Array
function cl.topk(a, k, axis, options) end

--- Returns the middle value of the sorted elements, or the mean of the two middle ones. Given axes, it
--- returns an Array of the medians along them. A NaN makes `median` NaN, while `nanmedian` skips it.
---
--- ```lua
--- print(cl.median(cl.array { 9, 1, 2, 4 })) --> 3
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param a cl.Array
---@param axis integer|integer[]
---@param options? cl.MedianOptions
---@return cl.Array
---@overload fun(a: cl.Array): number
---@overload fun(a: cl.Array, options: cl.MedianOptions): cl.Array|number
function cl.median(a, axis, options) end

--- Returns the middle value of the sorted elements, or the mean of the two middle ones. Given axes, it
--- returns an Array of the medians along them. A NaN makes `median` NaN, while `nanmedian` skips it.
---
--- ```lua
--- print(cl.nanmedian(cl.array { 9, cl.nan, 1, 2 })) --> 2
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param a cl.Array
---@param axis integer|integer[]
---@param options? cl.MedianOptions
---@return cl.Array
---@overload fun(a: cl.Array): number
---@overload fun(a: cl.Array, options: cl.MedianOptions): cl.Array|number
function cl.nanmedian(a, axis, options) end

--- Returns the value that lies a fraction `q` of the way through the sorted elements, so 0.5 gives the
--- median. Given axes, it works along them. `nanquantile` skips NaNs.
---
--- ```lua
--- print(cl.quantile(cl.array { 10, 20, 30 }, { 0.25, 0.5 })) --> 15  20
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param a cl.Array
---@param q cl.Levels
---@param axis integer|integer[]
---@param options? cl.QuantileOptions
---@return cl.Array
---@overload fun(a: cl.Array, q: number): number
---@overload fun(a: cl.Array, q: cl.Levels, options?: cl.QuantileOptions): cl.Array|number
function cl.quantile(a, q, axis, options) end

--- Returns the value that lies a fraction `q` of the way through the sorted elements, so 0.5 gives the
--- median. Given axes, it works along them. `nanquantile` skips NaNs.
---
--- ```lua
--- print(cl.nanquantile(cl.array { 10, cl.nan, 30 }, 0.25)) --> 15
--- ```
---
--- See docs/sorting.md#medians-and-quantiles.
---@param a cl.Array
---@param q cl.Levels
---@param axis integer|integer[]
---@param options? cl.QuantileOptions
---@return cl.Array
---@overload fun(a: cl.Array, q: number): number
---@overload fun(a: cl.Array, q: cl.Levels, options?: cl.QuantileOptions): cl.Array|number
function cl.nanquantile(a, q, axis, options) end

--- Returns the distinct values, sorted, in an Array with one axis. Unlike in `unique`, each NaN counts as
--- distinct.
---
--- ```lua
--- print(cl.unique_values(cl.array { 30, 10, 30 })) --> 10  30
--- ```
---
--- See docs/indexing.md#sets.
---@param a cl.Array
---@return cl.Array
function cl.unique_values(a) end

--- Returns the distinct values, sorted, and how often each occurs.
---
--- ```lua
--- local values, counts = cl.array({ 30, 10, 30 }):unique_counts()
--- print(values) --> 10  30
--- print(counts) --> 1  2
--- ```
---
--- See docs/indexing.md#sets.
---@param a cl.Array
---@return cl.Array
---@return cl.Array
function cl.unique_counts(a) end

--- Returns the distinct values, sorted, and for each element of `a` its index among them.
---
--- ```lua
--- local values, indices = cl.array({ 30, 10, 30 }):unique_inverse()
--- print(indices) --> 2  1  2
--- print(values[indices]) --> 30  10  30
--- ```
---
--- See docs/indexing.md#sets.
---@param a cl.Array
---@return cl.Array
---@return cl.Array
function cl.unique_inverse(a) end

--- Returns four Arrays: the sorted distinct values, the index in `a` where each first occurs, each element's
--- index among those values, and how often each value occurs.
---
--- ```lua
--- local values, first, indices, counts = cl.array({ 30, 10, 30 }):unique_all()
--- print(values) --> 10  30
--- print(first) --> 2  1
--- print(indices) --> 2  1  2
--- print(counts) --> 1  2
--- ```
---
--- See docs/indexing.md#sets.
---@param a cl.Array
---@return cl.Array
---@return cl.Array
---@return cl.Array
---@return cl.Array
function cl.unique_all(a) end

--- Makes an Array by calling a Lua function on the device, once for each element. The function gets one index
--- for each axis, from 1, and then the other arguments. If it has several results, each becomes an Array.
---
--- ```lua
--- print(cl.generate({ 2, 3 }, function(row, column) return row * column end))
--- --> 1  2  3
--- --> 2  4  6
--- ```
---
--- See docs/kernels.md#the-four-forms.
---@param shape integer|cl.GenerateShape
---@param fn function|cl.LuaKernel
---@param ... any
---@return cl.Array ...
function cl.generate(shape, fn, ...) end

--- Calls a Lua function on the device for each element of the given Arrays, and returns an Array for each of
--- its results. The Arrays are broadcast to one shape, and other arguments are passed as they are. It usually
--- runs in the same kernel as the expression around it.
---
--- ```lua
--- local function collatz(n)
---   return n % 2 == 0 and n / 2 or 3 * n + 1
--- end
--- print(cl.map(collatz, cl.array { 3, 4, 5 })) --> 10  2  16
--- ```
---
--- See docs/kernels.md#the-four-forms.
---@param fn function|cl.LuaKernel
---@param ... any
---@return cl.Array ...
function cl.map(fn, ...) end

--- Inside a kernel, returns this work-item's index in its work-group, from 1. A work-item is one call of the
--- kernel's function, and a work-group is a set of them that can share memory and wait for each other.
---
--- ```lua
--- local function place() return cl.local_id() end
--- print(cl.generate({ 6, group = 3 }, place)) --> 1  2  3  1  2  3
--- ```
---
--- See docs/kernels.md#work-groups.
---@param axis? integer
---@return integer
function cl.local_id(axis) end

--- Inside a kernel, returns the index of this work-item's work-group, from 1.
---
--- ```lua
--- local function group() return cl.group_id() end
--- print(cl.generate({ 6, group = 3 }, group)) --> 1  1  1  2  2  2
--- ```
---
--- See docs/kernels.md#work-groups.
---@param axis? integer
---@return integer
function cl.group_id(axis) end

--- Inside a kernel, returns how many work-items a work-group has along an axis, by default the first.
---
--- ```lua
--- local function size() return cl.group_size() end
--- print(cl.generate({ 4, group = 2 }, size)) --> 2  2  2  2
--- ```
---
--- See docs/kernels.md#work-groups.
---@param axis? integer
---@return integer
function cl.group_size(axis) end

--- Inside a kernel, makes an array of zeros in fast local memory, which all the work-items of a work-group
--- share.
---
--- ```lua
--- local function swap_pairs(i)
---   local shared, me = cl.local_array(2), cl.local_id()
---   shared[me] = i
---   cl.barrier() -- now both work-items of the group have written
---   return shared[3 - me]
--- end
--- print(cl.generate({ 4, group = 2 }, swap_pairs)) --> 2  1  4  3
--- ```
---
--- See docs/kernels.md#work-groups.
---@param shape cl.Sizes
---@param type? string
---@return any[]
function cl.local_array(shape, type) end

--- Inside a kernel, waits until all the work-items of the work-group have come to this call. Each then sees
--- what the others wrote before it.
---
--- ```lua
--- local function swap_pairs(i)
---   local shared, me = cl.local_array(2), cl.local_id()
---   shared[me] = i
---   cl.barrier() -- now both work-items of the group have written
---   return shared[3 - me]
--- end
--- print(cl.generate({ 4, group = 2 }, swap_pairs)) --> 2  1  4  3
--- ```
---
--- See docs/kernels.md#work-groups.
function cl.barrier() end

--- Inside a kernel, takes a value from each work-item of the work-group, and returns their sum, their least
--- or their greatest to all of them.
---
--- ```lua
--- local function total(i) return cl.group_sum(i) end
--- print(cl.generate({ 4, group = 2 }, total)) --> 3  3  7  7
--- ```
---
--- See docs/kernels.md#work-groups.
---@param x number
---@return number
function cl.group_sum(x) end

--- Inside a kernel, takes a value from each work-item of the work-group, and returns their sum, their least
--- or their greatest to all of them.
---
--- ```lua
--- local function least(i) return cl.group_min(i) end
--- print(cl.generate({ 4, group = 2 }, least)) --> 1  1  3  3
--- ```
---
--- See docs/kernels.md#work-groups.
---@param x number
---@return number
function cl.group_min(x) end

--- Inside a kernel, takes a value from each work-item of the work-group, and returns their sum, their least
--- or their greatest to all of them.
---
--- ```lua
--- local function greatest(i) return cl.group_max(i) end
--- print(cl.generate({ 4, group = 2 }, greatest)) --> 2  2  4  4
--- ```
---
--- See docs/kernels.md#work-groups.
---@param x number
---@return number
function cl.group_max(x) end

--- Updates `list[index]` in one step that no other work-item can interrupt, and returns the old value. These
--- add `value`, keep the lesser, keep the greater, or store `value`. Use them where several work-items update
--- the same element. They also work in plain Lua.
---
--- ```lua
--- local total = cl.zeros(1, "int")
--- cl.kernel(function(i) cl.atomic_add(total, 1, i) end)(100)
--- print(total[1]) --> 5050
--- ```
---
--- See docs/kernels.md#atomic-operations.
---@param list any
---@param index any
---@param value number
---@return number
function cl.atomic_add(list, index, value) end

--- Updates `list[index]` in one step that no other work-item can interrupt, and returns the old value. These
--- add `value`, keep the lesser, keep the greater, or store `value`. Use them where several work-items update
--- the same element. They also work in plain Lua.
---
--- ```lua
--- local least = cl.full(1, 999, "int")
--- cl.kernel(function(i) cl.atomic_min(least, 1, i) end)(100)
--- print(least[1]) --> 1
--- ```
---
--- See docs/kernels.md#atomic-operations.
---@param list any
---@param index any
---@param value number
---@return number
function cl.atomic_min(list, index, value) end

--- Updates `list[index]` in one step that no other work-item can interrupt, and returns the old value. These
--- add `value`, keep the lesser, keep the greater, or store `value`. Use them where several work-items update
--- the same element. They also work in plain Lua.
---
--- ```lua
--- local greatest = cl.zeros(1, "int")
--- cl.kernel(function(i) cl.atomic_max(greatest, 1, i) end)(100)
--- print(greatest[1]) --> 100
--- ```
---
--- See docs/kernels.md#atomic-operations.
---@param list any
---@param index any
---@param value number
---@return number
function cl.atomic_max(list, index, value) end

--- Updates `list[index]` in one step that no other work-item can interrupt, and returns the old value. These
--- add `value`, keep the lesser, keep the greater, or store `value`. Use them where several work-items update
--- the same element. They also work in plain Lua.
---
--- ```lua
--- local slots = cl.array({ 5, 6 }, "int")
--- local function take(i) return cl.atomic_exchange(slots, i, 0) end
--- print(cl.generate(2, take)) --> 5  6
--- print(slots) --> 0  0
--- ```
---
--- See docs/kernels.md#atomic-operations.
---@param list any
---@param index any
---@param value number
---@return number
function cl.atomic_exchange(list, index, value) end

--- Stores `value` in `list[index]` only if that holds `expected`, in one step that no other work-item can
--- interrupt. Returns the old value either way.
---
--- ```lua
--- local owner = cl.zeros(1, "int")
--- local function claim(i)
---   return cl.atomic_compare_exchange(owner, 1, 0, i) == 0
--- end
--- print(cl.generate(100, claim):sum()) --> 1
--- ```
---
--- See docs/kernels.md#atomic-operations.
---@param list any
---@param index any
---@param expected number
---@param value number
---@return number
function cl.atomic_compare_exchange(list, index, expected, value) end

--- Returns a faster version of a function that works on Arrays. Its first call runs `fn` to record that work,
--- which is called tracing, and merges it into a few kernels. Later calls with the same kind of arguments
--- skip the Lua, and only launch those kernels. It gives the results of `fn`, apart from rounding, or else
--- raises an error.
---
--- ```lua
--- local normalise = cl.compile(function(x)
---   return x / x:sum()
--- end)
--- print(normalise(cl.array { 1, 3 })) --> 0.25  0.75
--- print(normalise(cl.array { 4, 1 })) --> 0.8  0.2
--- print(normalise.traces) --> 1
--- ```
---
--- See docs/compiling.md.
---@param fn function|cl.Compiled
---@param options? cl.CompiledOptions
---@return cl.Compiled
function cl.compile(fn, options) end

--- Wraps a number that changes from call to call of a compiled function. A plain number is compiled in, so
--- each new value would need a new trace. With a `type`, the value must fit that type, and is rounded to it.
---
--- ```lua
--- local shift = cl.compile(function(x, by) return x + by end)
--- local x = cl.array { 1, 2 }
--- print(shift(x, cl.scalar(10))) --> 11  12
--- print(shift(x, cl.scalar(20))) --> 21  22
--- print(shift.traces) --> 1
--- ```
---
--- See docs/compiling.md#numbers-that-change.
---@param value number|cl.Scalar
---@param type? string|cl.Type
---@return cl.Scalar
function cl.scalar(value, type) end

--- Returns a function that computes the gradient of `fn`: how fast its result changes with each element of
--- its first argument. The first result of `fn` must be one real number. The new function takes the same
--- arguments, and returns the gradient followed by the results of `fn`. The first argument may be an Array, a
--- number or nested tables of those, and the gradient has the same form.
---
--- ```lua
--- local function sum_of_squares(x) return (x * x):sum() end
--- local gradient, value = cl.grad(sum_of_squares)(cl.array { 1, 2, 3 })
--- print(gradient) --> 2  4  6
--- print(value) --> 14
--- ```
---
--- See docs/gradients.md.
---@param fn function|cl.Compiled
---@return function
function cl.grad(fn) end

--- Returns a copy that `cl.grad` treats as a constant, so that no gradient flows back through it.
---
--- ```lua
--- local function loss(x) return (x * x:detach()):sum() end
--- local gradient = cl.grad(loss)(cl.array { 1, 2, 3 })
--- print(gradient) --> 1  2  3
--- ```
---
--- See docs/gradients.md#constants.
---@param a cl.Array
---@return cl.Array
function cl.detach(a) end

--- Returns a function that does what `fn` does, but whose gradient you supply. `cl.grad` calls
--- `backward(gradient, result, ...)` with the gradient for the result, the result and the arguments. It must
--- return a gradient for each argument.
---
--- ```lua
--- -- Rounds, but passes the gradient on as if it did nothing.
--- local round = cl.custom_grad(
---   function(x) return x:round() end,
---   function(gradient) return gradient end
--- )
--- local function loss(x) return (3 * round(x)):sum() end
--- print((cl.grad(loss)(cl.array { 0.2, 1.7 }))) --> 3  3
--- ```
---
--- See docs/gradients.md#your-own-gradients.
---@param fn function|cl.Compiled
---@param backward function
---@return function
function cl.custom_grad(fn, backward) end

--- Makes a kernel: a function that the device calls many times at once. Give a Lua function, or source in
--- OpenCL C, which is built for the default queue. Call the kernel to launch it.
---
--- ```lua
--- local x = cl.array { 1, 2, 3 }
--- local in_lua = cl.kernel(function(i, list) list[i] = list[i] + 1 end)
--- local in_c = cl.kernel [[
---   kernel void twice(global float *list) { list[get_global_id(0)] *= 2; }]]
--- in_lua(#x, x)
--- in_c(#x, x)
--- print(x) --> 4  6  8
--- ```
---
--- See docs/kernels.md.
---@param source cl.Strings
---@param options? cl.KernelOptions
---@return cl.Kernel
---@overload fun(fn: function, options?: cl.LuaKernelOptions): cl.LuaKernel
function cl.kernel(source, options) end

--- Works as `cl.kernel` does, on OpenCL C that it reads from one or more files.
---
--- ```lua
--- local file = assert(io.open("twice.cl", "w"))
--- file:write "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }"
--- file:close()
--- local x = cl.array { 1, 2, 3 }
--- cl.kernel_file "twice.cl"(#x, x)
--- print(x) --> 2  4  6
--- ```
---
--- See docs/core.md#the-default-queue.
---@param path cl.Strings
---@param options? cl.KernelOptions
---@return cl.Kernel
function cl.kernel_file(path, options) end

--- Makes the argument for a `local` pointer in OpenCL C. Each work-group gets that many bytes of fast memory,
--- which its work-items share.
---
--- ```lua
--- local swap = cl.kernel [[
---   kernel void swap(global int *x, local int *pair) {
---     pair[get_local_id(0)] = x[get_global_id(0)];
---     barrier(CLK_LOCAL_MEM_FENCE);
---     x[get_global_id(0)] = pair[1 - get_local_id(0)];
---   }]]
--- local x = cl.array({ 1, 2, 3, 4 }, "int")
--- swap({ #x, group = 2 }, x, cl.local_memory(2 * 4)) -- two ints of 4 bytes
--- print(x) --> 2  1  4  3
--- ```
---
--- See docs/core.md#arguments.
---@param bytes integer
---@return cl.LocalMemory
function cl.local_memory(bytes) end

--- Waits until all the events have ended, and returns true. If `seconds` pass first, it returns nil and
--- `'timeout'`. If one failed, it raises that error.
---
--- ```lua
--- local ctx = cl.context()
--- print(cl.wait { ctx:queue():marker(), ctx:queue():marker() }) --> true
--- ```
---
--- See docs/async.md#waits.
---@param events cl.Event|cl.Event[]
---@param seconds? number
---@return true?
---@return "timeout"?
function cl.wait(events, seconds) end

--- Calls the callbacks whose commands have ended, and returns how many it called. It never waits, so it suits
--- a game's frame loop.
---
--- ```lua
--- local done = false
--- cl.queue():marker():on_complete(function() done = true end)
--- while not done do
---   cl.poll() -- a game would call this once in each frame
--- end
--- print(done) --> true
--- ```
---
--- See docs/async.md#callbacks.
---@return integer
function cl.poll() end

--- Builds in the background the kernels that `fn` uses, so that no frame waits for a compiler. Each
--- `cl.poll()` may call `fn`, which is stopped when it needs a new kernel, and called again later. The Event
--- completes once `fn` has run to its end.
---
--- ```lua
--- local function step(a) return (a * 2 + 1):sum() end
--- local warm_up = cl.warm_up(function() step(cl.zeros(4)) end)
--- while warm_up.status ~= "complete" do
---   cl.poll() -- a game would draw a frame here
--- end
--- print(step(cl.ones(4)) == 12) --> true
--- ```
---
--- See docs/background.md.
---@param fn fun()
---@return cl.Event
function cl.warm_up(fn) end

--- Returns the seconds from the end of one command to the end of another on the same device. Their queues
--- need the option `profiling`.
---
--- ```lua
--- local queue = cl.context():queue { profiling = true }
--- local buffer = queue.context:buffer(4096, { type = "int" })
--- local first, last = queue:fill(buffer, 1), queue:fill(buffer, 2)
--- queue:finish()
--- print(cl.elapsed(first, last) >= 0) --> true
--- ```
---
--- See docs/async.md#events.
---@param first cl.Event
---@param last cl.Event
---@return number
function cl.elapsed(first, last) end

--- Returns the Type object for the name of an OpenCL C type, such as `'int'` or `'float4'`.
---
--- ```lua
--- print(cl.type("float4").size) --> 16
--- ```
---
--- See docs/core.md#types.
---@param name cl.TypeLike
---@return cl.Type
function cl.type(name) end

--- Makes a struct type: a record with named fields, laid out in memory as OpenCL C does. In Lua its values
--- are tables that have every field.
---
--- ```lua
--- local Body = cl.struct("Body", { { "pos", "float2" }, { "mass", "float" } })
--- local bodies = cl.array({ { pos = { 1, 2 }, mass = 2.5 } }, Body)
--- print(bodies[1].mass, Body.offsets.mass) --> 2.5  8
--- ```
---
--- See docs/core.md#types.
---@param name string
---@param fields cl.Field[]
---@return cl.Type
function cl.struct(name, fields) end

--- Makes a Host: a list of values of one type in your program's own memory, ready to copy to or from a
--- device.
---
--- ```lua
--- local host = cl.host("int", 3)
--- host[2] = 7
--- print(host) --> Host int[3] {0, 7, 0}
--- ```
---
--- See docs/core.md#host.
---@param type cl.TypeLike
---@param contents cl.Contents
---@param options? cl.HostOptions
---@return cl.Host
function cl.host(type, contents, options) end

--- Makes a Host that uses existing memory, with no copy: that of an FFI pointer or array, a light userdata,
--- or a LÖVE Data object. It keeps that value from being collected.
---
--- ```lua
--- local block = cl.host("int", 3) -- stands for memory from a C module
--- local host = cl.host_over(block.pointer, { type = "int", owner = block })
--- host[2] = 7
--- print(block) --> Host int[3] {0, 7, 0}
--- ```
---
--- See docs/interop.md#pointers.
---@param memory any
---@param options? cl.HostOverOptions
---@return cl.Host
function cl.host_over(memory, options) end

--- Makes an Array from another library's data. DLPack is the C interface by which array libraries lend each
--- other data, and `tensor` points to one of its managed tensors, as a light userdata or an FFI pointer. An
--- OpenCL buffer is shared, while data in the CPU's memory is copied. luacl calls the tensor's deleter, so
--- pass each tensor only once.
---
--- ```lua
--- local a = cl.array { 1, 2, 3 }
--- local tensor = a:to_dlpack() -- what another library would take, or give you
--- local same_memory = cl.from_dlpack(tensor)
--- same_memory[1] = 9
--- print(a) --> 9  2  3
--- ```
---
--- See docs/interop.md#importing.
---@param tensor lightuserdata|userdata|cl.Array
---@param options? cl.FromDlpackOptions
---@return cl.Array
function cl.from_dlpack(tensor, options) end

--- Lends the Array's memory on the device to another library, and returns a pointer to a DLPack managed
--- tensor. Give that to one library only, which must call the tensor's deleter when it is done.
---
--- ```lua
--- local a = cl.array { 1, 2, 3 }
--- local tensor = a:to_dlpack() -- what another library would take, or give you
--- local same_memory = cl.from_dlpack(tensor)
--- same_memory[1] = 9
--- print(a) --> 9  2  3
--- ```
---
--- See docs/interop.md#exporting.
---@param a cl.Array
---@param options? cl.ArrayToDlpackOptions
---@return lightuserdata
function cl.to_dlpack(a, options) end

--- Makes an Array that uses a Buffer's own memory, with no copy. By default it has one axis that fills the
--- Buffer, and the Buffer's type, or else `'float'`.
---
--- ```lua
--- local buffer = cl.queue().context:buffer(cl.host("int", { 1, 2, 3, 4 }))
--- print(cl.from_buffer(buffer, { 2, 2 }))
--- --> 1  2
--- --> 3  4
--- ```
---
--- See docs/graphics.md#arrays-over-a-buffer.
---@param buffer cl.Buffer
---@param shape? cl.Shape
---@param type? cl.TypeLike
---@param options? cl.FromBufferOptions
---@return cl.Array
---@overload fun(buffer: cl.Buffer, shape: cl.Shape?, options: cl.FromBufferOptions): cl.Array
function cl.from_buffer(buffer, shape, type, options) end

--- Makes a Context that can share buffers and textures with the current OpenGL context, by default on the
--- same GPU.
---
--- ```lua
--- -- An OpenGL context is current, and gl_name comes from glGenBuffers.
--- local queue = cl.use(cl.gl_context():queue())
--- local buffer = queue.context:gl_buffer(gl_name)
--- queue:acquire_external(buffer)
--- print(cl.from_buffer(buffer):set(7)[1]) --> 7
--- queue:release_external(buffer):wait() -- now OpenGL may draw from it
--- ```
---
--- See docs/graphics.md#sharing-opengls-objects.
---@param device? cl.DeviceLike
---@return cl.Context
function cl.gl_context(device) end

--- Calls `fn(...)`, and measures the kernels, copies and builds that it causes. Returns a Report, followed by
--- the results of `fn`.
---
--- ```lua
--- local clear = cl.kernel "kernel void clear(global int *x) { *x = 0; }"
--- local x = cl.array({ 1 }, "int")
--- local report = cl.profile(function()
---   clear(1, x)
---   clear(1, x)
--- end)
--- print(report.rows[1].name, report.rows[1].count) --> clear  2
--- ```
---
--- See docs/profiling.md#profile-a-function.
---@param fn cl.Callable
---@param ... any
---@return cl.Report
---@return any ...
function cl.profile(fn, ...) end

--- Makes a team, which splits one large job among several devices. They may be of different platforms, and
--- the default is every device.
---
--- ```lua
--- local team = cl.team { cl.device() } -- cl.team() would take every device
--- print(#team.devices) --> 1
--- ```
---
--- See docs/teams.md#making-a-team.
---@param devices? cl.DeviceLike|cl.DeviceLike[]
---@param options? cl.WarningOptions
---@return cl.Team
function cl.team(devices, options) end

--- Marks a Host, as a team kernel's argument, to be split among the devices. Each device gets only the
--- elements of its own work-items, by default one each. They are copied back if the kernel may write them.
---
--- ```lua
--- local add_pairs = cl.team():kernel(function(i, sums, list)
---   sums[i] = list[2 * i - 1] + list[2 * i]
--- end)
--- local sums, list = cl.host("int", 2), cl.host("int", { 1, 2, 3, 4 })
--- add_pairs(2, cl.share(sums), cl.share(list, 2)) -- two items for each unit
--- print(sums) --> Host int[2] {3, 7}
--- ```
---
--- See docs/teams.md#calling-a-kernel.
---@param host cl.HostLike
---@param items_per_unit? integer
---@param options? cl.ShareOptions
---@return cl.Share
---@overload fun(host: cl.HostLike, options: cl.ShareOptions): cl.Share
function cl.share(host, items_per_unit, options) end

--- Makes an Action, which runs many independent tasks, each on whichever device will finish it first. Its
--- kernel is a Lua function of `(i, input, result, data)`, or OpenCL C that takes `(input, input_count,
--- result, result_count)` and optionally `(data, data_count)`. The option `data` is the same for every task,
--- and goes to each device only once.
---
--- ```lua
--- local look_up = cl.action(function(i, keys, found, data)
---   found[i] = data[keys[i]]
--- end, { data = { 10, 20, 30 } })
--- print(look_up:start({ 3, 1 }, 2):wait()) --> Host long[2] {30, 10}
--- ```
---
--- See docs/actions.md#action.
---@param source cl.Strings
---@param options? cl.ActionOptions
---@return cl.Action
---@overload fun(fn: function, options?: cl.LuaActionOptions): cl.Action
function cl.action(source, options) end

return cl
