local cl = require "luacl"
local helpers = require "spec.support.helpers"
local shell = require "spec.support.shell"

local fails = helpers.fails

local function words(text, separator)
  local list = {}
  for word in text:gmatch("[^" .. separator .. "]+") do
    list[#list + 1] = word
  end
  return list
end

local function version(packed)
  return ("%d.%d.%d"):format(math.floor(packed / 2 ^ 22), math.floor(packed / 2 ^ 12) % 1024, packed % 4096)
end

--- What `clinfo --raw` says of the default device, by lower-case name. Nil without clinfo.
local clinfo = helpers.once(function()
  local output, status = shell.try("clinfo", "--raw")
  if status ~= 0 then
    return nil
  end
  local device, sections = cl.device(), {}
  for tag, name, value in output:gmatch("%[(%w+/%d+)%] +CL_([%w_]+) *([^\n]*)") do
    sections[tag] = sections[tag] or {}
    sections[tag][name:lower():gsub("^device_", "")] = value:match("^(.-)%s*$")
  end
  for _, section in pairs(sections) do
    if section.name == device.name and section.driver_version == device.driver_version then
      return section
    end
  end
end)

describe("a Platform", function()
  it("describes itself", function()
    assert.is_true(#cl.platforms() > 0)
    for _, platform in ipairs(cl.platforms()) do
      assert.matches("^OpenCL %d+%.%d+", platform.version)
      assert.matches("^%u+_PROFILE$", platform.profile)
      assert.is_string(platform.vendor)
      assert.is_table(platform.extensions)
      helpers.contains(tostring(platform), "Platform", platform.name)
    end
  end)

  it("is one object, which its devices point back to", function()
    local count = 0
    for i, platform in ipairs(cl.platforms()) do
      assert.is_true(rawequal(platform, cl.platforms()[i]))
      for _, device in ipairs(platform.devices) do
        count = count + 1
        assert.is_true(rawequal(platform, device.platform))
        assert.is_true(rawequal(device, cl.devices()[count]))
      end
    end
    assert.equal(#cl.devices(), count)
  end)
end)

describe("a Device", function()
  local device

  setup(function()
    device = cl.device()
  end)

  it("decodes its properties", function()
    assert.is_true(({ gpu = true, cpu = true, accelerator = true, custom = true })[device.type])
    assert.is_true(device.available)
    assert.is_boolean(device.image_support)
    assert.equal(device.max_work_item_dimensions, #device.max_work_item_sizes)
    assert.matches("^%S.*%S$", device.name)
    assert.matches("^%d+$", tostring(device.global_mem_size))
    assert.equal("kernel", device.execution_capabilities[1])
    helpers.contains(table.concat(device.single_fp_config, " "), "inf_nan", "round_to_nearest")
    helpers.contains(tostring(device), "Device", device.name)
  end)

  it("has no parent", function()
    assert.is_nil(device.parent_device)
  end)

  it("gives nil for what it does not answer", function()
    if device:has "cl_khr_fp16" then
      assert.is_true(#device.half_fp_config > 0)
    else
      assert.same({}, device.half_fp_config or {})
    end
  end)

  it("has whole extensions only", function()
    assert.is_true(#device.extensions > 0)
    for _, extension in ipairs(device.extensions) do
      assert.is_true(device:has(extension))
    end
    assert.is_false(device:has "cl_khr")
    assert.is_false(device:has "")
    fails(function()
      device:has()
    end, "[CL_INVALID_VALUE]")
  end)

  it("gives lists that the caller may change", function()
    local count = #device.extensions
    table.remove(device.extensions)
    assert.equal(count, #device.extensions)
  end)

  it("agrees with clinfo", function()
    local reference = clinfo()
    if not reference then
      pending "clinfo is not installed, or does not list this device"
    end
    -- Drivers work these out afresh in each process, from the free memory or the present clock.
    local varying = {
      global_mem_size = true,
      max_mem_alloc_size = true,
      max_clock_frequency = true,
      image_max_buffer_size = true,
      image2d_max_width = true,
      image2d_max_height = true,
    }
    local compared = 0
    for name, value in pairs(device:info()) do
      local text = not varying[name] and reference[name]
      if text and not text:find("^<") then
        compared = compared + 1
        local check = assert.message(("%s is %s in clinfo"):format(name, text))
        if name == "numeric_version" then
          check.equal(version(tonumber(text)), value)
        elseif type(value) == "number" then
          check.equal(tonumber(text), value)
        elseif type(value) == "boolean" then
          check.equal(text == "CL_TRUE", value)
        elseif type(value) == "string" then
          check.is_true(text == value or text:lower():find("^cl_.*" .. value) ~= nil)
        elseif name == "built_in_kernels" then
          check.same(words(text, ";"), value)
        elseif text == "CL_NONE" then
          check.same({}, value)
        elseif text:find("^CL_") then
          local flags = words(text:lower(), " |")
          -- clinfo shows this bit for single precision only.
          if name ~= "single_fp_config" and value[#value] == "correctly_rounded_divide_sqrt" then
            table.remove(value)
          end
          check.equal(#flags, #value)
          for i, flag in ipairs(flags) do
            -- A vendor's own value has no name, only its number.
            check.is_truthy(value[i]:find "^0x" or flag:find(value[i], 1, true))
          end
        elseif type(value[1]) == "table" then
          local expected = {}
          for item, packed in text:gmatch(" *([^:]+):(%w+)") do
            expected[#expected + 1] = { name = item, version = version(tonumber(packed)) }
          end
          check.same(expected, value)
        elseif #value > 0 then
          check.equal(table.concat(words(text, " "), " "), table.concat(value, " "))
        end
      end
    end
    assert.is_true(compared > 60)
  end)
end)

describe("a selector", function()
  local function includes(list, wanted)
    for _, item in ipairs(list) do
      if item == wanted then
        return true
      end
    end
    return false
  end

  it("is a place in cl.devices()", function()
    for place, device in ipairs(cl.devices()) do
      assert.equal(device, cl.device(place))
      assert.same({ device }, cl.devices(place))
    end
  end)

  it("is a type", function()
    for _, kind in ipairs { "gpu", "cpu", "accelerator" } do
      for _, device in ipairs(cl.devices()) do
        assert.equal(device.type == kind, includes(cl.devices(kind), device))
      end
    end
    assert.equal(cl.device().type, cl.device(cl.device().type).type)
  end)

  it("is part of a device's or platform's name, in any letter case", function()
    local device = cl.device()
    for _, part in ipairs { device.name, device.name:sub(2, -2):upper(), device.platform.name:lower() } do
      assert.is_true(includes(cl.devices(part), device))
      assert.is_true(includes(cl.devices(part), cl.device(part)))
    end
  end)

  it("is plain text, not a pattern", function()
    assert.same({}, cl.devices ".*")
  end)

  it("that matches nothing is an error listing the devices", function()
    for _, device in ipairs(cl.devices()) do
      fails(function()
        cl.device "no such thing"
      end, "no such thing", device.name, "[CL_DEVICE_NOT_FOUND]")
      fails(function()
        cl.device(99)
      end, 99, device.name)
    end
    fails(function()
      cl.device(0)
    end, 0)
    fails(function()
      cl.device(1.5)
    end, 1.5)
    fails(function()
      cl.device(true)
    end, "[CL_INVALID_VALUE]")
  end)

  it("defaults to a GPU, else a CPU", function()
    local said = helpers.child("say(cl.device().type)", { env = { LUACL_DEVICE = false } })
    assert.same({ #cl.devices "gpu" > 0 and "gpu" or "cpu" }, said)
  end)

  it("defaults to LUACL_DEVICE, a place or a name", function()
    local devices = cl.devices()
    local last = devices[#devices]
    for _, selector in ipairs { tostring(#devices), last.name } do
      local source = "say(cl.device().name, cl.context().devices[1].name, cl.queue().device.name)"
      assert.same(
        { last.name, last.name, last.name },
        helpers.child(source, { env = { LUACL_DEVICE = selector } })
      )
    end
  end)

  it("in LUACL_DEVICE must match, unless the caller gives another", function()
    local said =
      helpers.child("say(cl.device(1).name, pcall(cl.device))", { env = { LUACL_DEVICE = "no such thing" } })
    assert.same({ cl.device(1).name, "false" }, { said[1], said[2] })
    helpers.contains(said[3], "LUACL_DEVICE", "no such thing", cl.device(1).name)
  end)
end)
