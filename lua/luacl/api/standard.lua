--- The functions of the Python Array API standard, and their companions from NumPy and SciPy.

local along = require "luacl.api.along"

return {
  {
    title = "Constants and types",
    see = "numerical.md#constants-and-types",
    { "cl.{e pi inf nan}: number", "Euler's number, pi, infinity and NaN." },
    { "cl.newaxis: table", "In a list of indices, it adds an axis of length 1: `v[{{}, cl.newaxis}]`." },
    { "cl.bool: TypeName", "The name of the type `'bool'`." },
    {
      "cl.{int8 int16 int32 int64}: TypeName",
      [[NumPy's names for the types `'char'`, `'short'`, `'int'` and `'long'`. Write them without quotes,
      since in OpenCL the strings `'int8'` and `'int16'` mean vectors of 8 and 16 integers.]],
    },
    {
      "cl.{uint8 uint16 uint32 uint64}: TypeName",
      [[NumPy's names for the unsigned types `'uchar'`, `'ushort'`, `'uint'` and `'ulong'`. Write them without
      quotes, since in OpenCL the strings `'uint8'` and `'uint16'` mean vectors.]],
    },
    {
      "cl.{float16 float32 float64}: TypeName",
      [[NumPy's names for the types `'half'`, `'float'` and `'double'`. Write them without quotes, since in
      OpenCL the string `'float16'` means a vector of 16 floats.]],
    },
    {
      "cl.{complex64 complex128}: TypeName",
      "NumPy's names for the complex types `'cfloat'` and `'cdouble'`.",
    },
    {
      "cl.result_type(a: Array|TypeLike|number|boolean, ...: Array|TypeLike|number|boolean): TypeName",
      "Returns the type that arithmetic on these Arrays, types and Lua values would give.",
      method = true,
    },
    {
      "cl.can_cast(from: Array|TypeLike, to: Array|TypeLike): boolean",
      "Returns whether the type `to` can hold every value of the type `from` exactly.",
      method = true,
    },
    {
      "cl.isdtype(a: Array|TypeLike, kind: TypeKind|TypeLike|(TypeKind|TypeLike)[]): boolean",
      [[Returns whether a type, or an Array's type, is of the given kind. `kind` may also be a type, or a list
      of which any may match.]],
      method = true,
    },
    {
      [[alias TypeKind: 'signed integer'|'unsigned integer'|'integral'|'real floating'|'complex floating'
      |'numeric']],
      "A kind of type, for `cl.isdtype`.",
    },
    {
      "cl.finfo(a: Array|TypeLike): FloatInfo",
      "Returns the range and precision of a floating-point type.",
      method = true,
    },
    {
      "table FloatInfo",
      "From `cl.finfo`.",
      "bits: integer # its size",
      "eps: number # the distance from 1 to the next greater value",
      "{min max}: number # the least and greatest finite values",
      "smallest_normal: number # the least positive value that has all its digits",
      "type: TypeName # the type described",
    },
    { "cl.iinfo(a: Array|TypeLike): IntegerInfo", "Returns the range of an integer type.", method = true },
    {
      "table IntegerInfo",
      "From `cl.iinfo`.",
      "bits: integer # its size",
      "{min max}: integer|string # the least and greatest values; strings if this Lua cannot hold them",
      "type: TypeName # the type described",
    },
  },
  {
    title = "More ways to make Arrays",
    see = "numerical.md#making",
    {
      "cl.asarray(data: any, type?: TypeLike, options?: ConvertOptions): Array",
      [[Works as `cl.array` does, except that integers get the type `'long'`, and an Array that needs no
      change is not copied.]],
      also = { "(data: any, options: ConvertOptions): Array" },
    },
    {
      "cl.arange(start: number, stop?: number, step?: number, type?: TypeLike, options?: MakeOptions): Array",
      [[Makes an Array that counts from `start` and ends before `stop`. With one number, it counts from 0 and
      ends before that. Integers give the type `'long'`. `cl.range` is closer to Lua's `for`.]],
      also = {
        "(stop: number, type: TypeLike, options?: MakeOptions): Array",
        "(start: number, stop: number, type: TypeLike, options?: MakeOptions): Array",
      },
    },
    {
      "cl.{zeros_like ones_like empty_like}(a: Array, type?: TypeLike, options?: MakeOptions): Array",
      [[Makes an Array of zeros, of ones or of undefined values, with the shape of `a`. By default it also has
      the type and queue of `a`.]],
      also = { "(a: Array, options: MakeOptions): Array" },
      method = true,
    },
    {
      "cl.full_like(a: Array, value: any, type?: TypeLike, options?: MakeOptions): Array",
      [[Makes an Array with the shape of `a`, in which every element is `value`. By default it also has the
      type and queue of `a`.]],
      also = { "(a: Array, value: any, options: MakeOptions): Array" },
      method = true,
    },
    {
      "cl.meshgrid(a: Array, ...: Array|MeshgridOptions): ...: Array",
      [[Takes the coordinates along each axis of a grid, and returns for each an Array with that coordinate at
      every point. Options may come last.]],
      method = true,
    },
    {
      "table MeshgridOptions",
      "For `cl.meshgrid`.",
      "indexing?: 'xy'|'ij' # `xy`, the default, swaps the first two axes, so that x runs along rows",
    },
    {
      "cl.{tril triu}(a: Array, options?: TriangleOptions): Array",
      "Returns a copy of each matrix with only its lower or its upper triangle, and zeros elsewhere.",
      method = true,
    },
    {
      "table TriangleOptions",
      "For `cl.tril` and `cl.triu`.",
      "k?: integer # the last diagonal to keep: 0 is the main one, and those above it are positive",
    },
  },
  {
    title = "Rearranging",
    see = "numerical.md#views",
    method = true,
    {
      "cl.broadcast_to(a: Array, shape: Shape): Array",
      [[Returns a view that repeats `a` to fill a larger shape. It takes no more memory, and cannot be written
      to.]],
    },
    {
      "cl.broadcast_arrays(a: Array, ...: Array): ...: Array",
      [[Returns a view of each Array, repeated as arithmetic would repeat it, so that all have the same
      shape.]],
    },
    {
      "cl.expand_dims(a: Array, axis?: integer): Array",
      "Returns a view with a new axis of length 1, by default the first.",
    },
    {
      "cl.squeeze(a: Array, axis?: Axes): Array",
      "Returns a view without the axes of length 1, or without just those that `axis` names.",
    },
    {
      "cl.flip(a: Array, axis?: Axes): Array",
      "Returns a view whose elements are in reverse order along the given axes, by default all.",
    },
    {
      "cl.moveaxis(a: Array, from: Axes, to: Axes): Array",
      [[Returns a view in which the axes `from` have moved to the positions `to`. The others keep their
      order.]],
    },
    {
      "cl.permute_dims(a: Array, axes: integer[]): Array",
      "Returns a view with the axes in the order of the list.",
    },
    { "cl.matrix_transpose(a: Array): Array", "Returns a view with the last two axes swapped." },
    {
      "cl.unstack(a: Array, axis?: integer): Array[]",
      [[Splits the Array along `axis`, by default the first, and returns a list of views. So a matrix gives
      its rows.]],
    },
    {
      "cl.roll(a: Array, shift: integer|integer[], axis?: Axes): Array",
      [[Returns a copy with the elements moved `shift` places along the given axes. Those that pass the end
      come back at the start. With no axis, they move through the whole Array, row after row.]],
      see = "numerical.md#copies",
    },
    {
      "cl.tile(a: Array, repetitions: Shape): Array",
      [[Returns copies of the whole Array side by side. `repetitions` says how many lie along each of its last
      axes.]],
      see = "numerical.md#copies",
    },
    {
      "cl.repeat_interleave(a: Array, repeats: integer|integer[]|Array, axis?: integer): Array",
      [[Repeats each element `repeats` times, and returns an Array with one axis. Given an axis, it repeats
      each slice along that. NumPy calls this `repeat`, which is a keyword in Lua.]],
      see = "numerical.md#copies",
    },
    {
      "cl.pad(a: Array, widths: integer|integer[]|integer[][], options?: PadOptions): Array",
      [[Returns a copy with a border around it. `widths` is one number for every side, a pair `{before,
      after}`, or a list with such a pair for each axis.]],
      see = "numerical.md#padding",
    },
    {
      "table PadOptions",
      "For `cl.pad`.",
      "mode?: 'constant'|'edge'|'reflect'|'symmetric'|'wrap'|'maximum'|'minimum'|'mean'|'median' "
        .. "# what the border holds; by default `constant`",
      "value?: any # what a constant border holds; by default 0",
      see = "numerical.md#padding",
    },
  },
  {
    title = "More elementwise operations",
    see = "numerical.md#elementwise-functions",
    method = true,
    {
      "cl.{subtract multiply divide floor_divide}(a: Operand, b: Operand): Array",
      "These are the same as `sub`, `mul`, `div` and `idiv`, under their names in NumPy.",
    },
    {
      "cl.{less less_equal greater greater_equal equal not_equal}(a: Operand, b: Operand): Array",
      "These are the same as `lt`, `le`, `gt`, `ge`, `eq` and `ne`, under their names in NumPy.",
    },
    {
      "cl.{bitwise_and bitwise_or bitwise_xor bitwise_left_shift}(a: Operand, b: Operand): Array",
      "These are the same as `band`, `bor`, `bxor` and `shl`, under their names in NumPy.",
    },
    {
      "cl.{negative bitwise_invert}(a: Array): Array",
      "These are the same as `neg` and `bnot`, under their names in NumPy.",
    },
    {
      "cl.bitwise_right_shift(a: Operand, b: Operand): Array",
      "Shifts the bits of each element to the right. Unlike with `>>`, a negative number stays negative.",
    },
    {
      "cl.{positive square reciprocal}(a: Array): Array",
      "`positive` returns a copy of `a`, `square` returns `a * a`, and `reciprocal` returns `1 / a`.",
    },
    {
      "cl.power(a: Operand, b: Operand): Array",
      [[Raises each element to a power. Unlike with `a ^ b`, integers give integers, which wrap around when
      they overflow.]],
    },
    {
      "cl.{logical_and logical_or logical_xor}(a: Operand, b: Operand): Array",
      [[Applies and, or, or exclusive or to each pair of elements, and returns an Array of `'bool'`. Unlike in
      Lua, 0 counts as false. Lua's own `and` and `or` do not look at an Array's elements.]],
    },
    {
      "cl.logical_not(a: Array): Array",
      [[Returns an Array of `'bool'` that is true where an element is 0 or false. Lua's own `not` does not
      look at an Array's elements.]],
    },
    {
      "cl.clip(a: Array, min?: Operand, max?: Operand): Array",
      [[Keeps each element between `min` and `max`, as `clamp` does. Either bound may be nil, and the result
      has the type of `a` where it can.]],
    },
    {
      "cl.logaddexp(a: Operand, b: Operand): Array",
      "Returns `log(exp(a) + exp(b))` for each pair of elements, also where `exp` would overflow.",
    },
    {
      "cl.sigmoid(a: Array): Array",
      "Returns `1 / (1 + exp(-a))` for each element, which lies between 0 and 1.",
    },
    {
      "cl.frexp(a: Array): Array, Array",
      [[Splits each element into `m * 2 ^ e`. Returns the mantissas `m`, whose size is from 0.5 to below 1,
      and the exponents `e` as `'int'`.]],
    },
    {
      "cl.ldexp(a: Operand, exponent: Operand): Array",
      "Multiplies each element by 2 to the power of `exponent`, whose fraction is ignored.",
    },
    {
      "cl.modf(a: Array): Array, Array",
      [[Returns the fractional part of each element, and then the whole part. That is NumPy's order, and the
      reverse of `math.modf`.]],
    },
    {
      "cl.isclose(a: Operand, b: Operand, options?: CloseOptions): Array",
      [[Returns an Array of `'bool'` that is true where two elements are nearly equal: `abs(a - b) <= atol +
      rtol * abs(b)`. An infinity is close only to itself.]],
    },
    {
      "cl.allclose(a: Operand, b: Operand, options?: CloseOptions): boolean",
      "Returns whether every pair of elements is nearly equal, as `isclose` judges it.",
    },
    {
      "table CloseOptions",
      "For `cl.isclose` and `cl.allclose`.",
      "rtol?: number # the relative tolerance, by default 1e-5",
      "atol?: number # the absolute tolerance, by default 1e-8",
      "equal_nan?: boolean # makes two NaNs close",
    },
  },
  {
    title = "Statistics",
    see = "numerical.md#statistics",
    method = true,
    {
      "cl.count_nonzero(a: Array): integer",
      "Returns how many elements are not 0 or false, or an Array of those counts along the given axes.",
      also = along "ReduceOptions",
    },
    {
      "cl.{nansum nanprod}(a: Array): number",
      "Returns the sum or product of the elements that are not NaN.",
      also = along "TotalOptions",
    },
    {
      "cl.{nanmean nanmin nanmax}(a: Array): number",
      "Returns the mean, least or greatest of the elements that are not NaN, or NaN if there are none.",
      also = along "ReduceOptions",
    },
    {
      "cl.{nanvar nanstd}(a: Array): number",
      "Returns the variance or standard deviation of the elements that are not NaN.",
      also = along "SpreadOptions",
    },
    {
      "cl.{nanargmin nanargmax}(a: Array): integer",
      "Works as `argmin` or `argmax` does, but skips NaNs. The index is 0 if every element is NaN.",
      also = along "ReduceOptions",
    },
    {
      "cl.logsumexp(a: Array): number",
      [[Returns `log(sum(exp(a)))`, also where `exp` would overflow. Given axes, it returns an Array of those
      along them.]],
      also = along "ReduceOptions",
    },
    {
      "cl.{softmax log_softmax}(a: Array, axis?: Axes): Array",
      [[`softmax` turns scores into probabilities that add up to 1 along `axis`, by default the last. It
      divides `exp(a)` by its sum. `log_softmax` returns their logarithms. Neither overflows.]],
    },
    {
      "cl.{cumulative_sum cumulative_prod}(a: Array, axis?: integer, options?: CumulativeOptions): Array",
      [[Returns the running sums or products along `axis`. Unlike `cumsum` and `cumprod`, it needs an axis if
      the Array has several.]],
      also = { "(a: Array, options: CumulativeOptions): Array" },
    },
    {
      "table CumulativeOptions",
      "For `cl.cumulative_sum` and `cl.cumulative_prod`.",
      "starts?: Array # an Array of `'bool'`, which is true where the total starts again",
      "type?: TypeLike # the result's type, to which the elements are converted first",
      "include_initial?: boolean # puts a 0, or for products a 1, before the first total",
    },
    {
      "cl.diff(a: Array, axis?: integer, options?: DiffOptions): Array",
      [[Subtracts each element from the next along `axis`, by default the last. That axis becomes shorter by
      one.]],
      also = { "(a: Array, options: DiffOptions): Array" },
    },
    {
      "table DiffOptions",
      "For `cl.diff`.",
      "n?: integer # how often to take differences, by default once",
      "{prepend append}?: Operand # what to put before and after `a` first",
    },
    {
      "cl.cov(a: Array, b?: Array, options?: CovarianceOptions): any",
      [[Returns the covariance matrix. Each row of `a`, and of `b` if given, holds the observations of one
      variable. A single vector gives its variance, as a Lua number.]],
      also = { "(a: Array, options: CovarianceOptions): any" },
    },
    {
      "cl.corrcoef(a: Array, b?: Array, options?: CorrelationOptions): any",
      [[Returns the matrix of correlation coefficients. Each row of `a`, and of `b` if given, holds the
      observations of one variable.]],
      also = { "(a: Array, options: CorrelationOptions): any" },
    },
    {
      "table CorrelationOptions",
      "For `cl.corrcoef`.",
      "rowvar?: boolean # false takes the columns as the variables",
    },
    {
      "table CovarianceOptions: CorrelationOptions",
      "For `cl.cov`.",
      "ddof?: number # is subtracted from the count before dividing by it; by default 1",
      "{fweights aweights}?: Array # how often each observation was made, and its weight",
    },
  },
  {
    title = "Contractions",
    see = "numerical.md#contractions",
    {
      "cl.einsum(subscripts: string, ...: Array): any",
      [[Multiplies Arrays and sums the products, as Einstein's notation says. `subscripts` names each Array's
      axes by letters, and the result's after `->`. A letter that the result lacks is summed over, so
      `'ij,jk->ik'` is a matrix product. A result with no axes is a Lua value.]],
    },
    {
      "cl.tensordot(a: Array, b: Array, axes?: integer|Axes[]): any",
      [[Multiplies two Arrays, and sums the products over pairs of axes. A number pairs that many last axes of
      `a` with the first of `b`, by default 2. A list of two lists names the axes of each.]],
      method = true,
    },
    {
      "cl.vecdot(a: Array, b: Array, axis?: integer): any",
      [[Returns the dot products of the vectors that lie along `axis`, by default the last. The other axes are
      broadcast.]],
      method = true,
    },
  },
}
