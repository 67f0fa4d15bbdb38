--- Types, and memory on the host and on devices.

--- Every built-in type's name, as a union.
local function type_names()
  local names = { "'bool'", "'cfloat'", "'cdouble'" }
  for _, lanes in ipairs { "", "2", "3", "4", "8", "16" } do
    for scalar in ("char uchar short ushort int uint long ulong half float double"):gmatch "%S+" do
      names[#names + 1] = "'" .. scalar .. lanes .. "'"
    end
  end
  return table.concat(names, "|")
end

return {
  {
    title = "Types",
    see = "core.md#types",
    { "alias TypeName: " .. type_names(), "The name of an OpenCL C type, such as `'int'` or `'float4'`." },
    { "alias TypeLike: TypeName|Type", "A Type, or a name such as `'int'` or `'float4'`." },
    {
      "cl.type(name: TypeLike): Type",
      "Returns the Type object for the name of an OpenCL C type, such as `'int'` or `'float4'`.",
    },
    {
      "cl.struct(name: string, fields: Field[]): Type",
      [[Makes a struct type: a record with named fields, laid out in memory as OpenCL C does. In Lua its
      values are tables that have every field.]],
    },
    { "alias Field: (string|Type|integer)[]", "`{name, type}`, or `{name, type, length}` for an array." },
    { "class Type: Object", "An OpenCL C type. `cl.type` and `cl.struct` give one." },
    {
      "Type(value: any): Value",
      [[Makes a Value of this type, for the places where a plain Lua value would not say which type is meant.
      It is an error if the value does not fit.]],
    },
    { "Type.name: string", "Its name in OpenCL C." },
    { "Type.{size align}: integer", "The size of one value, and its alignment, in bytes." },
    { "Type.fields: [string, Type][]", "A struct's `{name, Type}` pairs; nil for other types." },
    { "Type.offsets: table<string, integer>", "A struct's offsets by field; nil for other types." },
    { "Type.source: string", "A struct's typedef, to put before a kernel; nil for other types." },
    { "class Value: Object", "A value with its type, as `cl.type 'float' (2)` makes it." },
    { "Value.type: Type", "Its type." },
    { "Value.value: any", "The plain Lua value." },
    { "Value:bytes(): string", "Returns its bytes as a device sees them, in a string." },
  },
  {
    title = "Host memory",
    see = "core.md#host",
    {
      "cl.host(type: TypeLike, contents: Contents, options?: HostOptions): Host",
      [[Makes a Host: a list of values of one type in your program's own memory, ready to copy to or from a
      device.]],
    },
    {
      "cl.host_over(memory: any, options?: HostOverOptions): Host",
      [[Makes a Host that uses existing memory, with no copy: that of an FFI pointer or array, a light
      userdata, or a LÖVE Data object. It keeps that value from being collected.]],
      see = "interop.md#pointers",
    },
    {
      "table HostOverOptions",
      "For `cl.host_over`.",
      "type?: TypeLike # the elements' type; by default the memory's own",
      "count?: integer # how many elements; needed for a pointer, and checked where the size is known",
      "owner?: any # the value that the memory belongs to, which is kept alive too",
      "read_only?: boolean # refuses writes through the Host, as a `const` type does",
      see = "interop.md#pointers",
    },
    {
      "alias HostLike: Host|userdata",
      "A Host, or an FFI array or a LÖVE Data object in its place.",
      see = "interop.md#ffi-arrays",
    },
    {
      "alias Contents: integer|any[]|string|HostLike",
      "How many zeroed elements to make, or else a list, a string of bytes or a Host to copy.",
    },
    {
      "table HostOptions",
      "For `cl.host`.",
      "pinned?: Context # uses pinned memory, which that context's devices reach directly and so copy faster",
    },
    {
      "class Host: Resource",
      [[A list of values of one type in your program's own memory, which OpenCL calls the host's. `cl.host`
      makes one. `host[i]` reads and writes its elements, from 1, and `#host` counts them. Reading a vector or
      a struct gives a copy in a new table, so to change one, assign the whole element.]],
      keys = { "integer" },
      operators = { "len: integer" },
    },
    { "Host.type: Type", "The elements' type." },
    { "Host.size: integer", "How many elements it has." },
    { "Host.nbytes: integer", "Its size in bytes." },
    { "Host.pointer: lightuserdata", "The address of its bytes." },
    { "Host.address: integer", "The same address as a number, to store in a `ulong`." },
    { "Host.pinned: boolean", "Whether it was made with `pinned`." },
    { "Host.mapped: boolean", "Whether `queue:map` gave it, and it has not been unmapped." },
    { "Host.read_only: boolean", "Whether writes through it are refused.", see = "interop.md#pointers" },
    {
      "Host.grain: Grain?",
      "For an Svm, when your Lua may read and write it.",
      see = "svm.md#shared-virtual-memory",
    },
    {
      "Host.{row_pitch slice_pitch}: integer?",
      "For a mapped Image, the bytes from one row, or one slice, to the next.",
      see = "images.md#commands",
    },
    { "Host:totable(): any[]", "Copies the elements into a Lua list." },
    { "Host:bytes(): string", "Copies the bytes into a string." },
    {
      "Host:ipairs(): (fun(): integer, any), Host, integer",
      [[Returns an iterator over `i, host[i]` for a `for` loop. Unlike Lua's own `ipairs`, it works on every
      Lua version.]],
    },
    {
      "Host:set(contents: any[]|string|HostLike): Host",
      "Replaces all the elements, and returns the Host. After an error, none has changed.",
    },
    { "Host:fill(value: any): Host", "Sets every element to `value`, and returns the Host." },
    {
      "Host:sub(first: integer, last?: integer): Host",
      [[Returns a view of the elements from `first` to `last`, which shares their memory. Negative indices
      count from the end, as in `string.sub`.]],
    },
    {
      "Host:as(type: TypeLike): Host",
      "Returns a view that reads the same bytes as another type, without converting them.",
    },
  },
  {
    title = "Buffers",
    see = "core.md#buffer",
    {
      "Context:buffer(contents: integer|HostLike|string, options?: BufferOptions): Buffer",
      [[Makes a Buffer, which is a block of a device's memory. Give a number of bytes, which start undefined,
      or a Host or a string to copy.]],
    },
    { "alias Access: 'read_write'|'read_only'|'write_only'", "What kernels may do with some memory." },
    {
      "table BufferOptions",
      "For `ctx:buffer`.",
      "access?: Access # what kernels may do; by default read and write",
      "type?: TypeLike|false # the element type, which kernels must match; by default the Host's",
      "use_host?: boolean # makes the Host itself the Buffer's memory",
    },
    {
      "class Buffer: Resource",
      "A block of a device's memory, from `ctx:buffer`. Unlike an Array, it has no shape and no arithmetic.",
    },
    { "Buffer.{size nbytes}: integer", "Its size in bytes." },
    { "Buffer.context: Context", "Its context." },
    { "Buffer.access: Access", "What kernels may do." },
    { "Buffer.type: Type?", "Its element type, which a launch checks against the kernel's parameter." },
    { "Buffer.parent: Buffer?", "For a sub-buffer, the whole Buffer." },
    {
      "Buffer:sub(offset: integer, size?: integer): Buffer",
      [[Returns a sub-buffer, which shares `size` bytes of this one's memory from `offset`, or by default all
      the rest. `offset` counts bytes from 0, and must be a multiple of `device.mem_base_addr_align / 8`.]],
    },
  },
  {
    title = "Shared memory",
    see = "svm.md#shared-virtual-memory",
    {
      "Context:svm(type: TypeLike, contents: Contents, options?: SvmOptions): Svm",
      [[Makes an Svm: a Host in shared virtual memory, which your program and the device see at the same
      addresses. Kernels take it directly, with no Buffer. Not every device has this.]],
    },
    { "alias Svm: Host", "A Host in shared virtual memory, from `ctx:svm`." },
    {
      "alias Grain: 'coarse'|'fine'|'atomic'",
      [[When your Lua may read and write an Svm: a coarse one only while it is mapped, and the others at any
      time.]],
    },
    {
      "table SvmOptions",
      "For `ctx:svm`.",
      "grain?: Grain # by default `'coarse'`, which your Lua may touch only while it is mapped",
    },
    {
      "Kernel:set_svm(memory: Svm|Svm[]): Kernel",
      [[Names the Svms that the kernel reaches only through stored addresses, and not as arguments. Returns
      the Kernel.]],
      see = "svm.md#pointers-inside-it",
    },
  },
  {
    title = "Pipes",
    see = "svm.md#pipes",
    {
      "Context:pipe(type: TypeLike, count: integer): Pipe",
      [[Makes a Pipe: a first-in, first-out channel between kernels, with room for `count` values, which are
      called packets. Not every device has pipes.]],
    },
    { "class Pipe: Resource", "Packets that only kernels read and write, from `ctx:pipe`." },
    { "Pipe.type: Type", "The packets' type." },
    { "Pipe.size: integer", "How many packets it holds." },
    { "Pipe.nbytes: integer", "Its size in bytes." },
    { "Pipe.context: Context", "Its context." },
  },
}
