-- The table conversion cases, so that luacl and the raw API are timed by the same code.

local worker = require "bench.worker.worker"

---@param from_table fun(values: number[]): any
---@param to_table fun(floats: any): number[]
---@return table<string, fun(size: integer): bench.Case>
return function(from_table, to_table)
  local function identity(value)
    return value
  end

  local function case(prepare, convert, read)
    return function(size)
      local values = worker.random_list(size, 0x1000000, 2 ^ -24)
      local input, output = prepare(values), nil
      return {
        run = function(repeats)
          for _ = 1, repeats do
            output = convert(input)
          end
        end,
        check = function()
          return worker.same_list(read(output), values)
        end,
      }
    end
  end

  return {
    from_table = case(identity, from_table, to_table),
    to_table = case(from_table, to_table, identity),
  }
end
