--- Profiling and tuning.

return {
  {
    title = "Profiling",
    see = "profiling.md#the-report",
    {
      "cl.profile(fn: Callable, ...: any): Report, ...",
      "Calls `fn(...)`, and gives a report of its commands and builds, then its own results.",
      see = "profiling.md#profile-a-function",
    },
    {
      "alias Callable: function|Kernel|TeamKernel|Elementwise|Reduction|Scan",
      "A function, or an object that can be called.",
    },
    { "class Report", "Where the devices' time went, from `cl.profile`. Print it for a table." },
    { "Report.rows: ReportRow[]", "One for each kernel or kind of transfer on each device." },
    { "Report.builds: ReportBuild[]", "Each build." },
    { "Report.count: integer", "The commands in all rows." },
    { "Report.wall_time: number", "The seconds from the call until its commands had ended." },
    { "Report.{device_time compile_time}: number", "The seconds of all commands, and of all builds." },
    { "Report.omitted: integer", "How many commands the trace leaves out." },
    { "Report:trace(): string", "The trace, as Chrome's JSON.", see = "profiling.md#the-trace" },
    {
      "Report:save(path: string)",
      "Writes the trace, for Perfetto or `chrome://tracing`.",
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
      [[Times a launch with different groups, and leaves its data as it was. Gives the fastest group, which
      later launches use, and all the timings.]],
      see = "profiling.md#tune-a-kernel",
    },
    {
      "table TuneRange: Extent",
      "The work-items, as `{nx, [ny, [nz]]}`, with options by name.",
      "groups?: Sizes[] # the groups to try",
      "seconds?: number # after this long, 3 by default, no more launches start",
      "queue?: Queue # where the launch would go",
    },
    {
      "table Timing",
      "One group's launches.",
      "group?: Sizes # nil for the untuned launch",
      "time: number # in seconds",
      "runs: integer",
    },
    {
      "Kernel:tuned_group(range: integer|Range, device?: Device): Sizes?",
      "The group that such a launch would get from tuning, or nil.",
    },
    { "Kernel:forget_tuning()", "Forgets its tuned groups, on all of its program's devices." },
  },
}
