--- Compiled functions, and the numbers that they take at run time.

local operators = { "unm: Scalar", "bnot: Scalar" }
for name in ("add sub mul div mod pow idiv band bor bxor shl shr"):gmatch "%S+" do
  operators[#operators + 1] = name .. "(number|Scalar): Scalar"
  operators[#operators + 1] = name .. "(Array): Array"
end

return {
  {
    title = "Compiled functions",
    see = "compiling.md",
    {
      "cl.compile(fn: function|Compiled, options?: CompiledOptions): Compiled",
      [[A function that gives what `fn` gives, or raises. It records the Array work of `fn` once for each
      kind of arguments, fuses that into few kernels, and from then on only sends those.]],
    },
    {
      "table CompiledOptions",
      "How a function is compiled.",
      "guard?: boolean # false leaves out each call's check that nothing captured has been replaced",
      "name?: string # for errors and warnings; by default the function's file and line",
      see = "compiling.md#what-the-function-captures",
    },
    { "class Compiled: Object", "A function from `cl.compile`." },
    {
      "Compiled(...: any): ...: any",
      [[Takes and gives Arrays, Lua values and tables of them. It waits if it gives a number out of an Array,
      and before a write that follows a check of indices.]],
    },
    {
      "Compiled:explain(...: any): string",
      "The kernels that such a call would run, with the lines that each came from.",
      see = "compiling.md#see-what-it-does",
    },
    { "Compiled.name: string", "The option `name`, or else where the function is." },
    {
      "Compiled.traces: integer",
      "For how many kinds of arguments and captured values it has been traced.",
      see = "compiling.md#when-it-is-traced-again",
    },
    {
      "cl.scalar(value: number|Scalar, type?: string|Type): Scalar",
      [[A number that a compiled function takes at run time, so that it can change without a new trace. With a
      `type`, the value must fit that, and is rounded to it.]],
      see = "compiling.md#numbers-that-change",
    },
    {
      "class Scalar",
      [[A number from `cl.scalar`. It works in arithmetic, as an index and as a kernel's argument, in eager
      code too.]],
      operators = operators,
      see = "compiling.md#numbers-that-change",
    },
    {
      "Scalar.value: number",
      "The Lua number. In a trace, reading it raises.",
      see = "compiling.md#numbers-that-change",
    },
  },
}
