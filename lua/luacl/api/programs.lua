--- Programs, kernels and launches.

return {
  {
    title = "Programs",
    see = "core.md#program",
    { "alias Strings: string|string[]", "A string, or a list of them." },
    {
      "table SourceOptions",
      "How source is compiled.",
      "defines?: table<string, string|number|boolean|Type> # macros by name; false leaves one undefined",
      "include?: Strings # the folders that `#include` searches",
      "headers?: table<string, string> # the text of headers, by the name that `#include` gives",
      "options?: Strings # options for the compiler, such as `'-cl-fast-relaxed-math'`",
    },
    {
      "table DeviceOptions",
      "Where to build.",
      "devices?: Device|Device[] # the devices to build for; by default all",
    },
    { "table CacheOptions", "Whether to keep a build.", "cache?: boolean # false skips the disk cache" },
    { "table CompileOptions: SourceOptions, DeviceOptions", "For `ctx:compile`." },
    { "table ProgramOptions: CompileOptions, CacheOptions", "For `ctx:program`." },
    {
      "Context:program(source: Strings, options?: ProgramOptions): Program",
      [[Compiles source in OpenCL C, the language of OpenCL's kernels, and returns a Program. If that fails,
      the error holds the compiler's messages.]],
    },
    {
      "Context:program_file(path: Strings, options?: ProgramOptions): Program",
      "Works as `ctx:program` does, on source that it reads from one or more files.",
    },
    {
      "Context:program_binary(binaries: Strings, options?: BinaryOptions): Program",
      [[Makes a Program from the `binaries` of an earlier one, with one string for each device. luacl cannot
      check those bytes, and a damaged binary may crash the driver.]],
    },
    {
      "table BinaryOptions: DeviceOptions",
      "For `ctx:program_binary`.",
      "options?: Strings # options for the compiler",
      "link?: boolean # false gives an object for `ctx:link`",
    },
    {
      "Context:program_il(bytes: string, options?: IlOptions): Program",
      "Makes a Program from a module of SPIR-V, the portable compiled form of kernels. Not every device can.",
      see = "programs.md#spir-v",
    },
    {
      "table IlOptions: BinaryOptions",
      "For `ctx:program_il`.",
      "constants?: table<integer, number|boolean|string|Value> # specialisation constants, by id",
    },
    {
      "Context:program_builtin(names: Strings, options?: DeviceOptions): Program",
      "Makes a Program of kernels that come with the device, which `device.built_in_kernels` lists.",
      see = "programs.md#built-in-kernels",
    },
    {
      "Context:compile(source: Strings, options?: CompileOptions): Program",
      [[Compiles OpenCL C without linking it, as a C compiler makes an object file. Pass the result to
      `ctx:link`.]],
      see = "programs.md#compiling-and-linking",
    },
    {
      "Context:compile_file(path: Strings, options?: CompileOptions): Program",
      "Works as `ctx:compile` does, on source that it reads from one or more files.",
      see = "programs.md#compiling-and-linking",
    },
    {
      "Context:link(programs: Program|Program[], options?: LinkOptions): Program",
      "Links compiled objects and libraries into one Program, by default for the devices of the first.",
      see = "programs.md#compiling-and-linking",
    },
    {
      "table LinkOptions: DeviceOptions",
      "For `ctx:link`.",
      "options?: Strings # options for the linker",
      "library?: boolean # makes a library in place of an executable",
    },
    {
      "class Program: Resource",
      "Compiled code that holds kernels, from `ctx:program` or a similar method.",
    },
    { "Program.context: Context", "Its context." },
    { "Program.devices: Device[]", "The devices that it was built for." },
    { "Program.kernel_names: string[]", "The names of its kernels." },
    { "Program.num_kernels: integer", "How many kernels it has." },
    { "Program.log: string", "The compiler's log." },
    { "Program.source: string?", "The text that the compiler saw." },
    { "Program.il: string?", "The SPIR-V that it was made from." },
    {
      "Program.binaries: string[]",
      "Its compiled code, as a string for each device. `ctx:program_binary` takes these.",
    },
    {
      "Program.binary_type: 'executable'|'compiled_object'|'library'",
      "What stage it has reached. Only an executable has kernels.",
    },
    { "Program.cached: boolean", "Whether the disk cache supplied it.", see = "programs.md#the-cache" },
    {
      "Program:kernel(name?: string): Kernel",
      "Returns a new Kernel for one of its kernel functions. The name is needed only if there are several.",
    },
    {
      "Program:kernels(): table<string, Kernel>",
      "Returns a table with a new Kernel for each of its kernel functions, by name.",
    },
    {
      "Program:build_info(device?: Device): BuildInfo",
      "Returns how the build went on one device, by default the Program's first.",
    },
    {
      "table BuildInfo",
      "A build on one device.",
      "{status options log binary_type}: string",
      "global_variable_total_size?: integer",
    },
  },
  {
    title = "Kernels",
    see = "core.md#kernel",
    {
      "cl.kernel(source: Strings, options?: KernelOptions): Kernel",
      [[Makes a kernel: a function that the device calls many times at once. Give a Lua function, or source in
      OpenCL C, which is built for the default queue. Call the kernel to launch it.]],
      also = { "(fn: function, options?: LuaKernelOptions): LuaKernel" },
      see = "kernels.md",
    },
    {
      "cl.kernel_file(path: Strings, options?: KernelOptions): Kernel",
      "Works as `cl.kernel` does, on OpenCL C that it reads from one or more files.",
      see = "core.md#the-default-queue",
    },
    { "table NameOptions", "Which kernel.", "name?: string # the kernel, if the source has several" },
    { "table KernelOptions: NameOptions, ProgramOptions", "For `cl.kernel`." },
    {
      "class Kernel: Resource",
      [[A function in OpenCL C that a device calls many times at once, from `cl.kernel` or `program:kernel`.
      Each call is a work-item.]],
    },
    {
      "Kernel(range: integer|Range, ...: any): Event",
      [[Launches the kernel with `range` work-items, and returns before the device has finished. It runs on
      the queue of its first Array, or else on the default queue. Give all its arguments, or none to reuse the
      last ones. It returns an Event only if the range has `event = true`.]],
      see = "core.md#launching",
    },
    {
      "Queue:run(kernel: Kernel|LuaKernel, range: integer|Range, ...: any): Event",
      [[Launches a kernel on this queue with `range` work-items, and returns an Event without waiting. Give
      all the kernel's arguments, or none to reuse the last ones.]],
      see = "core.md#launching",
    },
    {
      "table Extent",
      "How many work-items to run along one to three axes, as in `{nx, ny}`, with options by name.",
      "offset?: Sizes # the first work-item's `get_global_id`, by default 0",
      "pad?: boolean # rounds the range up to whole work-groups, so the kernel must check its index",
      items = "integer",
    },
    {
      "table Range: Extent, CommandOptions",
      "How many work-items to run along one to three axes, as in `{nx, ny}`, with options by name.",
      "group?: Sizes # the size of each work-group, with as many numbers as the range",
    },
    {
      "cl.local_memory(bytes: integer): LocalMemory",
      [[Makes the argument for a `local` pointer in OpenCL C. Each work-group gets that many bytes of fast
      memory, which its work-items share.]],
      see = "core.md#arguments",
    },
    { "class LocalMemory: Object", "The argument for a `local` pointer, from `cl.local_memory`." },
    { "LocalMemory.nbytes: integer", "Its size for each work-group." },
    { "Kernel.name: string", "Its name in the source." },
    { "Kernel.program: Program", "Its program." },
    { "Kernel.context: Context", "Its context." },
    { "Kernel.args: Parameter[]", "Its parameters." },
    {
      "table Parameter",
      "A kernel's parameter. It is empty if the driver cannot describe it.",
      "{name type}: string # as the source spells them",
      "base_type?: Type # the type that it has or points at, with typedefs resolved",
      "address_space: 'global'|'local'|'constant'|'private'",
      "access: Access|'none'",
      "qualifiers: ('const'|'restrict'|'volatile'|'pipe')[]",
    },
    {
      "Kernel:set_arg(which: integer|string, value: any): Kernel",
      [[Sets one argument, by its position from 1 or by its name, and returns the Kernel. A launch with no
      arguments uses those that are set.]],
      see = "core.md#arguments",
    },
    {
      "Kernel:set_args(...: any): Kernel",
      "Sets all the arguments, and returns the Kernel. If one is refused, none stays set.",
      see = "core.md#arguments",
    },
    { "Kernel:clone(): Kernel", "Returns a new Kernel with the arguments that this one has now." },
    {
      "Kernel:work_group_info(device?: Device): WorkGroupInfo",
      [[Returns its limits on one device, such as the largest work-group. The default is its Program's first
      device.]],
    },
    {
      "table WorkGroupInfo",
      "A kernel's limits on one device.",
      "work_group_size: integer # the most work-items that a work-group may have",
      "preferred_work_group_size_multiple: integer",
      "compile_work_group_size: integer[] # its `reqd_work_group_size`, or zeros",
      "{local_mem_size private_mem_size}: integer # in bytes",
      "global_work_size?: integer[] # the largest range of a built-in kernel",
    },
    {
      "Kernel:sub_group_info(options?: SubGroupOptions): SubGroupInfo",
      [[Returns how a device splits its work-groups into sub-groups, the sets of work-items that the hardware
      runs together.]],
    },
    {
      "table SubGroupOptions",
      "For `kernel:sub_group_info`.",
      "device?: Device # by default its program's first",
      "group?: Sizes # a work-group to ask about",
      "count?: integer # a number of sub-groups to find a work-group for",
    },
    {
      "table SubGroupInfo",
      "A kernel's sub-groups.",
      "{max_num_sub_groups compile_num_sub_groups}?: integer",
      "{max_sub_group_size sub_group_count}?: integer # in the `group` that was given",
      "group?: integer[] # a work-group of `count` sub-groups",
    },
  },
}
