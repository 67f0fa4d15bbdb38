-- Compiles or installs what each contestant needs, and says how to start it.

local shell = require "bench.harness.shell"

---@class bench.Contestant
---@field name string "luacl" or a peer's name
---@field label string the name, with the interpreter if there is one
---@field lua? string the interpreter
---@field command string

local PREBUILT = os.getenv "BENCH_PREBUILT"
local BINARIES = PREBUILT or "build/bench"
local VENV = "build/bench-venv"
local COMPILE = "${CC:-cc} -std=gnu11 -O3 -Wall $CFLAGS"
local MACOS = shell.words("uname")[1] == "Darwin"
-- The versioned name is there without the loader's development package.
local OPENCL = MACOS and "-framework OpenCL" or "-l:libOpenCL.so.1"
local MODULE = MACOS and "-bundle -undefined dynamic_lookup" or "-shared -fPIC"

local contestants = {}

---@param output string
---@param sources string[] a change in any of them counts
---@param command string makes `output`
---@return boolean exists
local function make(output, sources, command)
  local current = shell.run("test -e %s", output)
  if PREBUILT then
    return current
  end
  for _, source in ipairs(sources) do
    current = current and shell.run("test %s -nt %s", output, source)
  end
  return current or shell.run("mkdir -p %s && sh -c %s", output:match "^(.*)/", command)
end

---@param output string
---@param sources string[] the first is compiled
---@param flags string
---@return boolean exists
local function compile(output, sources, flags)
  return make(output, sources, shell.format(COMPILE .. " -o %s %s " .. flags, output, sources[1]))
end

---@param feature string such as "lua54" or "luajit"
---@return string flags
local function lua_header_flags(feature)
  local name = feature:gsub("5(%d)", "5.%1")
  local flags = table.concat(shell.words("pkg-config --cflags %s 2>/dev/null", name), " ")
  return flags ~= "" and flags or "-I/usr/include/" .. (name == "luajit" and "luajit-2.1" or name)
end

---@param folder string
---@param peer bench.Peer
---@param lua string
---@return string? command
---@return string? reason
local function prepare_lua(folder, peer, lua)
  local feature = shell.words("%s scripts/build.lua feature", lua)[1]
  local modules = BINARIES .. "/" .. feature
  local flags = MODULE .. " " .. lua_header_flags(feature)
  for _, source in ipairs { "bench/worker/clocks.c", peer.native and folder .. peer.native .. ".c" } do
    if not compile(modules .. source:match "(/[^/]+)%.c$" .. ".so", { source }, flags) then
      return nil, ("%s did not build: it needs a C compiler and the headers of %s"):format(source, lua)
    end
  end
  if peer.rust then
    local output = ("%s/%s.so"):format(modules, peer.rust)
    -- The module is part of a second core, so whatever renews the first renews it too.
    local sources = { folder .. peer.rust .. ".rs", "build/" .. feature .. "/luacl/core.so" }
    local command =
      shell.format("%s scripts/build.lua variant %s %s", lua, (peer.rust:gsub("_", "-")), output)
    if not make(output, sources, command) then
      return nil, peer.rust .. ".rs did not build"
    end
  end
  return shell.format("BENCH_MODULES=%s scripts/lua %s %s", modules, lua, folder .. peer.file)
end

---@param folder string
---@param peer bench.Peer
---@return string? command
---@return string? reason
local function prepare_c(folder, peer)
  local program = BINARIES .. folder:match "/[^/]+/$" .. peer.file:gsub("%.c$", "")
  local sources = { folder .. peer.file, "bench/worker/worker.c", "bench/worker/worker.h" }
  local flags = ("bench/worker/worker.c -Ibench/worker %s %s -lm"):format(peer.libraries or "", OPENCL)
  if not compile(program, sources, flags) then
    return nil, peer.file .. " did not build: it needs a C compiler and OpenCL's headers (opencl-c-headers)"
  end
  return shell.format("%s", program)
end

---@param python string
---@param modules string separated by spaces
---@return boolean
local function has_modules(python, modules)
  local script = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1].split())))"
  return shell.run("%s -c %s %s 2>/dev/null", python, script, modules)
end

---@param peer bench.Peer
---@return string? python one that can import the peer's module
local function find_python(peer)
  local chosen = os.getenv "PYTHON"
  local private = VENV .. "/bin/python"
  for _, python in ipairs(chosen and { chosen } or { "python3", private }) do
    if has_modules(python, peer.module) then
      return python
    end
  end
  if chosen or not peer.install then
    return nil
  end
  print(("Installing %s into %s"):format(peer.install, VENV))
  local install = "python3 -m venv %s && %s -m pip install -q --disable-pip-version-check --retries 1 "
  return shell.run(install .. peer.install, VENV, private) and private or nil
end

---@param folder string
---@param peer bench.Peer
---@return string? command
---@return string? reason
local function prepare_python(folder, peer)
  local python = find_python(peer)
  if not python then
    return nil, ("set PYTHON to an interpreter that can import %s"):format((peer.module:gsub(" ", " and ")))
  end
  return shell.format("PYTHONPATH=bench/worker${PYTHONPATH:+:$PYTHONPATH} %s %s", python, folder .. peer.file)
end

---@param suite bench.Suite
---@param all? boolean also the peers that no row names
---@return bench.Peer[] entrants luacl, and the peers that the suite's rows name
local function entrants(suite, all)
  local named = {}
  for _, row in ipairs(suite.rows) do
    for _, name in ipairs(row.peers) do
      named[name] = true
    end
  end
  local list = { { name = "luacl", file = "luacl_worker.lua" } }
  for _, peer in ipairs(suite.peers) do
    list[#list + 1] = (all or named[peer.name]) and peer or nil
  end
  return list
end

---@param suite bench.Suite
---@param compiled_only? boolean for a run elsewhere: every peer that needs a compiler, and no Python
---@return bench.Contestant[] ready luacl comes first, under the interpreter that is judged
function contestants.prepare(suite, compiled_only)
  local folder = "bench/suites/" .. suite.name .. "/"
  local ready = {}

  local function add(peer, lua, command, reason)
    local label = lua and ("%s on %s"):format(peer.name, lua:match "[^/]+$") or peer.name
    if command then
      ready[#ready + 1] = { name = peer.name, label = label, lua = lua, command = command }
    elseif #ready == 0 then
      error(reason, 0)
    else
      print(("%s is skipped: %s"):format(label, reason))
    end
  end

  for _, peer in ipairs(entrants(suite, compiled_only)) do
    if peer.file:find "%.lua$" then
      for lua in assert(os.getenv "BENCH_LUAS"):gmatch "%S+" do
        add(peer, lua, prepare_lua(folder, peer, lua))
      end
    elseif peer.file:find "%.c$" then
      add(peer, nil, prepare_c(folder, peer))
    elseif not compiled_only then
      add(peer, nil, prepare_python(folder, peer))
    end
  end
  return ready
end

return contestants
