--- The ways by which a template reaches its operands: in memory, or through a hook. Pure.

local render = require "luacl.codegen.render"

--- How a body reaches the elements of a factor or of the result, by their offsets in the unit's matrix.
---@class luacl.MatmulPort
---@field dtype luacl.DType how they are stored. Their values have the type of the sums.
---@field hook? luacl.Hook what stands in for the memory
---@field pointer? string or else its name
---@field through fun(pointer: string): luacl.MatmulPort without a hook, the same by another pointer
---@field get fun(at: string): string
---@field load fun(at: string, is_aligned?: boolean): string a vector
---@field put fun(at: string, value: string): string
---@field store fun(at: string, value: string, is_aligned?: boolean): string

local ports = {}

--- Signed overflow is undefined, so kernels compute integers unsigned, which gives the same bits.
---@param dtype luacl.DType
---@return luacl.DType
function ports.unsigned(dtype)
  return dtype.kind == "int" and dtype.bits or dtype
end

---@param pointer string
---@param dtype luacl.DType
---@param lanes integer
---@param aligned? boolean whether all its vectors are
---@return luacl.MatmulPort
function ports.of_memory(pointer, dtype, lanes, aligned)
  dtype = ports.unsigned(dtype)
  local function place(at, is_aligned)
    return { pointer = pointer, offset = at, access = (is_aligned or aligned) and "aligned" or "unit" }
  end
  return {
    dtype = dtype,
    pointer = pointer,
    through = function(other)
      return ports.of_memory(other, dtype, lanes, aligned)
    end,
    get = function(at)
      return render.load(dtype, 1, place(at))
    end,
    load = function(at, is_aligned)
      return render.load(dtype, lanes, place(at, is_aligned))
    end,
    put = function(at, value)
      return render.store(dtype, 1, place(at), value):sub(1, -2)
    end,
    store = function(at, value, is_aligned)
      return render.store(dtype, lanes, place(at, is_aligned), value):sub(1, -2)
    end,
  }
end

---@param name string
---@param hook luacl.Hook
---@param lanes integer
---@param run? integer the length of the runs of its data that no vector leaves
---@return luacl.MatmulPort
function ports.of_hook(name, hook, lanes, run)
  local own, theirs = ports.unsigned(hook.dtype), hook.dtype
  local function as(dtype, width, value)
    return own == theirs and value or ("as_%s(%s)"):format(render.type(dtype, width), value)
  end
  local function call(width, at, value, is_aligned)
    local text = hook:call {
      lanes = width,
      place = { ("%s_first + %s"):format(name, at) },
      run = width > 1 and (is_aligned and width or run) or nil,
      is_aligned = is_aligned or nil,
      value = value and as(theirs, width, value),
    }
    return value and text or as(own, width, text)
  end
  return {
    dtype = own,
    hook = hook,
    get = function(at)
      return call(1, at)
    end,
    load = function(at, is_aligned)
      return call(lanes, at, nil, is_aligned)
    end,
    put = function(at, value)
      return call(1, at, value)
    end,
    store = function(at, value, is_aligned)
      return call(lanes, at, value, is_aligned)
    end,
  }
end

return ports
