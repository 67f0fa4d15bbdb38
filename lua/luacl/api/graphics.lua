--- Memory and semaphores that are shared with graphics APIs.

return {
  {
    title = "Importing from a graphics API",
    see = "graphics.md#importing-memory",
    {
      "Context:import_buffer(kind: MemoryHandleKind, handle: ExternalHandle, size: integer, "
        .. "options?: ExternalBufferOptions): Buffer",
      [[Makes a Buffer that uses `size` bytes of memory which a graphics API, such as Vulkan, has exported.
      Nothing is copied. Call `queue:acquire_external` before you use it.]],
    },
    {
      "Context:import_image(kind: MemoryHandleKind, handle: ExternalHandle, "
        .. "options: ImportImageOptions): Image",
      [[Makes an Image that uses memory which a graphics API, such as Vulkan, has exported. Nothing is copied.
      Call `queue:acquire_external` before you use it.]],
    },
    {
      [[alias MemoryHandleKind: 'opaque_fd'|'dma_buf'|'opaque_win32'|'opaque_win32_kmt'|'d3d11_texture'
      |'d3d11_texture_kmt'|'d3d12_heap'|'d3d12_resource']],
      "How the memory was exported. `device.external_memory_import_handle_types` lists those that work.",
    },
    {
      "alias ExternalHandle: integer|lightuserdata|userdata",
      "A file descriptor, or a handle of Windows. It stays yours, so close it after the import.",
      see = "graphics.md#who-owns-what",
    },
    {
      "table ExternalBufferOptions",
      "For `ctx:import_buffer` and `ctx:gl_buffer`.",
      "access?: Access # what kernels may do; by default read and write",
      "type?: TypeLike # the element type, which a launch checks against the kernel's parameter",
    },
    {
      "table ImportImageOptions",
      "For `ctx:import_image`. They must describe the image as the other API made it.",
      "width: integer # in pixels",
      "{height depth layers}?: integer # in pixels; which of them you give decides the kind of Image",
      "order: ChannelOrder # a pixel's channels",
      "type: ChannelType # how a channel is stored",
      "access?: Access # what kernels may do",
      "{row_pitch slice_pitch}?: integer # the bytes from one row or slice to the next, if it is stored so",
    },
    {
      "Queue:acquire_external(memory: ExternalMemory|ExternalMemory[], options?: CommandOptions): Event",
      [[Takes shared memory over from the graphics API. Until then, any command that uses that memory is an
      error.]],
      see = "graphics.md#acquiring-and-releasing",
    },
    {
      "Queue:release_external(memory: ExternalMemory|ExternalMemory[], options?: CommandOptions): Event",
      "Gives acquired memory back to the graphics API, which can then use it again. This frees nothing.",
      see = "graphics.md#acquiring-and-releasing",
    },
    {
      "alias ExternalMemory: Buffer|Image|Array",
      "Memory that was imported or made from an object of OpenGL, or any view of it.",
      see = "graphics.md#acquiring-and-releasing",
    },
    {
      "Buffer.acquired: boolean?",
      "Whether commands may use external memory now. It is nil for any other Buffer.",
      see = "graphics.md#acquiring-and-releasing",
    },
    {
      "Image.acquired: boolean?",
      "Whether commands may use external memory now. It is nil for any other Image.",
      see = "graphics.md#acquiring-and-releasing",
    },
    {
      "cl.from_buffer(buffer: Buffer, shape?: Shape, type?: TypeLike, options?: FromBufferOptions): Array",
      [[Makes an Array that uses a Buffer's own memory, with no copy. By default it has one axis that fills
      the Buffer, and the Buffer's type, or else `'float'`.]],
      also = { "(buffer: Buffer, shape: Shape?, options: FromBufferOptions): Array" },
      see = "graphics.md#arrays-over-a-buffer",
    },
    {
      "table FromBufferOptions",
      "For `cl.from_buffer`.",
      "device?: Queue # a queue of the Buffer's context; by default `cl.queue()`",
      "offset?: integer # where the first element is, in bytes from 0",
      see = "graphics.md#arrays-over-a-buffer",
    },
  },
  {
    title = "Semaphores",
    see = "graphics.md#semaphores",
    {
      "Context:import_semaphore(kind: SemaphoreHandleKind, handle: ExternalHandle): Semaphore",
      [[Makes a Semaphore from one that a graphics API has exported. A semaphore is a signal by which one API
      tells another that its work is done.]],
    },
    {
      "alias SemaphoreHandleKind: 'opaque_fd'|'sync_fd'|'opaque_win32'|'opaque_win32_kmt'|'d3d12_fence'",
      "How the semaphore was exported. `device.semaphore_import_handle_types` lists those that work.",
    },
    {
      "class Semaphore: Resource",
      "Orders a queue's commands with those of a graphics API, from `ctx:import_semaphore`.",
    },
    { "Semaphore.kind: SemaphoreHandleKind", "The kind of handle that it came from." },
    { "Semaphore.context: Context", "Its context." },
    {
      "Queue:wait_semaphore(semaphore: Semaphore, options?: SemaphoreOptions): Event",
      "Adds a command that ends when the graphics API signals the semaphore. Your Lua does not wait for it.",
    },
    {
      "Queue:signal_semaphore(semaphore: Semaphore, options?: SemaphoreOptions): Event",
      [[Adds a command that signals the semaphore, so that the graphics API can go on. It also sends the
      queued commands to the device.]],
    },
    {
      "table SemaphoreOptions: CommandOptions",
      "For `queue:wait_semaphore` and `queue:signal_semaphore`.",
      "value?: integer # for a `'d3d12_fence'`, which needs it: the value to wait for, or to set",
    },
  },
  {
    title = "Sharing with OpenGL",
    see = "graphics.md#sharing-opengls-objects",
    {
      "cl.gl_context(device?: DeviceLike): Context",
      [[Makes a Context that can share buffers and textures with the current OpenGL context, by default on the
      same GPU.]],
    },
    {
      "Context:gl_buffer(name: integer, options?: ExternalBufferOptions): Buffer",
      [[Makes a Buffer that uses the memory of an OpenGL buffer. `name` is the number by which OpenGL knows
      it. Call `queue:acquire_external` before you use it.]],
    },
    {
      "Context:gl_texture(name: integer, options?: GlTextureOptions): Image",
      [[Makes an Image that uses one level of an OpenGL texture. `name` is the number by which OpenGL knows
      it. Call `queue:acquire_external` before you use it.]],
    },
    {
      "Context:gl_renderbuffer(name: integer, options?: GlImageOptions): Image",
      [[Makes an Image that uses an OpenGL renderbuffer. `name` is the number by which OpenGL knows it. Call
      `queue:acquire_external` before you use it.]],
    },
    { "table GlImageOptions", "For `ctx:gl_renderbuffer`.", "access?: Access # what kernels may do" },
    {
      "table GlTextureOptions: GlImageOptions",
      "For `ctx:gl_texture`.",
      "target?: GlTarget # by default `'2d'`",
      "level?: integer # the mipmap level; by default 0",
    },
    {
      [[alias GlTarget: '1d'|'2d'|'3d'|'1d_array'|'2d_array'|'rectangle'|'buffer'|'cube_map_positive_x'
      |'cube_map_negative_x'|'cube_map_positive_y'|'cube_map_negative_y'|'cube_map_positive_z'
      |'cube_map_negative_z']],
      "A texture's target: `'2d'` stands for `GL_TEXTURE_2D`.",
    },
  },
}
