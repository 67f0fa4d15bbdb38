-- A user's script, which scripts/typecheck checks against the editors' types and nothing runs.
-- The checker must report exactly the lines that end with `expect` and a diagnostic's name.
-- luacheck: ignore

local cl = require "luacl"

---@param _ cl.Array
local function array(_) end
---@param _ number
local function number(_) end

local a, queue, host = cl.zeros(3), cl.queue(), cl.host("float", 3)
local kernel = cl.kernel("", { name = "k", defines = { N = 1 } })
local buffer = queue.context:buffer(host, { access = "read_only" })

array(2 * a + a / 2 - (-a) ^ 2 % 3)
array(a:sum(1, { keep = true }))
array(cl.sort(a, { descending = true }))
array(cl.array({ { 1, 2 } }):set { 3, 4 })
array(cl.range(1, 5, "int"))
number(a:sum() + a:var { ddof = 1 } + #a + #host + a[1] + a[{ 1 }] + host[1])
number(a:searchsorted(2))
number(cl.device("gpu").max_compute_units)
a[a:gt(0)], a[{ { 1, 2 } }], host[1] = 0, 1, 2
kernel({ 4, 4, group = { 2, 2 }, event = true }, a, cl.type "float"(1)):wait()
queue:run(kernel, #a, buffer):on_complete(function(event)
  number(event.duration)
end)
queue:unmap((queue:map(buffer, { access = "discard" })))
local _, event = a:host { async = true }
event:wait(1)
cl.team():kernel ""({ 3, timeout = 1 }, cl.share(host), cl.share_count)
number(#cl.action(""):start({ 1 }, 1):wait())
array(cl.scan { parameters = "", scan = "", neutral = 0 }(a))
number(cl.profile(function() end).rows[1].time)

cl.zeros(3):summ() -- expect undefined-field
cl.zeroes(3) -- expect undefined-field
print(queue.device.nmae) -- expect undefined-field
print(host.shape) -- expect undefined-field
print((2 * a):summ()) -- expect undefined-field
print(a:sum(1):summ()) -- expect undefined-field
print(kernel(1):wiat()) -- expect undefined-field
print(cl.type "int"(1).valeu) -- expect undefined-field
cl.zeros "three" -- expect param-type-mismatch
cl.zeros(3, "flaot") -- expect param-type-mismatch
queue:read(host, buffer) -- expect param-type-mismatch
queue:run(3, kernel) -- expect param-type-mismatch
array(a:sum()) -- expect param-type-mismatch
number(a + 1) -- expect param-type-mismatch
number(a:sum(1)) -- expect param-type-mismatch
queue.context:queue { profiling = "yes" } -- expect assign-type-mismatch
cl.reduction { parameters = "", neutral = 0 } -- expect missing-fields
cl.linspace(0, 1) -- expect missing-parameter
