--- Kernels written in Lua. `cl.kernel` itself is with the kernels in OpenCL C.

return {
  {
    title = "Kernels written in Lua",
    see = "kernels.md#the-four-forms",
    {
      "cl.generate(shape: integer|GenerateShape, fn: function|LuaKernel, ...: any): ...: Array",
      [[Makes an Array by calling a Lua function on the device, once for each element. The function gets one
      index for each axis, from 1, and then the other arguments. If it has several results, each becomes an
      Array.]],
    },
    {
      "table GenerateShape: LuaKernelOptions",
      "A shape, with options by name.",
      "group?: Sizes # the size of each work-group, with as many numbers as the shape",
      items = "integer",
    },
    {
      "cl.map(fn: function|LuaKernel, ...: any): ...: Array",
      [[Calls a Lua function on the device for each element of the given Arrays, and returns an Array for each
      of its results. The Arrays are broadcast to one shape, and other arguments are passed as they are. It
      usually runs in the same kernel as the expression around it.]],
    },
    {
      "table LuaKernelOptions",
      "How a Lua function is compiled.",
      "checked?: boolean # false leaves out the checks for indices out of range and for integer errors",
      "real?: 'float'|'double' # the type of floats; by default `'float'`, unless an Array is `'double'`",
      "name?: string # for errors and profiles; by default the function's own",
      "random?: Random # the generator from which `math.random` takes its numbers",
      see = "kernels.md#options",
    },
    {
      "class LuaKernel: Object",
      "A Lua function that a device calls many times at once, from `cl.kernel`. Each call is a work-item.",
    },
    {
      "LuaKernel(range: integer|LuaRange, ...: any): Event",
      [[Launches the kernel: the device calls the function once for each index of the range, from 1, with
      these arguments after the indices. It returns before the device has finished, unless the function writes
      to plain Lua tables or prints. It returns an Event only if the range has `event = true`.]],
      see = "kernels.md#launching",
    },
    {
      "table LuaRange: CommandOptions",
      [[How many work-items to run along each axis, as in `{rows, columns}`, with options by name.
      Neighbouring work-items differ in their last index.]],
      "group?: Sizes # the size of each work-group, with as many numbers as the range",
      "offset?: Sizes # what is added to each index",
      "pad?: boolean # rounds the range up to whole groups, if the function uses its work-group",
      items = "integer",
      see = "kernels.md#launching",
    },
    { "LuaKernel.name: string", "The option `name`, or else the function's own." },
    {
      "LuaKernel:explain(range: integer|LuaRange, ...: any): string",
      "Returns the OpenCL C source that a launch with these arguments would run.",
      see = "kernels.md#speed",
    },
    {
      "LuaKernel:tune(range: integer|TuneRange, ...: any): Sizes?, Timing[]",
      [[Times the kernel with work-groups of different sizes, and remembers the fastest for later launches.
      Returns that size, and all the timings. The data stays as it was.]],
      see = "profiling.md#tune-a-kernel",
    },
    {
      "LuaKernel:tuned_group(range: integer|LuaRange, device?: Device): Sizes?",
      "Returns the work-group size that `tune` has found for such a launch, or nil.",
      see = "profiling.md#tune-a-kernel",
    },
    {
      "LuaKernel:forget_tuning()",
      [[Forgets the work-group sizes that `tune` found, on the default device and on those where the kernel
      has run.]],
      see = "profiling.md#tune-a-kernel",
    },
  },
  {
    title = "Work-groups and atomics",
    see = "kernels.md#work-groups",
    {
      "cl.local_id(axis?: integer): integer",
      [[Inside a kernel, returns this work-item's index in its work-group, from 1. A work-item is one call of
      the kernel's function, and a work-group is a set of them that can share memory and wait for each
      other.]],
    },
    {
      "cl.group_id(axis?: integer): integer",
      "Inside a kernel, returns the index of this work-item's work-group, from 1.",
    },
    {
      "cl.group_size(axis?: integer): integer",
      "Inside a kernel, returns how many work-items a work-group has along an axis, by default the first.",
    },
    {
      "cl.local_array(shape: Sizes, type?: string): any[]",
      [[Inside a kernel, makes an array of zeros in fast local memory, which all the work-items of a
      work-group share.]],
    },
    {
      "cl.barrier()",
      [[Inside a kernel, waits until all the work-items of the work-group have come to this call. Each then
      sees what the others wrote before it.]],
    },
    {
      "cl.{group_sum group_min group_max}(x: number): number",
      [[Inside a kernel, takes a value from each work-item of the work-group, and returns their sum, their
      least or their greatest to all of them.]],
    },
    {
      "cl.{atomic_add atomic_min atomic_max atomic_exchange}(list: any, index: any, value: number): number",
      [[Updates `list[index]` in one step that no other work-item can interrupt, and returns the old value.
      These add `value`, keep the lesser, keep the greater, or store `value`. Use them where several
      work-items update the same element. They also work in plain Lua.]],
      see = "kernels.md#atomic-operations",
    },
    {
      "cl.atomic_compare_exchange(list: any, index: any, expected: number, value: number): number",
      [[Stores `value` in `list[index]` only if that holds `expected`, in one step that no other work-item can
      interrupt. Returns the old value either way.]],
      see = "kernels.md#atomic-operations",
    },
  },
}
