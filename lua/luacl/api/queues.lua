--- Queues, their commands, and events.

return {
  {
    title = "Queues",
    see = "core.md#queue",
    { "Context:queue(options?: QueueOptions): Queue", "Makes a Queue for one of the context's devices." },
    {
      "table QueueOptions",
      "For `ctx:queue`.",
      "device?: Device # by default the context's first",
      "profiling?: boolean # gives its events a `duration`",
      "out_of_order?: boolean # lets commands run in any order that their `wait` lists and barriers allow",
    },
    {
      "class Queue: Resource",
      [[A list of commands, such as launches and copies, that one device works through while your Lua goes on.
      `cl.queue()` and `ctx:queue()` give one.]],
    },
    { "Queue.context: Context", "Its context." },
    { "Queue.device: Device", "Its device." },
    { "Queue.{profiling out_of_order}: boolean", "Whether it was made with that option." },
    {
      "table CommandOptions",
      "What every command takes.",
      "wait?: Event|Event[] # the Events of commands that must end before this one starts",
      "event?: boolean # whether to make and return an Event; making none is faster",
    },
    { "Queue:flush()", "Sends the queued commands to the device, and returns without waiting for them." },
    {
      "Queue:finish(seconds?: number): true?, 'timeout'?",
      [[Waits until all its commands have ended, and returns true. If `seconds` pass first, it returns nil and
      `'timeout'`. It raises the error of a failed command that has not been reported yet.]],
      see = "async.md#waits",
    },
    {
      "Queue:marker(options?: CommandOptions): Event",
      [[Returns an Event that completes when all earlier commands have, or else when those in its `wait` list
      have.]],
    },
    {
      "Queue:barrier(options?: CommandOptions): Event",
      [[Works as `queue:marker` does, and also holds back later commands until then. Only an out-of-order
      queue needs one.]],
    },
    {
      "Queue:call(fn: function, options?: CommandOptions): Event",
      [[Calls a Lua function once the earlier commands have ended. It runs on your own thread, during a wait
      or `cl.poll`. Later commands wait until it returns.]],
      see = "async.md#a-lua-function-in-queue-order",
    },
    {
      "Queue:native(fn: any, ...: any): Event",
      [[Calls a function on another thread once the earlier commands have ended. It is a Lua function with no
      upvalues, or a C function. A Buffer among the arguments reaches a Lua function as a Host of `uchar`.]],
      see = "async.md#native-kernels",
    },
  },
  {
    title = "Transfers",
    see = "core.md#queue",
    { "alias Memory: Buffer|Image|Svm", "A Buffer, an Image or an Svm." },
    { "alias Sizes: integer|integer[]", "A number, or a list of up to three: `{x, y, z}`." },
    {
      "Queue:read(from: Memory, into: HostLike, options?: TransferOptions): Event",
      [[Copies bytes from the device's memory into a Host, without converting them. It waits for the copy
      unless `async` is true.]],
    },
    {
      "Queue:write(to: Memory, data: HostLike|string, options?: TransferOptions): Event",
      [[Copies bytes from a Host or a string into the device's memory, without converting them. It waits for
      the copy unless `async` is true.]],
    },
    {
      "table PartOptions: CommandOptions",
      "A part of some memory.",
      "offset?: integer # where the part starts in a Buffer or Svm, in bytes from 0",
      "size?: integer # in bytes; by default the size of the Host or string, or else all the rest",
      "{origin region}?: Sizes # in an Image, in pixels from 0; by default all of it",
    },
    {
      "table TransferOptions: PartOptions",
      "For `queue:read` and `queue:write`.",
      "async?: boolean # returns at once; leave the Host alone until the Event ends",
      "{row_pitch slice_pitch}?: integer "
        .. "# for an Image, the bytes from one row or slice of the Host to the next",
    },
    {
      "Queue:copy(from: Memory, to: Memory, options?: CopyOptions): Event",
      [[Copies bytes from one place in the device's memory to another. The two parts must not overlap, and an
      Svm can only be copied to another Svm.]],
    },
    {
      "table CopyOptions: CommandOptions",
      "For `queue:copy`.",
      "{from_offset to_offset}?: integer # in a Buffer or Svm, in bytes from 0",
      "size?: integer # in bytes, if neither is an Image; by default the rest of `from`",
      "{from_origin to_origin region}?: Sizes # in an Image, in pixels from 0",
    },
    {
      "Queue:fill(memory: Memory, value: any, options?: PartOptions): Event",
      [[Fills device memory with one value. That is a plain Lua value if the memory has an element type, and
      otherwise a typed Value. An Image takes a colour.]],
    },
    {
      "Queue:read_rect(from: Buffer, into: HostLike, options: RectOptions): Event",
      [[Treats a Buffer as rows of bytes, and copies a rectangle or a box of them into a Host. It waits for
      the copy unless `async` is true.]],
    },
    {
      "Queue:write_rect(to: Buffer, data: HostLike|string, options: RectOptions): Event",
      [[Treats a Buffer as rows of bytes, and copies a Host or a string into a rectangle or a box of them. It
      waits for the copy unless `async` is true.]],
    },
    {
      "table RectOptions: CommandOptions",
      "For `queue:read_rect` and `queue:write_rect`.",
      "region: Sizes # the size of the box, as `{bytes in a row, rows, slices}`",
      "{origin host_origin}?: Sizes # its corner in the Buffer and in the Host, in the same units, from 0",
      "{row_pitch slice_pitch host_row_pitch host_slice_pitch}?: integer # the bytes between rows or slices",
      "async?: boolean # returns at once",
    },
    {
      "Queue:copy_rect(from: Buffer, to: Buffer, options: CopyRectOptions): Event",
      "Treats two Buffers as rows of bytes, and copies a rectangle or a box from one to the other.",
    },
    {
      "table CopyRectOptions: CommandOptions",
      "For `queue:copy_rect`.",
      "region: Sizes # the size of the box, as `{bytes in a row, rows, slices}`",
      "{from_origin to_origin}?: Sizes # its corner in each Buffer, in the same units, from 0",
      "{from_row_pitch from_slice_pitch to_row_pitch to_slice_pitch}?: integer "
        .. "# the bytes between rows or slices",
    },
    {
      "Queue:migrate(memory: Memory|Memory[], options?: MigrateOptions): Event",
      "Moves memory to the queue's device now, so that a later command need not wait for that.",
    },
    {
      "table MigrateOptions: CommandOptions",
      "For `queue:migrate`.",
      "to_host?: boolean # moves the memory to the host instead",
      "discard?: boolean # lets the driver throw its contents away, instead of moving them",
    },
    {
      "Queue:map(memory: Memory, type?: TypeLike, options?: MapOptions): Host, Event",
      [[Returns a Host through which Lua reads and writes the device's memory, until `queue:unmap`. It waits
      until that is ready. The default type is the memory's own. An Svm takes no type, and is mapped whole.]],
      also = { "(memory: Memory, options: MapOptions): Host, Event" },
      see = "async.md#mapping",
    },
    {
      "table MapOptions: PartOptions",
      "For `queue:map`.",
      "access?: Access|'discard' # what the host will do; `'discard'` loses the old contents",
    },
    {
      "Queue:unmap(host: Host, options?: CommandOptions): Event",
      "Gives mapped memory back to the device. Using the Host afterwards is an error.",
      see = "async.md#mapping",
    },
  },
  {
    title = "Events",
    see = "async.md#events",
    {
      "class Event: Resource",
      [[The progress of one command. Commands return Events, which you can wait for, or make other commands
      wait for.]],
    },
    {
      "Event.status: 'queued'|'submitted'|'running'|'complete'|'failed'",
      "How far the command has come. Reading this also sends the queued commands to the device.",
    },
    { "Event.error: string?", "Why it failed." },
    {
      "Event.{command command_type}: string",
      "What kind of command it is, such as `'ndrange_kernel'` or `'read_buffer'`.",
    },
    { "Event.context: Context", "Its context." },
    { "Event.queue: Queue?", "The command's queue, or nil for a user event." },
    { "Event.duration: number", "The seconds that it ran. It needs a queue with `profiling`." },
    { "Event.profile: Timestamps", "The driver's timestamps. They need a queue with `profiling`." },
    {
      "table Timestamps",
      "By the device's clock, in nanoseconds.",
      "{queued submitted started ended}: integer",
      "completed?: integer # when its child kernels had ended too",
    },
    {
      "Event:wait(seconds?: number): true?, 'timeout'?",
      [[Waits until the command has ended, and returns true. If `seconds` pass first, it returns nil and
      `'timeout'`. If the command failed, it raises that error.]],
      see = "async.md#waits",
    },
    {
      "Event:await(): true",
      [[Waits as `event:wait` does, except that inside a coroutine it yields, with no values, until the
      command has ended. Your other coroutines can run meanwhile.]],
      see = "async.md#waits",
    },
    {
      "Event:on_complete(fn: fun(event: Event)): Event",
      [[Arranges for `fn(event)` to be called once, when the command has completed or failed. It runs on your
      own thread, during a wait or `cl.poll`.]],
      see = "async.md#callbacks",
    },
    {
      "cl.wait(events: Event|Event[], seconds?: number): true?, 'timeout'?",
      [[Waits until all the events have ended, and returns true. If `seconds` pass first, it returns nil and
      `'timeout'`. If one failed, it raises that error.]],
      see = "async.md#waits",
    },
    {
      "cl.poll(): integer",
      [[Calls the callbacks whose commands have ended, and returns how many it called. It never waits, so it
      suits a game's frame loop.]],
      see = "async.md#callbacks",
    },
    {
      "cl.warm_up(fn: fun()): Event",
      [[Builds in the background the kernels that `fn` uses, so that no frame waits for a compiler. Each
      `cl.poll()` may call `fn`, which is stopped when it needs a new kernel, and called again later. The
      Event completes once `fn` has run to its end.]],
      see = "background.md",
    },
    {
      "cl.elapsed(first: Event, last: Event): number",
      [[Returns the seconds from the end of one command to the end of another on the same device. Their queues
      need the option `profiling`.]],
    },
  },
  {
    title = "User events",
    see = "async.md#user-events",
    {
      "Context:user_event(): Event",
      [[Makes an Event that you end yourself, with `event:complete` or `event:fail`. Commands that wait for it
      do not start until then.]],
    },
    { "Event:complete()", "Ends a user event, so that the commands that wait for it can start." },
    {
      "Event:fail(code?: integer)",
      [[Ends a user event as a failure, which also fails the commands that wait for it. `code` is a negative
      OpenCL status.]],
    },
  },
  {
    title = "Queues on the device",
    see = "svm.md#queues-on-the-device",
    {
      "Context:device_queue(options?: DeviceQueueOptions): DeviceQueue",
      [[Makes a queue on the device, through which a kernel in OpenCL C can launch other kernels. Not every
      device has these.]],
    },
    {
      "table DeviceQueueOptions",
      "For `ctx:device_queue`.",
      "device?: Device # by default the context's first",
      "size?: integer # in bytes",
      "default?: boolean # makes it the one that `get_default_queue()` returns",
    },
    {
      "class DeviceQueue: Resource",
      [[A queue through which kernels launch other kernels, from `ctx:device_queue`. It is the argument for a
      `queue_t`.]],
    },
    { "DeviceQueue.context: Context", "Its context." },
    { "DeviceQueue.device: Device", "Its device." },
    { "DeviceQueue:make_default()", "Makes this the queue that `get_default_queue()` returns in OpenCL C." },
  },
}
