--- Loads and saves Arrays. The formats, and the checks of paths and options, are the core's.

local core = require "luacl.core"
local element = require "luacl.graph.dtype"
local home = require "luacl.engine.stream"
local move = require "luacl.engine.transfer"
local object = require "luacl.engine.handle"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local view = require "luacl.engine.view"

local internal = core.internal

--- Elements are moved as plain bits: as halves, they would go through float and lose a NaN's payload.
local BITS = { "uchar", "ushort", [4] = "uint", [8] = "ulong" }

local file = {}

---@param path string
---@param options? { type?: any, max_pixels?: number, orient?: boolean }
---@return luacl.Array
function file.load(path, options)
  local stored, arranged
  local function allocate(type, counts, offset, strides)
    local what = ("cl.load: cannot load '%s'"):format(path)
    local at, of = home.default "cl.load", element.named[type]
    home.check_supports(of.name == "double" and what .. ' without {type = "float"}' or what, at, of)
    stored = run.allocate(at, of, shape.new(what, counts))
    arranged = view.of(stored, stored.shape, offset, strides)
  end
  local host = internal.load(allocate, path, options)
  move.upload(stored, host, true)
  -- The upload keeps the memory for as long as it needs it.
  host:release()
  if shape.is_packed(stored.shape, arranged.strides) then
    return object.wrap(stored)
  end
  -- Fortran order and turned pictures are put in order by the device, which is quicker at it.
  arranged.element = element.named[BITS[stored.element.size]]
  local packed = run.packed(arranged)
  packed.element = stored.element
  return object.wrap(packed)
end

---@param array luacl.Array
---@param path string
---@param options? { format?: string, quality?: integer, depth?: integer }
function file.save(array, path, options)
  local of = object.view("array:save", array)
  local host = core.host(of.element.type, of.shape.size)
  move.download(of, host)
  internal.save(host, shape.copy(of.shape), path, options)
  host:release()
end

return file
