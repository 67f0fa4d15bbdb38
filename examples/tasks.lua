-- A batch of tasks on all devices. Each looks for a phrase in one long text, which every device gets
-- once. One task is cancelled, which spoils no other.
-- usage: lua tasks.lua [TASKS]       POCL_DEVICES="pthread basic" gives PoCL two devices

local cl = require "luacl"

local TASKS = math.max(tonumber(arg[1]) or 50, 1)
local CHAPTERS = 64
local WORDS = { "the", "moon", "sea", "tide", "pulls", "rises", "over", "and" }

local seed = 1
local function phrase(length)
  local words = {}
  for i = 1, length do
    seed = seed * 16807 % 2147483647
    words[i] = WORDS[seed % #WORDS + 1]
  end
  return table.concat(words, " ")
end

local text = phrase(30000)

---Counts the matches that start in one part of the text. A string arrives as a list of its bytes.
local function count_part(part, wanted, matches, bytes)
  local first, last = math.floor((part - 1) * #bytes / #matches), math.floor(part * #bytes / #matches) - 1
  for at = first, math.min(last, #bytes - #wanted) do
    local same = 0
    while same < #wanted and bytes[at + same + 1] == wanted[same + 1] do
      same = same + 1
    end
    matches[part] = matches[part] + (same == #wanted and 1 or 0)
  end
end

local count = cl.action(count_part, { data = text, timeout = 60 })

local phrases, tasks = {}, {}
for i = 1, TASKS do
  phrases[i] = phrase(3)
  tasks[i] = count:start(phrases[i], CHAPTERS)
end

-- It is too late for this only if a device has begun the task.
local cancelled = tasks[TASKS]:cancel()

local function count_in_lua(wanted)
  local found, at = 0, text:find(wanted, 1, true)
  while at do
    found, at = found + 1, text:find(wanted, at + 1, true)
  end
  return found
end

local done_by = {}
for i, task in ipairs(tasks) do
  if task.status ~= "cancelled" then
    local total = 0
    for _, matches in task:wait():ipairs() do
      total = total + matches
    end
    assert(total == count_in_lua(phrases[i]), "the device differs from plain Lua for task " .. i)
    done_by[task.device] = (done_by[task.device] or 0) + 1
    if i <= 3 then
      print(("%-20s %5d times  %s"):format(phrases[i], total, tostring(task)))
    end
  end
end
assert(cancelled == (tasks[TASKS].status == "cancelled"))
print(tasks[TASKS])

for _, device in ipairs(count.devices) do
  print(("%4d tasks on %s"):format(done_by[device] or 0, device.name))
end
count:release()
print "The results are right."
