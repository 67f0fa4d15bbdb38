--- The API's description as the reference page.

local api = require "luacl.api"
local examples = require "luacl.api.examples"
local wrap = require "luacl.help.wrap"

local WIDTH = 110

local blocks = {
  "# Reference",
  "<!-- `make reference` writes this page from lua/luacl/api/. -->",
  [[
This page lists every public name of `local cl = require "luacl"`, and the [glossary](glossary.md) explains
its terms. [`cl.help` and your editor](editors.md) show the same entries, and so does `luacl docs NAME`. In a
signature, `?` marks a value that may be left out or nil, and `T[]` is a list of `T`. Properties are
read-only.

Each example runs by itself once `cl` is loaded, unless a comment names something else that it needs. A
comment that starts with `-->` shows what is printed. A printed Array also ends with a line that names its
type, shape and device, which these comments leave out.]],
}

local function add(format, ...)
  blocks[#blocks + 1] = format:format(...)
end

local function paragraph(text)
  add("%s", wrap(text, WIDTH, "", ""))
end

local function cell(text)
  return (text:gsub("|", "\\|"))
end

local function codes(names, prefix)
  prefix = "`" .. (prefix or "")
  return prefix .. table.concat(names, "`, " .. prefix) .. "`"
end

--- GitHub numbers the headings that would share an anchor.
local anchors, taken = {}, { reference = 1 }
local function reserve(key, heading)
  local anchor = heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-")
  anchors[key] = taken[anchor] and anchor .. "-" .. taken[anchor] or anchor
  taken[anchor] = (taken[anchor] or 0) + 1
end

local function heading_of(entry)
  local count = entry.names and #entry.names or 1
  if entry.name == "" then
    return ("Calling a %s"):format(entry.owner)
  elseif count > 7 then
    return ("`%s` and %d more"):format(api.label(entry), count - 1)
  elseif count > 1 then
    return codes(entry.names, api.label(entry):match "^.*[.:]")
  end
  return entry.owner and "`" .. api.label(entry) .. "`" or entry.name
end

--- A class's properties are in its own table.
local function has_section(entry)
  return entry.kind ~= "property" or entry.owner == "cl"
end

local function link(name)
  return ("[%s](#%s)"):format(name, assert(anchors[api.types[name]], name))
end

--- A type in a table's cell, with links.
local function linked(type)
  return (cell(type):gsub("[<%[%]]", "\\%0"):gsub("%f[%w_]%u%w*", link))
end

--- The entry's text, with links to the types in `code` and to the page that tells more.
local function add_text(entry, code)
  local links, seen = {}, {}
  for name in code:gmatch "%f[%w_]%u%w*" do
    links[#links + 1], seen[name] = not seen[name] and link(name) or nil, true
  end
  links[#links + 1] = entry.kind ~= "table"
      and entry.kind ~= "alias"
      and ("[%s](%s)"):format(entry.see:match "^[^#]*", entry.see)
    or nil
  paragraph(entry.text .. (links[1] and " See " .. table.concat(links, ", ") .. "." or ""))
end

--- The examples of an entry and of the rest of its family. spec/api runs them, so the docs' own check skips
--- them.
local function add_examples(entry)
  local text, seen, was_long = "", {}, false
  for _, member in ipairs(api.types[entry.owner].members) do
    local example = member.names == entry.names and examples.of(member)
    if example and not seen[example] then
      local is_long = example:find "\n" ~= nil
      text = text .. (text ~= "" and (is_long or was_long) and "\n" or "") .. example .. "\n"
      seen[example], was_long = true, is_long
    end
  end
  if text ~= "" then
    add("```lua skip\n%s```", text)
  end
end

local function add_rows(title, rows)
  if rows[1] then
    add("| %s | Type | |\n|---|---|---|\n%s", title, table.concat(rows, "\n"))
  end
end

local function row(names, type, text)
  return ("| %s | %s | %s |"):format(codes(names), linked(type), cell(text or ""))
end

local writers = {}

writers["function"] = function(entry)
  local lines = {}
  for _, each in ipairs { entry, entry.twin } do
    for _, form in ipairs(each.forms) do
      lines[#lines + 1] = api.label(each) .. api.signature(form)
    end
  end
  local code = table.concat(lines, "\n")
  add("```text\n%s\n```", code)
  if #entry.names > 7 then
    paragraph(codes(entry.names) .. ".")
  end
  add_text(entry, code)
  add_examples(entry)
end

function writers.property(entry)
  add("```text\n%s: %s\n```", api.label(entry), entry.type)
  add_text(entry, entry.type)
  add_examples(entry)
end

function writers.alias(entry)
  add("```text\n%s\n```", wrap(entry.type:gsub("|", " | "), WIDTH, "", ""))
  add_text(entry, entry.type)
end

function writers.table(entry)
  paragraph(entry.text)
  local rows = {}
  for i, field in ipairs(api.contents(entry.name)) do
    rows[i] = row(field.names, field.type .. (field.optional and "?" or ""), field.text)
  end
  add_rows("Key", rows)
end

function writers.class(class)
  add_text(class, "")
  local rows, methods, queries, sections = {}, {}, {}, {}
  for _, member in ipairs(api.contents(class.name)) do
    if member.query then
      queries[member.type] = queries[member.type] or {}
      table.insert(queries[member.type], member.name)
    elseif member.kind == "property" then
      rows[#rows + 1] = member.name == member.names[1] and row(member.names, member.type, member.text) or nil
    else
      -- A family's first member comes first, and has the section.
      sections[member.names] = sections[member.names] or anchors[member] or anchors[member.twin]
      local name = member.name == "" and api.label(member) .. "(…)" or member.name
      methods[#methods + 1] = ("[`%s`](#%s)"):format(name, sections[member.names])
    end
  end
  for _, type in ipairs(api.sorted_keys(queries)) do
    rows[#rows + 1] = row(queries[type], type, "The driver's, or nil.")
  end
  add_rows("Property", rows)
  if methods[1] then
    paragraph((class.is_namespace and "Functions: " or "Methods: ") .. table.concat(methods, ", ") .. ".")
  end
end

local contents = {}
for i, topic in ipairs(api.topics) do
  reserve(topic, topic.title)
  contents[i] = ("- [%s](#%s)"):format(topic.title, anchors[topic])
  for _, entry in ipairs(topic.entries) do
    if has_section(entry) then
      reserve(entry, heading_of(entry))
    end
  end
end
add("%s", table.concat(contents, "\n"))

for _, topic in ipairs(api.topics) do
  add("## %s", topic.title)
  for _, entry in ipairs(topic.entries) do
    if has_section(entry) then
      add("### %s", heading_of(entry))
      writers[entry.kind](entry)
    end
  end
end

return table.concat(blocks, "\n\n") .. "\n"
