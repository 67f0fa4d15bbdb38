--- Images and samplers.

return {
  {
    title = "Images",
    see = "images.md#making-one",
    {
      "Context:image(options: ImageOptions): Image",
      [[Makes an Image, which is what graphics libraries call a texture. The sizes that you give decide its
      kind.]],
    },
    {
      "alias ImageKind: 'image1d'|'image1d_buffer'|'image1d_array'|'image2d'|'image2d_array'|'image3d'",
      "An Image's dimensions.",
    },
    {
      [[alias ChannelOrder: 'r'|'a'|'rg'|'ra'|'rgb'|'rgba'|'bgra'|'argb'|'abgr'|'intensity'|'luminance'
      |'depth'|'srgb'|'srgba'|'sbgra']],
      "A pixel's channels, such as `'r'` or `'rgba'`.",
    },
    {
      [[alias ChannelType: 'float'|'half_float'|'unorm_int8'|'unorm_int16'|'snorm_int8'|'snorm_int16'
      |'signed_int8'|'signed_int16'|'signed_int32'|'unsigned_int8'|'unsigned_int16'|'unsigned_int32'
      |'unorm_short_565'|'unorm_short_555'|'unorm_int_101010'|'unorm_int_101010_2']],
      "How a channel is stored, such as `'float'` or `'unorm_int8'`.",
    },
    {
      "table PixelOptions",
      "An Image's format.",
      "order?: ChannelOrder # a pixel's channels; by default as many as the data has, or `'rgba'`",
      "type?: ChannelType # how a channel is stored; by default as in the data, or `'float'`",
      "access?: Access # what kernels may do",
    },
    {
      "table ImageOptions: PixelOptions",
      "For `ctx:image`.",
      "{width height depth layers}?: integer # in pixels; `width` is needed unless `data` is an Array",
      "data?: HostLike|string|Array # the pixels to copy",
      "buffer?: Buffer # a Buffer whose memory the Image is to use",
      "{row_pitch slice_pitch}?: integer # the bytes from one row, and one slice, of the data to the next",
    },
    {
      "Context:image_formats(options?: FormatOptions): ImageFormat[]",
      "Returns a list of the pixel formats that the context's devices support.",
    },
    {
      "table FormatOptions",
      "For `ctx:image_formats`.",
      "kind?: ImageKind # by default `'image2d'`",
      "access?: Access # what kernels would do",
    },
    { "table ImageFormat", "A format.", "order: ChannelOrder", "type: ChannelType" },
    {
      "class Image: Resource",
      [[Pixels in a device's memory, like a texture, from `ctx:image` or `array:image`. When a kernel reads
      them, the device can convert them, interpolate between them and handle the edges.]],
    },
    { "Image.kind: ImageKind", "Its dimensions." },
    {
      "Image.{width height depth layers}: integer",
      "Its size in pixels. A size that its kind lacks is nil.",
    },
    { "Image.order: ChannelOrder", "Its channels." },
    { "Image.type: ChannelType", "How each channel is stored." },
    { "Image.host_type: Type", "The type of a stored value." },
    { "Image.channels: integer", "How many stored values make a pixel." },
    { "Image.nbytes: integer", "Its size in bytes." },
    { "Image.access: Access", "What kernels may do." },
    { "Image.context: Context", "Its context." },
    { "Image.buffer: Buffer?", "The Buffer whose memory it shares." },
    {
      "Image:array(options?: ImageToArrayOptions): Array",
      "Copies the pixels into a new Array, whose type is `image.host_type`.",
      see = "images.md#arrays",
    },
    { "table ImageToArrayOptions", "For `image:array`.", "queue?: Queue # in place of the default queue" },
    {
      "Array:image(options?: ArrayToImageOptions): Image",
      "Copies the Array into an Image. Three channels become four, with an opaque alpha.",
      see = "images.md#arrays",
    },
    {
      "table ArrayToImageOptions: PixelOptions",
      "For `array:image`.",
      "kind?: ImageKind # by default the number of the Array's axes decides",
      "into?: Image # an Image to overwrite",
    },
  },
  {
    title = "Samplers",
    see = "images.md#samplers",
    {
      "Context:sampler(options?: SamplerOptions): Sampler",
      "Makes a Sampler, which tells a kernel how to read between an Image's pixels and beyond its edges.",
    },
    { "alias Filter: 'nearest'|'linear'", "What is read between pixels." },
    {
      "alias Addressing: 'clamp_to_edge'|'clamp'|'repeat'|'mirrored_repeat'|'none'",
      "What lies past an Image's edge.",
    },
    {
      "table SamplerOptions",
      "For `ctx:sampler`.",
      "filter?: Filter # by default `'nearest'`",
      "addressing?: Addressing # by default `'clamp_to_edge'`",
      "normalized?: boolean # makes coordinates run from 0 to 1, as the repeating modes need",
    },
    { "class Sampler: Resource", "How a kernel reads an Image, from `ctx:sampler`." },
    { "Sampler.filter: Filter", "What is read between pixels." },
    { "Sampler.addressing: Addressing", "What lies past the edge." },
    { "Sampler.normalized: boolean", "Whether coordinates run from 0 to 1." },
    { "Sampler.context: Context", "Its context." },
  },
}
