-- Compiles the C files of this folder, for what Lua cannot do alone.
local shell = require "spec.support.shell"

local native = {}

local built = {}

--- The path of NAME.c as a shared library, or nil and the reason. Only a missing compiler is excused.
--- Further arguments go to the linker.
function native.library(name, ...)
  if select(2, shell.try("cc", "--version")) ~= 0 then
    return nil, "needs a C compiler, cc"
  end
  if not built[name] then
    local path = ("%s/%s.so"):format(shell.folder(), name)
    local source = ("spec/support/%s.c"):format(name)
    shell.run("cc", "-shared", "-fPIC", "-pthread", "-o", path, source, "-ldl", ...)
    built[name] = path
  end
  return built[name]
end

--- Source that gives a child the functions of host.c as the table `host`, or nil and the reason.
function native.host()
  local path, reason = native.library "host"
  local source = [[local host = setmetatable({}, { __index = function(_, name) ]]
    .. [[return assert(package.loadlib(%q, "host_" .. name)) end }); ]]
  return path and source:format(path), reason
end

--- As `library`, linked to the OpenCL loader that is in use. Also gives that loader's path.
function native.linked(name)
  local loader = os.getenv "OPENCL_DYLIB_PATH"
    or shell.read("/proc/self/maps"):match "(/[^\n]*/libOpenCL%.so[^\n]*)"
  if not loader then
    return nil, "needs to know which OpenCL loader is in use"
  end
  local path, reason = native.library(name, "-Wl,--no-as-needed,-rpath," .. loader:match "^.*/", loader)
  return path, reason, loader
end

--- The variables that put faulty.c, or NAME.c, between a child and its OpenCL loader, or nil and the reason.
--- What the file does not define is found in the loader.
function native.faulty(name)
  local path, reason, loader = native.linked(name or "faulty")
  return path and { OPENCL_DYLIB_PATH = path, FAULTY_LOADER = loader }, reason
end

return native
