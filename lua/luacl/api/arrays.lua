--- Arrays: making, reading and reshaping them.

local operators = { "len: integer", "unm: Array", "bnot: Array" }
for name in ("add sub mul div mod pow idiv band bor bxor shl shr"):gmatch "%S+" do
  operators[#operators + 1] = name .. "(Operand): Array"
end

local WITHOUT_TYPE = { "(shape: Shape, options: MakeOptions): Array" }

return {
  {
    title = "Making Arrays",
    see = "arrays.md#making",
    {
      "alias Shape: integer|integer[]",
      "The length of each axis, as in `{rows, columns}`, for up to 8 axes. A number alone means one axis.",
    },
    {
      "table MakeOptions",
      "For the functions that make Arrays. They may take the place of the type.",
      "device?: Queue|DeviceLike # where the Array lives, in place of the default queue",
    },
    {
      "cl.array(data: any[]|HostLike|Array|Image, type?: TypeLike, options?: MakeOptions): Array",
      [[Copies a list, nested lists, a Host, an FFI array, a LÖVE Data object, an Array or an Image into a new
      Array on the default device. A list of numbers gets the type `'float'` unless you give another.]],
      also = { "(data: any[]|HostLike|Array|Image, options: MakeOptions): Array" },
    },
    {
      "cl.zeros(shape: Shape, type?: TypeLike, options?: MakeOptions): Array",
      "Makes an Array of zeros. The default type is `'float'`.",
      also = WITHOUT_TYPE,
    },
    {
      "cl.ones(shape: Shape, type?: TypeLike, options?: MakeOptions): Array",
      "Makes an Array of ones. The default type is `'float'`.",
      also = WITHOUT_TYPE,
    },
    {
      "cl.empty(shape: Shape, type?: TypeLike, options?: MakeOptions): Array",
      "Makes an Array without setting its elements. They are undefined until you write them.",
      also = WITHOUT_TYPE,
    },
    {
      "cl.full(shape: Shape, value: any, type?: TypeLike, options?: MakeOptions): Array",
      "Makes an Array in which every element is `value`.",
      also = { "(shape: Shape, value: any, options: MakeOptions): Array" },
    },
    {
      "cl.range(first: number, last: number, step?: number, type?: TypeLike, options?: MakeOptions): Array",
      [[Makes an Array that counts from `first` to `last` in steps of `step`, by default 1. The default type
      is `'float'`. Fractions are seldom exact, so the final value may pass `last` by 10^-10 of a step:
      `cl.range(0, 2, 0.1)` has 21 values.]],
      also = { "(first: number, last: number, type: TypeLike, options?: MakeOptions): Array" },
    },
    {
      [[cl.linspace(first: number|Complex, last: number|Complex, count: integer, type?: TypeLike,
      options?: LinspaceOptions): Array]],
      [[Makes an Array of `count` evenly spaced values, which starts exactly at `first` and ends exactly at
      `last`.]],
      also = {
        "(first: number|Complex, last: number|Complex, count: integer, options: LinspaceOptions): Array",
      },
    },
    {
      "table LinspaceOptions: MakeOptions",
      "For `cl.linspace`.",
      "endpoint?: boolean # false stops one step before `last`",
    },
    {
      "cl.eye(rows: integer, columns?: integer, type?: TypeLike, options?: EyeOptions): Array",
      "Makes a matrix with ones on its diagonal and zeros elsewhere. It is square unless you give `columns`.",
      also = {
        "(rows: integer, type: TypeLike, options?: EyeOptions): Array",
        "(rows: integer, options: EyeOptions): Array",
        "(rows: integer, columns: integer, options: EyeOptions): Array",
      },
    },
    {
      "table EyeOptions: MakeOptions",
      "For `cl.eye`.",
      "k?: integer # the diagonal: 0 is the main one, and those above it are positive",
    },
    {
      "cl.stack(arrays: Array[], axis?: integer): Array",
      [[Joins Arrays of the same shape along a new axis, by default the first. So vectors become the rows of a
      matrix.]],
      see = "numerical.md#copies",
    },
    {
      "cl.concat(arrays: Array[], axis?: integer): Array",
      "Joins Arrays end to end along an axis that they already have, by default the first.",
    },
  },
  {
    title = "Arrays",
    see = "arrays.md#reading",
    {
      "class Array: Resource",
      [[A grid of values of one type, with up to 8 axes, in a device's memory. Functions such as `cl.array`
      and `cl.zeros` make one. Arithmetic works on every element, and a whole expression runs as one kernel
      when its value is needed. `a[i]` and `a[{i, j}]` give elements. `a[{{first, last, step}, {}}]` gives a
      view, which shares the memory of `a`. `a[mask]` and `a[{{}, indices}]` give a copy of the chosen
      elements. You can assign to each of these. `#a` is the length of the first axis.]],
      keys = { "integer", "table" },
      operators = operators,
      see = "arrays.md",
    },
    { "Array.shape: integer[]", "The length of each axis." },
    { "Array.size: integer", "How many elements it has." },
    { "Array.nbytes: integer", "The size of its elements in bytes." },
    { "Array.type: TypeName", "The name of its elements' type." },
    { "Array.device: Device", "The device that holds it." },
    { "Array.queue: Queue", "The queue that runs its operations." },
    {
      "Array.buffer: Buffer",
      [[The Buffer that holds its elements. Reading this computes the Array, and luacl then never reuses that
      Buffer for another.]],
      see = "arrays.md#your-own-kernels",
    },
    {
      "Array.offset: integer",
      "How many elements of `buffer` come before the Array's first element.",
      see = "arrays.md#your-own-kernels",
    },
    {
      "Array.strides: integer[]",
      "For each axis, how many elements apart in `buffer` two neighbours along that axis are.",
      see = "arrays.md#your-own-kernels",
    },
    {
      "Array:totable(): any[]",
      "Copies its values into a Lua list, or into nested lists if it has several axes.",
    },
    {
      "Array:host(options?: ArrayToHostOptions): Host, Event",
      [[Copies its values, row after row, into a Host in your program's memory. With the option `async` it
      does not wait for the copy, and also returns an Event.]],
    },
    {
      "table ArrayToHostOptions",
      "For `array:host`.",
      "into?: HostLike # a Host, FFI array or LÖVE Data to fill, which must have the same type and size",
      "async?: boolean # returns at once, with an Event too",
    },
    {
      "Array:show(options?: ShowOptions)",
      [[Draws it in the terminal. One axis is drawn as a line plot, two as a colour map, and three as a
      picture.]],
      see = "prompt.md#seeing-an-array",
    },
    {
      "table ShowOptions",
      "For `array:show`.",
      "{width height}?: integer # the most characters and lines to take; by default the terminal's",
      "{min max}?: number # the ends of the scale; by default the least and greatest finite values",
      "color?: boolean|'256'|'truecolor' # false draws in plain characters",
    },
    {
      "Array:explain(): string",
      "Returns the OpenCL C source that would compute it now. Nothing is built or computed.",
      see = "prompt.md#seeing-an-expressions-kernel",
    },
    {
      "Array:ipairs(): (fun(): integer, any), Array, integer",
      [[Returns an iterator over `i, a[i]` for a `for` loop. Unlike Lua's own `ipairs`, it works on every Lua
      version.]],
    },
    {
      "Array:eval(): Array",
      [[Starts to compute it now, and returns it without waiting for the device. Otherwise an expression is
      computed only when its value is needed.]],
    },
    {
      "cl.eval(...: Array): ...: Array",
      "Starts to compute several Arrays now, as `array:eval` does, and returns them.",
    },
    {
      "cl.trim()",
      [[Frees what luacl keeps for reuse: the memory of old Arrays, the kernels that it generated, and the
      pinned memory that speeds up large transfers.]],
      see = "arrays.md#queues-and-memory",
    },
  },
  {
    title = "Shape and assignment",
    see = "arrays.md#indexing-and-shape",
    {
      "Array:set(value: Operand|any[]): Array",
      [[Overwrites its elements with a Lua value, nested lists or another Array, and returns it. A smaller
      value is broadcast, which means repeated to fill the shape.]],
    },
    {
      "cl.reshape(a: Array, shape: Shape, ...: integer): Array",
      [[Returns the same elements in another shape. One length may be -1, and is then worked out from the
      others. The result is a view that shares the memory of `a` if its elements lie side by side in order,
      and otherwise a copy.]],
      also = { "(a: Array, shape: Shape, options: ReshapeOptions): Array" },
      method = true,
    },
    {
      "table ReshapeOptions",
      "For `cl.reshape`.",
      "copy?: boolean "
        .. "# true always copies; false gives a view wherever one is possible, and else raises an error",
    },
    {
      "Array:transpose(axes?: integer[]): Array",
      [[Returns a view with its axes in reverse order, so that rows become columns. Two numbers name two axes
      to swap. A list, or three or more numbers, gives the new order of all the axes.]],
      also = { "(first: integer, second: integer, ...: integer): Array" },
    },
    {
      "Array:copy(): Array",
      "Returns a new Array with the same values, so that changing one does not change the other.",
    },
    {
      "cl.astype(a: Array, type: TypeLike, options?: ConvertOptions): Array",
      [[Converts the elements to another type, in a new Array. A float that becomes an integer loses its
      fraction, and is clamped to the type's range. An integer that does not fit another integer type wraps
      around.]],
      method = true,
    },
    {
      "table ConvertOptions: MakeOptions",
      "For `cl.astype` and `cl.asarray`.",
      "copy?: boolean # whether to copy an Array that needs no change; false forbids `asarray` any copy",
    },
    {
      "Array:to(place: Queue|DeviceLike): Array",
      "Returns a copy on another queue or device, or the Array itself if it is there already.",
    },
  },
}
