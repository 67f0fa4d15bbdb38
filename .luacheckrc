-- Only what every supported Lua has, and the names that portable code tests for before it uses them.
std = "min"
read_globals = {
  "jit",
  "loadstring",
  "newproxy",
  "rawlen",
  "setfenv",
  "unpack",
  math = { fields = { "maxinteger", "mininteger", "tointeger", "type" } },
  package = { fields = { "loaders", "searchers", "searchpath" } },
  string = { fields = { "pack", "unpack" } },
  table = { fields = { "move", "pack", "unpack" } },
}
max_line_length = 110

files["spec"] = { std = "+busted" }
