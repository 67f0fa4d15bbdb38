// An OpenCL loader that fails the n-th call from now, for spec/fault/. It passes the others on to the real
// one, which FAULTY_LOADER names. Lua reaches the functions at the end through package.loadlib.
#include <dlfcn.h>
#include <stdlib.h>

enum { OUT_OF_RESOURCES = -5, INVALID_OPERATION = -59, STATUS = 0x11D3, COMPLETE = 0 };

// Every argument of an OpenCL function is an integer or a pointer, and none has more than these.
typedef void *Word;
#define PARAMETERS Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l

#define REAL(name)                                                         \
  static __typeof__(&name) real;                                           \
  if (!real) real = dlsym(dlopen(getenv("FAULTY_LOADER"), RTLD_NOW), #name)

static enum {
  OFF,
  REFUSE,  // one call fails
  EXHAUST, // from one call on, all run out of memory but those that wait, so a second try fails too
  DROP,    // one command is accepted and never runs, and from then on every event ends in failure
} mode;
static _Atomic int countdown, fired;

static int is_due(void) { return countdown > 0 && --countdown == 0 && (fired = 1); }

static int refusal(int needs_memory) {
  if (mode == REFUSE) return is_due() ? INVALID_OPERATION : 0;
  return mode == EXHAUST && needs_memory && (fired || is_due()) ? OUT_OF_RESOURCES : 0;
}

#define CALL(name, needs_memory)            \
  int name(PARAMETERS) {                    \
    REAL(name);                             \
    int code = refusal(needs_memory);       \
    return code ? code : real(ARGUMENTS);   \
  }

#define CREATE(name, status)                \
  Word name(PARAMETERS) {                   \
    REAL(name);                             \
    int code = refusal(1);                  \
    if (code) *(int *)status = code;        \
    return code ? NULL : real(ARGUMENTS);   \
  }

CALL(clEnqueueMarkerWithWaitList, 0)

#define COMMAND(name, count, waits, event)                                         \
  int name(PARAMETERS) {                                                           \
    REAL(name);                                                                    \
    if (mode == DROP && is_due())                                                  \
      return clEnqueueMarkerWithWaitList(a, count, waits, event, e, f, g, h, i, j, k, l); \
    int code = refusal(1);                                                         \
    return code ? code : real(ARGUMENTS);                                          \
  }

COMMAND(clEnqueueNDRangeKernel, g, h, i)
COMMAND(clEnqueueReadBuffer, g, h, i)
COMMAND(clEnqueueWriteBuffer, g, h, i)
COMMAND(clEnqueueCopyBuffer, g, h, i)
COMMAND(clEnqueueFillBuffer, g, h, i)
COMMAND(clEnqueueCopyImageToBuffer, g, h, i)
COMMAND(clEnqueueCopyBufferToImage, g, h, i)
CALL(clEnqueueBarrierWithWaitList, 0)
CALL(clEnqueueUnmapMemObject, 0)
CALL(clFlush, 0)
CALL(clWaitForEvents, 0)
CALL(clSetEventCallback, 0)
CALL(clSetKernelArg, 1)
CALL(clBuildProgram, 1)
CALL(clGetProgramInfo, 0)
CALL(clGetProgramBuildInfo, 0)
CALL(clGetKernelInfo, 0)
CALL(clGetKernelArgInfo, 0)
CALL(clGetKernelWorkGroupInfo, 0)
CALL(clGetDeviceInfo, 0)
CALL(clGetMemObjectInfo, 0)
CALL(clGetImageInfo, 0)
CREATE(clCreateBuffer, e)
CREATE(clCreateImage, f)
CREATE(clCreateKernel, c)
CREATE(clCreateProgramWithSource, e)
CREATE(clCreateProgramWithBinary, g)
CREATE(clCreateCommandQueue, d)
CREATE(clEnqueueMapBuffer, j)

// A wait polls as often as it has time for, so only the poll that ends it counts as a call.
int clGetEventInfo(Word event, unsigned id, size_t room, int *value, Word size) {
  REAL(clGetEventInfo);
  int code = real(event, id, room, value, size);
  if (code || id != STATUS || *value != COMPLETE) return code;
  if (mode == DROP && fired) *value = OUT_OF_RESOURCES;
  return refusal(0);
}

typedef struct lua_State lua_State;
const char *lua_tolstring(lua_State *, int, size_t *);
void lua_pushboolean(lua_State *, int);

// arm(mode, n)
int failing_arm(lua_State *L) {
  mode = atoi(lua_tolstring(L, 1, NULL));
  fired = 0;
  countdown = atoi(lua_tolstring(L, 2, NULL));
  return 0;
}

// disarm(): whether the fault came.
int failing_disarm(lua_State *L) {
  lua_pushboolean(L, fired);
  mode = OFF;
  countdown = fired = 0;
  return 1;
}
