-- The cases of mlua_peer.rs, and the Lua functions that turn its failures into errors that are strings.

local calls = require "bench.suites.binding.calls"

local wrappers = {}

function wrappers.run(run)
  return function(...)
    local event, message = run(...)
    if message then
      error(message, 2)
    end
    return event
  end
end

function wrappers.index(get)
  -- A Host has methods too, so each key is first looked for among them.
  local methods = {}
  return function(host, key)
    local method = methods[key]
    if method then
      return method
    end
    local value, message = get(host, key)
    if message then
      error(message, 2)
    end
    return value
  end
end

---@param hidden_api boolean
---@return table<string, fun(size: integer): bench.Case>
return function(hidden_api)
  local p, d = assert(os.getenv "BENCH_DEVICE"):match "(%d+):(%d+)"
  local queue, device = require "mlua_peer"(tonumber(p), tonumber(d), hidden_api, wrappers)
  assert(device == os.getenv "BENCH_DEVICE_NAME", "found another device: " .. device)
  assert(type(select(2, pcall(queue.run, queue, "no kernel"))) == "string", "a launch's error is no string")

  ---@type bench.Binding
  local binding = {
    queue = function()
      return queue
    end,
    build = function(name)
      return queue:build("bench/suites/binding/kernels.cl", name)
    end,
    host = function(values)
      return queue:host(values)
    end,
    upload = function(values)
      return queue:upload(values)
    end,
    download = function(buffer)
      return queue:download(buffer)
    end,
  }
  return {
    launch = calls.changing(binding, false),
    launch_event = calls.with_event(binding),
    index = calls.index(binding),
  }
end
