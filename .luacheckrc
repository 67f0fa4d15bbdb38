-- Only what every supported Lua has, and the names that portable code tests for before it uses them.
std = "min"
read_globals = {
  "jit",
  "loadstring",
  "newproxy",
  "rawlen",
  "setfenv",
  "unpack",
  math = { fields = { "maxinteger", "mininteger", "tointeger", "type", "ult" } },
  package = { fields = { "loaders", "searchers", "searchpath" } },
  string = { fields = { "pack", "unpack" } },
  table = { fields = { "move", "pack", "unpack" } },
}
max_line_length = 110

files["spec"] = { std = "+busted" }
files["examples/love"] = { globals = { "love" } }
files["spec/love"] = { std = "+busted", globals = { "love" } }
-- These programs stand for what users have written, so their layout stays as it is.
files["bench/plain"] = { max_line_length = false }
-- The library has its own `pairs`, for the reason that luacl.base.next gives.
files["lua"] = { not_globals = { "pairs" } }
for _, name in ipairs { "api", "base/import.lua", "base/pairs.lua", "compiler/stand_ins.lua", "init.lua" } do
  files["lua/luacl/" .. name] = { read_globals = { "pairs" } }
end
