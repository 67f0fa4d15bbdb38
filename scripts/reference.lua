-- Writes the files that are made from the API's description. `make reference` runs it.
-- usage: scripts/lua INTERPRETER scripts/reference.lua

local internal = require("luacl.core").internal

for path, text in pairs(require "scripts.reference.files") do
  internal.write_file(path, text)
end
