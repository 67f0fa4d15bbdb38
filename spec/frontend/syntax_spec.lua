local source = require "luacl.frontend.source"
local support = require "spec.frontend.support"

local function body_of(text)
  return assert(source.find(assert(support.load(text)))).body
end

describe("the syntax tree", function()
  it("has each kind of statement and expression", function()
    local CASES = {
      ["local a, b = nil, true"] = "(local [a b] [(nil) (true)])",
      ["local function f(x, ...) end"] = "(local_function f (function f [x] []))",
      ["function a.b:c() end"] = "(assign [(index (index _G.a 'b') 'c')] [(function a.b:c [self] [])])",
      ["a[1], b = -2 ^ 3, not (c)"] = "(assign [(index _G.a 1) _G.b] "
        .. "[(unary - (binary ^ 2 3)) (unary not (paren _G.c))])",
      ["f { 1, k = 2, [3] = 4 }"] = "(call _G.f [(table [[1] ['k' 2] [3 4]])])",
      ["a:m 's'"] = "(method _G.a m ['s'])",
      ["if a then elseif b then f() else end"] = "(if [[_G.a []] [_G.b [(call _G.f [])]]] [])",
      ["while false do do break end end"] = "(while (false) [(do [(break)])])",
      ["repeat local x until x"] = "(repeat x [(local [x] [])])",
      ["for i = i, 2, 3 do f(i) end"] = "(for i _G.i 2 3 [(call _G.f [i])])",
      ["for k, v in k do end"] = "(for_in [k v] [_G.k] [])",
      ["return 1 + 2 * 3 .. 4 .. 5"] = "(return [(binary .. (binary + 1 (binary * 2 3)) (binary .. 4 5))])",
      ["return 2, 2.0, 1e3, 0x10, 9007199254740993"] = "(return [2 2.0 1000.0 16 9007199254740993])",
    }
    for text, expected in pairs(CASES) do
      assert.equal(expected, support.show(body_of(text)[1]))
    end
  end)

  it("gives strings the bytes that this Lua does", function()
    local LITERALS =
      { [["\a\b\f\n\r\t\v\\\"\'\0\65\0651\255"]], '"a\\\nb\200\\n"', "[==[\n]]\\n]==]", '"\\q"' }
    for _, escape in ipairs { "\\x41\\xff", "a\\z \n b", "\\u{48}\\u{20AC}", "\\\200" } do
      LITERALS[#LITERALS + 1] = '"' .. escape .. '"'
    end
    for _, literal in ipairs(LITERALS) do
      local chunk = support.load("return " .. literal)
      if chunk then
        assert.equal(chunk(), assert(source.find(chunk)).body[1].values[1].value)
      end
    end
  end)

  it("links each name to its declaration, even across functions", function()
    local outer, inner = support.load [[
      local a, b, c = 1, type ""
      local a = a
      return function() b = 2 return a end,
        function() return a, b, c end]]()
    local names = source.find(inner).body[1].values
    local a, b, c = names[1].declaration, names[2].declaration, names[3].declaration
    assert.equal(a, source.find(outer).body[2].values[1].declaration)
    assert.same({ 2, 1, 1 }, { a.line, a.value.declaration.line, a.value.declaration.value.value })
    assert.same({ b = true }, { a = a.assigned, b = b.assigned, b_value = b.value, c_value = c.value })
  end)

  it("puts an operator on its own line", function()
    local sum = body_of("return a -- +\n\n  + --\n b")[1].values[1]
    assert.same({ 1, 3, 4 }, { sum.left.line, sum.line, sum.right.line })
  end)

  if support.load "::label::" then
    it("links each goto to its label", function()
      local body = body_of "::top:: do goto top goto out end ::out::"
      assert.equal(body[1], body[2].body[1].label)
      assert.equal(body[3], body[2].body[2].label)
      assert.same({ top = true }, { top = body[1].backward, out = body[3].backward })
    end)
  end
end)
