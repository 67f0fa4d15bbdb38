--- `luacl docs`: shows a page of the manual, a term of its glossary, or an entry of the reference.

local manual = require "luacl.cli.manual"

local USAGE = [[
usage: luacl docs [NAME]

Shows the manual's contents, or what NAME names:

  luacl docs guide            a page
  luacl docs arrays#making    one section of a page
  luacl docs work-item        a term of the glossary
  luacl docs cl.sort          a function, with an example
  luacl docs queue:read       a method
  luacl docs reductions       the functions of one topic

On a terminal, a long text goes through the program that PAGER names, or else less.]]

---@type luacl.Command
return {
  usage = USAGE,
  options = {},
  -- A topic may be several words.
  operands = math.huge,
  run = function(_, operands)
    manual.show(table.concat(operands, " "))
  end,
}
