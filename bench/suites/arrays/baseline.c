/* Adds with a float4 kernel, into a buffer that is made once, in the launch shape that proves fastest. */

#include <math.h>
#include <stdlib.h>

#include "worker.h"

enum { SAMPLES = 64, TRIALS = 3 };

typedef struct {
  size_t group; /* 0 leaves it to the driver */
  cl_uint per_item;
} Shape;

static const Shape GPU_SHAPES[] = {{0, 1},    {16, 1},  {64, 1},  {128, 1}, {256, 1}, {512, 1},
                                   {1024, 1}, {128, 2}, {256, 2}, {256, 4}, {512, 4}, {0}};
static const Shape CPU_SHAPES[] = {{0, 1},  {16, 1},   {256, 1},   {4096, 1},
                                   {1, 16}, {1, 1024}, {1, 65536}, {0}};

static size_t size;
static cl_mem sum, a, b;
static cl_kernel add, add_stretch;
static Shape best;

static cl_mem random_buffer(cl_kernel fill, cl_uint seed) {
  cl_mem buffer = new_buffer(size * sizeof(float), NULL);
  CHECK(clSetKernelArg(fill, 0, sizeof buffer, &buffer));
  CHECK(clSetKernelArg(fill, 1, sizeof seed, &seed));
  CHECK(clEnqueueNDRangeKernel(queue, fill, 1, NULL, &size, NULL, 0, NULL, NULL));
  return buffer;
}

static void open_sum(size_t count, bool one_input) {
  size = count;
  cl_kernel fill = new_kernel(new_program("bench/worker/arrays.cl"), "fill_random");
  sum = random_buffer(fill, 1);
  a = random_buffer(fill, 2);
  b = one_input ? a : random_buffer(fill, 3);

  cl_program program = new_program("bench/suites/arrays/kernels.cl");
  add = new_kernel(program, "add");
  add_stretch = new_kernel(program, "add_stretch");
  cl_mem buffers[] = {sum, a, b};
  for (cl_uint i = 0; i < 3; i++) {
    CHECK(clSetKernelArg(add, i, sizeof(cl_mem), &buffers[i]));
    CHECK(clSetKernelArg(add_stretch, i, sizeof(cl_mem), &buffers[i]));
  }
  best = (Shape){0};
  CHECK(clFinish(queue));
}

static void open_add(size_t count) { open_sum(count, false); }

static void open_small(size_t count) { open_sum(count, true); }

/* Gives false if the device refuses the shape. */
static bool launch(Shape shape, int repeats) {
  cl_kernel kernel = shape.per_item == 1 ? add : add_stretch;
  if (kernel == add_stretch) CHECK(clSetKernelArg(kernel, 3, sizeof shape.per_item, &shape.per_item));
  size_t items = size / 4 / shape.per_item;
  const size_t *group = shape.group ? &shape.group : NULL;
  if (items == 0 || items < shape.group) return false;
  for (int i = 0; i < repeats; i++) {
    cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group, 0, NULL, NULL);
    if (status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE) return false;
    check_status(status, "clEnqueueNDRangeKernel");
  }
  CHECK(clFinish(queue));
  return true;
}

static void find_best_shape(int repeats) {
  cl_device_type type;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
  double least = INFINITY;
  for (int trial = 0; trial < TRIALS; trial++) {
    for (const Shape *shape = type & CL_DEVICE_TYPE_CPU ? CPU_SHAPES : GPU_SHAPES; shape->per_item; shape++) {
      double start = seconds(CLOCK_MONOTONIC);
      if (!launch(*shape, repeats)) continue;
      double elapsed = seconds(CLOCK_MONOTONIC) - start;
      if (elapsed < least) least = elapsed, best = *shape;
    }
  }
  /* The check must see what the chosen shape writes. */
  float zero = 0;
  CHECK(clEnqueueFillBuffer(queue, sum, &zero, sizeof zero, 0, size * sizeof zero, 0, NULL, NULL));
}

/* The search is part of the warm-up, because the other contestants are busy during the set-up. */
static void run(int repeats) {
  if (!best.per_item) find_best_shape((repeats + 3) / 4);
  launch(best, repeats);
}

static float element(cl_mem buffer, size_t index) {
  float value;
  size_t offset = index * sizeof value;
  CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, sizeof value, &value, 0, NULL, NULL));
  return value;
}

static bool holds(size_t index) { return element(sum, index) == element(a, index) + element(b, index); }

static bool check(int repeats) {
  for (int i = 0; i < SAMPLES; i++) {
    if (!holds(rand() % size)) return false;
  }
  return holds(0) && holds(size - 1);
}

const Case cases[] = {
    {"add", open_add, run, check},
    {"small", open_small, run, check},
    {0},
};
