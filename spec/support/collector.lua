-- With LUACL_TEST_GC=aggressive, loading this makes the collector run all the time, so that an object
-- which luacl forgot to hold is freed while it is still needed.
local mode = os.getenv "LUACL_TEST_GC" or ""
assert(mode == "" or mode == "aggressive", "LUACL_TEST_GC must be 'aggressive' or unset")

if mode == "aggressive" then
  -- Lua 5.4's interpreter starts in generational mode, which ignores these settings.
  pcall(collectgarbage, "incremental")
  -- On Lua 5.4 a pause of 100 means a whole cycle at each allocation, which only a child's small heap
  -- can afford.
  collectgarbage("setpause", package.loaded.busted and 104 or 100)
  collectgarbage("setstepmul", 400)
end
