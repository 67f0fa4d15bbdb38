--- Indexing by Arrays, views as other types, order statistics and sets. See luacl.api for the notation.

return {
  {
    title = "Indexing with Arrays",
    see = "indexing.md#along-one-axis",
    method = true,
    {
      "cl.take(a: Array, indices: Array|table, axis?: integer): Array",
      "The slices at `indices` along `axis`, or with no axis those elements of the flattened Array.",
    },
    {
      "cl.take_along_axis(a: Array, indices: Array|table, axis?: integer): Array",
      "Each line along `axis`, by default the last, at its own line of `indices`, as `argsort` gives them.",
    },
    {
      "cl.put_along_axis(a: Array, indices: Array|table, values: any, axis?: integer): Array",
      "Assigns `values` to the elements that `take_along_axis` would give. It changes `a`, and returns it.",
    },
    {
      "cl.view(a: Array, type: TypeLike): Array",
      "A view of the same bytes as another type. If its size differs, so does the length of the last axis.",
      see = "indexing.md#views-as-another-type",
    },
    {
      "cl.field(a: Array, name: string): Array",
      "A view of one field of each struct. A name such as `'body.mass'` reaches into an inner struct.",
      see = "indexing.md#views-as-another-type",
    },
  },
  {
    title = "Order statistics and sets",
    see = "sorting.md#medians-and-quantiles",
    method = true,
    {
      "cl.topk(a: Array, k: integer, axis?: integer, options?: TopkOptions): Array, Array",
      "The `k` greatest along `axis`, by default the last, in order, and their indices. It is stable.",
      also = { "(a: Array, k: integer, options: TopkOptions): Array, Array" },
      see = "sorting.md#the-greatest-and-the-least",
    },
    { "table TopkOptions", "For `cl.topk`.", "largest?: boolean # false gives the least instead" },
    {
      "cl.{median nanmedian}(a: Array, axis: integer|integer[], options?: MedianOptions): Array",
      "The middle element, or the mean of the two. A NaN makes it NaN, unless `nanmedian` skips it.",
      also = { "(a: Array): number", "(a: Array, options: MedianOptions): Array|number" },
    },
    { "table MedianOptions", "For medians.", "keep?: boolean # leaves the reduced axes, with length 1" },
    {
      [=[cl.{quantile nanquantile}(a: Array, q: Levels, axis: integer|integer[], options?: QuantileOptions):
      Array]=],
      "The value a share `q` of the way through the sorted elements. `nanquantile` skips NaNs.",
      also = {
        "(a: Array, q: number): number",
        "(a: Array, q: Levels, options?: QuantileOptions): Array|number",
      },
    },
    {
      "alias Levels: number|number[]|Array",
      "Numbers from 0 to 1. Several give the result a new first axis.",
    },
    {
      "table QuantileOptions: MedianOptions",
      "For quantiles.",
      "method?: 'linear'|'lower'|'higher'|'nearest'|'midpoint' # what to give between two elements",
    },
    {
      "cl.unique_values(a: Array): Array",
      "Each value once, sorted and flat. Unlike in `unique`, every NaN is a value of its own.",
      see = "indexing.md#sets",
    },
    {
      "cl.unique_counts(a: Array): Array, Array",
      "As `unique_values`, and how often each comes.",
      see = "indexing.md#sets",
    },
    {
      "cl.unique_inverse(a: Array): Array, Array",
      "As `unique_values`, and the indices into those that rebuild `a`.",
      see = "indexing.md#sets",
    },
    {
      "cl.unique_all(a: Array): Array, Array, Array, Array",
      "As `unique_values`, and the first place of each, the indices that rebuild `a`, and the counts.",
      see = "indexing.md#sets",
    },
  },
}
