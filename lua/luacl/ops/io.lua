--- Loads and saves Arrays. The formats, and the checks of paths and options, are the core's.

local DType = require "luacl.graph.dtype"
local Shape = require "luacl.graph.shape"
local Stream = require "luacl.engine.stream"
local View = require "luacl.engine.view"
local core = require "luacl.core"
local eval = require "luacl.engine.eval"
local handle = require "luacl.engine.handle"
local transfer = require "luacl.engine.transfer"

local internal = core.internal

local array_io = {}

---@param path string
---@param options? { type?: any, max_pixels?: number, orient?: boolean }
---@return luacl.Array
function array_io.load(path, options)
  local stored, strided
  local function allocate(type, shape, offset, strides)
    local caller = ("cl.load: cannot load '%s'"):format(path)
    local stream, dtype = Stream.default "cl.load", DType.named[type]
    local narrow = (' without {type = "%s"}'):format(dtype.part and "cfloat" or "float")
    stream:check_supports(dtype.extension and caller .. narrow or caller, dtype)
    stored = eval.allocate(stream, dtype, Shape.new(caller, shape))
    strided = View.of(stored, stored.shape, offset, strides)
  end
  local host = internal.load(allocate, path, options)
  transfer.upload(stored, host)
  -- The upload keeps the memory for as long as it needs it.
  host:release()
  if Shape.is_packed(stored.shape, strided.strides) then
    return handle.wrap(stored)
  end
  -- Fortran order and rotated images are put in order by the device, which is quicker at it.
  strided.dtype = stored.dtype.bits
  local packed = eval.packed(strided)
  packed.dtype = stored.dtype
  return handle.wrap(packed)
end

---@param array luacl.Array
---@param path string
---@param options? { format?: string, quality?: integer, depth?: integer }
function array_io.save(array, path, options)
  local view = handle.view("array:save", array)
  local host = core.host(view.dtype.type, view.shape.size)
  transfer.download(view, host)
  internal.save(host, Shape.copy(view.shape), path, options)
  host:release()
end

return array_io
