--- Platforms, devices, contexts, and what else stands at the top of the module.

return {
  {
    title = "The module",
    see = "core.md#conventions",
    { "cl.version: string", "luacl's version." },
    { "cl.clock(): number", "Monotonic time in seconds, from an arbitrary start." },
    {
      "cl.help(subject?: any)",
      [[Prints the usage of a function, an object, a class or a topic, given as itself or by name. With no
      subject it prints an overview.]],
      see = "editors.md#help-at-the-prompt",
    },
    {
      "cl.parse_error(err: any): Status?",
      "The OpenCL status that an error ends with, or nil if it has none.",
      see = "core.md#errors",
    },
    { "table Status", "An OpenCL status.", "name: string # such as `CL_INVALID_VALUE`", "code: integer" },
    {
      "cl.memory(): MemoryUse",
      "The device memory that this Lua state holds.",
      see = "async.md#memory",
    },
    {
      "table MemoryUse",
      "Device bytes.",
      "live: integer # in use",
      "cached: integer # in the Arrays' pool",
      "peak: integer # the most so far",
    },
    {
      "cl.wrap(kind: HandleKind, handle: any, options?: WrapOptions): any",
      [[The object for another library's OpenCL handle, given as light userdata or an FFI pointer. It takes a
      reference of its own. A wrong handle can crash the process.]],
      see = "interop.md#taking-handles-in",
    },
    {
      [[alias HandleKind: 'platform'|'device'|'context'|'queue'|'buffer'|'image'|'sampler'|'event'|'program'
      |'kernel']],
      "What a raw handle stands for.",
    },
    { "table WrapOptions", "For a wrapped buffer.", "type?: TypeLike # its element type" },
    { "class Object", "What most objects have. The collector frees them, so `release` is optional." },
    { "Object:info(): table<string, any>", "All of its properties, as a table." },
    {
      "Object:release()",
      [[Frees it now, as does a `<close>` variable. Releasing twice is harmless, later use is an error, and
      whatever depends on it keeps working.]],
    },
    { "class Resource: Object", "An object with a raw handle." },
    {
      "Resource.handle: lightuserdata",
      "The OpenCL handle, or a Host's address, for C libraries. It is valid while the object lives.",
      see = "interop.md#handing-objects-out",
    },
  },
  {
    title = "Choosing a device",
    see = "core.md#choosing-a-device",
    { "cl.platforms(): Platform[]", "Every platform; an empty list if there is no driver." },
    { "cl.devices(selector?: Selector): Device[]", "Every device that matches, on all platforms." },
    {
      "cl.device(selector?: DeviceLike): Device",
      "The best match, by default for `LUACL_DEVICE`. GPUs rank above CPUs. No match is an error.",
    },
    {
      "alias Selector: 'gpu'|'cpu'|'accelerator'|string|integer",
      "A kind of device, part of a device's or platform's name, or a place in `cl.devices()`.",
    },
    {
      "alias DeviceLike: Device|Selector",
      "A Device, or a selector: `'gpu'`, `'cpu'`, part of a name or a place.",
    },
  },
  {
    title = "The default queue",
    see = "core.md#the-default-queue",
    { "cl.queue(): Queue", "The default queue. The first use makes it, in order, on `cl.device()`." },
    { "cl.use(place?: Queue|DeviceLike): Queue", "Changes the default queue, and returns it." },
    {
      "cl.finish(seconds?: number): true?, 'timeout'?",
      "Waits for the default queue's commands, or for at most `seconds`.",
    },
  },
  {
    title = "Platforms and devices",
    see = "core.md#platform-and-device",
    { "class Platform: Resource", "One OpenCL driver. `cl.platforms()` lists them." },
    { "Platform.devices: Device[]", "Its devices." },
    { "Platform:unload_compiler()", "Lets the driver free its compiler until the next build." },
    {
      "Platform:extension_function(name: string): lightuserdata?",
      "The address of an extension's function, or nil.",
    },
    { "class Device: Resource", "A GPU, a CPU or an accelerator. `cl.device()` picks one." },
    { "Device.platform: Platform", "Its driver." },
    { "Device.parent_device: Device?", "What a sub-device was cut from." },
    { "Device:has(extension: string): boolean", "Whether it has an extension, such as `'cl_khr_fp64'`." },
    { "Device:partition(options: PartitionOptions): Device[]", "Cuts it into sub-devices." },
    {
      "table PartitionOptions",
      "Give exactly one.",
      "equally?: integer # the compute units of each part",
      "counts?: integer[] # the compute units, part by part",
      "affinity?: string # a name from `device.partition_affinity_domain`",
    },
    {
      "Device:timers(): integer, integer",
      "The clock of the device's events and the host's clock at one moment, in nanoseconds.",
    },
    { "Device:host_timer(): integer", "The host's clock as the driver sees it, in nanoseconds." },
  },
  {
    title = "Contexts",
    see = "core.md#context",
    {
      "cl.context(devices?: DeviceLike|DeviceLike[]): Context",
      "A new context on devices of one platform, by default on `cl.device()`.",
    },
    {
      "class Context: Resource",
      "Makes queues, memory and programs for some devices. Objects of different contexts do not mix.",
      variable = "ctx",
    },
    { "Context.devices: Device[]", "Its devices." },
    { "Context.platform: Platform", "Their platform." },
  },
}
