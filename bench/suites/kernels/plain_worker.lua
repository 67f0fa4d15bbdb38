-- The programs of bench/plain in Lua's own loops.

local function each(count, fn, ...)
  for i = 1, count do
    fn(i, ...)
  end
end

local function collect(count, fn, argument)
  local first, second, third = {}, {}, {}
  for i = 1, count do
    first[i], second[i], third[i] = fn(i, argument)
  end
  return first, second, third
end

require("bench.worker.worker").serve(require("bench.suites.kernels.programs").plain_cases(each, collect))
