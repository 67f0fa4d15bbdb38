/* The least that the Lua C API needs to turn a table into floats and back: nothing is checked. */

#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#endif

static int from_table(lua_State *L) {
  int count = (int)lua_rawlen(L, 1);
  float *values = lua_newuserdata(L, count * sizeof *values);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    values[i] = (float)lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return 1;
}

static int to_table(lua_State *L) {
  const float *values = lua_touserdata(L, 1);
  int count = (int)(lua_rawlen(L, 1) / sizeof *values);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, values[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

int luaopen_raw_api(lua_State *L) {
  lua_newtable(L);
  lua_pushcfunction(L, from_table);
  lua_setfield(L, -2, "from_table");
  lua_pushcfunction(L, to_table);
  lua_setfield(L, -2, "to_table");
  return 1;
}
