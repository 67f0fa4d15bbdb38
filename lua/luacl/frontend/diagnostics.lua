--- The words of a kernel's errors: where they are, and what they are about.

local diagnostics = {}

--- One inlined call.
---@class luacl.Frame
---@field fn luacl.syntax.Node
---@field callee luacl.ValueType
---@field caller? luacl.Frame
---@field call? luacl.syntax.Node where the caller made it
---@field exit luacl.Exit
---@field trace? string[]

---@class luacl.Site: luacl.ir.Site
---@field trace string[]
---@field chunk luacl.syntax.Chunk
---@field line? integer none for a function without text

local LONGEST_LINE = 160

---@param frame luacl.Frame
---@param node luacl.syntax.Node
---@return string
local function where(frame, node)
  return node.line and ("%s:%d"):format(frame.fn.chunk.name, node.line) or frame.fn.chunk.name
end

--- The chain of calls, from the innermost.
---@param frame luacl.Frame
---@return string[]
local function trace(frame)
  local caller = frame.caller
  if caller and caller.caller and not frame.trace then
    local name = frame.fn.name and "'" .. frame.fn.name .. "'" or "a function"
    frame.trace = { ("  in %s, called from %s"):format(name, where(caller, frame.call)) }
    for i, line in ipairs(trace(caller)) do
      frame.trace[i + 1] = line
    end
  end
  return frame.trace or {}
end

---@param frame luacl.Frame
---@param node luacl.syntax.Node
---@param message string
---@return luacl.Site
function diagnostics.site(frame, node, message)
  return {
    where = where(frame, node),
    message = message,
    trace = trace(frame),
    chunk = frame.fn.chunk,
    line = node.line,
  }
end

--- The error for what cannot be compiled: its place and reason, the line's text, and the chain of calls.
---@param site luacl.Site
---@param reason? string by default, the site's message
---@return string
function diagnostics.report(site, reason)
  if not site.line then
    return site.where .. ": " .. (reason or site.message)
  end
  local text = (site.chunk.lines[site.line] or ""):match "%S.*" or ""
  local shown = #text > LONGEST_LINE and text:sub(1, LONGEST_LINE):gsub("[\128-\255]*$", "") .. "..." or text
  local lines = { site.where .. ": " .. (reason or site.message), ("  %d | %s"):format(site.line, shown) }
  for i, line in ipairs(site.trace) do
    lines[i + 2] = line
  end
  return table.concat(lines, "\n")
end

--- Keeps a user's text from being read as the holes of a site's message.
---@param text string
---@return string
function diagnostics.escape(text)
  return (text:gsub("%$", "$$"))
end

--- An expression as the user wrote it, if it is a name or a path from one.
---@param node luacl.syntax.Node
---@return string?
function diagnostics.path(node)
  local object = node.tag == "index" and diagnostics.path(node.object)
  if not object then
    return node.tag == "name" and node.name or nil
  elseif node.key.tag == "string" and node.key.value:find "^[%a_][%w_]*$" then
    return object .. "." .. node.key.value
  end
  local key = node.key.tag == "integer" and ("%.0f"):format(node.key.value) or diagnostics.path(node.key)
  return ("%s[%s]"):format(object, key or "...")
end

--- Says which expression an error is about, if it has a name.
---@param node? luacl.syntax.Node
---@param format string
---@return string
function diagnostics.naming(node, format)
  local path = node and diagnostics.path(node)
  return path and format:format(path) or ""
end

return diagnostics
