local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, list = helpers.fails, helpers.list

local ctx, queue = helpers.context(), helpers.queue()
local device = queue.device

local program = helpers.once(function()
  return ctx:program [[
    typedef sampler_t Inner;
    typedef Inner Lookup;
    kernel void narrow(global float *x) { x[get_global_id(0)] += 1; }
    kernel void wide(global float4 *x) { x[get_global_id(0)] += 1; }
    kernel void corner(global float *out, read_only image2d_t picture, Lookup lookup) {
      out[0] = read_imagef(picture, lookup, (float2)(9, 9)).x;
    }]]
end)

local function counting(count)
  return list(count, function(i)
    return i
  end)
end

local function values(memory, count)
  local host = cl.host("float", count)
  queue:read(memory, host)
  return host:totable()
end

local function needs_svm()
  if not table.concat(device.svm_capabilities or {}, " "):find "coarse" then
    pending "the device has no SVM"
  end
end

--- A sub-buffer of the floats 1 to 8, away from the start of its parent.
local function part()
  local buffer = helpers.buffer("float", 2048):sub(4096, 32)
  queue:write(buffer, cl.host("float", counting(8)))
  return buffer
end

describe("a sub-buffer", function()
  it("is copied by boxes, to another buffer and within its own", function()
    local from, to = part(), part()
    queue:copy_rect(from, to, { region = { 4, 2 }, from_origin = { 4, 1 }, from_row_pitch = 12 })
    assert.same({ 5, 8, 3, 4, 5, 6, 7, 8 }, values(to, 8))
    queue:copy_rect(from, from, { region = { 4, 2 }, to_origin = 8, from_row_pitch = 12, to_row_pitch = 12 })
    assert.same({ 1, 2, 1, 4, 5, 4, 7, 8 }, values(from, 8))
  end)

  it("is copied to and from an Image", function()
    local buffer, image = part(), ctx:image { width = 2, height = 2, order = "r" }
    queue:copy(buffer, image, { from_offset = 16 })
    queue:copy(image, buffer, { to_offset = 4 })
    assert.same({ 1, 5, 6, 7, 8, 6, 7, 8 }, values(buffer, 8))
  end)

  it("holds an Image, or the device that cannot is named", function()
    local made, image = pcall(ctx.image, ctx, { width = 8, buffer = part() })
    if made then
      assert.same(counting(8), values(image, 8))
    else
      helpers.contains(image, device.name, "images made from sub-buffers")
    end
  end)
end)

describe("an Image on a buffer", function()
  local function row(buffer)
    return ctx:image { width = 8, buffer = buffer or helpers.buffer("float", counting(8)) }
  end

  it("is filled", function()
    local buffer = helpers.buffer("uchar", 20)
    local image = ctx:image { width = 5, buffer = buffer }
    assert.equal("fill_image", queue:fill(image, { 1, 0.2 }, { origin = 1, region = 3 }).command)
    local expected = { 0, 0, 0, 0, 255, 51, 0, 255, 255, 51, 0, 255, 255, 51, 0, 255, 0, 0, 0, 0 }
    assert.same(expected, helpers.read(buffer))
  end)

  it("is copied to and from buffers and images", function()
    local a, b, buffer = row(), row(), helpers.buffer("float", 3)
    local plain = ctx:image { width = 2, height = 2, data = cl.host("float", { 11, 12, 13, 14 }) }
    queue:copy(a, buffer, { from_origin = 6, to_offset = 4 })
    queue:copy(buffer, b, { to_origin = 1, region = 3 })
    queue:copy(plain, b, { from_origin = { 0, 1 }, to_origin = 5 })
    queue:copy(b, plain, { from_origin = 2, region = 2 })
    queue:copy(b, a, { from_origin = 4 })
    assert.same({ 1, 0, 7, 8, 5, 13, 14, 8 }, values(b, 8))
    assert.same({ { 7, 8, 13, 14 }, { 5, 13, 14, 8, 5, 6, 7, 8 } }, { values(plain, 4), values(a, 8) })
  end)

  it("is not copied over itself through another Image", function()
    local image = row()
    fails(function()
      queue:copy(image, row(image.buffer), { to_origin = 3, region = 4 })
    end, "overlap")
  end)

  it("counts as mapped as far as its padded rows reach", function()
    local pitch = (device.image_pitch_alignment or 0) * 32
    if pitch == 0 then
      pending "the device makes no 2D images from buffers"
    end
    local buffer = ctx:buffer(3 * pitch)
    local image = ctx:image { width = 1, height = 3, buffer = buffer, row_pitch = pitch }
    local last = queue:map(buffer, "float", { offset = 2 * pitch })
    fails(function()
      queue:fill(image, 1)
    end, "still mapped")
    queue:unmap(last)
    assert.equal(48, image.nbytes)
  end)
end)

describe("a view that is not aligned", function()
  it("as a Buffer's memory is refused for vectors and pixels, and filled with any value", function()
    local buffer = ctx:buffer(cl.host("float", 33):sub(2), { use_host = true })
    fails(function()
      queue:run(program():kernel "wide", 8, buffer)
    end, "float4", "multiple of 16", "4 past")
    fails(function()
      ctx:image { width = 8, buffer = buffer }
    end, "pixels", "multiple of 16")
    queue:fill(buffer, cl.type "float16"(counting(16)))
    queue:run(program():kernel "narrow", 2, buffer)
    assert.same({ 2, 3, 3 }, values(buffer, 3))
  end)

  it("of an Svm is refused for vectors", function()
    needs_svm()
    local svm = ctx:svm("float", 8)
    fails(function()
      queue:run(program():kernel "wide", 1, svm:sub(3))
    end, "float4", "multiple of 16", "8 past")
    queue:run(program():kernel "wide", 1, svm:sub(5))
    assert.same({ 0, 0, 0, 0, 1, 1, 1, 1 }, values(svm, 8))
  end)
end)

describe("the unmap of an Svm", function()
  it("comes before the next map, on any queue", function()
    needs_svm()
    local svm, other, gate = ctx:svm("float", 1), ctx:queue(), ctx:user_event()
    queue:map(svm)
    local unmapped = other:unmap(svm, { wait = gate })
    ctx:queue():call(function()
      gate:complete()
    end)
    queue:map(svm)
    assert.equal("complete", unmapped.status)
  end)

  it("happens though what it waited for fails", function()
    needs_svm()
    local svm, gate = ctx:svm("float", 1), ctx:user_event()
    queue:map(svm)[1] = 4
    queue:unmap(svm, { wait = gate })
    gate:fail()
    fails(function()
      queue:finish()
    end, "user event failed")
    queue:run(program():kernel "narrow", 1, svm)
    assert.same({ 5 }, values(svm, 1))
  end)
end)

describe("a sampler behind a typedef", function()
  it("is refused whatever it is given, with the way out", function()
    local out = helpers.buffer("float", 1)
    for _, value in ipairs { ctx:sampler(), cl.type "ulong"(1), cl.type "uint"(1), 1 } do
      fails(function()
        queue:run(program():kernel "corner", 1, out, ctx:image { width = 2, height = 1 }, value)
      end, "Lookup lookup", "declare the parameter as sampler_t")
    end
  end)
end)
