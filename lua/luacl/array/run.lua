--- Computes expressions, and keeps writes from changing those that have not been computed.
---
--- Lua cannot tell a live expression from garbage that awaits collection, so a write does not compute the
--- expressions that read its target. It moves their leaves to a copy, which costs no more than they would.

local launch = require "luacl.array.launch"
local node = require "luacl.array.node"
local pair = require "luacl.array.pair"
local schedule = require "luacl.array.schedule"
local shape = require "luacl.array.shape"
local storage = require "luacl.array.storage"

local run = {}

--- Walks `root`, after storing the steps under it that have been computed often enough.
---@param at luacl.Home
---@param root luacl.Node
---@param stores? boolean whether the root is about to be stored
---@return luacl.Walk
function run.walk(at, root, stores)
  local walk = schedule.walk(root, at.forms, stores)
  while walk.overdue do
    local overdue = walk.overdue ---@cast overdue luacl.Node
    schedule.done(false)
    if overdue.shape.size <= at.max_allocation / overdue.element.size then
      run.node(at, overdue)
    else
      overdue.runs = -math.huge
    end
    walk = schedule.walk(root, at.forms, stores)
  end
  return walk
end

--- Computes `root` into `target`, broadcast to its shape. No leaf may overlap the target.
---@param at luacl.Home
---@param root luacl.Node
---@param target luacl.View|luacl.Node
function run.into(at, root, target)
  local counts, bytes = target.shape, root.element.size
  if counts.size == 0 then
    return
  end
  local same_size, packed =
    root.shape == nil or root.shape.size == counts.size, shape.is_packed(counts, target.strides)
  if packed and same_size and root.storage and shape.is_packed(root.shape, root.strides) then
    local from, to = root.offset * bytes, target.offset * bytes
    local options = { from_offset = from, to_offset = to, size = counts.size * bytes, event = false }
    at.queue:copy(root.storage.buffer, target.storage.buffer, options)
  elseif packed and root.value then
    local options = { offset = target.offset * bytes, size = counts.size * bytes, event = false }
    at.queue:fill(target.storage.buffer, root.element.type(root.value), options)
  else
    launch.elementwise(at, run.walk(at, root), target, packed and same_size and target.offset == 0)
    schedule.done(true)
  end
end

local fresh = { offset = 0 }

--- Computes a step, or copies a leaf, into storage of its own.
---@param at luacl.Home
---@param root luacl.Node
function run.node(at, root)
  local counts = root.shape
  local held = storage.new(at, root.element, counts)
  if not root.op then
    local target =
      { element = root.element, storage = held, shape = counts, offset = 0, strides = counts.strides }
    run.into(at, root, target)
    node.store(root, held)
    return
  elseif counts.size > 0 then
    local walk = run.walk(at, root, true)
    fresh.storage, fresh.shape, fresh.strides = held, counts, counts.strides
    launch.elementwise(at, walk, fresh, true)
    fresh.storage = false
    schedule.done(true)
  end
  node.store(root, held)
  if root.shared then
    node.protect(root)
  end
end

--- Makes sure that `view` has storage.
---@param view luacl.View
---@return luacl.Storage
function run.view(view)
  if view.op and not pair.run(view) then
    pair.expand(view)
  end
  if not view.storage then
    local root = view.node ---@cast root luacl.Node
    if root.op then
      run.node(view.home, root)
    end
    view.storage, view.offset, view.strides = root.storage, root.offset, root.strides
  end
  return view.storage
end

--- Readies `view` for a write, by moving the leaves that overlap it to other memory.
---@param view luacl.View
---@param replaces? boolean whether every element is about to be overwritten, so that none need be copied
function run.detach(view, replaces)
  local at, held = view.home, run.view(view)
  storage.sync(held, at, false)
  local least, greatest = node.extent(view)
  local readers, overlapping, total = held.readers or {}, {}, 0
  for leaf in pairs(readers) do
    local first, last = node.extent(leaf)
    if first <= greatest and last >= least then
      overlapping[#overlapping + 1], total = leaf, total + leaf.shape.size
    end
  end
  local swaps = replaces and not held.exposed and node.is_whole(view)
  if #overlapping > 0 and (swaps or total >= held.size) then
    local old = storage.new(at, view.element, shape.unchecked { held.size })
    if swaps then
      old.buffer, held.buffer, held.visits = held.buffer, old.buffer, nil
    else
      at.queue:copy(held.buffer, old.buffer, { size = held.size * view.element.size, event = false })
    end
    for leaf in pairs(readers) do
      leaf.storage = old
    end
    held.readers = nil
  else
    for _, leaf in ipairs(overlapping) do
      run.node(at, leaf)
      readers[leaf] = nil
    end
  end
  view.node = nil
end

--- Overwrites `view` with the expression `root`.
---@param view luacl.View
---@param root luacl.Node
function run.assign(view, root)
  run.detach(view, true)
  storage.sync(view.storage, view.home, true)
  run.into(view.home, root, view)
end

--- A view of new storage, whose contents are undefined.
---@param at luacl.Home
---@param of luacl.Element
---@param counts luacl.Shape
---@return luacl.View
function run.allocate(at, of, counts)
  local held = storage.new(at, of, counts)
  return { home = at, element = of, shape = counts, storage = held, offset = 0, strides = counts.strides }
end

--- `view` if its elements lie side by side in order, else a copy in which they do, ready to be read.
---@param view luacl.View
---@param whole? boolean whether they must also be all of their storage
---@return luacl.View
function run.packed(view, whole)
  storage.sync(run.view(view), view.home, false)
  if whole and node.is_whole(view) or not whole and shape.is_packed(view.shape, view.strides) then
    return view
  end
  local copy = run.allocate(view.home, view.element, view.shape)
  run.into(view.home, node.leaf(view), copy)
  return copy
end

return run
