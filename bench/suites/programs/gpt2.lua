-- Greedy decoding with a cache of keys and values, in the shape of the small GPT-2, with random weights.
-- gpt2.py is its twin.

local cl = require "luacl"

local LAYERS, HEADS, WIDTH, WORDS = 12, 12, 768, 50257
local HEAD, KEEP = 64, { keep = true }

local function normalize(x, p)
  return (x - x:mean(-1, KEEP)) / (x:var(-1, KEEP) + 1e-5):sqrt() * p.g + p.b
end

local function linear(x, p)
  return x:matmul(p.w) + p.b
end

local function gelu(u)
  return 0.5 * u * (1 + (0.7978845608 * (u + 0.044715 * u ^ 3)):tanh())
end

local function softmax(s)
  s = (s - s:max(-1, KEEP)):exp()
  return s / s:sum(-1, KEEP)
end

--- Eager code attends to the part of the cache that is filled.
local function attend_to_past(query, p, t)
  local past = { {}, { 1, t } }
  return softmax(query:matmul(p.k[past]:transpose(2, 3)) / math.sqrt(HEAD)):matmul(p.v[past])
end

--- Compiled code has fixed shapes, and masks the rest.
local function attend_with_mask(query, p, t)
  local scores = query:matmul(p.k:transpose(2, 3)) / math.sqrt(HEAD)
  return softmax(cl.where(cl.range(1, p.k.shape[2], "long"):le(t), scores, -math.huge)):matmul(p.v)
end

---@param length integer how many tokens a pass gives
---@return fun(is_compiled: boolean): integer[] decode
return function(length)
  local random = cl.random(1)
  local function weights(...)
    return (random:normal { ... } * 0.02):eval()
  end
  local function norm()
    return { g = cl.ones(WIDTH):eval(), b = cl.zeros(WIDTH):eval() }
  end
  local function dense(inputs, outputs)
    return { w = weights(inputs, outputs), b = weights(outputs) }
  end
  local words, places, last, layers = weights(WORDS, WIDTH), weights(1024, WIDTH), norm(), {}
  for i = 1, LAYERS do
    layers[i] = {
      ln1 = norm(),
      qkv = dense(WIDTH, 3 * WIDTH),
      proj = dense(WIDTH, WIDTH),
      ln2 = norm(),
      fc = dense(WIDTH, 4 * WIDTH),
      out = dense(4 * WIDTH, WIDTH),
      k = cl.zeros({ HEADS, length, HEAD }):eval(),
      v = cl.zeros({ HEADS, length, HEAD }):eval(),
    }
  end

  local function next_token(token, t, attend)
    local x = words[token] + places[t]
    for _, p in ipairs(layers) do
      local qkv = linear(normalize(x, p.ln1), p.qkv):reshape(3, HEADS, 1, HEAD)
      p.k[{ {}, { t, t } }], p.v[{ {}, { t, t } }] = qkv[2], qkv[3]
      x = x + linear(attend(qkv[1], p, t):reshape(WIDTH), p.proj)
      x = x + linear(gelu(linear(normalize(x, p.ln2), p.fc)), p.out)
    end
    return words:matmul(normalize(x, last)):argmax()
  end
  local compiled = cl.compile(next_token)

  return function(is_compiled)
    local tokens, token = {}, 1
    for t = 1, length do
      token = is_compiled and compiled(cl.scalar(token), cl.scalar(t), attend_with_mask)
        or next_token(token, t, attend_to_past)
      tokens[t] = token
    end
    return tokens
  end
end
