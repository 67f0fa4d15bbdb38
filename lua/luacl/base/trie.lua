--- Tables keyed by a sequence of values, for look-ups that must not spend time on building a key.

---@alias luacl.Trie table<any, any>

local trie = {}

--- The node that follows `node` by `token`, which is made if it is new.
---@param node luacl.Trie
---@param token any
---@return luacl.Trie
function trie.follow(node, token)
  local following = node[token]
  if not following then
    following = {}
    node[token] = following
  end
  return following
end

return trie
