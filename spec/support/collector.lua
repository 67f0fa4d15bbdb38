-- With LUACL_TEST_GC=aggressive, loading this makes the collector run all the time, so that an object
-- which luacl forgot to hold is freed while it is still needed.
local mode = os.getenv "LUACL_TEST_GC" or ""
assert(mode == "" or mode == "aggressive", "LUACL_TEST_GC must be 'aggressive' or unset")

if mode == "aggressive" then
  collectgarbage("setpause", 100)
  collectgarbage("setstepmul", 400)
end
