--- Writes to Arrays, which must not change the expressions that were recorded before them.
---
--- Lua cannot tell a live expression from garbage that awaits collection, so a write does not compute the
--- expressions that read its target. It moves their leaves to a copy, which costs no more than they would.
---
--- A write is all or nothing. The leaves move first, each in one step, and then one command or one assignment
--- changes the Array.

local internal = require("luacl.core").internal
local node = require "luacl.graph.node"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local storage = require "luacl.engine.storage"

local write = {}

--- A write looks at every leaf that reads its storage. Past this many it moves them all, even those that it
--- does not overlap, or writing row by row would take quadratic time.
local MAX_READERS = 32
--- A copy of several leaves starts at a multiple of this many elements, so that their vectors stay aligned.
local ALIGNMENT = 16

--- Moves leaves of `held` to other memory: in one copy if they lie close together, else each to its own.
---@param at luacl.Home
---@param held luacl.Storage
---@param leaves luacl.Node[]
local function evict(at, held, leaves)
  local least, greatest, total = held.size, 0, 0
  for _, leaf in ipairs(leaves) do
    local first, last = node.extent(leaf)
    least, greatest, total = math.min(least, first), math.max(greatest, last), total + leaf.shape.size
  end
  local is_lost = #leaves > 0 and internal.is_lost(held.buffer)
  if is_lost or #leaves > 1 and total > greatest - least then
    local of, start = leaves[1].element, least - least % ALIGNMENT
    local copy = storage.new(at, of, shape.unchecked { greatest + 1 - start })
    if is_lost then
      internal.share_loss(copy.buffer, held.buffer)
    else
      internal.copy(at.queue, held.buffer, start * of.size, copy.buffer, 0, copy.size * of.size)
    end
    for _, leaf in ipairs(leaves) do
      internal.update(leaf, { storage = copy, offset = leaf.offset - start })
    end
    return
  end
  for _, leaf in ipairs(leaves) do
    local copy = run.aside(at, leaf, leaf.shape)
    internal.update(leaf, { storage = copy.storage, offset = 0, strides = copy.strides, packed = true })
  end
end

--- Readies `view` for a write, by moving the leaves that overlap it to other memory.
---@param view luacl.View
function write.detach(view)
  local held = run.view(view)
  storage.sync(held, view.home, false)
  view.node = nil
  if not held.readers then
    return
  end
  local least, greatest = node.extent(view)
  local readers, overlapping, others = node.readers(held), {}, {}
  for _, leaf in ipairs(readers) do
    local first, last = node.extent(leaf)
    table.insert(first <= greatest and last >= least and overlapping or others, leaf)
  end
  local is_crowded = #others > MAX_READERS
  evict(view.home, held, is_crowded and readers or overlapping)
  node.set_readers(held, is_crowded and {} or others)
end

--- Gives all of `view` a new buffer with the value of `root`, and leaves the old one to the expressions.
---@param view luacl.View
---@param root luacl.Node
local function replace(view, root)
  local held, values = run.view(view), run.aside(view.home, root, view.shape)
  storage.sync(held, view.home, false)
  local old = { buffer = held.buffer, size = held.size }
  for _, leaf in ipairs(node.readers(held)) do
    leaf.storage = old
  end
  held.buffer = values.storage.buffer
  held.readers, held.visits, view.node = nil, nil, nil
end

--- Overwrites `view` with the expression `root`.
---@param view luacl.View
---@param root luacl.Node
function write.assign(view, root)
  local held, is_whole = run.view(view), node.is_whole(view)
  if is_whole and not held.exposed and held.readers and next(held.readers) then
    replace(view, root)
    return
  elseif is_whole and internal.is_lost(held.buffer) then
    -- The core lets no kernel at lost values, as it cannot tell that this one replaces them all. A copy does.
    root = node.leaf(run.aside(view.home, root, view.shape))
  end
  write.detach(view)
  storage.sync(held, view.home, true)
  run.into(view.home, root, view, true)
end

return write
