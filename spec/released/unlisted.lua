-- Prints the lines that a release appends to names.txt: scripts/lua lua5.4 spec/released/unlisted.lua
-- Modules, commands, flags and variables are not in the types, so those are added by hand.
local names = require "spec.released.names"

local WIDTH = 110

local declared, sorted = names.declared(arg[1] or "lua/luacl/types/luacl.lua"), {}
for _, each in ipairs(names.released()) do
  declared[("%s %s %s"):format(each.kind, each.owner, each.name)] = nil
end
for name in pairs(declared) do
  sorted[#sorted + 1] = name
end
table.sort(sorted)

local lines, last_head = {}, nil
for _, whole in ipairs(sorted) do
  local head, name = whole:match "^(.*)( .*)$"
  if head == last_head and #lines[#lines] + #name <= WIDTH then
    lines[#lines] = lines[#lines] .. name
  else
    lines[#lines + 1], last_head = whole, head
  end
end
print(table.concat(lines, "\n"))
