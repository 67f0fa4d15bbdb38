--- Finds the syntax tree of a Lua function. Text counts only if it compiles to the function's own bytecode.

local Chunk = require "luacl.frontend.chunk"
local bytecode = require "luacl.frontend.bytecode"
local interpreted = require "luacl.base.interpreted"
local origin = require "luacl.frontend.origin"

local source = {}

local IN_C = "the function is written in C, and a kernel needs Lua: write the same in Lua"
local STRIPPED = "the function is from bytecode that was stripped of its names and lines: "
  .. "load it from its .lua file"
local AMBIGUOUS = "%s:%d has several functions that this Lua cannot tell apart, since only the spelling of "
  .. "their numbers differs: put each on a line of its own"
local TOO_LARGE = "luacl cannot parse %s, as %s: define the function in a smaller file"
local UNPARSED = "luacl cannot parse %s (%s): write that line in another way"

--- A generation of recent chunks ends once it has this many bytes of text.
local GENERATION_BYTES = 1024 * 1024
--- What a chunk counts for at the least.
local MIN_BYTES = 2048

--- The tree of each closure that has been found.
---@type table<function, luacl.syntax.Node>
source.known = setmetatable({}, { __mode = "k" })

---@type table<any, luacl.syntax.Node>
local by_prototype = setmetatable({}, { __mode = "kv" })

--- The chunks that were used last, as two sets. They keep trees alive from one closure to the next.
local generations = { young = {}, old = {}, bytes = 0 }

---@param chunk luacl.syntax.Chunk
local function keep_recent(chunk)
  if not generations.young[chunk] then
    if generations.bytes >= GENERATION_BYTES then
      generations = { young = {}, old = generations.young, bytes = 0 }
    end
    generations.bytes = generations.bytes + math.max(chunk.size, MIN_BYTES)
    generations.young[chunk] = true
  end
end

local funcinfo = jit and package.preload["jit.util"] and require("jit.util").funcinfo

--- What all closures of a prototype share, or nil for a C function. Only LuaJIT shows the prototype.
---@param fn function
---@return any
local function prototype_of(fn)
  local prototype = funcinfo and funcinfo(fn).proto
  if prototype then
    return prototype
  end
  return debug.getinfo(fn, "S").what ~= "C" and string.dump(fn) or nil
end

---@param fn function
---@return luacl.syntax.Node?, string? reason
local function search(fn)
  local info = debug.getinfo(fn, "S")
  if info.linedefined < 0 then
    return nil, IN_C -- LuaJIT has parts of its library as bytecode
  elseif info.source == "=?" or jit and info.lastlinedefined == 0 then
    return nil, STRIPPED
  end
  local dump = string.dump(fn)
  local texts, reason = origin.texts(info)
  for _, text in ipairs(texts) do
    local chunk, fault, is_limit = Chunk.parse(text, info.short_src)
    if chunk then
      local node, is_ambiguous = chunk:match(info, dump)
      if node then
        return node
      elseif is_ambiguous then
        return nil, AMBIGUOUS:format(info.short_src, info.linedefined)
      end
    elseif is_limit then
      reason = TOO_LARGE:format(info.short_src, fault)
    elseif bytecode.of_chunk(text.code, info.source) then
      reason = UNPARSED:format(info.short_src, fault)
    end
  end
  return nil, reason
end

--- The tree of a function, which all closures of its prototype share. Otherwise gives nil, and a reason that
--- says what to do.
---@param fn function
---@return luacl.syntax.Node?, string? reason
function source.find(fn)
  local node = source.known[fn]
  if node then
    return node
  end
  local prototype = prototype_of(fn)
  if not prototype then
    return nil, IN_C
  end
  node = by_prototype[prototype]
  if not node then
    local found, reason = interpreted(search)(fn)
    if not found then
      return nil, reason
    end
    node = found
    by_prototype[prototype] = node
  end
  keep_recent(node.chunk)
  source.known[fn] = node
  return node
end

local WRAPPERS = { action = true, compile = true, grad = true, kernel = true }

--- The variable or field that a line such as `local k = cl.kernel(function(i)` assigns to.
---@param line string
---@return string?
local function assigned_name(line)
  local start, name, callees = line:match "()%f[%w_.]([%a_][%w_.]*)%s*=([%w_.:(%s]+%(%s*)function%s*%("
  -- Among several functions or targets, the name may be another's.
  if
    not name
    or line:find "function%s*%(.*function%s*%("
    or line:sub(1, start - 1):find "^[%w_.%s,]+,%s*$"
  then
    return nil
  end
  -- What `cl.map` and the like give is a result, and not the function.
  for callee in callees:gmatch "([%w_]+)%s*%(" do
    if WRAPPERS[callee] then
      return name
    end
  end
  return nil
end

---@type table<luacl.syntax.Node, string>
local labels = setmetatable({}, { __mode = "k" })

--- A function's name and place, as in "step at sim.lua:3", for errors and profiles.
---@param node luacl.syntax.Node
---@return string
function source.label(node)
  if not labels[node] then
    local name = node.name or assigned_name(node.chunk.lines[node.line] or "") or "function"
    labels[node] = ("%s at %s:%d"):format(name, node.chunk.name, node.line)
  end
  return labels[node]
end

return source
