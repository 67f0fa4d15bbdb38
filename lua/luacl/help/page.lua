--- Lays out what `cl.help` prints. Each function gives a list of paragraphs.

local api = require "luacl.api"
local examples = require "luacl.api.examples"
local wrap = require "luacl.help.wrap"

local page = {}

local WIDTH, COLUMN = 80, 22
--- Unions with more strings than this are not spelt out beside a parameter.
local MAX_CHOICES = 10

---@param text string
---@param indent? string
---@param later? string
---@return string
function page.fill(text, indent, later)
  return wrap(text:gsub("`", ""), WIDTH, indent or "", later or indent or "")
end

local fill = page.fill

--- A name, and its text in a second column.
---@param name string
---@param text string
---@param indent? string
---@return string
function page.item(name, text, indent)
  indent = indent or "  "
  local margin, head = (" "):rep(COLUMN), fill(name, indent)
  if #head + 2 > COLUMN then
    return head .. "\n" .. fill(text, margin)
  end
  return fill(text, head .. margin:sub(#head + 1), margin)
end

local item = page.item

--- A type, with short lists of strings in place of their names.
---@param type string
---@return string
local function expand_type(type)
  local text = type:gsub("%u%w*", function(name)
    local meant = api.types[name].type
    return meant and meant:find "^[%l%d_'|]+'$" and select(2, meant:gsub("|", "")) < MAX_CHOICES and meant
  end)
  return (text:gsub("|", " | "))
end

---@param type string
---@param text? string
---@return string
local function typed(type, text)
  return expand_type(type) .. (text and " -- " .. text or "")
end

---@param name string a table's
---@param lines string[]
---@param indent string
local function add_fields(name, lines, indent)
  for _, field in ipairs(api.contents(name)) do
    lines[#lines + 1] = item(table.concat(field.names, ", "), typed(field.type, field.text), indent)
  end
end

--- Explains a parameter or a result, and the fields of the tables in its type.
---@param name string
---@param type string
---@param lines string[]
local function add_value(name, type, lines)
  local text, tables = nil, {}
  for type_name in type:gmatch "%u%w*" do
    local entry = api.types[type_name]
    tables[#tables + 1] = entry.fields and type_name or nil
    text = (entry.kind == "alias" or entry.fields and not type_name:find "Options$") and entry.text or text
  end
  lines[#lines + 1] = item(name, typed(type, text))
  for _, type_name in ipairs(tables) do
    add_fields(type_name, lines, "    ")
  end
end

--- One form, as in `cl.zeros(shape, [type]) -> Array`.
---@param entry luacl.api.Entry
---@param form luacl.api.Form
---@param class? string the class that inherits it
---@return string
local function usage(entry, form, class)
  local names = {}
  for i, parameter in ipairs(form.parameters) do
    names[i] = parameter.optional and "[" .. parameter.names[1] .. "]" or parameter.names[1]
  end
  local results = form.results[1] and " -> " .. table.concat(form.results, ", ") or ""
  local indent = class and "  " or ""
  local text = ("%s(%s)%s"):format(api.label(entry, class), table.concat(names, ", "), results)
  return fill(text, indent, indent .. "    ")
end

--- The parameters of all a function's forms, and the results that are tables.
---@param entry luacl.api.Entry
---@return string
function page.parameters(entry)
  local lines, seen = {}, {}
  for _, form in ipairs(entry.forms) do
    for _, parameter in ipairs(form.parameters) do
      if not seen[parameter.names[1]] then
        seen[parameter.names[1]] = true
        add_value(parameter.names[1], parameter.type, lines)
      end
    end
  end
  for _, result in ipairs(entry.forms[1].results) do
    if (api.types[result:match "^%u%w*"] or {}).fields then
      add_value("result", result, lines)
    end
  end
  return table.concat(lines, "\n")
end

---@param entry luacl.api.Entry|luacl.api.Topic
---@return string
function page.more(entry)
  return "More: luacl docs " .. entry.see:gsub("%.md", "")
end

---@param title string
---@param names string[]
---@return string
local function listing(title, names)
  return names[1] and title .. "\n" .. fill(table.concat(names, " "), "  ") or ""
end

---@param entry luacl.api.Entry
---@return string
local function example_of(entry)
  local example = examples.of(entry)
  return example and ("Example\n" .. example):gsub("\n", "\n  ") or ""
end

---@type table<string, fun(entry: luacl.api.Entry): string[]>
local layouts = {}

layouts["function"] = function(entry)
  local lines = {}
  for _, variant in ipairs { entry, entry.twin } do
    for _, form in ipairs(variant.forms) do
      lines[#lines + 1] = usage(variant, form)
    end
  end
  local family = #entry.names > 1 and fill("One of: " .. table.concat(entry.names, " ")) or ""
  return {
    table.concat(lines, "\n"),
    fill(entry.text, "  "),
    page.parameters(entry),
    example_of(entry),
    family,
    page.more(entry),
  }
end

function layouts.property(entry)
  local lines, class = {}, api.types[entry.type]
  if class and class.is_namespace then
    return layouts.class(class)
  end
  for name in entry.type:gmatch "%u%w*" do
    if api.types[name].fields then
      add_fields(name, lines, "  ")
    end
  end
  local head = fill(api.label(entry) .. ": " .. expand_type(entry.type), "", "    ")
  return { head, fill(entry.text, "  "), table.concat(lines, "\n"), example_of(entry), page.more(entry) }
end

function layouts.alias(entry)
  return {
    fill(entry.name .. ": " .. expand_type(entry.type), "", "    "),
    fill(entry.text, "  "),
    page.more(entry),
  }
end

function layouts.table(entry)
  local lines = {}
  add_fields(entry.name, lines, "  ")
  return { entry.name, fill(entry.text, "  "), table.concat(lines, "\n"), page.more(entry) }
end

function layouts.class(class)
  local properties, queries, methods, functions, example = {}, {}, {}, {}, nil
  for _, member in ipairs(api.contents(class.name)) do
    if member.query or member.twin then
      table.insert(member.query and queries or functions, member.name)
    elseif member.forms then
      methods[#methods + 1] = usage(member, member.forms[1], class.name)
      example = example or member.name ~= "" and member.owner == class.name and api.label(member) or nil
    elseif member.name == member.names[1] then
      properties[#properties + 1] = item(table.concat(member.names, ", "), typed(member.type, member.text))
    end
  end
  local hint = example and ('cl.help "%s" explains a member. '):format(example) or ""
  return {
    class.is_namespace and ("%s: %s"):format(class.variable, class.name) or class.name,
    fill(class.text, "  "),
    properties[1] and "Properties\n" .. table.concat(properties, "\n") or "",
    listing("Properties from the driver", queries),
    methods[1] and (class.is_namespace and "Functions\n" or "Methods\n") .. table.concat(methods, "\n") or "",
    listing("Methods that are also functions of cl", functions),
    fill(hint .. page.more(class)),
  }
end

---@param topic luacl.api.Topic
---@return string[]
local function topic_page(topic)
  local lines = {}
  for _, entry in ipairs(topic.entries) do
    if entry.forms or entry.owner == "cl" or entry.kind == "class" then
      local label = api.label(entry) .. (entry.name == "" and "(...)" or "")
      if entry.names and #entry.names > 1 then
        label = label .. " " .. table.concat(entry.names, " ", 2)
      end
      lines[#lines + 1] = item(label, entry.text)
    end
  end
  return { topic.title, table.concat(lines, "\n"), page.more(topic) }
end

--- The page of an entry or a topic.
---@param subject any
---@return string[]
function page.of(subject)
  if subject == api.types.cl then
    return page.overview()
  end
  return (subject.kind and layouts[subject.kind] or topic_page)(subject)
end

--- The page of the likeliest meaning of a name, and the names of the others.
---@param matches any[]
---@return string[]
function page.of_matches(matches)
  local paragraphs, others = page.of(matches[1]), {}
  for i = 2, #matches do
    local match = matches[i]
    others[i - 1] = match.title and match.title:lower()
      or api.label(match) .. (match.name == "" and "(...)" or "")
  end
  paragraphs[#paragraphs + 1] = others[1] and fill("See also: " .. table.concat(others, ", "), "", "  ")
    or nil
  return paragraphs
end

--- The text of a page, without its empty paragraphs.
---@param paragraphs string[]
---@return string
function page.join(paragraphs)
  local kept = {}
  for _, paragraph in ipairs(paragraphs) do
    kept[#kept + 1] = paragraph ~= "" and paragraph or nil
  end
  return table.concat(kept, "\n\n")
end

local SAMPLE = [=[
  local x = cl.range(1, 4)       -- an Array on the best device
  print((x * x):sum())           -- works on all its elements: 30
  local twice = cl.kernel(function(i, list) list[i] = 2 * list[i] end)
  twice(#x, x)                   -- runs that on the device, for i = 1, #x
  print(x)                       -- 2  4  6  8]=]

---@return string[]
function page.overview()
  local classes, topics = {}, {}
  for i, topic in ipairs(api.topics) do
    topics[i] = topic.title:lower()
    for _, entry in ipairs(topic.entries) do
      classes[#classes + 1] = entry.kind == "class" and not entry.is_namespace and entry.name or nil
    end
  end
  local functions = {}
  for _, member in ipairs(api.types.cl.members) do
    functions[#functions + 1] = not member.twin and member.name or nil
  end
  table.sort(functions)
  table.sort(classes)
  return {
    ("luacl %s: %s"):format(require("luacl.core").version, api.types.cl.text),
    SAMPLE,
    listing("In cl, beside the Arrays' operations such as sin, sum and sort", functions),
    listing("Classes", classes),
    listing("Topics", { table.concat(topics, ", ") }),
    fill [[cl.help takes a function, an object or a name: cl.help(cl.zeros), cl.help(x), cl.help "queue:read",
      cl.help "reductions".]],
    "The command luacl docs opens the manual.",
  }
end

return page
