local terminal = require "luacl.base.terminal"

local function has_color(environment, separator)
  local getenv, config = os.getenv, package.config
  rawset(os, "getenv", function(name)
    return environment[name]
  end)
  rawset(package, "config", separator or "/")
  local answer = terminal.has_color()
  rawset(os, "getenv", getenv)
  rawset(package, "config", config)
  return answer
end

describe("a terminal", function()
  it("has colour unless NO_COLOR is set or TERM is dumb", function()
    assert.is_true(has_color {})
    assert.is_true(has_color { TERM = "emacs" })
    assert.is_true(has_color { TERM = "xterm", NO_COLOR = "" })
    assert.is_false(has_color { TERM = "xterm", NO_COLOR = "1" })
    assert.is_false(has_color { TERM = "dumb" })
  end)

  it("has none in Windows' old console", function()
    assert.is_false(has_color({}, "\\"))
    assert.is_true(has_color({ WT_SESSION = "1" }, "\\"))
    assert.is_true(has_color({ TERM = "xterm" }, "\\"))
  end)
end)
