local cl = require "luacl"
local helpers = require "spec.support.helpers"

local fails, list = helpers.fails, helpers.list

local SOURCE = [[
kernel void sample(global float4 *out, read_only image2d_t picture, sampler_t sampler, float2 place) {
  out[0] = read_imagef(picture, sampler, place);
}
kernel void paint(write_only image2d_t picture) {
  const int x = get_global_id(0), y = get_global_id(1);
  write_imagef(picture, (int2)(x, y), (float4)(x, y, 10 * y + x, 1));
}
kernel void solid(global float4 *out, read_only image3d_t picture, read_only image1d_buffer_t row) {
  out[0] = read_imagef(picture, (int4)(1, 2, 1, 0)) + read_imagef(row, 2);
}]]

local KINDS = {
  image1d = { width = 4 },
  image1d_array = { width = 4, layers = 3 },
  image2d = { width = 4, height = 3 },
  image2d_array = { width = 4, height = 3, layers = 2 },
  image3d = { width = 4, height = 3, depth = 2 },
}

local function counting(count)
  return list(count, function(i)
    return i
  end)
end

describe("an Image", function()
  local ctx, queue = helpers.context(), helpers.queue()
  local program = helpers.once(function()
    return ctx:program(SOURCE)
  end)

  before_each(function()
    if not queue.device.image_support then
      pending "the device has no images"
    end
  end)

  --- An image of rgba floats that count from 1, and its size in three dimensions.
  local function counted(kind)
    local options = {}
    for key, value in pairs(KINDS[kind]) do
      options[key] = value
    end
    local y = options.height or options.layers or 1
    local z = options.height and (options.depth or options.layers) or 1
    options.data = cl.host("float", counting(16 * y * z))
    return ctx:image(options), y, z
  end

  local function pixels(image, options, count)
    local host = cl.host(image.host_type, count or image.nbytes / image.host_type.size)
    queue:read(image, host, options)
    return host:totable()
  end

  for _, kind in ipairs(helpers.keys(KINDS)) do
    it("of kind " .. kind .. " is read, written, copied, filled and mapped by region", function()
      local image, y, z = counted(kind)
      local size = KINDS[kind]
      assert.same(
        { kind, 4, size.height, size.depth, size.layers },
        { image.kind, image.width, image.height, image.depth, image.layers }
      )
      local model = counting(16 * y * z)
      assert.same(model, pixels(image))

      local origin, region = { 1, y > 1 and 1 or 0, 0 }, { 2, y > 1 and 2 or 1, z }
      local places = {}
      for k = 0, region[3] - 1 do
        for j = origin[2], origin[2] + region[2] - 1 do
          for i = 5, 12 do
            places[#places + 1] = (k * y + j) * 16 + i
          end
        end
      end
      local part = { origin = origin, region = region }
      local function put(value)
        for at, place in ipairs(places) do
          model[place] = value(at)
        end
        assert.same(model, pixels(image))
      end
      assert.same(places, pixels(image, part, #places))
      queue:write(image, cl.host("float", counting(#places)), part)
      put(function(at)
        return at
      end)
      queue:fill(image, { -1, -2, -3, -4 }, part)
      put(function(at)
        return -((at - 1) % 4 + 1)
      end)
      queue:copy(counted(kind), image, { from_origin = origin, to_origin = origin, region = region })
      put(function(at)
        return places[at]
      end)
      local buffer = helpers.buffer("float", #places + 4)
      queue:copy(image, buffer, { from_origin = origin, region = region, to_offset = 16 })
      assert.same(places, { helpers.unpack(helpers.read(buffer), 5) })
      queue:copy(buffer, image, { to_origin = origin, region = region })
      put(function(at)
        return places[at - 4] or 0
      end)

      local mapped = queue:map(image, part)
      local last = ((region[3] - 1) * mapped.slice_pitch + (region[2] - 1) * mapped.row_pitch) / 4 + 8
      assert.same({ last, model[places[#places]] }, { #mapped, mapped[last] })
      mapped[last], model[places[#places]] = 99, 99
      fails(function()
        queue:fill(image, 0)
      end, "still mapped")
      queue:unmap(mapped)
      assert.same(model, pixels(image))
    end)
  end

  it("is copied to one of another kind", function()
    local flat, layered = ctx:image { width = 4, height = 3 }, ctx:image { width = 4, layers = 3 }
    queue:copy(counted "image1d_array", flat)
    queue:copy(flat, layered)
    assert.same(counting(48), pixels(layered))
  end)

  it("takes its format from its data", function()
    local image =
      ctx:image { width = 2, height = 1, data = cl.host("uchar", counting(8)), access = "read_only" }
    assert.equal("Image image2d 2 x 1, rgba unorm_int8, read_only", tostring(image))
    assert.same(
      { 4, 8, cl.type "uchar", 4 },
      { image.channels, image.nbytes, image.host_type, image:info().element_size }
    )
    assert.equal("r", ctx:image({ width = 2, height = 4, data = cl.host("float", 8) }).order)
  end)

  it("follows pitches in host memory", function()
    local image =
      ctx:image { width = 2, height = 2, order = "r", data = cl.host("float", counting(6)), row_pitch = 12 }
    assert.same({ 1, 2, 0, 0, 4, 5 }, pixels(image, { row_pitch = 16 }, 6))
  end)

  it("is filled with integers as integers, and with fractions as fractions", function()
    for type, case in pairs {
      signed_int32 = { { -7, 2 }, { -7, 2, 0, 1 } },
      unsigned_int8 = { 200, { 200, 200, 200, 200 } },
      unorm_int8 = { { 1, 0, 0.2 }, { 255, 0, 51, 255 } },
    } do
      local image = ctx:image { width = 1, height = 1, type = type }
      queue:fill(image, case[1])
      assert.same(case[2], pixels(image))
    end
  end)

  it("is written by a kernel and read through samplers", function()
    local image, out = ctx:image { width = 4, height = 3 }, helpers.buffer("float", 4)
    queue:run(program():kernel "paint", { 4, 3 }, image)
    local function at(options, place)
      queue:run(program():kernel "sample", 1, out, image, ctx:sampler(options), place)
      return helpers.read(out)[3]
    end
    assert.equal(21, at(nil, { 1.5, 2.5 }))
    assert.equal(23, at(nil, { 9, 9 }))
    assert.equal(0, at({ addressing = "clamp" }, { 9, 9 }))
    assert.equal(1, at({ addressing = "repeat", normalized = true }, { 1.3, 1.1 }))
    assert.near(6.5, at({ filter = "linear" }, { 2, 1 }), 1e-3)
    assert.equal("Sampler linear, clamp_to_edge, in pixels", tostring(ctx:sampler { filter = "linear" }))
  end)

  it("shares a buffer's memory, and outlives it as an argument", function()
    local buffer, out = helpers.buffer("float", 16), helpers.buffer("float", 4)
    local row, kernel = ctx:image { width = 4, buffer = buffer }, program():kernel "solid"
    assert.same({ "image1d_buffer", buffer }, { row.kind, row.buffer })
    queue:write(buffer, cl.host("float", counting(16)))
    kernel:set_args(out, (counted "image3d"), row)
    row:release()
    buffer:release()
    helpers.collect()
    queue:run(kernel, 1)
    assert.same({ 85 + 9, 86 + 10, 87 + 11, 88 + 12 }, helpers.read(out))
  end)

  it("in two dimensions shares a buffer's memory, or names the device that cannot", function()
    local width = math.max(queue.device.image_pitch_alignment or 0, 1) * 4
    local options =
      { width = width, height = 2, order = "r", buffer = helpers.buffer("float", counting(2 * width)) }
    if (queue.device.image_pitch_alignment or 0) == 0 then
      fails(function()
        ctx:image(options)
      end, queue.device.name, "2D images made from buffers")
    else
      assert.same(counting(2 * width), pixels(ctx:image(options)))
    end
  end)

  it("waits behind a user event with all that it uses", function()
    local gate, host = ctx:user_event(), cl.host("float", 16)
    queue:read(counted "image1d", host, { async = true, wait = gate })
    helpers.collect()
    gate:complete()
    queue:finish()
    assert.same(counting(16), host:totable())
  end)

  it("has each format that the context lists", function()
    local formats = ctx:image_formats()
    assert.is_true(#formats >= 11)
    for _, format in ipairs(formats) do
      local image = ctx:image { width = 2, height = 2, order = format.order, type = format.type }
      assert.message(tostring(image)).equal(4 * image.element_size, image.nbytes)
    end
  end)

  it("is refused where it could not work", function()
    local function refused(options, ...)
      fails(function()
        ctx:image(options)
      end, ...)
    end
    refused({ height = 2 }, "needs a width")
    refused({ width = 0, height = 2 }, "0 x 2", "is empty")
    refused({ width = 2 ^ 40, height = 2 ^ 40 }, "past the limit", queue.device.image2d_max_width)
    refused({ width = 2, depth = 2 }, "needs a height")
    refused({ width = 2, height = 2, order = "rgb" }, "rgb float", queue.device.name, "rgba")
    refused({ width = 2, order = "rgba", data = cl.host("float", 7) }, 32, 28)
    refused({ width = 2, type = "unorm_int8", data = cl.host("float", 2) }, "holds uchar", "float")
    refused({ width = 2, data = cl.host("double", 2) }, "double")
    refused({ width = 9, order = "rgba", buffer = helpers.buffer("float", 16) }, 144, 64)
    fails(function()
      ctx:sampler { addressing = "repeat" }
    end, "normalized = true")
  end)

  it("refuses commands outside it", function()
    local image = counted "image2d"
    for _, case in ipairs {
      { "read", { cl.host("float", 99), { origin = { 3, 0 }, region = { 2, 1 } } }, "{2, 1, 1}", "4 x 3" },
      { "read", { cl.host("float", 47) }, 192, 188 },
      { "read", { cl.host("float", 99), { row_pitch = 16 } }, 16, 64 },
      { "write", { cl.host("int", 48) }, "holds float" },
      { "fill", { { 1, 2, 3, 4, 5 } }, "1 to 4 channels" },
      { "copy", { image, { to_origin = { 1, 1 }, region = { 2, 2 } } }, "overlap" },
      { "copy", { ctx:image { width = 4, height = 3, type = "unorm_int8" } }, "formats differ" },
      { "copy", { helpers.buffer("float", 47) }, 192, 188 },
      { "map", { { region = { 1, 1, 2 } } }, "passes the edge" },
    } do
      fails(function()
        queue[case[1]](queue, image, helpers.unpack(case[2]))
      end, helpers.unpack(case, 3))
    end
  end)

  it("is checked against a kernel's parameter", function()
    local function refused(argument, ...)
      fails(function()
        queue:run(program():kernel "paint", 1, argument)
      end, "argument 1", ...)
    end
    refused(counted "image3d", "expected an image2d_t, got an image3d_t")
    refused(ctx:image { width = 1, height = 1, access = "read_only" }, "writes to", "read_only")
    refused(cl.context():image { width = 1, height = 1 }, "another context")
    refused(ctx:sampler(), "expected an Image, got a Sampler")
    refused(helpers.buffer("float", 4), "expected an Image, got a Buffer")
  end)

  describe("and an Array", function()
    it("are copied to each other in every shape", function()
      for _, case in ipairs {
        { { 6 }, "image1d", "r" },
        { { 2, 3 }, "image2d", "r" },
        { { 2, 3, 4 }, "image2d", "rgba" },
        { { 2, 3, 2, 4 }, "image3d", "rgba" },
        { { 2, 3, 5 }, "image3d", "r", true },
        { { 2, 3, 5 }, "image2d_array", "r", true },
        { { 2, 3, 4 }, "image1d_array", "rgba", true },
      } do
        local a = cl.array(counting(cl.empty(case[1]).size)):reshape(case[1])
        local image = a:image { kind = case[4] and case[2] or nil }
        assert.same({ case[2], case[3] }, { image.kind, image.order })
        assert.same(a:totable(), image:array():totable())
      end
    end)

    it("give three channels an opaque alpha", function()
      local a = cl.array({ { { 1, 2, 3 }, { 4, 5, 6 } } }, "uchar")
      assert.same({ { { 1, 2, 3, 255 }, { 4, 5, 6, 255 } } }, cl.array(a:image()):totable())
    end)

    it("meet through data and into", function()
      local a = cl.array { { 1, 2 }, { 3, 4 }, { 5, 6 } }
      local image = cl.queue().context:image { data = a[{ { 2, 3 } }], access = "read_only" }
      assert.same({ { 3, 4 }, { 5, 6 } }, image:array():totable())
      assert.equal(image, a[{ { 1, 2 } }]:image { into = image })
      assert.same({ { 1, 2 }, { 3, 4 } }, image:array():totable())
      fails(function()
        a:image { into = image }
      end, "{2, 2}", "{3, 2}")
      fails(function()
        cl.empty({ 2, 2 }, "int"):image { into = image }
      end, "holds float", "int")
      fails(function()
        cl.empty({ 2, 2, 5 }):image()
      end, "up to 4 channels", "{2, 2, 5}")
      fails(function()
        cl.empty(2, "long"):image()
      end, "long", ":astype")
      local foreign = counted "image1d"
      fails(function()
        foreign:array()
      end, "another context")
      assert.equal(16, foreign:array({ queue = queue })[{ 4, 4 }])
    end)
  end)
end)
