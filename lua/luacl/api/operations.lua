--- What is computed from Arrays.

local along = require "luacl.api.along"

return {
  {
    title = "Elementwise operations",
    see = "arrays.md#elementwise-operations",
    method = true,
    {
      "alias Operand: Array|number|boolean|string|Scalar|Complex",
      "An Array or a Lua value, broadcast as in NumPy. A string holds a 64-bit integer's digits.",
    },
    {
      "cl.{add sub mul div mod pow idiv}(a: Operand, b: Operand): Array",
      "Lua's `+ - * / % ^ //` on each element. Integers wrap, and their `//` or `%` by zero gives 0.",
    },
    { "cl.neg(a: Array): Array", "`-a`." },
    {
      "cl.{band bor bxor shl shr}(a: Operand, b: Operand): Array",
      "Lua's `& | ~ << >>` on each element, on every Lua. On `'bool'` the first three are logic.",
    },
    { "cl.bnot(a: Array): Array", "`~a`, which on `'bool'` is not." },
    {
      "cl.{lt le gt ge eq ne}(a: Operand, b: Operand): Array",
      [[`< <= > >= == ~=` on each element, as `'bool'`. Lua's own comparisons cannot give an Array.
      Integers compare exactly with any type or number.]],
    },
    {
      "cl.where(condition: Operand, x: Operand, y: Operand): Array",
      "`x` where the condition holds, and `y` elsewhere.",
    },
    {
      "cl.{minimum maximum}(a: Operand, b: Operand): Array",
      "The lesser or greater of each pair. NaN wins.",
    },
    { "cl.clamp(a: Operand, low: Operand, high: Operand): Array", "Each element, kept within the bounds." },
    { "cl.{abs sign}(a: Array): Array", "Each element's magnitude or sign, in the same type." },
    {
      "cl.{floor ceil trunc round rint}(a: Array): Array",
      "Whole numbers, in the same type. `round` takes halves away from zero, and `rint` to even.",
    },
    { "cl.{isnan isinf isfinite signbit}(a: Array): Array", "That test of each element, as `'bool'`." },
    { "cl.{popcount clz}(a: Array): Array", "Counts each integer's set bits, or its leading zeros." },
    {
      [[cl.{sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p logb sin cos tan sinpi cospi tanpi asin
      acos atan asinpi acospi atanpi sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma degrees radians
      fabs}(a: Array): Array]],
      "OpenCL's function of that name, on each element. Integers are computed as `'float'`.",
    },
    {
      [[cl.{atan2 atan2pi hypot fmod remainder copysign fdim fmin fmax nextafter powr step}(a: Operand,
      b: Operand): Array]],
      "OpenCL's function of that name, on each pair. Integers are computed as `'float'`.",
    },
    {
      "cl.{fma mix smoothstep}(a: Operand, b: Operand, c: Operand): Array",
      "OpenCL's function of that name, on each triple. Integers are computed as `'float'`.",
    },
  },
  {
    title = "Reductions",
    see = "arrays.md#reductions",
    method = true,
    { "alias Axes: integer|integer[]", "An axis, or a list of axes. Negative ones count from the end." },
    {
      "table ReduceOptions",
      "For reductions.",
      "keep?: boolean # gives an Array that keeps the reduced axes, with length 1",
    },
    {
      "table SpreadOptions: ReduceOptions",
      "For `var` and `std`.",
      "ddof?: number # what to take from the count before dividing by it",
    },
    {
      "table TotalOptions: ReduceOptions",
      "For sums and products.",
      "type?: TypeLike # of the result, to which the elements are converted first",
    },
    {
      "cl.{sum prod}(a: Array): number",
      "The sum or product of all elements, or along axes. Those of integers use 64 bits.",
      also = along "TotalOptions",
    },
    { "cl.mean(a: Array): number", "The mean of all elements, or along axes.", also = along "ReduceOptions" },
    {
      "cl.{var std}(a: Array): number",
      "The variance or standard deviation of all elements, or along axes.",
      also = along "SpreadOptions",
    },
    {
      "cl.{min max}(a: Array): number",
      "The least or greatest of all elements, or along axes. NaN wins, and an empty Array is an error.",
      also = along "ReduceOptions",
    },
    {
      "cl.{argmin argmax}(a: Array): integer",
      "The first place, from 1, of the least or greatest element: in the flattened Array, or along axes.",
      also = along "ReduceOptions",
    },
    {
      "cl.{any all}(a: Array): boolean",
      "Whether any element, or each, is true or not 0: of all, or along axes.",
      also = along "ReduceOptions",
    },
    {
      "cl.norm(a: Array): number",
      "The root of the sum of squares of all elements, or along axes.",
      also = along "ReduceOptions",
    },
    { "cl.dot(a: Array, b: Array): number", "The sum of the products of two Arrays of one shape." },
  },
  {
    title = "Algorithms",
    see = "scanning.md#selection",
    method = true,
    {
      "cl.matmul(a: Array, b: Array, options?: MatmulOptions): Array",
      "The matrix product, by NumPy's rules. That of two vectors is a Lua value.",
      see = "matmul.md",
    },
    {
      "table MatmulOptions",
      "For `cl.matmul`.",
      "precision?: 'full'|'tf32' # `tf32` lets tensor cores round `float` factors to 11 bits",
    },
    {
      "cl.sort(a: Array, axis?: integer, options?: SortOptions): Array",
      "A new Array, sorted along `axis`, by default the last. It is stable, and NaN comes last.",
      also = { "(a: Array, options: SortOptions): Array" },
      see = "sorting.md",
    },
    {
      "cl.argsort(a: Array, axis?: integer, options?: SortOptions): Array",
      "The indices, from 1, that sort it along `axis`, by default the last. It is stable.",
      also = { "(a: Array, options: SortOptions): Array" },
      see = "sorting.md",
    },
    {
      "table SortOptions",
      "For sorting.",
      "descending?: boolean # puts the greatest first",
      "stable?: boolean # changes nothing, as every sort is stable",
    },
    {
      "cl.{cumsum cumprod}(a: Array, axis?: integer, options?: RunningOptions): Array",
      "The running sums or products along `axis`, or with none through the flattened Array.",
      see = "scanning.md#running-sums-and-products",
      also = { "(a: Array, options: RunningOptions): Array" },
    },
    {
      "table RunningOptions",
      "For running sums and products.",
      "type?: TypeLike # of the result, to which the elements are converted first",
      "starts?: Array # a mask of the elements at which to start afresh",
    },
    {
      "cl.nonzero(a: Array, options?: NonzeroOptions): Array, ...",
      "The places, from 1 through the flattened Array, of the elements that are not 0 or false.",
    },
    {
      "table NonzeroOptions",
      "For `cl.nonzero`.",
      "per_axis?: boolean # gives one Array of indices for each axis",
    },
    { "cl.unique(a: Array, axis?: integer): Array", "Each value once, or each slice along `axis`, sorted." },
    {
      "cl.searchsorted(a: Array, values: Array, options?: SearchOptions): Array",
      "The place, from 1, at which each value would go into the sorted Array `a`.",
      also = { "(a: Array, value: number|string, options?: SearchOptions): integer" },
      see = "binning.md#asearchsortedvalues-side",
    },
    {
      "table SearchOptions",
      "For `cl.searchsorted`.",
      "side?: 'left'|'right' # before any equal elements, the default, or after them",
      "sorter?: Array # the indices that sort `a`, if it is not sorted itself",
    },
    {
      "cl.histogram(a: Array, bins?: integer, options?: HistogramOptions): Array, Array",
      "Counts its elements in even bins, 10 by default. Gives the counts and the `bins + 1` edges.",
      also = { "(a: Array, options: HistogramOptions): Array, Array" },
      see = "binning.md#ahistogrambins-min-max",
    },
    {
      "table HistogramOptions",
      "For `cl.histogram`.",
      "{min max}?: number|string # the outer edges; by default the Array's own",
    },
    {
      "cl.index_add(a: Array, indices: Array|table, values: Operand): Array",
      "A new Array: `a` with `values[i]` added to `a[indices[i]]`. Repeated indices accumulate.",
      see = "binning.md#aindex_addindices-values",
    },
  },
  {
    title = "Snippets",
    see = "arrays.md#your-own-kernels",
    {
      "cl.elementwise(parameters: string, body: string, options?: SnippetOptions): Elementwise",
      [[Builds a loop that runs the OpenCL C `body` for each element. There `i` is the
      element's offset, from 0, and `n` the count.]],
    },
    { "class Elementwise", "A loop over elements, from `cl.elementwise`." },
    { "Elementwise(...: any)", "Runs it on its `parameters`, whose Arrays must all have one size." },
    { "table SnippetOptions", "For snippets.", "preamble?: string # OpenCL C that goes before the snippets" },
    {
      "table FoldOptions: SnippetOptions",
      "What a reduction and a scan share.",
      "parameters?: string # as in `'const float *x, float a'`; OpenCL C needs them, and functions take none",
      "map?: string|function # an expression for element `i`, or a function; by default the first Array's",
      "neutral: any # the value that joining ignores, or OpenCL C for it, such as `'INT_MAX'`",
      "type?: TypeLike # of `a`, `b` and the result; by default `'float'`, or what the functions give",
    },
    {
      "cl.reduction(options: ReductionOptions): Reduction",
      "Builds a reduction of the elements to a Lua value, from Lua functions or OpenCL C expressions.",
    },
    { "class Reduction", "A reduction, from `cl.reduction`." },
    {
      "Reduction(...: any): any",
      "Reduces its `parameters`, whose Arrays must all have one size, or the arguments of its Lua `map`.",
    },
    {
      "table ReductionOptions: FoldOptions",
      "For `cl.reduction`.",
      "reduce: string|function # joins `a` and `b`; it must be associative and commutative",
    },
    {
      "cl.scan(options: ScanOptions): Scan",
      "Builds a scan, which gives each running result, from Lua functions or OpenCL C expressions.",
      see = "scanning.md#your-own-scans",
    },
    { "class Scan", "A scan, from `cl.scan`.", see = "scanning.md#your-own-scans" },
    {
      "Scan(...: any): Array",
      "Scans its `parameters`, or the arguments of its Lua `map`, into a new flat Array.",
      see = "scanning.md#your-own-scans",
    },
    {
      "table ScanOptions: FoldOptions",
      "For `cl.scan`.",
      "scan: string|function # joins `a` and the later `b`; it must be associative",
      "exclusive?: boolean # leaves each element out of its own result",
      "segmented?: boolean # makes each call take first a mask of the elements at which to start afresh",
    },
  },
  {
    title = "Random numbers",
    see = "random.md",
    {
      "cl.random(seed?: integer|string): Random",
      "A generator of random Arrays. One seed gives the same integers and uniforms on every device.",
    },
    {
      "class Random: Object",
      "A generator of random Arrays, from `cl.random`. It is not fit for cryptography.",
    },
    { "Random.seed: integer|string", "A string if this Lua cannot hold it exactly." },
    { "Random.draws: integer", "How many draws have been made." },
    { "Random:uniform(shape: Shape, type?: TypeLike): Array", "Floats from 0 up to, but never, 1." },
    { "Random:normal(shape: Shape, type?: TypeLike): Array", "Floats of mean 0 and standard deviation 1." },
    {
      "Random:integers(low: integer|string, high: integer|string, shape: Shape, type?: TypeLike): Array",
      "Integers from `low` to `high`, both included, by default as `'long'`.",
    },
    {
      "Random:permutation(items: integer|Array, axis?: integer): Array",
      "The integers from 1 to `items`, or an Array's slices along `axis`, in a random order.",
      see = "random.md#permutations-and-choices",
    },
    {
      "Random:choice(items: integer|Array, shape: Shape, options?: ChoiceOptions): Array",
      "Random integers from 1 to `items`, or random slices of an Array.",
      see = "random.md#permutations-and-choices",
    },
    {
      "table ChoiceOptions",
      "For `random:choice`.",
      "replace?: boolean # false draws no item twice",
      "weights?: Array|number[] # one for each item, to which its chance is in proportion",
      "axis?: integer # along which an Array has its items, by default 1",
    },
  },
}
