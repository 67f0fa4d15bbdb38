--- Device memory under Arrays, and its order with other queues.

local check = require "luacl.base.check"
local pairs = require "luacl.base.pairs"
local internal = require("luacl.core").internal
local Shape = require "luacl.graph.shape"

---@class luacl.Storage
---@field buffer any
---@field bytes integer views of several types may share it
---@field readers? table<luacl.Node, true> the leaves of expressions that may still be wanted, weakly
---@field misses? integer how often writes have looked at one of those, and passed it over
---@field visits? table<lightuserdata, luacl.QueueVisit> the last use by each other queue
---@field turn? integer the last launch of a Lua kernel that met it
---@field call? integer the same for a compiled function
---@field escaped? boolean whether the user has the Buffer
---@field home? luacl.Stream once it has escaped, the stream of its Arrays
---@field tensors? luacl.Tensor[] for a Buffer that luacl did not allocate, those by which DLPack lent it

---@class luacl.QueueVisit
---@field queue any
---@field wrote boolean
---@field event? any ends after the use; absent until its commands are known to be enqueued

local Storage = {}

--- The storages that have escaped, by their buffers' keys. A buffer must have only one, or a write could not
--- tell which other Arrays it overlaps.
---@type table<lightuserdata, luacl.Storage>
local escaped = setmetatable({}, { __mode = "v" })

--- Refuses a shape that no allocation can hold.
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param shape luacl.Shape
function Storage.check_size(stream, dtype, shape)
  local size = shape.size
  if size > stream.max_allocation / dtype.size then
    local format = "shape %s takes %.0f bytes, and the largest allocation of %s is %.0f"
    local bytes = size * (dtype.size + 0.0)
    check.fail(
      "Array of " .. dtype.name,
      format,
      Shape.show(shape),
      bytes,
      stream.device_name,
      stream.max_allocation
    )
  end
end

---@param stream luacl.Stream
---@param dtype luacl.DType
---@param shape luacl.Shape
---@return luacl.Storage
function Storage.new(stream, dtype, shape)
  Storage.check_size(stream, dtype, shape)
  local bytes = shape.size * dtype.size
  return { buffer = stream:allocate(bytes), bytes = bytes }
end

--- Notes that the user has the storage's Buffer. From now on, the storage keeps that very buffer.
---@param storage luacl.Storage
---@param stream luacl.Stream
function Storage.escape(storage, stream)
  storage.home = stream
  escaped[internal.locate(storage.buffer)] = storage
  storage.escaped = true
end

--- The storage over the whole of a user's Buffer, if it has one, and the byte at which a sub-buffer starts.
---@param buffer any
---@return luacl.Storage?
---@return integer offset
function Storage.find(buffer)
  local key, offset = internal.locate(buffer)
  return escaped[key], offset
end

--- As `find`, but it makes the storage if there is none.
---@param caller string
---@param stream luacl.Stream
---@param buffer any
---@return luacl.Storage
---@return integer offset
function Storage.of_buffer(caller, stream, buffer)
  local storage, offset = Storage.find(buffer)
  if not storage then
    local whole = check.within(caller, internal.private_buffer, buffer)
    storage = { buffer = whole, bytes = whole.size, tensors = {} }
    Storage.escape(storage, stream)
  elseif storage.home.key ~= stream.key then
    check.fail(caller, "the Buffer already holds an Array of another queue")
  end
  return storage, offset
end

--- Makes `queue` wait for the other queues' writes and, if it is about to write, for their reads.
---@param storage luacl.Storage
---@param queue any
---@param writes boolean
---@return table? visits those that it did not have to wait for
local function follow_visits(storage, queue, writes)
  local left
  for key, visit in pairs(storage.visits) do
    if writes or visit.wrote then
      internal.barrier(queue, visit.event or internal.marker(visit.queue))
    else
      left = left or {}
      left[key] = visit
    end
  end
  return left
end

--- Readies the storage for a command of its own queue.
---@param storage luacl.Storage
---@param stream luacl.Stream
---@param writes boolean
function Storage.sync(storage, stream, writes)
  if storage.visits then
    storage.visits = follow_visits(storage, stream.queue, writes)
  end
end

--- Readies the storage for commands of another `queue` of its context.
---@param storage luacl.Storage
---@param stream luacl.Stream
---@param queue any
---@param writes boolean
---@return fun() done to call once they are enqueued
function Storage.lend(storage, stream, queue, writes)
  internal.leave_pool(storage.buffer)
  if storage.visits then
    follow_visits(storage, queue, writes)
  end
  internal.barrier(queue, internal.marker(stream.queue))
  local private, key = internal.private(queue)
  local function note_visit(event)
    storage.visits = storage.visits or {}
    local earlier = storage.visits[key]
    storage.visits[key] =
      { queue = private, event = event, wrote = writes or earlier ~= nil and earlier.wrote }
  end
  -- An error may come after the commands, and before `done`.
  note_visit()
  return function()
    note_visit(internal.marker(private))
    -- External memory may be released by its Buffer, which knows nothing of visits.
    if storage.escaped and storage.buffer.acquired then
      Storage.sync(storage, stream, true)
    end
  end
end

return Storage
