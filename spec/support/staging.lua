-- What the children of the specs of staging share. Their driver is discrete.c.
local cl = require "luacl"

local staging = {}

staging.MIB = 1024 * 1024

local function overwrite(path, text)
  local file = assert(io.open(path, "w"))
  file:write(text)
  file:close()
end

--- Starts one of the faults of discrete.c, or with nil ends it.
function staging.set_fault(fault)
  overwrite(os.getenv "DISCRETE_FAULT", fault or "")
end

--- Calls `work`, and gives the bytes of each kind that the driver noted meanwhile.
function staging.traffic(work)
  local bytes = { pin = 0, unpin = 0, pinned = 0, plain = 0, refused = 0 }
  overwrite(os.getenv "DISCRETE_LOG", "")
  work()
  for line in io.lines(os.getenv "DISCRETE_LOG") do
    local what, size = line:match "(%a+) (%d+)"
    bytes[what] = bytes[what] + tonumber(size)
  end
  return bytes
end

--- Calls `work`, which must move `size` bytes, all of them through pinned memory.
function staging.staged(size, work)
  local bytes = staging.traffic(work)
  local message = ("%d bytes were pinned and %d plain, of %d"):format(bytes.pinned, bytes.plain, size)
  assert(bytes.pinned == size and bytes.plain == 0, message)
end

--- Calls `work`, which must leave `size` bytes to the driver.
function staging.unstaged(size, work)
  local bytes = staging.traffic(work)
  local message = ("%d bytes were pinned and %d plain, of %d"):format(bytes.pinned, bytes.plain, size)
  assert(bytes.plain == size and bytes.pinned == 0 and bytes.pin == 0, message)
end

--- A string whose period is a prime, so that a part in the wrong place shows.
function staging.random_bytes(size)
  local period = {}
  for i = 1, 4099 do
    period[i] = string.char(math.random(0, 255))
  end
  return table.concat(period):rep(math.ceil(size / #period)):sub(1, size)
end

--- A Buffer's bytes, by way of a mapping, which is never staged.
function staging.contents(queue, buffer)
  local mapped = queue:map(buffer, "uchar", { access = "read_only" })
  local bytes = mapped:bytes()
  queue:unmap(mapped):wait()
  return bytes
end

--- Moves enough for a context to make its stages, if it ever will.
function staging.warm_up(queue)
  local buffer, host = queue.context:buffer(32 * staging.MIB), cl.host("uchar", 32 * staging.MIB)
  for _ = 1, 8 do
    queue:write(buffer, host)
  end
  buffer:release()
end

return staging
