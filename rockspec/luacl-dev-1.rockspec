rockspec_format = "3.0"
package = "luacl"
version = "dev-1"

source = {
  -- `luarocks make` ignores this. For `luarocks build`, put the address of your repository here.
  url = "git+file:///path/to/luacl",
}

description = {
  summary = "OpenCL for Lua",
  detailed = [[
Runs OpenCL C kernels on GPUs and CPUs from Lua 5.1 to 5.5 and LuaJIT.
Building needs Rust, but no OpenCL SDK: the driver is loaded at run time.]],
  license = "MIT",
  labels = { "opencl", "gpu" },
}

dependencies = {
  "lua >= 5.1, < 5.6",
}

build = {
  type = "command",
  build_command = [["$(LUA)" scripts/build.lua core "$(LIBDIR)"]],
  install_command = [["$(LUA)" scripts/build.lua install "$(LUADIR)" "$(BINDIR)"]],
  copy_directories = { "docs", "examples" },
  platforms = {
    -- Untested, as is macOS, which needs nothing of its own here.
    windows = { build_command = [["$(LUA)" scripts/build.lua core "$(LIBDIR)" "$(LUA_LIBDIR)/$(LUALIB)"]] },
  },
}
