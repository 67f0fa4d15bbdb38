--- What is computed from Arrays.

local along = require "luacl.api.along"

return {
  {
    title = "Elementwise operations",
    see = "arrays.md#elementwise-operations",
    method = true,
    {
      "alias Operand: Array|number|boolean|string|Scalar|Complex",
      [[An Array or a single Lua value. Operands of different shapes are broadcast, which means repeated to
      fit each other. A string holds the digits of a 64-bit integer.]],
    },
    {
      "cl.{add sub mul div mod pow idiv}(a: Operand, b: Operand): Array",
      [[Applies Lua's `+ - * / % ^ //` to each element. The operators work on Arrays too. Integers wrap around
      when they overflow, and their `//` or `%` by zero gives 0.]],
    },
    { "cl.neg(a: Array): Array", "Negates each element, as `-a` does." },
    {
      "cl.{band bor bxor shl shr}(a: Operand, b: Operand): Array",
      [[Applies Lua's bitwise `& | ~ << >>` to each element, also on a Lua that lacks those operators. On
      Arrays of `'bool'`, the first three mean and, or and exclusive or.]],
    },
    {
      "cl.bnot(a: Array): Array",
      "Flips every bit of each element, as `~a` does. On an Array of `'bool'` it means not.",
    },
    {
      "cl.{lt le gt ge eq ne}(a: Operand, b: Operand): Array",
      [[Compares each element by `< <= > >= == ~=`, and returns a mask: an Array of `'bool'`. Use these in
      place of the operators, which Lua does not allow to give an Array. Integers are compared exactly,
      whatever the other operand's type.]],
    },
    {
      "cl.where(condition: Operand, x: Operand, y: Operand): Array",
      [[Chooses element by element: from `x` where the condition is true, and from `y` where it is false. It
      is the `if` of Arrays.]],
    },
    {
      "cl.{minimum maximum}(a: Operand, b: Operand): Array",
      "Returns the lesser or the greater of each pair of elements. If either is NaN, so is the result.",
    },
    {
      "cl.clamp(a: Operand, low: Operand, high: Operand): Array",
      "Raises each element that is below `low` to it, and lowers each that is above `high` to that.",
    },
    {
      "cl.{abs sign}(a: Array): Array",
      "`abs` returns each element's absolute value, and `sign` returns -1, 0 or 1. Both keep the type.",
    },
    {
      "cl.{floor ceil trunc round rint}(a: Array): Array",
      [[Rounds each element to a whole number of the same type: `floor` down, `ceil` up, and `trunc` towards
      zero. `round` and `rint` go to the nearest. At a half, `round` goes away from zero, and `rint` to the
      even number.]],
    },
    {
      "cl.{isnan isinf isfinite signbit}(a: Array): Array",
      [[Tests whether each element is NaN, is infinite, is neither, or has a minus sign. Returns an Array of
      `'bool'`.]],
    },
    {
      "cl.{popcount clz}(a: Array): Array",
      "`popcount` counts the bits of each integer that are 1. `clz` counts the 0 bits before its highest 1.",
    },
    {
      [[cl.{sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p logb sin cos tan sinpi cospi tanpi asin
      acos atan asinpi acospi atanpi sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma degrees radians
      fabs}(a: Array): Array]],
      [[Applies a mathematical function to each element. Most have the names of C's functions, and angles are
      in radians. `rsqrt(x)` is `1 / sqrt(x)`, `expm1(x)` is `exp(x) - 1`, `log1p(x)` is `log(1 + x)`, and
      `logb` gives the binary exponent. Those that end in `pi` measure angles in half turns. Integers are
      converted to `'float'` first.]],
    },
    {
      [[cl.{atan2 atan2pi hypot fmod remainder copysign fdim fmin fmax nextafter powr step}(a: Operand,
      b: Operand): Array]],
      [[Applies a mathematical function to each pair of elements. Most are C's functions of those names.
      `atan2pi` is `atan2` over pi, `powr` is a power whose base is not negative, and `step(edge, x)` is 0
      below the edge and 1 from there on. Unlike `minimum` and `maximum`, `fmin` and `fmax` ignore a NaN.
      Integers are converted to `'float'` first.]],
    },
    {
      "cl.{fma mix smoothstep}(a: Operand, b: Operand, c: Operand): Array",
      [[For each element, `fma` is `a * b + c`, rounded once. `mix` is `a + (b - a) * c`, a linear
      interpolation. `smoothstep` rises smoothly from 0 to 1 as `c` goes from `a` to `b`. Integers are
      converted to `'float'` first.]],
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
      "keep?: boolean # keeps each reduced axis with length 1, so the result is always an Array",
    },
    {
      "table SpreadOptions: ReduceOptions",
      "For `var` and `std`.",
      "ddof?: number # is subtracted from the count before dividing by it; 1 gives the sample variance",
    },
    {
      "table TotalOptions: ReduceOptions",
      "For sums and products.",
      "type?: TypeLike # the result's type, to which the elements are converted first",
    },
    {
      "cl.{sum prod}(a: Array): number",
      [[Adds up or multiplies all the elements, and returns a Lua number. Given an axis, it does so only along
      that axis, and returns an Array: for a matrix, axis 1 gives a result for each column, and axis 2 one for
      each row. Integers are totalled in 64 bits.]],
      also = along "TotalOptions",
    },
    {
      "cl.mean(a: Array): number",
      "Returns the mean of all the elements, or an Array of the means along the given axes.",
      also = along "ReduceOptions",
    },
    {
      "cl.{var std}(a: Array): number",
      [[Returns the variance or the standard deviation of all the elements, or an Array of those along the
      given axes.]],
      also = along "SpreadOptions",
    },
    {
      "cl.{min max}(a: Array): number",
      [[Returns the least or the greatest element, or an Array of those along the given axes. If any element
      is NaN, so is the result. An empty Array is an error.]],
      also = along "ReduceOptions",
    },
    {
      "cl.{argmin argmax}(a: Array): integer",
      [[Returns the index of the first least or greatest element, counting from 1, row after row. Given axes,
      it returns an Array of the indices along them.]],
      also = along "ReduceOptions",
    },
    {
      "cl.{any all}(a: Array): boolean",
      [[Returns whether any element is true, or whether all are. A number counts as true unless it is 0. Given
      axes, it returns an Array of the answers along them.]],
      also = along "ReduceOptions",
    },
    {
      "cl.norm(a: Array): number",
      [[Returns the square root of the sum of the elements' squares, which is the length of a vector. Given
      axes, it returns an Array of those along them.]],
      also = along "ReduceOptions",
    },
    {
      "cl.dot(a: Array, b: Array): number",
      "Multiplies two Arrays of the same shape element by element, and returns the sum of the products.",
    },
  },
  {
    title = "Algorithms",
    see = "scanning.md#selection",
    method = true,
    {
      "cl.matmul(a: Array, b: Array, options?: MatmulOptions): Array",
      [[Returns the matrix product. Either operand may be a vector, and the product of two vectors is a Lua
      number. With more than two axes, an Array is a batch of matrices in its last two.]],
      see = "matmul.md",
    },
    {
      "table MatmulOptions",
      "For `cl.matmul`.",
      "precision?: 'full'|'tf32' "
        .. "# `tf32` lets a GPU's tensor cores go faster, by rounding `float` factors to 11 bits",
    },
    {
      "cl.sort(a: Array, axis?: integer, options?: SortOptions): Array",
      [[Returns a copy that is sorted along `axis`, by default the last. Equal elements keep their order, and
      NaN comes last.]],
      also = { "(a: Array, options: SortOptions): Array" },
      see = "sorting.md",
    },
    {
      "cl.argsort(a: Array, axis?: integer, options?: SortOptions): Array",
      [[Returns the indices that would sort the Array along `axis`, by default the last. Equal elements keep
      their order.]],
      also = { "(a: Array, options: SortOptions): Array" },
      see = "sorting.md",
    },
    {
      "table SortOptions",
      "For sorting.",
      "descending?: boolean # puts the greatest first",
      "stable?: boolean # changes nothing, as equal elements always keep their order",
    },
    {
      "cl.{cumsum cumprod}(a: Array, axis?: integer, options?: RunningOptions): Array",
      [[Returns the running sums or products along `axis`. With no axis, they run through all the elements,
      row after row.]],
      see = "scanning.md#running-sums-and-products",
      also = { "(a: Array, options: RunningOptions): Array" },
    },
    {
      "table RunningOptions",
      "For running sums and products.",
      "type?: TypeLike # the result's type, to which the elements are converted first",
      "starts?: Array # an Array of `'bool'`, which is true where the total starts again",
    },
    {
      "cl.nonzero(a: Array, options?: NonzeroOptions): Array, ...",
      "Returns the indices of the elements that are not 0 or false, counting from 1, row after row.",
    },
    {
      "table NonzeroOptions",
      "For `cl.nonzero`.",
      "per_axis?: boolean # gives one Array of indices for each axis",
    },
    {
      "cl.unique(a: Array, axis?: integer): Array",
      [[Returns the distinct values, sorted. Given an axis, it returns the distinct slices along it, such as
      the rows for axis 1.]],
    },
    {
      "cl.searchsorted(a: Array, values: Array, options?: SearchOptions): Array",
      [[For each value, returns the index at which inserting it would keep `a` sorted. `a` must be in
      ascending order.]],
      also = { "(a: Array, value: number|string, options?: SearchOptions): integer" },
      see = "binning.md#asearchsortedvalues-side",
    },
    {
      "table SearchOptions",
      "For `cl.searchsorted`.",
      "side?: 'left'|'right' # whether to insert before equal elements, the default, or after them",
      "sorter?: Array # the indices that sort `a`, if it is not sorted itself",
    },
    {
      "cl.histogram(a: Array, bins?: integer, options?: HistogramOptions): Array, Array",
      [[Counts the elements that fall in each of `bins` ranges of equal width, by default 10. Returns the
      counts, and the `bins + 1` edges of the ranges.]],
      also = { "(a: Array, options: HistogramOptions): Array, Array" },
      see = "binning.md#ahistogrambins-min-max",
    },
    {
      "table HistogramOptions",
      "For `cl.histogram`.",
      "{min max}?: number|string # the outer edges; by default the least and the greatest element",
    },
    {
      "cl.index_add(a: Array, indices: Array|table, values: Operand): Array",
      [=[Returns a copy of `a` with each `values[i]` added to `a[indices[i]]`. An index that repeats gets all
      of its values, so this totals values by group.]=],
      see = "binning.md#aindex_addindices-values",
    },
  },
  {
    title = "Snippets",
    see = "arrays.md#your-own-kernels",
    {
      "cl.elementwise(parameters: string, body: string, options?: SnippetOptions): Elementwise",
      [[Makes a function from a snippet of OpenCL C, which runs once for each element. `parameters` declares
      its arguments as C does. In `body`, `i` is the element's index from 0, and `n` is the number of
      elements.]],
    },
    { "class Elementwise", "A loop over elements, from `cl.elementwise`." },
    {
      "Elementwise(...: any)",
      "Runs the snippet. Pass a value for each of its `parameters`. The Arrays must all have the same size.",
    },
    {
      "table SnippetOptions",
      "For code that is given as snippets of OpenCL C.",
      "preamble?: string # OpenCL C that goes before the snippets",
    },
    {
      "table FoldOptions: SnippetOptions",
      "What a reduction and a scan share.",
      "parameters?: string # C's declarations, as in `'const float *x, float a'`; only for OpenCL C",
      "map?: string|function "
        .. "# what element `i` contributes, as a function or in C; by default the first Array's value",
      "neutral: any # the value that changes nothing, as 0 in a sum, or OpenCL C for it, such as `'INT_MAX'`",
      "type?: TypeLike "
        .. "# the type of `a`, `b` and the result; by default `'float'`, or what the functions return",
    },
    {
      "cl.reduction(options: ReductionOptions): Reduction",
      [[Makes your own reduction: a function that combines all the elements into one Lua value, as `sum` does.
      You say how to combine two values, in Lua or in OpenCL C.]],
      see = "arrays.md#your-own-reductions",
    },
    { "class Reduction", "A reduction, from `cl.reduction`." },
    {
      "Reduction(...: any): any",
      [[Runs the reduction, and returns its result. Pass the arguments of its Lua `map`, or else a value for
      each of its `parameters`, whose Arrays must all have the same size.]],
    },
    {
      "table ReductionOptions: FoldOptions",
      "For `cl.reduction`.",
      "reduce: string|function # combines `a` and `b`; their order and grouping must not matter",
    },
    {
      "cl.scan(options: ScanOptions): Scan",
      [[Makes your own scan: a function that returns every running result, as `cumsum` does. You say how to
      combine two values, in Lua or in OpenCL C.]],
      see = "scanning.md#your-own-scans",
    },
    { "class Scan", "A scan, from `cl.scan`.", see = "scanning.md#your-own-scans" },
    {
      "Scan(...: any): Array",
      [[Runs the scan, and returns a new Array with one axis. Pass the arguments of its Lua `map`, or else a
      value for each of its `parameters`.]],
      see = "scanning.md#your-own-scans",
    },
    {
      "table ScanOptions: FoldOptions",
      "For `cl.scan`.",
      "scan: string|function # combines `a` with the later `b`; their grouping must not matter",
      "exclusive?: boolean # leaves each element out of its own result",
      "segmented?: boolean # makes the first argument an Array of `'bool'`, true where the scan starts again",
    },
  },
  {
    title = "Random numbers",
    see = "random.md",
    {
      "cl.random(seed?: integer|string): Random",
      [[Makes a generator of random Arrays. The same seed gives the same integers and uniform numbers on every
      device. With no seed it picks a fresh one.]],
    },
    {
      "class Random: Object",
      "A generator of random Arrays, from `cl.random`. It is not fit for cryptography.",
    },
    {
      "Random.seed: integer|string",
      "Its seed, which is a string of digits if this Lua cannot hold it exactly.",
    },
    { "Random.draws: integer", "How many times random numbers have been drawn from it." },
    {
      "Random:uniform(shape: Shape, type?: TypeLike): Array",
      "Returns an Array of random floats that are at least 0 and less than 1.",
    },
    {
      "Random:normal(shape: Shape, type?: TypeLike): Array",
      "Returns an Array of random floats from the normal distribution, with mean 0 and standard deviation 1.",
    },
    {
      "Random:integers(low: integer|string, high: integer|string, shape: Shape, type?: TypeLike): Array",
      [[Returns an Array of random integers from `low` to `high`, both included. The default type is
      `'long'`.]],
    },
    {
      "Random:permutation(items: integer|Array, axis?: integer): Array",
      [[Returns the integers from 1 to `items` in a random order. Given an Array, it returns a copy that is
      shuffled along `axis`, by default the first.]],
      see = "random.md#permutations-and-choices",
    },
    {
      "Random:choice(items: integer|Array, shape: Shape, options?: ChoiceOptions): Array",
      "Picks random items to fill `shape`: integers from 1 to `items`, or the elements or rows of an Array.",
      see = "random.md#permutations-and-choices",
    },
    {
      "table ChoiceOptions",
      "For `random:choice`.",
      "replace?: boolean # false picks each item at most once",
      "weights?: Array|number[] # one for each item, whose chance is in proportion to its weight",
      "axis?: integer # the axis along which an Array has its items, by default 1",
    },
  },
}
