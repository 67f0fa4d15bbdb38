local cl = require "luacl"
local helpers = require "spec.support.helpers"
local numerical = require "spec.support.numerical"
local support = require "spec.support.arrays"

local at, near, refused, tabulate = numerical.at, numerical.near, numerical.refused, numerical.tabulate
local wavy = numerical.wavy

local LENGTHS = { b = 2, h = 3, i = 3, j = 4, k = 5, l = 2, u = 1, z = 0 }

local function letters_of(term)
  return helpers.list(#term, function(i)
    return term:sub(i, i)
  end)
end

local function look_up(term, values)
  return helpers.list(#term, function(i)
    return values[term:sub(i, i)]
  end)
end

--- Operands for explicit subscripts, and their contraction by loops over every letter.
local function plain_einsum(subscripts)
  local inputs, output = subscripts:match "(.*)%->(.*)"
  local terms, arrays, lists, summed = {}, {}, {}, ""
  for term in inputs:gmatch "%a+" do
    local array = wavy(look_up(term, LENGTHS), #terms)
    terms[#terms + 1], arrays[#arrays + 1], lists[#lists + 1] = term, array, array:totable()
  end
  for letter in inputs:gmatch "%a" do
    summed = (output .. summed):find(letter) and summed or summed .. letter
  end
  local expected = tabulate(look_up(output, LENGTHS), function(outer)
    local sum = 0
    tabulate(look_up(summed, LENGTHS), function(inner)
      local indices, product = {}, 1
      for place, letter in ipairs(letters_of(output .. summed)) do
        indices[letter] = outer[place] or inner[place - #outer]
      end
      for i, term in ipairs(terms) do
        product = product * at(lists[i], look_up(term, indices))
      end
      sum = sum + product
    end)
    return sum
  end)
  return arrays, expected
end

describe("einsum #kernels", function()
  --- Explicit subscripts, and after `=` the way that they are given if that differs.
  local CASES = [[
    ij,jk->ik=ij,jk  ji->ij=ji  ii->=ii  iij->ji  i,j->ij=i,j  ij,ij->i  bhij,hjk->bhik=...ij,...jk
    ij,jk,kl,l->i  iuj,ju->ui  iz,zk->ik]]
  local MORE = [[
    bihj,bkhj->bhik  ijk,kjl->li  i,i,i->  ij,k->  jbh,jh->bh=j...,j...->...  iij,jkk->ik  ij,jk,ki->
    bij,bjk,bk->bi  zj,jk->zk]]
  for case in support.choose(CASES, CASES .. " " .. MORE):gmatch "%S+" do
    it("agrees with loops on " .. case, function()
      local arrays, expected = plain_einsum(case:match "[^=]*")
      near(expected, cl.einsum(case:match "[^=]*$", helpers.unpack(arrays)), 1e-4)
    end)
  end

  it("broadcasts an axis of length 1, and keeps the operands' type", function()
    local product = cl.einsum("i, i -> i", cl.array({ 100 }, "char"), support.counting(2, "char"))
    support.holds(product, { 100, -56 }, "char")
  end)

  it("gives a view of one operand that it does not sum", function()
    local a = cl.zeros { 2, 2 }
    cl.einsum("ii->i", a):set(1)
    support.holds(a, { { 1, 0 }, { 0, 1 } })
  end)

  it("multiplies in an order that makes nothing large", function()
    if support.SIMULATED then
      return pending "too large for a simulator"
    end
    -- The product of the first two would take 4 TB.
    local tall = cl.ones { 2 ^ 20, 2 }
    assert.equal(2 ^ 21, cl.einsum("ij,kj,kl->il", tall, tall, tall)[{ 1, 1 }])
  end)

  it("is the same when it is compiled", function()
    numerical.agrees(function(a, b)
      return cl.einsum("bij,jk->kbi", a, b), cl.einsum("bij,jj->", a, b), a:vecdot(b[1])
    end, wavy { 2, 3, 4 }, wavy { 4, 4 })
  end)

  refused("cl.einsum(a, a)", "cl.einsum", "subscripts")
  refused("cl.einsum('ij,jk', a)", "2 operands")
  refused("cl.einsum('ij', 1)", "operand 1")
  refused("cl.einsum('ijk', a)", "'ijk'", "{2, 3}")
  refused("cl.einsum('i..', a)", "'i..'")
  refused("cl.einsum('ij->i->j', a)", "cl.einsum")
  refused("cl.einsum('ij,ij', a, a:transpose())", "'i'", 2, 3)
  refused("cl.einsum('ii', a[{ { 1 } }])", "'i'", 1, 3)
  refused("cl.einsum('ij->k', a)", "'k'", "no operand")
  refused("cl.einsum('ij->ii', a)", "'i'", "twice")
  refused("cl.einsum('...j->j', a)", "'...'")
end)

describe("tensordot and vecdot #kernels", function()
  it("pair the last axes with the first, or those that are listed", function()
    local arrays, expected = plain_einsum "ijk,jkl->il"
    near(expected, cl.tensordot(arrays[1], arrays[2]), 1e-4)
    near(expected, arrays[1]:tensordot(arrays[2], { { 2, -1 }, { 1, 2 } }), 1e-4)
    arrays, expected = plain_einsum "i,j->ij"
    near(expected, cl.tensordot(arrays[1], arrays[2], 0))
  end)

  it("broadcast the other axes, and give a Lua value for two vectors", function()
    local arrays, expected = plain_einsum "bij,ij->bj"
    near(expected, cl.vecdot(arrays[1], arrays[2], -2))
    assert.equal(14, support.counting(3):vecdot(support.counting(3)))
  end)

  refused("a:tensordot(a, 1)", "array:tensordot", "differ in length")
  refused("a:tensordot(v)", "array:tensordot", "2 axes")
  refused("a:tensordot(a, { { 1, 2 }, 1 })", "array:tensordot", "paired")
  refused("a:vecdot(cl.empty(1))", "array:vecdot", "differ in length")
  refused("a:vecdot(cl.empty { 4, 3 })", "array:vecdot", "broadcast")
end)
