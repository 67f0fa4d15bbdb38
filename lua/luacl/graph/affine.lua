--- Index arithmetic for fusion: sums of whole multiples of loop variables, with known bounds. Pure.
---
--- Quotients and remainders that cannot be simplified, and indices that are loaded, are atoms as variables
--- are.

local next = require "luacl.base.next"

---@class luacl.Atom
---@field id integer
---@field kind "variable"|"quotient"|"remainder"|"value"
---@field least integer
---@field greatest integer
---@field free luacl.LoopVariable[] the variables that it depends on, by id
---@field of? luacl.Affine what is divided, which is never negative
---@field by? integer
---@field quotient? luacl.Atom a remainder's
---@field value? any what gives a value
---@field is_unrolled? boolean a variable's

--- Counts from 0. Level 0 is that of a kernel's work-items, and each loop is one deeper than any that it is
--- in.
---@class luacl.LoopVariable: luacl.Atom
---@field extent integer
---@field level integer

---@class luacl.Affine
---@field offset integer
---@field atoms luacl.Atom[] by id
---@field scales table<luacl.Atom, integer>
---@field least integer
---@field greatest integer
---@field free luacl.LoopVariable[]
---@field key string the same for equal sums of one space

--- The atoms of one kernel.
---@class luacl.IndexSpace
---@field count integer
---@field known table<any, luacl.Atom>
local Space = {}
Space.__index = Space

local affine = {}

local floor = math.floor
local NONE = {}

---@param a luacl.Atom
---@param b luacl.Atom
---@return boolean
local function by_id(a, b)
  return a.id < b.id
end

--- The variables of two lists. It is one of them if that has all.
---@param a luacl.LoopVariable[]
---@param b luacl.LoopVariable[]
---@return luacl.LoopVariable[]
function affine.union(a, b)
  if a == b or #b == 0 then
    return a
  end
  local both, i, j = {}, 1, 1
  while a[i] or b[j] do
    local first = a[i] and (not b[j] or a[i].id <= b[j].id) and a[i] or b[j]
    both[#both + 1] = first
    i, j = a[i] == first and i + 1 or i, b[j] == first and j + 1 or j
  end
  return #both == #a and a or #both == #b and b or both
end

---@param variables luacl.LoopVariable[]
---@param variable? luacl.LoopVariable
---@return boolean
function affine.has(variables, variable)
  for i = 1, #variables do
    if variables[i] == variable then
      return true
    end
  end
  return false
end

--- How many copies a kernel's source has of what depends on `variables`.
---@param variables luacl.LoopVariable[]
---@return integer
function affine.copies(variables)
  local copies = 1
  for _, variable in ipairs(variables) do
    copies = copies * (variable.is_unrolled and variable.extent or 1)
  end
  return copies
end

---@param scales table<luacl.Atom, integer>
---@param form luacl.Affine
---@param factor integer
---@return integer offset
local function add_to(scales, form, factor)
  for _, atom in ipairs(form.atoms) do
    local scale = (scales[atom] or 0) + form.scales[atom] * factor
    scales[atom] = scale ~= 0 and scale or nil
  end
  return form.offset * factor
end

--- Makes a sum, in which a quotient and a remainder that make up their dividend are replaced by it.
---@param offset integer
---@param scales table<luacl.Atom, integer> which it takes over
---@return luacl.Affine
local function new(offset, scales)
  local atoms = {}
  for atom, scale in next, scales do
    if atom.quotient and scales[atom.quotient] == scale * atom.by then
      scales[atom], scales[atom.quotient] = nil, nil
      return new(offset + add_to(scales, atom.of, scale), scales)
    end
    atoms[#atoms + 1] = atom
  end
  table.sort(atoms, by_id)
  local least, greatest, free, key = offset, offset, NONE, ("%d"):format(offset)
  for _, atom in ipairs(atoms) do
    local scale = scales[atom]
    least = least + scale * (scale > 0 and atom.least or atom.greatest)
    greatest = greatest + scale * (scale > 0 and atom.greatest or atom.least)
    free, key = affine.union(free, atom.free), ("%s+%d#%d"):format(key, scale, atom.id)
  end
  return {
    offset = offset,
    atoms = atoms,
    scales = scales,
    least = least,
    greatest = greatest,
    free = free,
    key = key,
  }
end

affine.ZERO = new(0, {})

---@param atom luacl.Atom
---@return luacl.Affine
function affine.of(atom)
  return new(0, { [atom] = 1 })
end

--- `offset` plus each form times its factor.
---@param offset integer
---@param forms luacl.Affine[]
---@param factors integer[]
---@return luacl.Affine
function affine.sum(offset, forms, factors)
  if offset == 0 and #forms == 1 and factors[1] == 1 then
    return forms[1]
  end
  local scales = {}
  for i, form in ipairs(forms) do
    offset = offset + add_to(scales, form, factors[i])
  end
  return new(offset, scales)
end

--- How much the sum grows with `variable`, or nil if that is not constant.
---@param form luacl.Affine
---@param variable luacl.LoopVariable
---@return integer?
function affine.stride(form, variable)
  for _, atom in ipairs(form.atoms) do
    if atom ~= variable and affine.has(atom.free, variable) then
      return nil
    end
  end
  return form.scales[variable] or 0
end

--- What gives the index that the sum follows step for step, if nothing else in it depends on `variable`.
---@param form luacl.Affine
---@param variable luacl.LoopVariable
---@return any value
function affine.leading_index(form, variable)
  local value
  for _, atom in ipairs(form.atoms) do
    if affine.has(atom.free, variable) then
      if value or atom.kind ~= "value" or form.scales[atom] ~= 1 then
        return nil
      end
      value = atom.value
    end
  end
  return value
end

--- Whether the sum takes each value from 0 to below `size` once, as its variables count.
---@param form luacl.Affine
---@param size integer
---@return boolean
function affine.covers(form, size)
  local stride = 1
  for _ = 1, #form.atoms do
    local extent
    for _, atom in ipairs(form.atoms) do
      extent = extent or form.scales[atom] == stride and atom.kind == "variable" and atom.greatest + 1
    end
    if not extent then
      return false
    end
    stride = stride * extent
  end
  return form.offset == 0 and stride == size
end

---@return luacl.IndexSpace
function affine.space()
  return setmetatable({ count = 0, known = {} }, Space)
end

---@param atom table<string, any>
---@return any
function Space:add(atom)
  self.count = self.count + 1
  atom.id = self.count
  return atom
end

---@param extent integer
---@param level integer
---@return luacl.LoopVariable
function Space:variable(extent, level)
  local variable =
    self:add { kind = "variable", extent = extent, level = level, least = 0, greatest = extent - 1 }
  variable.free = { variable }
  return variable
end

--- The atom for an index from 1 to `count` that is computed as data is.
---@param value any the same for the same index
---@param free luacl.LoopVariable[]
---@param count integer
---@return luacl.Atom
function Space:value(value, free, count)
  local known = self.known[value]
  if not known or known.greatest ~= count then
    known = self:add { kind = "value", value = value, least = 1, greatest = count, free = free }
    self.known[value] = known
  end
  return known
end

--- Divides, rounding down.
---@param form luacl.Affine
---@param by integer
---@return luacl.Affine quotient
---@return luacl.Affine remainder
function Space:divide(form, by)
  local whole, rest, least = {}, {}, form.offset
  for atom, scale in next, form.scales do
    if scale % by == 0 then
      whole[atom] = floor(scale / by)
    else
      rest[atom] = scale
      least = least + scale * (scale > 0 and atom.least or atom.greatest)
    end
  end
  local carried = floor(least / by)
  local left = new(form.offset - carried * by, rest)
  if left.greatest < by then
    return new(carried, whole), left
  end
  local key = ("%s/%d"):format(left.key, by)
  local remainder = self.known[key]
  if not remainder then
    local most, free = floor(left.greatest / by), left.free
    local quotient =
      self:add { kind = "quotient", of = left, by = by, least = 0, greatest = most, free = free }
    remainder = self:add { kind = "remainder", of = left, by = by, least = 0, greatest = by - 1, free = free }
    remainder.quotient = quotient
    self.known[key] = remainder
  end
  whole[remainder.quotient] = (whole[remainder.quotient] or 0) + 1
  whole[remainder.quotient] = whole[remainder.quotient] ~= 0 and whole[remainder.quotient] or nil
  return new(carried, whole), affine.of(remainder)
end

--- The index along each axis of the element at `address`, in packed data with these `counts`.
---@param address luacl.Affine
---@param counts integer[]
---@return luacl.Affine[]
function Space:split(address, counts)
  local indices = {}
  for axis = #counts, 2, -1 do
    address, indices[axis] = self:divide(address, counts[axis])
  end
  indices[1] = counts[1] and address
  return indices
end

--- A sum of another space in this one.
---@param form luacl.Affine
---@param replace fun(atom: luacl.Atom): luacl.Affine for its variables and values
---@return luacl.Affine
function Space:substitute(form, replace)
  local forms, factors = {}, {}
  for i, atom in ipairs(form.atoms) do
    factors[i] = form.scales[atom]
    if atom.of then
      forms[i] = select(atom.quotient and 2 or 1, self:divide(self:substitute(atom.of, replace), atom.by))
    else
      forms[i] = replace(atom)
    end
  end
  return affine.sum(form.offset, forms, factors)
end

return affine
