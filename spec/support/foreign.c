// Another library in the process, which makes OpenCL objects of its own. It needs no headers.
#include <stddef.h>
#include <stdint.h>

typedef struct lua_State lua_State;
void lua_pushlightuserdata(lua_State *, void *);
void *lua_touserdata(lua_State *, int);

void *clCreateContext(void *, unsigned, void **, void *, void *, int *);
void *clCreateCommandQueue(void *, void *, uint64_t, int *);
void *clCreateBuffer(void *, uint64_t, size_t, void *, int *);
void *clCreateSubBuffer(void *, uint64_t, unsigned, void *, int *);
void *clCreateImage(void *, uint64_t, void *, void *, void *, int *);
void *clCreateSampler(void *, unsigned, unsigned, unsigned, int *);
void *clCreateUserEvent(void *, int *);
void *clCreateProgramWithSource(void *, unsigned, const char **, size_t *, int *);
int clBuildProgram(void *, unsigned, void *, const char *, void *, void *);
void *clCreateKernel(void *, const char *, int *);
int clSetKernelArg(void *, unsigned, size_t, void *);
int clEnqueueFillBuffer(void *, void *, void *, size_t, size_t, size_t, unsigned, void *, void **);
int clSetUserEventStatus(void *, int);
int clReleaseContext(void *), clReleaseCommandQueue(void *), clReleaseMemObject(void *), clReleaseSampler(void *);
int clReleaseEvent(void *), clReleaseProgram(void *), clReleaseKernel(void *);

static void *context, *queue, *buffer, *part, *image, *sampler, *filled, *gate, *program, *kernel, *unbuilt;

// make(device) returns the handles above. The buffer is being filled with 7, and is the kernel's argument.
int make(lua_State *lua) {
  void *device = lua_touserdata(lua, 1);
  const char *source = "kernel void add(global int *x, int n) { x[get_global_id(0)] += n; }";
  int seven = 7;
  size_t region[] = {4096, 16};
  unsigned rgba_float[] = {0x10B5, 0x10DE};
  struct { unsigned type; size_t sizes[6]; unsigned levels, samples; void *buffer; } array = {0x10F3, {4, 3, 0, 2}};
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 2, NULL);
  buffer = clCreateBuffer(context, 1, 8192, NULL, NULL);
  part = clCreateSubBuffer(buffer, 4, 0x1220, region, NULL);
  image = clCreateImage(context, 2, rgba_float, &array, NULL, NULL);
  sampler = clCreateSampler(context, 1, 0x1133, 0x1141, NULL);
  clEnqueueFillBuffer(queue, buffer, &seven, 4, 0, 8192, 0, NULL, &filled);
  gate = clCreateUserEvent(context, NULL);
  unbuilt = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL);
  kernel = clCreateKernel(program, "add", NULL);
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  void *all[] = {context, queue, buffer, part, image, sampler, filled, gate, program, kernel, unbuilt};
  for (size_t at = 0; at < sizeof all / sizeof *all; at++) lua_pushlightuserdata(lua, all[at]);
  return sizeof all / sizeof *all;
}

// Opens the gate, and gives up every reference.
int leave(lua_State *lua) {
  clSetUserEventStatus(gate, 0);
  clReleaseEvent(gate), clReleaseEvent(filled), clReleaseKernel(kernel), clReleaseProgram(program);
  clReleaseProgram(unbuilt), clReleaseSampler(sampler), clReleaseMemObject(image), clReleaseMemObject(part);
  clReleaseMemObject(buffer), clReleaseCommandQueue(queue), clReleaseContext(context);
  return 0;
}
