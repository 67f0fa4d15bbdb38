--- Sharing Arrays and Hosts with other libraries.

return {
  {
    title = "DLPack",
    see = "interop.md#dlpack",
    {
      "cl.from_dlpack(tensor: lightuserdata|userdata|Array, options?: FromDlpackOptions): Array",
      [[Makes an Array from another library's data. DLPack is the C interface by which array libraries lend
      each other data, and `tensor` points to one of its managed tensors, as a light userdata or an FFI
      pointer. An OpenCL buffer is shared, while data in the CPU's memory is copied. luacl calls the tensor's
      deleter, so pass each tensor only once.]],
      see = "interop.md#importing",
    },
    {
      "table FromDlpackOptions",
      "For `cl.from_dlpack`.",
      "copy?: boolean # true always copies; false raises an error if a copy is needed",
      "device?: Queue|DeviceLike # where the Array lives",
      "legacy?: boolean # whether it is a `DLManagedTensor`; by default its first bytes tell",
    },
    {
      "cl.to_dlpack(a: Array, options?: ArrayToDlpackOptions): lightuserdata",
      [[Lends the Array's memory on the device to another library, and returns a pointer to a DLPack managed
      tensor. Give that to one library only, which must call the tensor's deleter when it is done.]],
      method = true,
      see = "interop.md#exporting",
    },
    {
      "Host:to_dlpack(options?: HostToDlpackOptions): lightuserdata",
      [[Lends the Host's memory to another library, and returns a pointer to a DLPack managed tensor. Give
      that to one library only, which must call the tensor's deleter when it is done.]],
      see = "interop.md#exporting",
    },
    {
      "table ToDlpackOptions",
      "For every export.",
      "legacy?: boolean # makes a `DLManagedTensor`, in place of a `DLManagedTensorVersioned`",
      "read_only?: boolean # tells the other library not to write",
    },
    {
      "table ArrayToDlpackOptions: ToDlpackOptions",
      "For `array:to_dlpack`.",
      "cpu?: boolean # exports a copy in the CPU's memory, as NumPy needs",
    },
    {
      "table HostToDlpackOptions: ToDlpackOptions",
      "For `host:to_dlpack`.",
      "shape?: Shape # the tensor's shape; by default it has one axis",
    },
  },
}
