-- DLPack, against the producer and consumer in spec/support/dlpack.c.
local cl = require "luacl"
local helpers = require "spec.support.helpers"
local native = require "spec.support.native"
local shell = require "spec.support.shell"

local fails = helpers.fails

local path, reason = native.library("dlpack", "-Wl,-z,nodelete")
if not path then
  return pending("DLPack " .. reason)
end

local peer = setmetatable({}, {
  __index = function(_, name)
    return assert(package.loadlib(path, "dlpack_" .. name))
  end,
})

local CPU, OPENCL = 1, 4

--- The peer's text for a tensor. It is of int, on the CPU and versioned, unless the fields say otherwise.
local function tensor(fields)
  local words = { fields.major or 1, fields.flags or 0, fields.device or CPU, fields.dtype or "0 32 1" }
  words[5], words[6] = fields.offset or 0, #fields.shape
  for _, list in ipairs { fields.shape, fields.strides } do
    words[#words + 1] = list[1] and table.concat(list, " ")
  end
  return table.concat(words, " ")
end

local function deletions()
  cl.finish()
  helpers.handles()
  return tonumber(peer.deletions())
end

local function numbers()
  return cl.host("int", { 1, 2, 3, 4, 5, 6 })
end

--- Layouts over `numbers`, with the values that each has.
local LAYOUTS = {
  { shape = { 2, 3 }, values = { { 1, 2, 3 }, { 4, 5, 6 } } },
  { shape = { 3, 2 }, strides = { 1, 3 }, values = { { 1, 4 }, { 2, 5 }, { 3, 6 } } },
  { shape = { 2, 2 }, strides = { -3, 1 }, offset = 16, values = { { 5, 6 }, { 2, 3 } } },
  { shape = { 2, 2 }, strides = { 0, 2 }, offset = 4, values = { { 2, 4 }, { 2, 4 } } },
  { shape = { 2 }, strides = { 2 }, dtype = "0 32 2", values = { { 1, 2 }, { 5, 6 } } },
  { shape = {}, offset = 8, values = { 3 } },
  { shape = { 2, 0 }, strides = { 7, 7 }, values = { {}, {} } },
}

--- DLPack's code, bits and lanes for each type.
-- stylua: ignore
local TYPES = {
  char = "0 8 1", short = "0 16 1", int = "0 32 1", long = "0 64 1",
  uchar = "1 8 1", ushort = "1 16 1", uint = "1 32 1", ulong = "1 64 1",
  half = "2 16 1", float = "2 32 1", double = "2 64 1", cfloat = "5 64 1", cdouble = "5 128 1",
  bool = "6 8 1",
}

describe("cl.from_dlpack #kernels", function()
  before_each(deletions)

  it("reads every layout, from both structs and on both devices", function()
    local host = numbers()
    local buffer = cl.queue().context:buffer(host)
    for _, layout in ipairs(LAYOUTS) do
      for device, data in pairs { [CPU] = host.pointer, [OPENCL] = buffer.handle } do
        for major = 0, 1 do
          local text = tensor(setmetatable({ major = major, device = device }, { __index = layout }))
          assert.message(text).same(layout.values, cl.from_dlpack(peer.make(data, text)):totable())
        end
      end
    end
    assert.equal(4 * #LAYOUTS, deletions())
  end)

  it("knows each type", function()
    local host = cl.host("uchar", 16)
    for name, dtype in pairs(TYPES) do
      if cl.device():has "cl_khr_fp64" or not name:find "double" then
        assert.equal(
          name,
          cl.from_dlpack(peer.make(host.pointer, tensor { shape = { 1 }, dtype = dtype })).type
        )
      end
    end
  end)

  it("copies the CPU's memory, and is done with it at once", function()
    local host = numbers()
    local a = cl.from_dlpack(peer.make(host.pointer, tensor { shape = { 2 } }))
    assert.equal("1", peer.deletions())
    host[1] = 0
    assert.same({ 1, 2 }, a:totable())
  end)

  it("shares a buffer until the last view, command and tensor of it are gone", function()
    local buffer = helpers.context():buffer(numbers())
    local a =
      cl.from_dlpack(peer.make(buffer.handle, tensor { device = OPENCL, shape = { 2, 3 } }), { copy = false })
    assert.equal(helpers.context(), a.queue.context)
    local row, queue = a[2], a.queue
    a:release()
    row:set(row * 10)
    local passed_on = row:to_dlpack()
    assert.same({ 1, 2, 3, 40, 50, 60 }, helpers.read(buffer))
    row:release()
    queue:finish()
    assert.equal(0, deletions())
    peer.delete(passed_on)
    assert.equal(1, deletions())
    assert.equal(0, deletions())
  end)

  it("copies a buffer that is read-only or not aligned, or on request", function()
    local context = cl.queue().context
    local bytes = cl.host("uchar", "." .. numbers():bytes())
    for _, case in ipairs {
      { context:buffer(numbers()), { flags = 1 }, "read-only" },
      { context:buffer(numbers(), { access = "read_only" }), {}, "limits" },
      { context:buffer(bytes), { offset = 1 }, "not aligned" },
      { context:buffer(cl.host("int", { 0, 1, 2, 3 }):sub(2), { use_host = true }), {}, "not aligned" },
      { context:buffer(numbers()), {}, copy = true },
    } do
      local buffer, fields = case[1], case[2]
      fields.device, fields.shape, fields.strides = OPENCL, { 2 }, { 2 }
      local before = helpers.read(buffer, "uchar", cl.queue())
      local a = cl.from_dlpack(peer.make(buffer.handle, tensor(fields)), { copy = case.copy })
      assert.same({ { 1, 3 }, 1 }, { a:totable(), deletions() })
      a:set(0)
      assert.same(before, helpers.read(buffer, "uchar", cl.queue()))
      if case[3] then
        fails(function()
          cl.from_dlpack(peer.make(buffer.handle, tensor(fields)), { copy = false })
        end, "copy is false", case[3])
        assert.equal(1, deletions())
      end
    end
  end)

  it("moves a tensor to the queue that is asked for", function()
    local buffer = helpers.context():buffer(numbers())
    local a = cl.from_dlpack(
      peer.make(buffer.handle, tensor { device = OPENCL, shape = { 2 } }),
      { device = cl.queue() }
    )
    assert.same({ true, { 1, 2 } }, { a.queue == cl.queue(), a:totable() })
  end)

  it("refuses what it cannot read, and still calls the deleter", function()
    local host, buffer = numbers(), cl.queue().context:buffer(24)
    for message, fields in pairs {
      ["DLPack 2"] = { major = 2 },
      ["type 2"] = { device = 2 },
      ["bfloat16"] = { dtype = "4 16 1" },
      ["code 2, 8 bits"] = { dtype = "2 8 1" },
      ["0 lanes"] = { dtype = "0 32 0" },
      ["shape [-1]"] = { shape = { -1 } },
      ["strides [4611686018427387904]"] = { strides = { "4611686018427387904" } },
      ["bytes 0 to 28"] = { device = OPENCL, shape = { 7 } },
      ["bytes -4 to 4"] = { device = OPENCL, strides = { -1 } },
      ["data is null"] = { is_null = true },
      ["CPU's memory, and an Array"] = { options = { copy = false } },
    } do
      fields.shape = fields.shape or { 2 }
      local data = not fields.is_null and (fields.device == OPENCL and buffer.handle or host.pointer)
      fails(function()
        cl.from_dlpack(peer.make(data, tensor(fields)), fields.options)
      end, "cl.from_dlpack", message)
      assert.equal("1", peer.deletions())
    end
    helpers.refuses("a light userdata or an FFI pointer", cl.from_dlpack, {})
  end)

  it("sees the overlap of all Arrays over one buffer, whichever came first", function()
    local count, context = 1024, cl.queue().context
    local function import(buffer, length)
      return cl.from_dlpack(peer.make(buffer.handle, tensor { device = OPENCL, shape = { length } }))
    end
    local function over(buffer)
      return cl.from_buffer(buffer)
    end
    for _, ways in ipairs { { import, import }, { import, over }, { over, import } } do
      local buffer = context:buffer(cl.host("int", helpers.list(2 * count, tonumber)))
      local whole = ways[1](buffer, 2 * count)
      local half = ways[2](buffer:sub(4 * count, 4 * count), count)
      half:set(whole:flip()[{ { 1, count } }])
      assert.same(helpers.list(count, tonumber), (2 * count + 1 - half):totable())
    end
  end)

  it("keeps one tensor for each part of a buffer, for as long as an export of any needs them", function()
    local buffer = cl.queue().context:buffer(numbers())
    local function import(offset)
      local fields = { device = OPENCL, shape = { 3 }, offset = offset }
      return cl.from_dlpack(peer.make(buffer.handle, tensor(fields)))
    end
    local arrays = { import(0), import(12), import(12) }
    assert.equal(1, deletions())
    local passed_on = arrays[3]:to_dlpack()
    for _, array in ipairs(arrays) do
      array:release()
    end
    assert.equal(0, deletions())
    peer.delete(passed_on)
    assert.equal(2, deletions())
  end)

  it("gives luacl's own Arrays back as views, whose overlap it sees", function()
    local a = cl.array(numbers())
    local reversed = cl.from_dlpack(a:flip())
    a:set(reversed)
    assert.same({ { 6, 5, 4, 3, 2, 1 }, { 1, 2, 3, 4, 5, 6 } }, { a:totable(), reversed:totable() })
  end)
end)

describe("to_dlpack #kernels", function()
  --- The peer's text for a tensor, which it then deletes.
  local function consume(pointer, is_legacy)
    local _, text = peer.read(pointer, is_legacy)
    peer.delete(pointer, is_legacy)
    return text
  end

  it("describes a view on the device, and keeps its buffer until it is deleted", function()
    local a = cl.array(numbers()):reshape(2, 3) + 10
    local pointer = a[{ { 2, 1, -1 }, { 2, 3 } }]:to_dlpack()
    local data, text = peer.read(pointer)
    assert.equal(tensor { device = OPENCL, offset = 16, shape = { 2, 2 }, strides = { -3, 1 } }, text)
    a:release()
    helpers.handles()
    cl.zeros(6, "int")
    local buffer = cl.wrap("buffer", data)
    assert.same({ 11, 12, 13, 14, 15, 16 }, helpers.read(buffer:sub(0, 24), "int", cl.queue()))
    helpers.handles()
    local references = buffer.reference_count
    peer.delete(pointer)
    assert.equal(references - 1, buffer.reference_count)
  end)

  it("keeps the Host that is a Buffer's memory, and refuses one that it cannot keep", function()
    local function export(host)
      return cl.from_buffer(cl.queue().context:buffer(host, { use_host = true })):to_dlpack()
    end
    local pointer = export(cl.host("int", 1000):fill(7))
    deletions()
    -- These would take the place of a block that had been freed, and fill it with zeros.
    local others = helpers.list(100, function()
      return cl.host("int", 1000)
    end)
    assert.same({ 7, 0 }, { cl.from_dlpack(pointer)[-1], others[1][1] })
    local owner = numbers()
    helpers.refuses("its :copy()", export, cl.host_over(owner.pointer, { type = "int", count = 6 }))
  end)

  it("copies to the CPU on request", function()
    local pointer = cl.array(numbers()):reshape(2, 3):transpose():to_dlpack { cpu = true }
    helpers.collect()
    local copy = cl.host_over((peer.read(pointer)), { type = "int", count = 6 })
    assert.same({ 1, 4, 2, 5, 3, 6 }, copy:totable())
    assert.equal(tensor { flags = 2, shape = { 3, 2 }, strides = { 2, 1 } }, consume(pointer))
  end)

  it("lends a Host's own memory, of each type", function()
    local host = numbers()
    local pointer = host:sub(3):to_dlpack { shape = { 2, 2 }, legacy = true }
    assert.equal(host:sub(3).pointer, (peer.read(pointer, true)))
    assert.equal(tensor { major = 0, shape = { 2, 2 }, strides = { 2, 1 } }, consume(pointer, true))
    for name, dtype in pairs(TYPES) do
      assert.equal(
        tensor { dtype = dtype, shape = { 2 }, strides = { 1 } },
        consume(cl.host(name, 2):to_dlpack())
      )
    end
    assert.equal(tensor { shape = { 2, 3 }, strides = { 4, 1 } }, consume(cl.host("int3", 2):to_dlpack()))
  end)

  it("marks what must not be written", function()
    local a = cl.zeros(2, "int")
    local expected = tensor { flags = 1, device = OPENCL, shape = { 2 }, strides = { 1 } }
    assert.equal(expected, consume(a:to_dlpack { read_only = true }))
    expected = tensor { flags = 1, device = OPENCL, shape = { 3, 2 }, strides = { 0, 1 } }
    assert.equal(expected, consume(a:broadcast_to({ 3, 2 }):to_dlpack()))
    helpers.refuses("legacy tensor cannot", a.to_dlpack, a, { read_only = true, legacy = true })
  end)

  it("refuses what it cannot lend", function()
    local host, pair = numbers(), cl.host(cl.struct("Pair", { { "a", "int" }, { "b", "float" } }), 1)
    local mapped = cl.queue():map(cl.queue().context:buffer(host))
    helpers.refuses("no structs", pair.to_dlpack, pair)
    helpers.refuses("has 4 elements, and the Host 6", host.to_dlpack, host, { shape = { 2, 2 } })
    helpers.refuses("cl.host(host.type, host)", mapped.to_dlpack, mapped)
    helpers.refuses("while a function is traced", cl.compile(cl.to_dlpack), cl.zeros(1))
    cl.queue():unmap(mapped)
  end)

  it("gives a tensor that outlives the Lua state", function()
    local keep = ("package.loadlib(%q, 'dlpack_keep')(cl.host('int', 2 ^ 24):fill(7):to_dlpack())"):format(
      path
    )
    local result = shell.lua(helpers.PRELUDE .. keep)
    assert.same({ 0, "kept 7\n" }, { result.status, result.output })
  end)
end)
