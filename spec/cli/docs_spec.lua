local api = require "luacl.api"
local helpers = require "spec.support.helpers"
local markdown = require "luacl.help.markdown"
local shell = require "spec.support.shell"
local support = require "spec.cli.support"

--- What `luacl docs` prints to a pipe, from another folder and with no driver.
local function docs(...)
  local env = support.vendors(shell.folder())
  env.PAGER = "false"
  local result = support.luacl({ "docs", ... }, { cwd = "/", env = env })
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end

local function rendered(page, width, anchor)
  return markdown.render(shell.read("docs/" .. page .. ".md"), width, anchor) .. "\n"
end

describe("luacl docs", function()
  it("opens the contents, which say how to open each page", function()
    helpers.contains(docs(), "Tutorial\n---", "`luacl docs guide`", "[guide]", "[Reference]")
  end)

  it("opens a page or a section, as a user or a link names it", function()
    assert.equal(rendered("cli", 80), docs "cli")
    assert.equal(rendered("cli", 80), docs "docs/CLI.md")
    assert.matches("^History\n", docs "cli#history")
    assert.equal(rendered("cli", 80, "history"), docs "cli.md#history")
  end)

  it("opens an entry with its example, or a topic", function()
    helpers.contains(docs "sort", "cl.sort(a, [axis], [options]) -> Array\n", "\nExample\n", "--> 3  2  1")
    assert.matches("^queue:read%(", docs "queue:read")
    assert.matches("^Random numbers\n.*random:uniform", docs("random", "numbers"))
  end)

  it("explains a term of the glossary, before the entry of that name", function()
    for name, anchor in pairs {
      ["work-item"] = "work-item",
      ["Work groups"] = "work-group",
      ["compute unit"] = "work-group",
      ["lane"] = "vector-type",
      ["ushort"] = "element-type",
    } do
      assert.message(name).equal(rendered("glossary", 80, anchor), docs(name))
    end
    helpers.contains(docs "range", rendered("glossary", 80, "range") .. "\ncl.range(")
  end)

  it("opens a section of the contents", function()
    assert.equal(docs "#tutorial", docs "tutorial")
  end)

  it("prefers a page to the function of its name, and points to that", function()
    assert.matches("\n`luacl docs cl.matmul` shows the reference's entry.\n$", docs "matmul")
    assert.matches("^cl.matmul%(", docs "cl.matmul")
  end)

  it("can open every section that cl.help points to #anylua", function()
    local anchors = {}
    require("spec.api.support").each_entry(function(entry)
      local page, anchor = entry.see:match "^(.*)#(.*)$"
      if page then
        anchors[page] = anchors[page] or markdown.anchors(shell.read("docs/" .. page))
        assert(anchors[page][anchor], api.label(entry) .. " points to " .. entry.see)
      end
    end)
    assert.is_table(anchors["arrays.md"])
  end)

  it("gives a hint for a name that it lacks", function()
    for name, hint in pairs {
      ["instal.md"] = "no page or entry 'instal'; did you mean 'install'?",
      ["cl.zeroes"] = "did you mean 'cl.zeros'?",
      ["ravel"] = "write a:reshape(-1)",
      ["broadcastng"] = "did you mean 'broadcasting'?",
      ["list-item"] = "'list-item'\n",
      ["cli#histroy"] = "cli has no section 'histroy'; did you mean 'history'?",
      ["../README"] = "'luacl docs' lists the pages",
    } do
      local result = support.luacl { "docs", name }
      assert.same({ 1, "" }, { result.status, result.out })
      helpers.contains(result.err, hint)
    end
  end)

  it("says so if the pages are missing, and still has the entries", function()
    local folder = shell.folder()
    shell.run("cp", "-R", "lua", "bin", folder)
    local function run(...)
      local path = ("LUA_PATH=%s/lua/?.lua;%s/lua/?/init.lua"):format(folder, folder)
      return shell.try("env", path, os.getenv "LUACL_TEST_LUA", folder .. "/bin/luacl", "docs", ...)
    end
    helpers.contains((run()), "pages were not installed")
    helpers.contains((run "guide"), "pages were not installed")
    assert.matches("^cl.zeros%(", (run "zeros"))
  end)
end)

describe("the page on editors", function()
  it("has a command that prints the folder of the types", function()
    local code = shell.read("docs/editors.md"):match "\nluacl %-e '([^\n]*)'\n"
    local folder = support.luacl({ "-e", code }, { cwd = "/" }).out:match "[^\n]*"
    assert.equal(shell.read "lua/luacl/types/luacl.lua", shell.read(folder .. "/luacl.lua"))
  end)
end)

describe("luacl docs, in a terminal of 60 by 20,", function()
  local MARK = "sed 's/^/paged /'"

  local function shown(name, env)
    if select(2, shell.try("script", "--version")) ~= 0 then
      pending "needs util-linux's script"
    end
    env.TERM = env.TERM or "xterm"
    local line = "stty cols 60 rows 20; exec " .. support.line({ "docs", name }, env)
    return shell
      .run("env", "SHELL=/bin/sh", "timeout", "60", "script", "-qec", line, "/dev/null")
      :gsub("\r", "") .. "\n"
  end

  it("fits a long page to it, and gives that to the pager", function()
    assert.equal(rendered("cli", 60):gsub("[^\n]*\n", "paged %0"), shown("cli", { PAGER = MARK }))
  end)

  it("takes less by default", function()
    local folder = shell.folder()
    shell.run("chmod", "+x", shell.write(folder .. "/less", "#!/bin/sh\necho less; head -1"))
    local env = { PAGER = false, PATH = folder .. ":" .. os.getenv "PATH" }
    assert.equal("less\nThe luacl command\n", shown("cli", env))
  end)

  it("outlasts a Ctrl-C in the pager", function()
    assert.equal("still here\n", shown("cli", { PAGER = "kill -INT 0; echo still here" }))
  end)

  it("prints a short text, and any text if there is no pager to be had", function()
    assert.matches("^cl.version: string\n", shown("version", { PAGER = MARK }))
    assert.equal(rendered("cli", 60), shown("cli", { PAGER = "" }))
    assert.equal(rendered("cli", 60), shown("cli", { PAGER = MARK, TERM = "dumb" }))
    helpers.contains(shown("cli", { PAGER = "no-such-pager" }), "no-such-pager", rendered("cli", 60))
  end)
end)
