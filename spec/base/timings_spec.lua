local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"
local timings = require "luacl.base.timings"

local function start(folder, source, size)
  local env = { LUACL_CACHE_DIR = folder, LUACL_CACHE_SIZE = size or false }
  return helpers.start_child('local timings = require "luacl.base.timings"; ' .. source, { env = env })
end

local SHOW = [[say(table.concat(timings.get(timings.key("sample", 1)) or { "nothing" }, " "))]]
local PUT = [[timings.put(timings.key("sample", 1), { 64, 0.25, -1e-09 }) ]]
local NUMBERS = { "64 0.25 -1e-09" }
local SAMPLE = shell.read "spec/base/timings.v1"
local FILE = ("/history/%s.v1"):format(timings.key("sample", 1):sub(1, 2))

describe("the stored timings", function()
  it("reads version 1", function()
    local folder = shell.folder()
    shell.write(folder .. FILE, SAMPLE)
    assert.same(NUMBERS, start(folder, SHOW)())
  end)

  it("writes version 1 when the state closes, and not at each put", function()
    local folder = shell.folder() .. "/new"
    assert.same({ "nil" }, start(folder, PUT .. ("say((io.open(%q)))"):format(folder .. FILE))())
    assert.equal(SAMPLE, shell.read(folder .. FILE))
  end)

  it("ignores a damaged file or another version, and replaces it", function()
    local damaged =
      { "", SAMPLE:sub(1, -9), SAMPLE:gsub("0%.25", "0.75"), SAMPLE:gsub("y 1", "y 2"), "os.exit(3)" }
    for _, text in ipairs(damaged) do
      local folder = shell.folder()
      shell.write(folder .. FILE, text)
      assert.same({ "nothing" }, start(folder, SHOW .. PUT)())
      assert.equal(SAMPLE, shell.read(folder .. FILE))
    end
  end)

  it("works from memory where it cannot write, or the cache is off", function()
    local folder = shell.folder()
    assert.same(NUMBERS, start(folder, PUT .. "timings.flush() " .. SHOW, "0")())
    assert.same({}, shell.files(folder))
    assert.same(NUMBERS, start(shell.write(folder .. "/file", ""), PUT .. "timings.flush() " .. SHOW)())
  end)

  it("stays whole and bounded under concurrent writers, and keeps the newest", function()
    local folder, waits = shell.folder(), {}
    local source = [[
      for i = 1, 12 do
        timings.put(("00%%015x%%015x"):format(%d, i), { i, i })
        timings.flush()
      end]]
    for writer = 1, 4 do
      waits[writer] = start(folder, source:format(writer))
    end
    for _, wait in ipairs(waits) do
      wait()
    end
    start(folder, source:format(5))()
    start(folder, source:format(6))()
    start(folder, source:format(7))()
    assert.same({ folder .. "/history/00.v1" }, shell.files(folder))
    assert.equal(32 + 2, select(2, shell.read(folder .. "/history/00.v1"):gsub("\n", "")))
    local last = [[say(timings.get(("00%015x%015x"):format(6, 1))[2])]]
    assert.same({ "1" }, start(folder, last)())
  end)

  it("makes keys that tell where their parts end", function()
    assert.are_not.equal(timings.key("ab", "c"), timings.key("a", "bc"))
    assert.equal(timings.key(2), timings.key(4 / 2))
  end)
end)
