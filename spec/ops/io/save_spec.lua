local arrays = require "spec.support.arrays"
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local internal = require("luacl.core").internal
local shell = require "spec.support.shell"
local support = require "spec.ops.io.support"

local fails, flat, sample = helpers.fails, support.flat, support.sample

describe("array:save", function()
  local folder = shell.folder()

  local function saved(array, name, options)
    array:save(folder .. "/" .. name, options)
    return shell.read(folder .. "/" .. name)
  end

  local function reloaded(array, name, options)
    array:save(folder .. "/" .. name, options)
    return cl.load(folder .. "/" .. name)
  end

  for _, type in ipairs(arrays.ALL_TYPES) do
    it("writes NumPy's own bytes for " .. type, function()
      arrays.need_type(type, pending)
      assert.equal(support.bytes(type .. ".npy"), saved(cl.load(sample(type .. ".npy")), "a.npy"))
    end)
  end

  it("writes NumPy's own bytes for any shape, and Pillow's for PBM, PGM and PPM", function()
    for name in ("one_axis.npy eight_axes.npy empty.npy bits.pbm grey.pgm grey16.pgm rgb.ppm"):gmatch "%S+" do
      assert.equal(support.bytes(name), saved(cl.load(sample(name)), name))
    end
  end)

  it("writes views and expressions as their values", function()
    local array = cl.array({ { 1, 2, 3 }, { 4, 5, 6 } }, "int")
    assert.same({ 4, 5, 6 }, reloaded(array[2], "a.npy"):totable())
    assert.same({ { 1, 4 }, { 2, 5 }, { 3, 6 } }, reloaded(array:transpose(), "a.npy"):totable())
    assert.same({ { 2, 4, 6 }, { 8, 10, 12 } }, reloaded(array * 2, "a.npy"):totable())
  end)

  it("writes a vector's lanes as a last axis", function()
    local pixels = { { { 1, 2, 3 }, { 4, 5, 6 } } }
    for _, name in ipairs { "a.npy", "a.png" } do
      assert.same(pixels, reloaded(cl.array(pixels, "uchar3"), name):totable())
    end
  end)

  it("keeps every sample in a PNG, and leaves the Array as it was", function()
    for name in ("grey.png grey_alpha.png rgb.png rgba.png grey16.png rgba16.png"):gmatch "%S+" do
      local array = cl.load(sample(name))
      local copy = reloaded(array, name)
      assert.same({ array.type, array:totable() }, { copy.type, copy:totable() })
    end
  end)

  it("takes floats as 0 to 1, clamped, with NaN as 0, and true as white", function()
    local floats = { { -1, 0, 0.25, 0.5, 1, 7, 0 / 0, math.huge, -math.huge } }
    for _, type in ipairs { "float", "half" } do
      assert.same({ 0, 0, 64, 128, 255, 255, 0, 255, 0 }, flat(reloaded(cl.array(floats, type), "a.png")))
    end
    local deep = reloaded(cl.array(floats), "a.pgm", { depth = 16 })
    assert.same({ 0, 0, 16384, 32768, 65535, 65535, 0, 65535, 0 }, flat(deep))
    assert.same({ 0, 0, 64, 128, 255, 255, 0, 255, 0 }, flat(reloaded(deep, "a.png", { depth = 8 })))
    assert.same({ 255, 0 }, flat(reloaded(cl.array { { true, false } }, "a.png")))
  end)

  it("writes JPEG that is nearer and larger with a higher quality", function()
    for _, name in ipairs { "progressive.jpg", "grey.jpg" } do
      local array = cl.load(sample(name))
      assert.same(array.shape, reloaded(array, "a.jpeg").shape)
      assert.near(0, support.distance(flat(array), flat(reloaded(array, "a.jpg", { quality = 100 }))), 4)
      assert.is_true(support.distance(flat(array), flat(reloaded(array, "a.jpg", { quality = 5 }))) > 4)
      assert.is_true(#saved(array, "a.jpg", { quality = 5 }) < #saved(array, "a.jpg"))
    end
  end)

  it("picks the format by the extension in any case, or by the option", function()
    local grey = cl.array({ { 65, 66 } }, "uchar")
    assert.equal("\137PNG", saved(grey, "é\255.v1.PnG"):sub(1, 4))
    assert.equal("\255\216", saved(grey, "a.png", { format = "JPEG" }):sub(1, 2))
    assert.equal("P5\n2 1\n255\nAB", saved(grey, "bare", { format = "pnm" }))
    assert.equal("P6\n2 1\n255\nAAABBB", saved(grey:reshape { 1, 2, 1 }, "a.ppm"))
  end)

  it("refuses what a format cannot hold, and leaves the old file", function()
    local function bytes(shape)
      return cl.zeros(shape, "uchar")
    end
    local point = cl.struct("SavedPoint", { { "x", "float" } })
    local here = shell.folder()
    for _, case in ipairs {
      { bytes { 2, 2 }, "a.gif", "none of .npy, .npz" },
      { bytes(4), "a.png", "the shape is {4}" },
      { bytes { 3, 8, 8 }, "a.png", "the shape is {3, 8, 8}" },
      { bytes { 0, 2 }, "a.png", "at least one pixel" },
      { cl.zeros({ 2, 2 }, "int"), "a.png", "not int; convert it with :astype" },
      { bytes { 2, 2, 4 }, "a.jpg", "no alpha channel; save a PNG, or drop it with a[{{}, {}, {1, 3}}]" },
      { bytes { 2, 2, 2 }, "a.ppm", "PPM has no alpha" },
      { bytes { 2, 2, 3 }, "a.pgm", "PGM has no colour" },
      { bytes { 1, 65501 }, "a.jpg", "at most 65500" },
      { cl.zeros(2, point), "a.npy", "SavedPoint is neither" },
      { bytes { 2, 2 }, "a.png", "only JPEG has a quality", { quality = 50 } },
      { bytes { 2, 2 }, "a.jpg", "from 1 to 100, got 0.9", { quality = 0.9 } },
      { bytes { 2, 2 }, "a.jpg", "choice of depth", { depth = 16 } },
      { bytes { 2, 2 }, "a.png", "depth: expected 8 or 16", { depth = 12 } },
      { bytes { 2, 2 }, "a.png", "format: expected one of 'npy'", { format = "gif" } },
      { bytes { 2, 2 }, "a.jpg", "did you mean 'quality'", { qualty = 1 } },
    } do
      local path = shell.write(here .. "/" .. case[2], "old")
      fails(function()
        case[1]:save(path, case[4])
      end, "array:save: ", case[3])
      assert.equal("old", shell.read(path))
    end
  end)

  it("names a path that cannot be written", function()
    local array = cl.array { 1 }
    shell.run("mkfifo", folder .. "/fifo")
    for path, cause in pairs {
      [folder] = "is a folder",
      [folder .. "/fifo"] = "not a regular file",
      [folder .. "/absent/a"] = "its folder does not exist",
      [""] = "file's name",
    } do
      fails(function()
        array:save(path, { format = "npy" })
      end, "array:save: cannot save '" .. path .. "': ", cause)
    end
  end)

  it("writes through a link, and keeps the file's mode", function()
    local target = shell.write(folder .. "/target", "old")
    shell.run("chmod", "640", target)
    shell.run("ln", "-s", "target", folder .. "/link.npy")
    cl.load(sample "int.npy"):save(folder .. "/link.npy")
    assert.equal(support.bytes "int.npy", shell.read(target))
    assert.equal("640", shell.run("stat", "-c", "%a", target))
  end)

  it("leaves the old file, and nothing else, when the disk fills", function()
    if not shell.can_mount() then
      pending "needs a mount namespace, for a small disk"
    end
    local source = [[
      local folder = %q
      cl.array({ 1, 2 }):save(folder .. "/a.npy")
      say(select(2, pcall(cl.save, cl.zeros(100000), folder .. "/a.npy")))
      say(cl.load(folder .. "/a.npy").size, io.popen("ls -A " .. folder):read "*a")]]
    local disk = shell.folder()
    local said =
      helpers.child(source:format(disk), { mounts = { { "-t", "tmpfs", "-o", "size=128k", "none", disk } } })
    helpers.contains(said[1], "cannot save", "No space left")
    assert.same({ "2", "a.npy\n" }, { said[2], said[3] })
  end)
end)

describe("the files of the Lua layer", function()
  it("are written whole, into new folders if asked", function()
    local path = shell.folder() .. "/a/b/c"
    fails(function()
      internal.write_file(path, "", { what = "report:save" })
    end, "report:save: cannot write '" .. path .. "': its folder does not exist")
    internal.write_file(path, "a\0b", { parents = true })
    assert.equal("a\0b", shell.read(path))
  end)

  it("have the program cache's folder", function()
    assert.equal(os.getenv "LUACL_CACHE_DIR", internal.cache_dir())
  end)
end)
