-- Runs the Lua in the README and the docs. A page's blocks form one program, and each `-->` comment gives
-- a line that it must print. A block that opens with "```lua skip" is left out.
local shell = require "spec.support.shell"

--- What a page's examples take for granted, as source that sets globals and writes files.
local GIVEN = {
  ["docs/async.md"] = [[
    cl = require "luacl"
    ctx = cl.context()
    queue, uploads, launches = ctx:queue(), ctx:queue(), ctx:queue()
    count = 4
    host, input, output = cl.host("float", count), cl.host("float", count), cl.host("float", count)
    buffer = ctx:buffer(host)
    kernel = ctx:program("kernel void add(global float *x) { x[get_global_id(0)] += 1; }"):kernel()
  ]],
  ["docs/programs.md"] = [[
    ctx = require("luacl").context()
    require("spec.support.shell").write("kernels/nbody.cl", "kernel void k(global int *x) { *x = TILE; }")
  ]],
}

--- A page's Lua, with all other lines blank so that errors give the page's own line numbers.
local function lua_of(page)
  local lines, inside, runs = {}, false, false
  for line in (page .. "\n"):gmatch "(.-)\r?\n" do
    local label = line:match "^%s*```%s*(.-)%s*$"
    if label then
      inside, runs = not inside, not inside and label == "lua"
      assert(runs or label == "lua skip" or not label:find "^lua", "unknown kind of block: " .. label)
    end
    lines[#lines + 1] = runs and not label and line or ""
  end
  assert(not inside, "a block is not closed")
  return table.concat(lines, "\n")
end

--- Runs the Lua of a page in a child process. Gives true, or nil and what went wrong.
local function run(name, source)
  local program = ([[
    require "spec.support.collector"
    %s
    assert((loadstring or load)(%q, %q))()
  ]]):format(GIVEN[name] or "", source, "@" .. name)
  local result = shell.lua(program, { cwd = shell.folder() })
  if result.status ~= 0 then
    return nil, result.output
  end
  local output, from = "\n" .. result.output, 1
  for line in source:gmatch "%-%-> ([^\n]*)" do
    local _, last = output:find("\n" .. line .. "\n", from, true)
    if not last then
      return nil, ("%s did not print %q:%s"):format(name, line, output)
    end
    from = last
  end
  return true
end

describe("the Lua in", function()
  local pages = shell.files "docs"
  table.insert(pages, 1, "README.md")
  for _, name in ipairs(pages) do
    local source = name:find "%.md$" and lua_of(shell.read(name)) or ""
    if source:find "%S" then
      it(name .. " runs", function()
        assert(run(name, source))
      end)
    end
  end
end)

describe("the check of the docs", function()
  it("shares locals between blocks, and leaves out the others", function()
    local page = "```lua\nlocal x = 1\n```\n```lua skip\n?\n```\n```sh\n?\n```\n```lua\nprint(x) --> 1\n```"
    assert(run("page.md", lua_of(page)))
  end)

  it("reports an error at the page's line", function()
    local _, why = run("page.md", lua_of "# Title\n\n```lua\nerror 'broken'\n```")
    assert.matches("page.md:4: broken", why, 1, true)
  end)

  it("reports a line that was not printed", function()
    local _, why = run("page.md", lua_of "```lua\nprint(12) --> 1\n```")
    assert.matches('did not print "1"', why, 1, true)
  end)
end)
