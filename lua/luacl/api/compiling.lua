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
      [[Returns a faster version of a function that works on Arrays. Its first call runs `fn` to record that
      work, which is called tracing, and merges it into a few kernels. Later calls with the same kind of
      arguments skip the Lua, and only launch those kernels. It gives the results of `fn`, apart from
      rounding, or else raises an error.]],
    },
    {
      "table CompiledOptions",
      "How a function is compiled.",
      "guard?: boolean "
        .. "# false skips each call's check that the upvalues and globals of `fn` have not changed",
      "name?: string # for errors and warnings; by default the function's name, file and line",
      see = "compiling.md#what-the-function-captures",
    },
    { "class Compiled: Object", "A function from `cl.compile`." },
    {
      "Compiled(...: any): ...: any",
      [[Calls the compiled function. Its arguments and results may be Arrays, Lua values and tables of those.
      It waits for the device only to return a number that comes from an Array, or to check indices before a
      write.]],
    },
    {
      "Compiled:explain(...: any): string",
      [[Returns a description of the kernels that a call with these arguments would run, with the lines of Lua
      that each came from.]],
      see = "compiling.md#see-what-it-does",
    },
    { "Compiled.name: string", "The option `name`, or else the function's name and place." },
    {
      "Compiled.traces: integer",
      "How many times it has been traced: once for each kind of arguments and captured values.",
      see = "compiling.md#when-it-is-traced-again",
    },
    {
      "cl.scalar(value: number|Scalar, type?: string|Type): Scalar",
      [[Wraps a number that changes from call to call of a compiled function. A plain number is compiled in,
      so each new value would need a new trace. With a `type`, the value must fit that type, and is rounded to
      it.]],
      see = "compiling.md#numbers-that-change",
    },
    {
      "class Scalar",
      [[A number from `cl.scalar`. It works in arithmetic, as an index and as a kernel's argument, also
      outside compiled functions.]],
      operators = operators,
      see = "compiling.md#numbers-that-change",
    },
    {
      "Scalar.value: number",
      "The Lua number. Reading it while a function is being traced is an error.",
      see = "compiling.md#numbers-that-change",
    },
  },
}
