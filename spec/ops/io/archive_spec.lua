local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"
local support = require "spec.ops.io.support"

local fails, flat, sample = helpers.fails, support.flat, support.sample

--- What make_tables.py saves.
local ARRAYS = {
  ["layer.weight"] = { "float", { 2, 3 }, { 0.5, -1, 2, 3, 4.25, -5 } },
  ids = { "long", { 3 }, { 7, -8, 9 } },
  mask = { "bool", { 2 }, { true, false } },
  scalar = { "float", { 1 }, { 2.5 } },
  empty = { "float", { 0, 3 }, {} },
}

local function facts(arrays)
  local all = {}
  for name, array in pairs(arrays) do
    all[name] = { array.type, array.shape, flat(array) }
  end
  return all
end

describe("an archive", function()
  local folder = shell.folder()

  for _, name in ipairs { "stored.npz", "deflated.npz", "zip64.npz" } do
    it("loads as NumPy saved it: " .. name, function()
      assert.same(ARRAYS, facts(cl.load(sample(name))))
    end)
  end

  it("loads as safetensors saved it, with bfloat16 as float", function()
    local arrays, metadata = cl.load(sample "model.safetensors")
    assert.same({ "float", { 1, -2.5, 2 ^ 100 } }, { arrays.brain.type, flat(arrays.brain) })
    arrays.brain = nil
    assert.same({ ARRAYS, { format = "pt" } }, { facts(arrays), metadata })
  end)

  it("gives only the Arrays that are named, and reads no others", function()
    assert.same({ ids = ARRAYS.ids }, facts(cl.load(sample "refused_strings.npz", { names = { "ids" } })))
    local function starts_with_m(name)
      return name:find "^m"
    end
    assert.same({ mask = ARRAYS.mask }, facts(cl.load(sample "model.safetensors", { names = starts_with_m })))
    assert.same({ {}, { format = "pt" } }, { cl.load(sample "model.safetensors", { names = {} }) })
  end)

  it("converts the Arrays of the type's kind", function()
    local halves = cl.load(sample "stored.npz", { type = "half" })
    assert.same({ "half", "long", "bool" }, { halves.scalar.type, halves.ids.type, halves.mask.type })
    local ints = cl.load(sample "stored.npz", { type = "int" })
    assert.same({ "float", "int", "bool" }, { ints.scalar.type, ints.ids.type, ints.mask.type })
  end)

  it("is refused with the name of the Array at fault", function()
    for _, case in ipairs {
      { "refused_strings.npz", {}, "'labels': it holds strings" },
      { "model.safetensors", { type = "half" }, "'brain': it holds the value" },
      { "model.safetensors", { names = { "layer.wieght" } }, "did you mean 'layer.weight'" },
      { "model.safetensors", { columns = { "ids" } }, "it is not CSV" },
      { "float.npy", { names = { "ids" } }, "names is for .npz" },
    } do
      fails(function()
        cl.load(sample(case[1]), case[2])
      end, "cl.load: cannot load '" .. sample(case[1]), case[3])
    end
  end)

  for _, case in ipairs { { "npz" }, { "npz", { compress = true } }, { "safetensors" } } do
    it("is saved with its views and any names: " .. case[1] .. (case[2] and ", deflated" or ""), function()
      local arrays = cl.load(sample "stored.npz")
      arrays['é/"\\\n.npy'] = arrays["layer.weight"][2]
      local path = folder .. "/saved." .. case[1]
      cl.save(arrays, path, case[2])
      assert.same(facts(arrays), facts(cl.load(path)))
      cl.save({ lanes = cl.array(cl.host("uchar3", { { 1, 2, 3 }, { 4, 5, 6 } })) }, path, case[2])
      assert.same({ lanes = { "uchar", { 2, 3 }, { 1, 2, 3, 4, 5, 6 } } }, facts(cl.load(path)))
      cl.save({}, path, case[2])
      assert.same({}, (cl.load(path)))
    end)
  end

  it("holds complex numbers", function()
    local z = cl.complex(cl.array { 1, 2 }, cl.array { -3, 4 })
    for _, path in ipairs { folder .. "/z.npz", folder .. "/z.safetensors" } do
      cl.save({ z = z }, path)
      local loaded = cl.load(path, { type = "half" }).z
      assert.same({ "cfloat", { 1, -3, 2, 4 } }, { loaded.type, loaded:host():as("float"):totable() })
    end
    fails(function()
      z:save(folder .. "/z.csv")
    end, "CSV cannot hold complex numbers")
  end)

  it("keeps its metadata", function()
    local metadata = { note = 'a "b"\n', [""] = "é" }
    cl.save({}, folder .. "/notes.safetensors", { metadata = metadata })
    assert.same(metadata, select(2, cl.load(folder .. "/notes.safetensors")))
  end)

  it("leaves the old file, and no other, when it cannot be saved", function()
    local here, a = shell.folder(), cl.array { 1 }
    for _, case in ipairs {
      { { a }, "npz", "a table of Arrays by name" },
      { { x = { y = a } }, "npz", "cl.save: x: expected an Array" },
      { { ["\255"] = a }, "npz", "UTF-8" },
      { { a = a, ["b\0"] = a }, "npz", "cannot hold the name" },
      { { __metadata__ = a }, "safetensors", "reserves the name" },
      { { x = a }, "safetensors", "metadata: step: expected a string", { metadata = { step = 1 } } },
      { { x = a }, "npz", "only .safetensors has metadata", { metadata = {} } },
      { { x = a }, "npy", "holds one Array" },
      { a, "npz", "holds Arrays by name" },
    } do
      local path = shell.write(here .. "/old." .. case[2], "old")
      fails(function()
        cl.save(case[1], path, case[4])
      end, case[3])
      assert.equal("old", shell.read(path))
      assert(os.remove(path))
    end
    -- Only an empty folder can be removed.
    assert(os.remove(here))
  end)
end)

describe("cl.load_bytes", function()
  it("loads each format as cl.load does", function()
    for _, name in ipairs { "float.npy", "rgb.png", "rgb.jpg", "text.pgm" } do
      assert.same(facts { cl.load(sample(name)) }, facts { cl.load_bytes(support.bytes(name)) })
    end
    for _, name in ipairs { "deflated.npz", "model.safetensors" } do
      assert.same(facts(cl.load(sample(name))), facts(cl.load_bytes(support.bytes(name))))
    end
  end)

  it("is named to one who gives cl.load a file's bytes", function()
    fails(function()
      cl.load(support.bytes "rgb.png")
    end, "cl.load_bytes takes")
    fails(function()
      cl.load_bytes "rgb.png"
    end, "cl.load_bytes: cannot load the string", "it starts with 'rgb.png'")
  end)
end)
