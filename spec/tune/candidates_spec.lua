local candidates = require "luacl.tune.candidates"

describe("the tuner's candidates #anylua", function()
  it("are distinct, fit the range and the limits, and are few", function()
    local limits = { 1024, 1024, 64 }
    for _, sizes in ipairs { { 1, 1 }, { 1920, 1080 }, { 7, 1000003 }, { 720720, 720720, 720720 } } do
      for _, pad in ipairs { false, true } do
        local groups, known = candidates(sizes, 512, limits, pad), {}
        assert.is_true(#groups >= 1 and #groups <= 24)
        for _, group in ipairs(groups) do
          local items = 1
          for axis, size in ipairs(sizes) do
            items = items * group[axis]
            assert.is_true(group[axis] <= limits[axis] and (pad or size % group[axis] == 0))
          end
          assert.is_true(#group == #sizes and items <= 512 and not known[table.concat(group, " ")])
          known[table.concat(group, " ")] = true
        end
      end
    end
    assert.same({ 256, 512, 128, 1024, 64, 32 }, candidates({ 2 ^ 20 }, 1024, limits))
    assert.same({ 1 }, candidates({ 1000003 }, 1024, limits))
  end)
end)
