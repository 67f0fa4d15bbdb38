-- Fails if an import points up the layers. Within one folder, files may import each other.
-- usage: lua scripts/layers.lua FILE...

--- Under each folder, its parts from the top layer down. Those on one line may not import each other.
---@type table<string, string[]>
local LAYERS = {
  ["lua/luacl"] = {
    "cli",
    "init scripted",
    "help",
    "array",
    "display",
    "ops",
    "engine multi tune profile pretty",
    "codegen",
    "graph",
    "base",
    "api",
    "core",
  },
}

--- Each gives the paths that a file imports, without their endings.
---@type table<string, fun(text: string, path: string): string[]>
local IMPORTS = {}

function IMPORTS.lua(text)
  local paths = {}
  for name in text:gsub("%-%-[^\n]*", ""):gmatch '[ (]"(luacl%.[%w_.]+)"' do
    paths[#paths + 1] = "lua/" .. name:gsub("%.", "/")
  end
  return paths
end

--- The part of `folder` that `path` lies in, and its layer.
---@param folder string
---@param path string
---@return string? part
---@return integer? layer
local function locate(folder, path)
  local part = path:sub(1, #folder + 1) == folder .. "/" and path:match("^[%w_]+", #folder + 2) or nil
  for layer, parts in ipairs(part and LAYERS[folder] or {}) do
    if (" " .. parts .. " "):find(" " .. part .. " ", 1, true) then
      return part, layer
    end
  end
  return part, nil
end

local faults = 0

---@param format string
---@param ... any
local function report(format, ...)
  print(format:format(...))
  faults = faults + 1
end

for _, path in ipairs(arg) do
  local file = assert(io.open(path))
  local imports = IMPORTS[path:match "%w+$"](file:read "*a", path)
  file:close()
  for folder in pairs(LAYERS) do
    local part, layer = locate(folder, path)
    if part and not layer then
      report("%s: %s has no layer in scripts/layers.lua", path, part)
    end
    for _, import in ipairs(layer and imports or {}) do
      local other, other_layer = locate(folder, import)
      if other_layer and other ~= part and other_layer <= layer then
        report("%s imports %s, but %s is not below %s", path, import, other, part)
      end
    end
  end
end

os.exit(faults == 0 and 0 or 1)
