local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

-- Both are Latin-1, where a byte is also its character's number.
local HEADER = "// caf\233\n#define VALUE \\\n  17\n"
local MAIN = '#include "value.h"\n/* \181m */\nkernel void k(global int *out) {\n  out[0] = VALUE;\n}\n'

local function utf8(text)
  return (
    text:gsub("[\128-\255]", function(character)
      return string.char(192 + math.floor(character:byte() / 64), 128 + character:byte() % 64)
    end)
  )
end

local function wide(mark, before, after)
  return function(text)
    return mark
      .. text:gsub("\n", "\r\n"):gsub(".", function(character)
        return before .. character .. after
      end)
  end
end

local WAYS = {
  ["UTF-8"] = utf8,
  ["UTF-8 with a BOM and CRLF"] = function(text)
    return "\239\187\191" .. utf8(text):gsub("\n", "\r\n")
  end,
  ["UTF-8 with no-break spaces"] = function(text)
    return utf8((text:gsub(" ", "\160")))
  end,
  ["Latin-1 with CR"] = function(text)
    return (text:gsub("\n", "\r"))
  end,
  ["Latin-1 with Ctrl-Z for a last line end"] = function(text)
    return text:sub(1, -2) .. "\26"
  end,
  ["UTF-16LE"] = wide("\255\254", "", "\0"),
  ["UTF-16BE"] = wide("\254\255", "\0", ""),
  ["UTF-16LE without a BOM"] = wide("", "", "\0"),
  ["UTF-32LE"] = wide("\255\254\0\0", "", "\0\0\0"),
}

describe("a source file and its header", function()
  -- One folder, so that every way gives the same program and the driver builds it once.
  local folder = shell.folder()

  local function build(save, header)
    shell.write(folder .. "/value.h", header)
    return helpers.context():program_file(shell.write(folder .. "/main.cl", save(MAIN)))
  end

  for _, name in ipairs(helpers.keys(WAYS)) do
    it("build when saved as " .. name, function()
      local out = helpers.buffer("int", 1)
      helpers.queue():run(build(WAYS[name], WAYS[name](HEADER)):kernel(), 1, out)
      assert.same({ 17 }, helpers.read(out, "int"))
    end)
  end

  it("keep their line numbers in UTF-16", function()
    local save = WAYS["UTF-16BE"]
    local ok, err = pcall(build, save, save(HEADER .. "constant int x = unknown_name;\n"))
    assert.is_false(ok)
    helpers.contains(err, "value.h:4", "unknown_name")
  end)

  it("name a header that is cut inside a character", function()
    local ok, err = pcall(build, utf8, WAYS["UTF-16LE"](HEADER):sub(1, -2))
    assert.is_false(ok)
    helpers.contains(err, "value.h", "UTF-16", "cut short")
  end)
end)
