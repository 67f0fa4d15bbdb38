--- Work on several devices: teams and actions.

return {
  {
    title = "Teams",
    see = "teams.md#making-a-team",
    {
      "cl.team(devices?: DeviceLike|DeviceLike[], options?: WarningOptions): Team",
      [[Makes a team, which splits one large job among several devices. They may be of different platforms,
      and the default is every device.]],
    },
    {
      "table WarningOptions",
      "For work on several devices.",
      "on_warning?: fun(message: string) "
        .. "# gets the warning when a device drops out, in place of standard error",
    },
    { "class Team: Object", "Devices that share each job by their measured speed, from `cl.team`." },
    { "Team.devices: Device[]", "Its devices." },
    {
      "Team:kernel(source: Strings, options?: TeamKernelOptions): TeamKernel",
      [[Makes a kernel for all the team's devices, from a Lua function or from OpenCL C. A device on which it
      fails to build is left out.]],
      also = { "(fn: function, options?: LuaKernelOptions): TeamKernel" },
    },
    {
      "Team:kernel_file(path: Strings, options?: TeamKernelOptions): TeamKernel",
      "Works as `team:kernel` does, on OpenCL C that it reads from one or more files.",
    },
    { "table TeamKernelOptions: NameOptions, SourceOptions, CacheOptions", "For `team:kernel`." },
    { "class TeamKernel: Object", "A kernel on each device of a team, from `team:kernel`." },
    {
      "TeamKernel(range: integer|TeamRange, ...: any)",
      [[Runs `range` work-items, split into pieces for the devices, and waits for them. A Lua function sees
      the indices of the whole job, while in OpenCL C each piece counts from 0. A Host wrapped in `cl.share`
      is split in the same way and may be written. Any other Host is sent whole, and can only be read.]],
      see = "teams.md#calling-a-kernel",
    },
    {
      "table TeamRange",
      "How many work-items to run, as `{count}`, with options by name.",
      "group?: Sizes # the size of a work-group, which must divide the count",
      "timeout?: number # the seconds for the whole call, after which it raises an error",
      "progress?: fun(done: integer, count: integer) # is called after each piece",
      items = "integer",
    },
    { "TeamKernel.name: string", "Its name in the source." },
    { "TeamKernel.args: Parameter[]", "Its parameters, if it is in OpenCL C." },
    { "TeamKernel.team: Team", "Its team." },
    { "TeamKernel.devices: Device[]", "The devices on which it was built." },
    { "TeamKernel.errors: table<Device, string>", "For each other device, why the build failed." },
    { "TeamKernel.shares: table<Device, integer>", "How many work-items each device ran in the last call." },
    {
      "cl.share(host: HostLike, items_per_unit?: integer, options?: ShareOptions): Share",
      [[Marks a Host, as a team kernel's argument, to be split among the devices. Each device gets only the
      elements of its own work-items, by default one each. They are copied back if the kernel may write
      them.]],
      also = { "(host: HostLike, options: ShareOptions): Share" },
      see = "teams.md#calling-a-kernel",
    },
    {
      "table ShareOptions",
      "For `cl.share`.",
      "access?: 'read_write'|'write_only' "
        .. "# `'write_only'` saves sending the elements first, so the kernel must set them all",
    },
    { "class Share", "A Host that a team kernel splits among its devices, from `cl.share`." },
    {
      "cl.share_offset: Placeholder",
      "Pass this to a team kernel in OpenCL C, and each piece gets the index of its first work-item, from 0.",
      see = "teams.md#calling-a-kernel",
    },
    {
      "cl.share_count: Placeholder",
      "Pass this to a team kernel in OpenCL C, and each piece gets its number of work-items.",
      see = "teams.md#calling-a-kernel",
    },
    { "class Placeholder", "A team kernel's argument that differs from piece to piece." },
  },
  {
    title = "Actions",
    see = "actions.md#action",
    {
      "cl.action(source: Strings, options?: ActionOptions): Action",
      [[Makes an Action, which runs many independent tasks, each on whichever device will finish it first. Its
      kernel is a Lua function of `(i, input, result, data)`, or OpenCL C that takes `(input, input_count,
      result, result_count)` and optionally `(data, data_count)`. The option `data` is the same for every
      task, and goes to each device only once.]],
      also = { "(fn: function, options?: LuaActionOptions): Action" },
    },
    {
      "table TaskOptions: WarningOptions",
      "What every action takes.",
      "data?: HostLike|any[]|string # the data that every task can read",
      "devices?: DeviceLike|DeviceLike[] # the devices to use; by default all",
      "group?: integer # the size of a work-group; the kernel must then check its index",
      "timeout?: number # the seconds that one task may run on a device",
    },
    { "table ActionOptions: TeamKernelOptions, TaskOptions", "For `cl.action` of OpenCL C." },
    {
      "table LuaActionOptions: LuaKernelOptions, TaskOptions",
      "For `cl.action` of a Lua function.",
      "type?: TypeLike # the type of the result's elements; by default that of what the function stores",
    },
    { "class Action: Object", "A kernel and its constant data on several devices, from `cl.action`." },
    { "Action.name: string", "The kernel's name." },
    { "Action.devices: Device[]", "The devices that it uses." },
    { "Action.errors: table<Device, string>", "For each other device, why it is not used." },
    { "Action.unfinished: integer", "How many tasks have not ended." },
    {
      "Action:start(input: HostLike|any[]|string, result_count: integer): Task",
      [[Starts a task whose result has `result_count` elements, with one work-item for each, and returns the
      Task without waiting. The input is copied, so you may change it at once.]],
    },
    {
      "Action:finish(seconds?: number): true?, 'timeout'?",
      [[Waits until every task has completed, failed or been cancelled, and returns true. If `seconds` pass
      first, it returns nil and `'timeout'`.]],
    },
    { "Action:cancel(): integer", "Cancels the tasks that have not started, and returns how many." },
  },
  {
    title = "Tasks",
    see = "actions.md#task",
    { "class Task: Object", "One run of an Action, from `action:start`." },
    {
      "Task.status: 'queued'|'submitted'|'running'|'complete'|'failed'|'cancelled'",
      "How far it has come. Reading this also hands waiting tasks to devices that have room.",
    },
    { "Task.result: Host", "Its result, which is nil until it is complete." },
    { "Task.error: string?", "Why it failed." },
    { "Task.device: Device?", "The device that has it or ran it." },
    {
      "Task:wait(): Host",
      [[Waits for the task, and returns its result. If `seconds` pass first, it returns nil and `'timeout'`.
      It is an error if the task failed or was cancelled.]],
      also = { "(seconds: number?): Host?, 'timeout'?" },
    },
    {
      "Task:await(): Host",
      [[Waits as `task:wait` does, except that inside a coroutine it yields, with no values, until the task
      has ended.]],
    },
    {
      "Task:on_complete(fn: fun(task: Task)): Task",
      [[Arranges for `fn(task)` to be called once, however the task ends. It runs on your own thread, during a
      wait or `cl.poll`.]],
    },
    { "Task:cancel(): boolean", "Cancels the task if it has not started, and returns whether it did." },
  },
}
