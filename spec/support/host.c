// What a program that embeds Lua may do to luacl: fork, open and close Lua states on any thread, and
// refuse them memory.
// It declares the few Lua functions it needs, so that it builds without headers and serves every Lua.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct lua_State lua_State;
typedef void *(*lua_Alloc)(void *, void *, size_t, size_t);
lua_State *luaL_newstate(void);
int luaL_loadstring(lua_State *, const char *);
void lua_close(lua_State *);
int lua_gettop(lua_State *);
const char *lua_tolstring(lua_State *, int, size_t *);
void *lua_touserdata(lua_State *, int);
lua_Alloc lua_getallocf(lua_State *, void **);
void lua_setallocf(lua_State *, lua_Alloc, void *);
void lua_pushboolean(lua_State *, int);
void lua_pushvalue(lua_State *, int);
void lua_pushinteger(lua_State *, long long);
void lua_pushlightuserdata(lua_State *, void *);
void lua_pushstring(lua_State *, const char *);
// Lua 5.1 and LuaJIT have the first, later versions the second.
__attribute__((weak)) int lua_pcall(lua_State *, int, int, int);
__attribute__((weak)) int lua_pcallk(lua_State *, int, int, int, long, void *);
// Lua 5.5 has the second, earlier versions the first.
__attribute__((weak)) void luaL_openlibs(lua_State *);
__attribute__((weak)) void luaL_openselectedlibs(lua_State *, int, int);

enum { MAX_THREADS = 8 };

static lua_State *open_state(void) {
  lua_State *state = luaL_newstate();
  luaL_openselectedlibs ? luaL_openselectedlibs(state, ~0, 0) : luaL_openlibs(state);
  return state;
}

// Calls the function on top, and leaves its result or its error there. Says whether it succeeded.
static int call(lua_State *state) {
  return (lua_pcallk ? lua_pcallk(state, 0, 1, 0, 0, NULL) : lua_pcall(state, 0, 1, 0)) == 0;
}

// Gives the chunk's result or its error, which lasts as long as the state.
static const char *run(lua_State *state, const char *source) {
  if (luaL_loadstring(state, source) == 0) call(state);
  const char *result = lua_tolstring(state, -1, NULL);
  return result ? result : "";
}

// host.open(): a new Lua state.
int host_open(lua_State *L) {
  lua_pushlightuserdata(L, open_state());
  return 1;
}

// host.run(state, source): the result or the error, as a string.
int host_run(lua_State *L) {
  lua_pushstring(L, run(lua_touserdata(L, 1), lua_tolstring(L, 2, NULL)));
  return 1;
}

// host.close(state)
int host_close(lua_State *L) {
  lua_close(lua_touserdata(L, 1));
  return 0;
}

static void *run_alone(void *source) {
  lua_State *state = open_state();
  char *result = strdup(run(state, source));
  lua_close(state);
  return result;
}

// host.threads(source...): runs all at once, each in a state and a thread of its own.
int host_threads(lua_State *L) {
  pthread_t threads[MAX_THREADS];
  int count = lua_gettop(L) < MAX_THREADS ? lua_gettop(L) : MAX_THREADS;
  for (int i = 0; i < count; i++)
    if (pthread_create(&threads[i], NULL, run_alone, (void *)lua_tolstring(L, i + 1, NULL))) abort();
  for (int i = 0; i < count; i++) {
    void *result;
    pthread_join(threads[i], &result);
    lua_pushstring(L, result);
    free(result);
  }
  return count;
}

typedef struct {
  lua_Alloc allocate;
  void *data;
  long first, last, asked;
} Cap;

// Lua takes for granted that a block can always shrink.
static void *allocate_capped(void *data, void *block, size_t old_size, size_t size) {
  Cap *cap = data;
  if (size > (block ? old_size : 0) && ++cap->asked >= cap->first && cap->asked <= cap->last) return NULL;
  return cap->allocate(cap->data, block, old_size, size);
}

// host.capped(f, first, last): calls f, and refuses its allocations from the first to the last. Gives its
// result or its error, whether it succeeded, and whether any was refused.
int host_capped(lua_State *L) {
  Cap cap = {.first = atol(lua_tolstring(L, 2, NULL)), .last = atol(lua_tolstring(L, 3, NULL))};
  cap.allocate = lua_getallocf(L, &cap.data);
  lua_pushvalue(L, 1);
  lua_setallocf(L, allocate_capped, &cap);
  int succeeded = call(L);
  lua_setallocf(L, cap.allocate, cap.data);
  lua_pushboolean(L, succeeded);
  lua_pushboolean(L, cap.asked >= cap.first);
  return 3;
}

// host.fork(): 0 in the child.
int host_fork(lua_State *L) {
  lua_pushinteger(L, fork());
  return 1;
}

// host.wait(): a child's exit status, or minus the signal that ended it.
int host_wait(lua_State *L) {
  int status;
  if (wait(&status) < 0) abort();
  lua_pushinteger(L, WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
  return 1;
}

static void scale(void **args) {
  int *values = args[0], count = *(int *)args[1], factor = *(int *)args[2];
  for (int i = 0; i < count; i++) values[i] *= factor;
}

// host.scale(): a pointer to a native kernel that takes (Buffer, int count, int factor).
int host_scale(lua_State *L) {
  lua_pushlightuserdata(L, (void *)scale);
  return 1;
}
