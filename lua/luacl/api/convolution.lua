--- Convolution and pooling.

---@param options string
---@return string[]
local function without_bias(options)
  return { ("(a: Array, weights: Array, options: %s): Array"):format(options) }
end

return {
  {
    title = "Convolution and pooling",
    see = "convolution.md#filter-a-signal-or-a-picture",
    method = true,
    {
      "cl.{convolve correlate}(a: Array, weights: Array|table, options?: ConvolveOptions): Array",
      [[Filters a signal, a picture or a volume: slides the weights over the last axes of `a`, and sums the
      products at each position. The weights have one to three axes. `convolve` reverses them first.
      `correlate` does not, but conjugates complex ones. Both follow scipy.signal.]],
    },
    {
      "alias Boundary: 'constant'|'edge'|'reflect'|'symmetric'|'wrap'",
      "What lies beyond the ends of an Array, as for `cl.pad`.",
      see = "numerical.md#padding",
    },
    {
      "table ConvolveOptions",
      "For `cl.convolve` and `cl.correlate`.",
      "mode?: 'full'|'same'|'valid' # how much of the result to give; by default `full`",
      "boundary?: Boundary # what lies beyond the ends of `a`; by default `constant`",
      "value?: any # what a constant boundary holds; by default 0",
      "method?: 'auto'|'direct'|'fft' # by sums or by Fourier transforms; by default whichever is quicker",
    },
    {
      "cl.{conv1d conv2d conv3d}(a: Array, weights: Array, bias?: Array, options?: ConvOptions): Array",
      [[Computes a convolutional layer of a neural network, as in PyTorch. `a` has the shape `{batch, inputs,
      ...}`, where the batch is optional and `inputs` counts channels. The weights have the shape `{outputs,
      inputs / groups, ...}`.]],
      also = without_bias "ConvOptions",
      see = "convolution.md#convolutions-in-a-network",
    },
    {
      "cl.{conv_transpose1d conv_transpose2d conv_transpose3d}"
        .. "(a: Array, weights: Array, bias?: Array, options?: ConvTransposeOptions): Array",
      [[Computes a transposed convolutional layer, which networks use to enlarge a picture. Each element of
      `a` adds a scaled copy of the weights to the result. The weights have the shape `{inputs, outputs /
      groups, ...}`.]],
      also = without_bias "ConvTransposeOptions",
      see = "convolution.md#transposed-convolutions",
    },
    {
      "table WindowOptions",
      [[Where the windows lie, each of which covers the elements for one result. A number serves for all axes,
      and a list has an item for each.]],
      "stride?: integer|integer[] # the step from one window to the next; by default 1, or a pool's `size`",
      "padding?: integer|(integer|integer[])[]|'same'|'valid' "
        .. "# how much to add at both ends of an axis, by default 0; an item may be `{before, after}`",
      see = "convolution.md#convolutions-in-a-network",
    },
    {
      "table LayerOptions: WindowOptions",
      "For a network's convolutions and their transposes.",
      "dilation?: integer|integer[] # the distance between a window's elements; by default 1",
      "groups?: integer # how many separate sets the channels are cut into; by default 1",
      "precision?: 'full'|'tf32' # as for `cl.matmul`",
      see = "convolution.md#convolutions-in-a-network",
    },
    {
      "table ConvOptions: LayerOptions",
      "For `cl.conv1d`, `conv2d` and `conv3d`.",
      "boundary?: Boundary # what the padding holds; by default `constant`, which is zeros",
      see = "convolution.md#convolutions-in-a-network",
    },
    {
      "table ConvTransposeOptions: LayerOptions",
      "For `cl.conv_transpose1d`, `conv_transpose2d` and `conv_transpose3d`.",
      "output_padding?: integer|integer[] # how much to lengthen the end of each axis; by default 0",
      see = "convolution.md#transposed-convolutions",
    },
    {
      "cl.{max_pool1d max_pool2d max_pool3d}"
        .. "(a: Array, size: integer|integer[], options?: MaxPoolOptions): Array",
      [[Shrinks the last one, two or three axes by keeping the greatest element of each window of `size`, as
      in PyTorch. A window that holds a NaN gives NaN.]],
      see = "convolution.md#pooling",
    },
    {
      "cl.{avg_pool1d avg_pool2d avg_pool3d}"
        .. "(a: Array, size: integer|integer[], options?: AvgPoolOptions): Array",
      "Shrinks the last one, two or three axes by taking the mean of each window of `size`, as in PyTorch.",
      see = "convolution.md#pooling",
    },
    {
      "table MaxPoolOptions: WindowOptions",
      "For `cl.max_pool1d`, `max_pool2d` and `max_pool3d`.",
      "dilation?: integer|integer[] # the distance between a window's elements; by default 1",
      "ceil_mode?: boolean # whether to keep a last window that hangs over the end",
      see = "convolution.md#pooling",
    },
    {
      "table AvgPoolOptions: WindowOptions",
      "For `cl.avg_pool1d`, `avg_pool2d` and `avg_pool3d`.",
      "count_include_pad?: boolean # whether the padding counts as zeros in a mean; by default true",
      "ceil_mode?: boolean # whether to keep a last window that hangs over the end",
      see = "convolution.md#pooling",
    },
  },
}
