--- Lays out the manual's Markdown as plain text for a terminal. It knows only what those pages use. Pure.

local columns = require("luacl.base.text").width
local wrap = require "luacl.help.wrap"

local markdown = {}

local GAP, CODE_INDENT = "  ", "    "
local UNDERLINES = { "=", "-", "." }
--- A table overflows the line before its columns are made narrower than this.
local NARROWEST_COLUMN = 12

---@class luacl.MarkdownBlock
---@field kind "heading"|"code"|"table"|"item"|"paragraph"
---@field [integer] string its lines

--- A link's text, followed by where it leads. A page of the manual is named as `luacl docs` takes it.
---@param text string
---@param target string
---@return string
local function link(text, target)
  local page, section = target:match "^([%w_-]+)%.md(.*)$"
  if page and section == "" and text:lower() == page then
    return "[" .. text .. "]"
  elseif page then
    return (text == page .. ".md" and "" or text .. " ") .. "[" .. page .. section .. "]"
  end
  return target:find "^%a+://" and text ~= target and ("%s <%s>"):format(text, target) or text
end

--- Text without its marks, but for the backticks, which set code apart from the words around it.
---@param text string
---@return string
local function inline(text)
  local spans = {}
  text = text:gsub("`[^`]+`", function(span)
    spans[#spans + 1] = span
    return "\1"
  end)
  text = text:gsub("<!%-%-.-%-%->", ""):gsub("<br>", " ")
  text = text:gsub("!?(%b[])%(([^%s()]+)%)", function(label, target)
    return link(label:sub(2, -2), target)
  end)
  text = text:gsub("%*%*(%S.-)%*%*", "%1"):gsub("\\(%p)", "%1")
  return (text:gsub("\1", function()
    return table.remove(spans, 1)
  end))
end

---@param line string
---@return "heading"|"code"|"table"|"item"|nil
local function kind_of(line)
  return line:find "^%s*```" and "code"
    or line:find "^#+ " and "heading"
    or line:find "^%s*|" and "table"
    or (line:find "^%s*[-*] " or line:find "^%s*%d%d?%. ") and "item"
    or nil
end

---@param page string
---@return luacl.MarkdownBlock[]
local function blocks_of(page)
  local blocks, open = {}, nil
  for line in (page .. "\n"):gmatch "(.-)\r?\n" do
    local kind = kind_of(line)
    if open and open.kind == "code" then
      open[#open + 1] = kind ~= "code" and line or nil
      open = kind ~= "code" and open or nil
    elseif not line:find "%S" then
      open = nil
    elseif open and (kind == "table" and open.kind == kind or not kind and open.kind ~= "heading") then
      open[#open + 1] = line
    else
      open = { kind = kind or "paragraph", kind ~= "code" and line or nil }
      blocks[#blocks + 1] = open
    end
  end
  return blocks
end

--- The cells of a table, without its rule, and without its header if that is empty.
---@param block luacl.MarkdownBlock
---@return string[][] rows
---@return boolean has_header
local function cells_of(block)
  local rows = {}
  for _, line in ipairs(block) do
    if line:find "[^%s|:-]" then
      local row = {}
      for cell in line:gsub("\\|", "\2"):match("|(.*)"):gmatch "%s*(.-)%s*|" do
        row[#row + 1] = inline((cell:gsub("\2", "|")))
      end
      rows[#rows + 1] = row
    end
  end
  return rows, block[1]:find "[^%s|]" ~= nil
end

--- The width of each column. The widest give way first, but none cuts a word.
---@param rows string[][]
---@param width integer
---@return integer[]
local function column_widths(rows, width)
  local longest_cell, longest_word = {}, {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do
      longest_cell[i] = math.max(longest_cell[i] or 0, columns(cell))
      for word in cell:gmatch "%S+" do
        longest_word[i] = math.max(longest_word[i] or 0, columns(word))
      end
    end
  end
  local widths = {}
  for limit = math.max(width, NARROWEST_COLUMN), NARROWEST_COLUMN, -1 do
    local total = -#GAP
    for i, longest in ipairs(longest_cell) do
      widths[i] = math.max(longest_word[i] or 0, math.min(longest, limit))
      total = total + #GAP + widths[i]
    end
    if total <= width then
      break
    end
  end
  return widths
end

--- A row's cells side by side, each wrapped in its column.
---@param row string[]
---@param widths integer[]
---@return string
local function side_by_side(row, widths)
  local lines, margin = {}, 0
  for i, cell in ipairs(row) do
    local count = 0
    for part in wrap(cell, widths[i], "", ""):gmatch "[^\n]+" do
      count = count + 1
      local line = lines[count] or ""
      lines[count] = line .. (" "):rep(margin - columns(line)) .. part
    end
    margin = margin + widths[i] + #GAP
  end
  return table.concat(lines, "\n")
end

---@type table<string, fun(block: luacl.MarkdownBlock, width: integer): string>
local layouts = {}

function layouts.heading(block, width)
  local marks, title = block[1]:match "^(#+) +(.*)$"
  title = wrap(inline(title):gsub("`", ""), width, "", "")
  return title .. "\n" .. UNDERLINES[math.min(#marks, #UNDERLINES)]:rep(math.min(columns(title), width))
end

function layouts.code(block)
  return (table.concat(block, "\n"):gsub("[^\n]+", CODE_INDENT .. "%0"))
end

function layouts.paragraph(block, width)
  local indent = block[1]:match "^ *"
  return wrap(inline(table.concat(block, " ")), width, indent, indent)
end

function layouts.item(block, width)
  local bullet, text = table.concat(block, " "):match "^(%s*%S+ )(.*)$"
  return wrap(inline(text), width, bullet, (" "):rep(#bullet))
end

function layouts.table(block, width)
  local rows, has_header = cells_of(block)
  local widths, texts, separator = column_widths(rows, width), {}, "\n"
  for i, row in ipairs(rows) do
    texts[i] = side_by_side(row, widths)
    separator = texts[i]:find "\n" and "\n\n" or separator
  end
  local rules = {}
  for i, each in ipairs(widths) do
    rules[i] = ("-"):rep(each)
  end
  local header = has_header and table.remove(texts, 1) .. "\n" .. table.concat(rules, GAP) .. "\n" or ""
  return header .. table.concat(texts, separator)
end

--- The name that GitHub gives a heading in links.
---@param heading string
---@return string
local function anchor_of(heading)
  return (heading:gsub("^#+ +", ""):gsub("%]%b()", ""):lower():gsub("[^%w _-]", ""):gsub(" ", "-"))
end

--- The anchors of a page's headings, as a set.
---@param page string
---@return table<string, boolean>
function markdown.anchors(page)
  local anchors = {}
  for _, block in ipairs(blocks_of(page)) do
    if block.kind == "heading" then
      anchors[anchor_of(block[1])] = true
    end
  end
  return anchors
end

--- The terms that a glossary explains, each written as an anchor, with the anchor of its entry. They are its
--- headings, and the words in italics under those.
---@param page string
---@return table<string, string>
function markdown.terms(page)
  local terms, anchor = {}, nil
  for _, block in ipairs(blocks_of(page)) do
    if block.kind == "heading" then
      anchor = anchor_of(block[1])
      terms[anchor] = anchor
    elseif anchor then
      for term in table.concat(block, " "):gsub("`[^`]*`", ""):gmatch "%*([^*]+)%*" do
        terms[anchor_of(term)] = terms[anchor_of(term)] or anchor
      end
    end
  end
  return terms
end

--- The blocks from the heading with that anchor up to the next heading of its level or above.
---@param blocks luacl.MarkdownBlock[]
---@param anchor string
---@return luacl.MarkdownBlock[]
local function section_of(blocks, anchor)
  local section, level = {}, nil
  for _, block in ipairs(blocks) do
    local own_level = block.kind == "heading" and #block[1]:match "^#+"
    if level and own_level and own_level <= level then
      break
    end
    level = level or own_level and anchor_of(block[1]) == anchor and own_level
    section[#section + 1] = level and block or nil
  end
  return section
end

--- A page, or its section with that anchor, in lines of `width` columns. Code is never wrapped.
---@param page string
---@param width integer
---@param anchor? string
---@return string
function markdown.render(page, width, anchor)
  local blocks, parts, last_kind = blocks_of(page), {}, nil
  for _, block in ipairs(anchor and section_of(blocks, anchor) or blocks) do
    local text = layouts[block.kind](block, width)
    if text ~= "" then
      local separator = block.kind == "item" and last_kind == "item" and "\n" or "\n\n"
      parts[#parts + 1] = (last_kind and separator or "") .. text
      last_kind = block.kind
    end
  end
  return table.concat(parts)
end

return markdown
