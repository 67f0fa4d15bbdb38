-- What each case did, as captured from a child or kept in the golden files.
--
-- A record is `{ commands, sources }`. In its commands `#2` is its second source and `@2` its second buffer,
-- whose size in bytes follows it where it first appears.
local plan = require "spec.golden.plan"
local repeats = require "spec.golden.repeats"
local shell = require "spec.support.shell"
local support = require "spec.vendor.support"

local records = {}

local COMMANDS, SOURCES = plan.folder .. "/commands.txt", plan.folder .. "/sources.cl"

local DEVICES = {
  cpu = { pose = { POSE_CPU = 8 }, local_memory = 524288, group = 4096, units = 8 },
  gpu = {
    pose = { POSE_GPU = 1, POSE_EXTENSIONS = support.NVIDIA, POSE_SM = 90 },
    local_memory = 49152,
    group = 1024,
    units = 132,
  },
  small = { pose = { POSE_GPU = 1 }, local_memory = 32768, group = 256, units = 24 },
}

--- Iterates over the name and the text of each part that starts with `mark`, a space and its name.
local function sections(text, mark)
  local marked = ("\n" .. text):gsub("\n" .. mark .. " ", "\n\1")
  return marked:gmatch "\1([^\n]*)\n([^\1]*)"
end

--- A function that numbers its keys in the order in which it first sees them, and says if this is that time.
local function numbering()
  local numbers, count = {}, 0
  return function(key)
    if numbers[key] then
      return numbers[key], false
    end
    count = count + 1
    numbers[key] = count
    return count, true
  end
end

--- The record of one case's part of the driver's log.
local function from_log(text, folder)
  local sources, source_number, buffer_number = {}, numbering(), numbering()
  text = text:gsub(" #(%d+)", function(file)
    local number = source_number(file)
    sources[number] = sources[number] or shell.read(("%s/%03d.cl"):format(folder, tonumber(file)))
    return " #" .. number
  end)
  text = text:gsub("@(%d+):(%d+)", function(buffer, size)
    local number, is_new = buffer_number(buffer)
    return "@" .. number .. (is_new and "[" .. size .. "]" or "")
  end)
  return { commands = text, sources = sources }
end

--- Runs the wanted cases on a device, and gives their records by name.
function records.capture(device, pending)
  local env, folder = support.capturing(DEVICES[device].pose, DEVICES[device], pending)
  env.POSE_LOG, env.POSE_REPLY, env.POSE_MEMORY = folder .. "/log", folder .. "/reply", 1024
  support.run(("require 'spec.golden.child' %q"):format(device), env, 3600)
  local captured = {}
  for name, text in sections(shell.read(env.POSE_LOG), "==") do
    captured[name] = from_log(text, folder)
  end
  return captured
end

local function read_if_there(path)
  local file = io.open(path)
  return file and file:close() and shell.read(path) or ""
end

--- The golden records, by name.
function records.load()
  local texts, loaded = {}, {}
  for name, text in sections(read_if_there(SOURCES), "//==") do
    texts[name] = repeats.expand(text:sub(1, -2), texts)
  end
  for name, text in sections(read_if_there(COMMANDS), "==") do
    local sources = {}
    for number in text:gmatch " #(%d+)" do
      sources[tonumber(number)] = texts[name .. " #" .. number]
    end
    local commands = text:gsub("source #(%d+) is ([^\n]*)\n", function(number, source)
      sources[tonumber(number)] = assert(texts[source], SOURCES .. " lacks " .. source)
      return ""
    end)
    loaded[name] = { commands = commands:sub(1, -2), sources = sources }
  end
  return loaded
end

--- Writes the golden files. Each distinct source is written once, under the name of its first use.
local function save(ordered_names, by_name)
  local commands, texts, names, shorten = {}, {}, {}, repeats.shortener()
  for _, name in ipairs(ordered_names) do
    commands[#commands + 1] = ("== %s\n"):format(name)
    for number, source in ipairs(by_name[name].sources) do
      if names[source] then
        commands[#commands + 1] = ("source #%d is %s\n"):format(number, names[source])
      else
        names[source] = ("%s #%d"):format(name, number)
        local text = plan.is_wide and source or shorten(names[source], source)
        texts[#texts + 1] = ("//== %s\n%s\n"):format(names[source], text)
      end
    end
    commands[#commands + 1] = by_name[name].commands .. "\n"
  end
  shell.write(COMMANDS, table.concat(commands))
  shell.write(SOURCES, table.concat(texts))
end

--- Puts these records in the golden files, and keeps those of the other cases that still exist.
function records.update(captured)
  local by_name, names = records.load(), {}
  for _, device in ipairs(plan.DEVICES) do
    for _, run in ipairs(plan.runs(device)) do
      by_name[run.name] = captured[run.name] or by_name[run.name]
      names[#names + 1] = by_name[run.name] and run.name
    end
  end
  save(names, by_name)
end

--- The start of the differences between two texts.
local function diff(title, golden, actual)
  local folder = shell.folder()
  local paths = { shell.write(folder .. "/golden", golden), shell.write(folder .. "/actual", actual) }
  local lines = { title }
  for line in shell.try("diff", "-U1", paths[1], paths[2]):match("@@.*"):gmatch "[^\n]+" do
    lines[#lines + 1] = #lines <= 20 and line or nil
  end
  return table.concat(lines, "\n")
end

--- How two records differ, or nil.
function records.compare(golden, actual)
  local found = {}
  if golden.commands ~= actual.commands then
    found[1] = diff("The commands differ:", golden.commands, actual.commands)
  end
  for number, source in ipairs(actual.sources) do
    if golden.sources[number] ~= source then
      local title = ("Source #%d differs:"):format(number)
      found[#found + 1] = diff(title, golden.sources[number] or "", source)
      break
    end
  end
  return found[1] and table.concat(found, "\n")
end

return records
