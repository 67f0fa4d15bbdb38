--- Platforms, devices, contexts, and what else stands at the top of the module.

return {
  {
    title = "The module",
    see = "core.md#conventions",
    { "cl.version: string", "luacl's version." },
    {
      "cl.clock(): number",
      [[Returns a time in seconds, from a clock that never goes back. Subtract two readings to time
      something.]],
    },
    {
      "cl.help(subject?: any)",
      [[Prints how to use a function, an object, a class or a topic. Pass the thing itself, or its name as a
      string. With no subject it prints an overview.]],
      see = "editors.md#help-at-the-prompt",
    },
    {
      "cl.parse_error(err: any): Status?",
      "Returns the OpenCL status that an error message ends with, or nil if it has none.",
      see = "core.md#errors",
    },
    { "table Status", "An OpenCL status.", "name: string # such as `CL_INVALID_VALUE`", "code: integer" },
    {
      "cl.memory(): MemoryUse",
      "Returns how much device memory this Lua state holds.",
      see = "async.md#memory",
    },
    {
      "table MemoryUse",
      "Amounts of device memory, in bytes.",
      "live: integer # in use",
      "cached: integer # freed by Arrays, and kept for new ones to reuse",
      "peak: integer # the most so far",
    },
    {
      "cl.wrap(kind: HandleKind, handle: any, options?: WrapOptions): any",
      [[Returns a luacl object for an OpenCL handle that another library made. The handle is light userdata or
      an FFI pointer. luacl takes a reference of its own, so the other library still releases its own. A wrong
      handle can crash the process.]],
      see = "interop.md#taking-handles-in",
    },
    {
      [[alias HandleKind: 'platform'|'device'|'context'|'queue'|'buffer'|'image'|'sampler'|'event'|'program'
      |'kernel']],
      "What a raw handle stands for.",
    },
    { "table WrapOptions", "For a wrapped buffer.", "type?: TypeLike # its element type" },
    {
      "class Object",
      [[The methods that most of luacl's objects have. The garbage collector frees objects, so `release` is
      optional.]],
    },
    { "Object:info(): table<string, any>", "Returns all of the object's properties in a table." },
    {
      "Object:release()",
      [[Frees the object now, without waiting for the garbage collector. A `<close>` variable does the same.
      Releasing twice is harmless, but any other use afterwards is an error. Objects that depend on this one
      keep working.]],
    },
    { "class Resource: Object", "An object that has a handle, by which C libraries know it." },
    {
      "Resource.handle: lightuserdata",
      "The OpenCL handle, or a Host's address, for C libraries. It is valid while the object lives.",
      see = "interop.md#handing-objects-out",
    },
  },
  {
    title = "Choosing a device",
    see = "core.md#choosing-a-device",
    {
      "cl.platforms(): Platform[]",
      [[Returns a list of the installed OpenCL drivers, which OpenCL calls platforms. It is empty if there are
      none.]],
    },
    {
      "cl.devices(selector?: Selector): Device[]",
      [[Returns a list of the GPUs, CPUs and other devices that luacl can use, or of those that match the
      selector.]],
    },
    {
      "cl.device(selector?: DeviceLike): Device",
      [[Returns the best device that matches the selector, and prefers a GPU to a CPU. The default selector is
      the environment variable `LUACL_DEVICE`. It is an error if no device matches.]],
    },
    {
      "alias Selector: 'gpu'|'cpu'|'accelerator'|string|integer",
      [[Picks devices by their kind, by part of their name or their platform's, or by their index in
      `cl.devices()`.]],
    },
    {
      "alias DeviceLike: Device|Selector",
      "A Device, or a selector: `'gpu'`, `'cpu'`, part of a name, or an index in `cl.devices()`.",
    },
  },
  {
    title = "The default queue",
    see = "core.md#the-default-queue",
    {
      "cl.queue(): Queue",
      [[Returns the default queue, to which Arrays and kernels send their work unless you name another. It is
      made on `cl.device()` when it is first needed, and runs its commands in order.]],
    },
    {
      "cl.use(place?: Queue|DeviceLike): Queue",
      [[Chooses the device or queue that new Arrays and kernels use by default. Returns the new default
      queue.]],
    },
    {
      "cl.finish(seconds?: number): true?, 'timeout'?",
      [[Waits until the device has done all the work in the default queue, and returns true. If `seconds` pass
      first, it returns nil and `'timeout'`.]],
    },
  },
  {
    title = "Platforms and devices",
    see = "core.md#platform-and-device",
    { "class Platform: Resource", "One OpenCL driver. `cl.platforms()` lists them." },
    { "Platform.devices: Device[]", "Its devices." },
    {
      "Platform:unload_compiler()",
      "Tells the driver that it may free its compiler's memory. The next build loads the compiler again.",
    },
    {
      "Platform:extension_function(name: string): lightuserdata?",
      [[Returns the address of a C function from one of the driver's extensions, or nil if it has no such
      function.]],
    },
    { "class Device: Resource", "A GPU, a CPU or an accelerator. `cl.device()` picks one." },
    { "Device.platform: Platform", "Its driver." },
    {
      "Device.parent_device: Device?",
      "For a sub-device from `device:partition`, the device that it is a part of.",
    },
    {
      "Device:has(extension: string): boolean",
      [[Returns whether the device has an OpenCL extension, such as `'cl_khr_fp64'`, which adds the type
      `double`.]],
    },
    {
      "Device:partition(options: PartitionOptions): Device[]",
      [[Splits the device into sub-devices, each with some of its compute units (on a CPU, its hardware
      threads).]],
    },
    {
      "table PartitionOptions",
      "For `device:partition`. Give exactly one of these.",
      "equally?: integer # the number of compute units in every part",
      "counts?: integer[] # a list with the number of compute units for each part",
      "affinity?: string # a name from `device.partition_affinity_domain`",
    },
    {
      "Device:timers(): integer, integer",
      [[Reads two clocks at the same moment, in nanoseconds: the device's, which times its events, and the
      host's.]],
    },
    {
      "Device:host_timer(): integer",
      "Returns the time on the host's clock as the driver sees it, in nanoseconds.",
    },
  },
  {
    title = "Contexts",
    see = "core.md#context",
    {
      "cl.context(devices?: DeviceLike|DeviceLike[]): Context",
      [[Makes a context for one or more devices of the same platform, by default for `cl.device()`. Arrays
      need none from you, since the default queue has its own.]],
    },
    {
      "class Context: Resource",
      [[A set of devices that can share memory and programs. It makes queues, Buffers and Programs for them.
      Objects from different contexts cannot be used together.]],
      variable = "ctx",
    },
    { "Context.devices: Device[]", "Its devices." },
    { "Context.platform: Platform", "The platform that its devices belong to." },
  },
}
