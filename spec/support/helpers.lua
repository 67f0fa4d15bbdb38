-- What the specs share. They run on the default device, so LUACL_DEVICE picks the driver.
local assert = require "luassert"
local cl = require "luacl"
local shell = require "spec.support.shell"

local helpers = {}

helpers.unpack = table.unpack or unpack
helpers.load = loadstring or load
--- Whether this Lua has 64-bit integers.
helpers.integers = math.type ~= nil

--- A function that calls `make` once, and then gives the same result.
function helpers.once(make)
  local value
  return function()
    value = value or make()
    return value
  end
end

helpers.context = helpers.once(function()
  return cl.context()
end)

helpers.queue = helpers.once(function()
  return helpers.context():queue()
end)

--- A Buffer of the shared context, holding a list of values or a count of zeros.
function helpers.buffer(type, contents)
  return helpers.context():buffer(cl.host(type, contents))
end

--- The whole of a Buffer, as a list.
function helpers.read(buffer, element, queue)
  element = type(element) == "string" and cl.type(element) or element or buffer.type
  local host = cl.host(element, buffer.size / element.size)
  queue = queue or helpers.queue()
  queue:read(buffer, host)
  return host:totable()
end

--- The list of `item(i)` for i from 1 to `count`.
function helpers.list(count, item)
  local list = {}
  for i = 1, count do
    list[i] = item(i)
  end
  return list
end

--- A table's keys, sorted.
function helpers.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

--- Asserts that `text` holds each part. A string is plain text; a number must stand whole.
function helpers.contains(text, ...)
  for _, part in ipairs { ... } do
    local found
    if type(part) == "number" then
      found = (" " .. text .. " "):find("%D" .. ("%.17g"):format(part):gsub("%p", "%%%0") .. "%D")
    else
      found = text:find(part, 1, true)
    end
    assert.message(("expected %q in:\n%s"):format(tostring(part), text)).is_truthy(found)
  end
end

--- Asserts that `fn(...)` raises an error that holds `text`, wherever it is placed.
function helpers.refuses(text, fn, ...)
  local ok, message = pcall(fn, ...)
  assert.is_false(ok)
  helpers.contains(message, text)
end

--- Asserts that `fn` raises a string, placed at one of `fn`'s own lines and holding each part.
--- Gives the whole error.
function helpers.fails(fn, ...)
  local ok, err = pcall(fn)
  assert.message("expected an error").is_false(ok)
  assert.is_string(err)
  local info = debug.getinfo(fn, "S")
  local file, line, message = err:match("^(.-):(%d+): (.*)$")
  local placed = file == info.short_src
    and tonumber(line) >= info.linedefined
    and tonumber(line) <= info.lastlinedefined
  assert.message("expected the caller's file and line to start:\n" .. err).is_true(placed)
  helpers.contains(message, ...)
  return err
end

--- Collects until finalizers have nothing more to let go of.
function helpers.collect()
  for _ = 1, 3 do
    collectgarbage()
  end
end

--- How many OpenCL handles are live, garbage aside.
function helpers.handles()
  helpers.collect()
  return require("luacl.core").internal.handles()
end

--- The values that a child's `say` wrote, as a list of strings.
function helpers.said(output)
  local said = {}
  for value in output:gmatch("\1(.-)\2") do
    said[#said + 1] = value
  end
  return said
end

--- Source that defines `cl` and `say`, all on one line so as to keep the line numbers of what follows.
helpers.PRELUDE = [[require "spec.support.collector"; local cl = require "luacl"; ]]
  .. [[local function say(...) for i = 1, select("#", ...) do ]]
  .. [[io.write("\1", tostring((select(i, ...))), "\2") end io.flush() end; ]]

--- Starts Lua source in a child process, where `cl` is loaded and `say(...)` reports values.
--- The function returned waits, asserts a clean exit, and gives those values as a list of strings,
--- free of whatever the driver printed. The options are those of `shell.start_lua`.
function helpers.start_child(source, options)
  local wait = shell.start_lua(helpers.PRELUDE .. source, options)
  return function()
    local result = wait()
    assert
      .message(("the child ended with status %d:\n%s"):format(result.status, result.output))
      .equal(0, result.status)
    return helpers.said(result.output)
  end
end

--- Runs Lua source in a child process: see `start_child`.
function helpers.child(source, options)
  return helpers.start_child(source, options)()
end

return helpers
