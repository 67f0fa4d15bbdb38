local entries = require "luacl.frontend.entries"
local evaluate = require "luacl.cli.evaluate"
local frontend = require "spec.frontend.support"
local helpers = require "spec.support.helpers"
local source = require "luacl.frontend.source"
local support = require "spec.cli.support"

local IMPORT = "result = require('spec.frontend.support').result"

describe("the command keeps the text of functions", function()
  it("in piped input", function()
    local input = IMPORT
      .. [[

local k, function_name = 2
local function f(x)
  return x * k
end
local g = function() return 3 end
= result(function() return 4.0 end)
result(function() return 5 end);
result(f), result(g)
node = require("luacl.frontend.source").find(g)
node.line, node.chunk.lines[node.line]
]]
    local expected = "4.0\n5\n(binary * x _G.k)\t3\n6\tlocal g = function() return 3 end\n"
    assert.same({ out = expected, err = "", status = 0 }, support.luacl({}, { input = input }))
  end)

  it("in -e, and in a program from standard input", function()
    local words =
      { "-e", IMPORT, "-e", "f = function() return 1 end", "-e", "g = function() return 1.0 end", "-" }
    local input =
      "\239\187\191#!luacl\r\nprint(result(f), result(g), result(function() return 2 end))\nerror 'x'"
    local outcome = support.luacl(words, { input = input })
    assert.same({ "1\t1.0\t2\n", 1 }, { outcome.out, outcome.status })
    helpers.contains(outcome.err, "stdin:3: x")
  end)

  it("at the prompt, where every entry starts at line 1", function()
    local terminal = support.terminal { TERM = "dumb" }
    finally(terminal.close)
    terminal.ask(IMPORT .. "\n")
    terminal.ask "f = function() return 2 end\n"
    terminal.ask "g = function() return 2.0 end\n"
    terminal.ask "function h()\n"
    terminal.ask "return 3 end\n"
    assert.equal("2\t2.0\t3", (terminal.ask "result(f), result(g), result(h)\n"))
  end)

  it("until there is too much of it", function()
    local function enter(text)
      return assert(evaluate.compile(text, "stdin", 1))(function(...)
        return ...
      end)
    end
    local old = enter "function() return 1 end"
    entries.keep("other", 1, "", ("-"):rep(8 * 1024 * 1024))
    assert.equal("2", frontend.result(enter "function() return 2 end"))
    helpers.contains(select(2, source.find(old)), "enter it again")
  end)
end)
