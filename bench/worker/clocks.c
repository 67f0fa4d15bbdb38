/* Clocks for the Lua workers. They are the C workers' clocks, and work before luacl is loaded. */

#include <lua.h>
#include <time.h>

static int read_clock(lua_State *L) {
  struct timespec time;
  clock_gettime((clockid_t)lua_tointeger(L, lua_upvalueindex(1)), &time);
  lua_pushnumber(L, time.tv_sec + time.tv_nsec * 1e-9);
  return 1;
}

static void add_clock(lua_State *L, const char *name, clockid_t clock) {
  lua_pushinteger(L, clock);
  lua_pushcclosure(L, read_clock, 1);
  lua_setfield(L, -2, name);
}

int luaopen_clocks(lua_State *L) {
  lua_newtable(L);
  add_clock(L, "wall", CLOCK_MONOTONIC);
  add_clock(L, "process", CLOCK_PROCESS_CPUTIME_ID);
  add_clock(L, "thread", CLOCK_THREAD_CPUTIME_ID);
  return 1;
}
