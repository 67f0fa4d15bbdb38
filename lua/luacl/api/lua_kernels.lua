--- Kernels written in Lua. `cl.kernel` itself is with the kernels in OpenCL C.

return {
  {
    title = "Kernels written in Lua",
    see = "kernels.md#the-four-forms",
    {
      "cl.generate(shape: integer|GenerateShape, fn: function|LuaKernel, ...: any): ...: Array",
      [[Calls `fn(i, ...)` on the device for each index, or `fn(i, j, ...)` for a shape of two axes, and so
      on. It gives an Array for each of the function's results.]],
    },
    {
      "table GenerateShape: LuaKernelOptions",
      "A shape, with options by name.",
      "group?: Sizes # the work-group, with as many sizes as the shape",
      items = "integer",
    },
    {
      "cl.map(fn: function|LuaKernel, ...: any): ...: Array",
      [[Calls `fn` on the device with one element of each Array, broadcast, and with the other arguments as
      they are. It gives an Array for each result, and fuses with the expression around it.]],
    },
    {
      "table LuaKernelOptions",
      "How a Lua function is compiled.",
      "checked?: boolean # false leaves out the checks of indices and integers",
      "real?: 'float'|'double' # the type of floats; by default `'float'`, unless an Array is `'double'`",
      "name?: string # for errors and profiles; by default the function's own",
      "random?: Random # the generator behind `math.random`, which advances at each call",
      see = "kernels.md#options",
    },
    { "class LuaKernel: Object", "A Lua function that runs on a device, from `cl.kernel`." },
    {
      "LuaKernel(range: integer|LuaRange, ...: any): Event",
      [[Calls the function for each index of the range, from 1, with these arguments after the indices. It
      waits only if it writes plain tables or prints, and gives an Event only with `event = true`.]],
      see = "kernels.md#launching",
    },
    {
      "table LuaRange: CommandOptions",
      "A count for each axis, of which the last runs along memory, with options by name.",
      "group?: Sizes # the work-group, with as many sizes as the range",
      "offset?: Sizes # what is added to each index",
      "pad?: boolean # rounds the range up to whole groups, if the function uses its work-group",
      items = "integer",
      see = "kernels.md#launching",
    },
    { "LuaKernel.name: string", "The option `name`, or else the function's own." },
    {
      "LuaKernel:explain(range: integer|LuaRange, ...: any): string",
      "The OpenCL C that such a launch would run.",
      see = "kernels.md#speed",
    },
    {
      "LuaKernel:tune(range: integer|TuneRange, ...: any): Sizes?, Timing[]",
      "Times it with different groups, and remembers the fastest. The data stays as it was.",
      see = "profiling.md#tune-a-kernel",
    },
    {
      "LuaKernel:tuned_group(range: integer|LuaRange, device?: Device): Sizes?",
      "The group that such a launch would get from tuning, or nil.",
      see = "profiling.md#tune-a-kernel",
    },
    {
      "LuaKernel:forget_tuning()",
      "Forgets its tuned groups, on the default device and on those where it has run.",
      see = "profiling.md#tune-a-kernel",
    },
  },
  {
    title = "Work-groups and atomics",
    see = "kernels.md#work-groups",
    { "cl.local_id(axis?: integer): integer", "In a kernel, the work-item's index in its group, from 1." },
    { "cl.group_id(axis?: integer): integer", "In a kernel, the index of the work-item's group, from 1." },
    { "cl.group_size(axis?: integer): integer", "In a kernel, the length of a group along an axis." },
    {
      "cl.local_array(shape: Sizes, type?: string): any[]",
      "In a kernel, an array that all the work-items of a group share. It starts as zeros.",
    },
    { "cl.barrier()", "In a kernel, waits until all the work-items of the group have come here." },
    {
      "cl.{group_sum group_min group_max}(x: number): number",
      "In a kernel, the sum, the least or the greatest of the values that the group's work-items give.",
    },
    {
      "cl.{atomic_add atomic_min atomic_max atomic_exchange}(list: any, index: any, value: number): number",
      [[Changes `list[index]` in one step that no other work-item can interrupt, and gives its old value. It
      also works in plain Lua.]],
      see = "kernels.md#atomic-operations",
    },
    {
      "cl.atomic_compare_exchange(list: any, index: any, expected: number, value: number): number",
      "Likewise stores `value`, but only if the old value is `expected`.",
      see = "kernels.md#atomic-operations",
    },
  },
}
