--- Profiling and tuning.

return {
  {
    title = "Profiling",
    see = "profiling.md#the-report",
    {
      "cl.profile(fn: Callable, ...: any): Report, ...",
      [[Calls `fn(...)`, and measures the kernels, copies and builds that it causes. Returns a Report,
      followed by the results of `fn`.]],
      see = "profiling.md#profile-a-function",
    },
    {
      "alias Callable: function|Kernel|TeamKernel|Elementwise|Reduction|Scan",
      "A function, or an object that can be called.",
    },
    { "class Report", "Where the devices' time went, from `cl.profile`. Print it for a table." },
    { "Report.rows: ReportRow[]", "A row for each kernel, and each kind of transfer, on each device." },
    { "Report.builds: ReportBuild[]", "One entry for each program that was built." },
    { "Report.count: integer", "How many commands the rows cover." },
    { "Report.wall_time: number", "The seconds from the call until its commands had ended." },
    { "Report.{device_time compile_time}: number", "The seconds of all commands, and of all builds." },
    { "Report.omitted: integer", "How many commands did not fit in the timeline of `report:trace`." },
    {
      "Report:trace(): string",
      "Returns a timeline of the commands, as JSON in Chrome's trace format.",
      see = "profiling.md#the-trace",
    },
    {
      "Report:save(path: string)",
      "Writes a timeline of the commands to a file, which Perfetto and `chrome://tracing` can show.",
      see = "profiling.md#the-trace",
    },
    {
      "table ReportRow",
      "The commands of one name on one device.",
      "{name device}: string",
      "kind: 'kernel'|'transfer'",
      "generated: boolean # whether luacl wrote the kernel",
      "lines: string[] # each `file:line` that gave such a command",
      "line?: string # the first of those",
      "{count failed untimed}: integer # all commands, those that failed, and those with no times",
      "{time compile_time}: number # in seconds",
      "{mean min max}?: number # nil if no command was timed",
      "bytes: integer # for a kernel, an estimate",
      "bandwidth?: number # in GB/s",
    },
    {
      "table ReportBuild",
      "One build.",
      "name: string",
      "line?: string",
      "{start time}: number # in seconds",
      "outcome: 'compiled'|'cached'|'failed'",
    },
  },
  {
    title = "Tuning",
    see = "profiling.md#what-is-remembered",
    {
      "Kernel:tune(range: integer|TuneRange, ...: any): Sizes?, Timing[]",
      [[Times the kernel with work-groups of different sizes, and remembers the fastest for later launches.
      Returns that size, and all the timings. The data stays as it was.]],
      see = "profiling.md#tune-a-kernel",
    },
    {
      "table TuneRange: Extent",
      "How many work-items to run along one to three axes, as in `{nx, ny}`, with options by name.",
      "groups?: Sizes[] # the sizes of work-group to try",
      "seconds?: number # after this long, 3 by default, no more launches start",
      "queue?: Queue # the queue to tune on; by default the one that a launch would use",
    },
    {
      "table Timing",
      "How long the kernel took with one size of work-group.",
      "group?: Sizes # nil for the launch in which luacl or the driver picks the size",
      "time: number # in seconds",
      "runs: integer # how many launches were timed",
    },
    {
      "Kernel:tuned_group(range: integer|Range, device?: Device): Sizes?",
      "Returns the work-group size that `tune` has found for such a launch, or nil.",
    },
    {
      "Kernel:forget_tuning()",
      "Forgets the work-group sizes that `tune` found, on all of its Program's devices.",
    },
  },
}
