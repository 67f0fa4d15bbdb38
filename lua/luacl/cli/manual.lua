--- Looks a name up among the manual's pages, the glossary's terms and the reference's entries.

local console = require "luacl.cli.console"
local core = require "luacl.core"
local find = require "luacl.help.find"
local help_page = require "luacl.help.page"
local hints = require "luacl.api.hints"
local interpreter = require "luacl.cli.interpreter"
local markdown = require "luacl.help.markdown"
local merge = require "luacl.base.merge"
local pager = require "luacl.cli.pager"

local internal = core.internal

local manual = {}

local CONTENTS = "readme"
local CONTENTS_NOTE = "A name in brackets is a page. To open [guide], run `luacl docs guide`.\n\n"
  .. "To look up a function, run `luacl docs cl.zeros`, for example."
local DEFAULT_WIDTH, MIN_WIDTH, MAX_WIDTH = 80, 40, 100
local MAX_PAGE_BYTES = 16 * 1024 * 1024

--- The paths of the manual's pages, by their names in lower case. A rock keeps docs/ beside the folder of its
--- command, as a checkout does. A link to a checkout's command leads there only through the modules.
---@return table<string, string>
local function find_pages()
  local beside_command = (interpreter.script():match "^.*[/\\]" or "") .. "../docs/"
  local beside_modules = require("luacl.base.source_root"):sub(2) .. "../../docs/"
  for _, folder in ipairs { beside_command, beside_modules } do
    local pages = {}
    for _, name in ipairs(internal.list_folder(folder) or {}) do
      if name:find "%.md$" then
        pages[name:sub(1, -4):lower()] = folder .. name
      end
    end
    if pages.reference and pages.cli then
      return pages
    end
  end
  return {}
end

---@return integer
local function text_width()
  local is_terminal, width = internal.terminal()
  return is_terminal and width > 0 and math.max(MIN_WIDTH, math.min(width, MAX_WIDTH)) or DEFAULT_WIDTH
end

---@param path string
---@return string
local function read_page(path)
  local page, cause = console.read(path, MAX_PAGE_BYTES)
  return page or error("cannot read the manual: " .. tostring(cause), 0)
end

--- A page or one of its sections, and how to reach a function that has the page's name.
---@param path string
---@param name string
---@param anchor? string
---@return string
local function page_text(path, name, anchor)
  local page = read_page(path)
  if anchor and not markdown.anchors(page)[anchor] then
    error(("the page %s has no section %s"):format(name, internal.suggest(anchor, markdown.anchors(page))), 0)
  elseif name == CONTENTS then
    page = page:gsub("\n", "\n\n" .. CONTENTS_NOTE .. "\n", 1)
  elseif not anchor and find.named("cl." .. name)[1] then
    page = ("%s\n\n`luacl docs cl.%s` shows the reference's entry."):format(page, name)
  end
  return markdown.render(page, text_width(), anchor)
end

--- The glossary's entry for a term, which may be in the plural.
---@param name string
---@param pages table<string, string>
---@return string?
local function definition(name, pages)
  local glossary = pages.glossary and read_page(pages.glossary) or ""
  local terms, term = markdown.terms(glossary), name:lower():gsub(" ", "-")
  local anchor = terms[term] or terms[term .. "s"] or terms[term:match "^(.+)s$"]
  return anchor and markdown.render(glossary, text_width(), anchor) or nil
end

--- What the glossary and the reference say of a name, in that order.
---@param name string
---@param pages table<string, string>
---@return string?
local function description(name, pages)
  local matches = find.named(name)
  local paragraphs = matches[1] and help_page.of_matches(matches) or {}
  table.insert(paragraphs, 1, definition(name, pages) or "")
  local text = help_page.join(paragraphs)
  return text ~= "" and text or nil
end

---@param name string
---@param pages table<string, string>
---@return string
local function refusal(name, pages)
  local terms = markdown.terms(pages.glossary and read_page(pages.glossary) or "")
  local named = hints.member(name, merge(merge(terms, find.names), pages))
  if not pages.reference then
    return ("the manual's pages were not installed with this luacl, and the reference has no %s"):format(
      named
    )
  end
  return ("the manual has no page or entry %s\n'luacl docs' lists the pages."):format(named)
end

--- A page is also taken as links write it, such as `docs/arrays.md#making`.
---@param name string
---@return string
local function text_of(name)
  local pages = find_pages()
  local page, anchor = name:lower():match "^([^#]*)#?(.*)$"
  page = (page == "" or page == "contents") and CONTENTS or page:gsub("^docs/", ""):gsub("%.md$", "")
  if pages[page] then
    return page_text(pages[page], page, anchor ~= "" and anchor or nil)
  end
  local text = description(name, pages) or pcall(core.type, name) and definition("element type", pages)
  if text then
    return text
  elseif pages[CONTENTS] and markdown.anchors(read_page(pages[CONTENTS]))[page] then
    return page_text(pages[CONTENTS], CONTENTS, page)
  elseif page == CONTENTS then
    error(
      "the manual's pages were not installed with this luacl; 'luacl docs cl' still lists the reference",
      0
    )
  end
  error(refusal(anchor ~= "" and page or name:gsub("^docs/", ""):gsub("%.md$", ""), pages), 0)
end

--- Shows what `luacl docs NAME` does. A page comes before a term or a function of the same name.
---@param name string
function manual.show(name)
  pager(text_of(name))
end

--- Shows what `?NAME` does at the prompt, where a page comes last, and `cl.help` says if nothing has the
--- name.
---@param name string
function manual.explain(name)
  local pages = find_pages()
  local text = description(name, pages)
  if text then
    console.print(text)
  elseif pages[name:lower():match "^[^#]*"] then
    manual.show(name)
  else
    require("luacl.help").help(name)
  end
end

return manual
