--- Loads and saves Arrays. The formats, and the checks of paths and options, are the core's.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local check = require "luacl.base.check"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local pairs = require "luacl.base.pairs"
local printable = require "luacl.base.printable"
local transfer = require "luacl.engine.transfer"

local internal = core.internal

local array_io = {}

--- The Array of a file's elements, which `strided` sees in their order.
---@param stored luacl.View
---@param strided luacl.View
---@return luacl.Array
local function in_order(stored, strided)
  if Shape.is_packed(stored.shape, strided.strides) then
    return handle.wrap(stored)
  end
  -- Fortran order and rotated images are put in order by the device, which is quicker at it.
  strided.dtype = stored.dtype.bits
  local packed = eval.packed(strided)
  packed.dtype = stored.dtype
  return handle.wrap(packed)
end

--- The functions through which the core hands over Arrays. Its `array_io/load.rs` describes them.
---@param caller string
---@param options any which the core checks before it calls these
---@return function reserve, function allocate, function store
local function receivers(caller, options)
  local stored, strided, is_archive

  local function destination()
    local place = options and rawget(options, "device")
    return place ~= nil and Stream.at(caller, place) or Stream.default(caller)
  end

  local function reserve(failure, bytes)
    local stream = destination()
    local memory = stream.queue.device.global_mem_size
    if bytes > memory then
      local format = "its Arrays take %.0f bytes, and %s has %.0f; choose some with the option names"
      check.fail(caller .. ": " .. failure, format, bytes, stream.device_name, memory)
    end
    is_archive = true
  end

  local function allocate(failure, type, shape, offset, strides)
    local prefix = caller .. ": " .. failure
    local stream, dtype = destination(), DType.named[type]
    local narrow = (' without {type = "%s"}'):format(dtype.part and "cfloat" or "float")
    stream:check_supports(dtype.extension and prefix .. narrow or prefix, dtype)
    stored = eval.allocate(stream, dtype, Shape.new(prefix, shape))
    strided = View.of(stored, stored.shape, offset, strides)
  end

  local function store(host)
    -- An archive's uploads are waited for, or a busy queue would leave all of them on the host.
    transfer.upload(stored, host, is_archive and caller or nil)
    -- The upload keeps the memory for as long as it needs it.
    host:release()
    return in_order(stored, strided)
  end

  return reserve, allocate, store
end

---@param path string
---@param options? table
---@return any ...
function array_io.load(path, options)
  local reserve, allocate, store = receivers("cl.load", options)
  return internal.load(reserve, allocate, store, path, options)
end

---@param bytes string
---@param options? table
---@return any ...
function array_io.load_bytes(bytes, options)
  local reserve, allocate, store = receivers("cl.load_bytes", options)
  return internal.load_bytes(reserve, allocate, store, bytes, options)
end

--- Has the core's `write` save `views`, which it downloads one by one.
---@param write function
---@param views table<string, luacl.View>
---@param path string
---@param options? table
local function save_views(write, views, path, options)
  local items, host = {}, nil
  for name, view in pairs(views) do
    items[#items + 1] = { name = name, type = view.dtype.type, shape = Shape.copy(view.shape) }
  end
  local function release()
    if host then
      host:release()
    end
  end
  local function download(position)
    local view = views[items[position].name]
    release()
    host = core.host(view.dtype.type, view.shape.size)
    transfer.download(view, host)
    return host
  end
  write(download, items, path, options)
  release()
end

---@param arrays luacl.Array|table<string, luacl.Array>
---@param path string
---@param options? table
function array_io.save(arrays, path, options)
  local is_swapped = type(arrays) == "string" and (handle.peek(path) or printable.is_plain(path))
  if is_swapped then
    check.fail("cl.save", "the path goes last, as in cl.save(a, path)")
  elseif not printable.is_plain(arrays) then
    return save_views(internal.save, { [""] = handle.view("array:save", arrays) }, path, options)
  end
  local views = {}
  for name, array in pairs(arrays) do
    if type(name) ~= "string" or name == "" then
      local format = "expected an Array or a table of Arrays by name, got a table with %s as a key"
      check.fail("cl.save", format, check.describe(name))
    end
    views[name] = handle.view("cl.save: " .. name, array)
  end
  save_views(internal.save_table, views, path, options)
end

return array_io
