-- Loads the programs of bench/plain, at other sizes if need be.

local programs = {}

---@param name string
---@return string
function programs.text(name)
  local file = assert(io.open("bench/plain/" .. name .. ".lua"))
  local text = file:read "*a"
  file:close()
  return text
end

---@param text string
---@return any
function programs.run(text)
  return assert((rawget(_G, "loadstring") or load)(text))()
end

--- A program whose constants `W` and `H` have these values.
---@param name string
---@param width integer
---@param height integer
---@return table
function programs.resized(name, width, height)
  local sizes = ("%%1%d, %d"):format(width, height)
  return programs.run((programs.text(name):gsub("(\nlocal W, H[^=]*= )%d+, %d+", sizes)))
end

--- The cases on plain tables. `each(count, fn, ...)` calls a function for each index, and `collect` also
--- gives a list of each of its results.
---@param each fun(count: integer, fn: function, ...: any)
---@param collect fun(count: integer, fn: function, ...: any): number[]
---@return table<string, fun(size: integer): bench.Case>
function programs.plain_cases(each, collect)
  local function case(work, is_right)
    local result
    local function run()
      result = work()
    end
    local function check()
      return is_right(result)
    end
    return { run = run, check = check }
  end
  local function picture(name, fn, argument)
    return function()
      local program = programs.run(programs.text(name))
      local count, given = program.W * program.H, argument and argument(program)
      return case(function()
        return collect(count, program[fn], given)
      end, function(first)
        return #first == count and math.abs(first[count - 7] - program[fn](count - 7, given)) < 1e-2
      end)
    end
  end
  return {
    ["plain-mandelbrot"] = picture("mandelbrot", "pixel"),
    ["plain-raymarch"] = picture("raymarch", "pixel", function()
      return 0.5
    end),
    ["plain-life"] = picture("life", "cell", function(life)
      return require("bench.worker.worker").random_list(life.W * life.H, 2)
    end),
    ["plain-boids"] = function(size)
      local boids = programs.run(programs.text "boids")
      local flock, out, expected = boids.flock(size), boids.flock(size), boids.flock(1)
      return case(function()
        each(size, boids.step, flock, out, 0.1)
      end, function()
        boids.step(1, flock, expected, 0.1)
        return math.abs(out[1].vx - expected[1].vx) < 0.1
      end)
    end,
  }
end

return programs
