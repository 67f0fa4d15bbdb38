/* The binding's rows as plain OpenCL calls. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "worker.h"

static const char KERNELS[] = "bench/suites/binding/kernels.cl";

static size_t size;
static cl_kernel kernel;

/* Launches. Launch i uses pair i % 2 of the buffers, with step i and weight i + 0.5. */

static cl_mem totals[2], inputs[2];
static cl_uint *values[2];

static void open_accumulators(void) {
  size_t bytes = size * sizeof(cl_uint);
  for (int pair = 0; pair < 2; pair++) {
    values[pair] = new_memory(bytes);
    totals[pair] = new_buffer(bytes, values[pair]);
    fill_random(values[pair], bytes);
    inputs[pair] = new_buffer(bytes, values[pair]);
  }
}

static void open_launches(size_t items) {
  size = items;
  kernel = new_kernel(new_program(KERNELS), "accumulate");
  open_accumulators();
}

static void set_arguments(cl_uint i) {
  cl_float weight = i + 0.5f;
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &totals[i % 2]));
  CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &inputs[i % 2]));
  CHECK(clSetKernelArg(kernel, 2, sizeof i, &i));
  CHECK(clSetKernelArg(kernel, 3, sizeof weight, &weight));
}

static void enqueue(size_t items, cl_event *event) {
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, event));
}

static void launch(int repeats) {
  for (int i = 1; i <= repeats; i++) {
    set_arguments(i);
    enqueue(size, NULL);
  }
  CHECK(clFinish(queue));
}

static void launch_group(int repeats) {
  for (int i = 1; i <= repeats; i++) {
    set_arguments(i);
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL));
  }
  CHECK(clFinish(queue));
}

static void launch_same(int repeats) {
  set_arguments(1);
  for (int i = 1; i <= repeats; i++) enqueue(size, NULL);
  CHECK(clFinish(queue));
}

static void launch_event(int repeats) {
  for (int i = 1; i <= repeats; i++) {
    cl_event event;
    set_arguments(i);
    enqueue(size, &event);
    CHECK(clReleaseEvent(event));
  }
  CHECK(clFinish(queue));
}

static void wait_event(int repeats) {
  for (int i = 1; i <= repeats; i++) {
    cl_event event;
    set_arguments(i);
    enqueue(size, &event);
    CHECK(clWaitForEvents(1, &event));
    CHECK(clReleaseEvent(event));
  }
}

static void wait_finish(int repeats) {
  for (int i = 1; i <= repeats; i++) {
    set_arguments(i);
    enqueue(size, NULL);
    CHECK(clFinish(queue));
  }
}

static void *read_back(cl_mem buffer, size_t bytes) {
  void *memory = new_memory(bytes);
  CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, memory, 0, NULL, NULL));
  return memory;
}

static bool check_totals(int repeats, bool same) {
  for (int pair = 0; pair < 2; pair++) {
    const cl_uint *found = read_back(totals[pair], size * sizeof(cl_uint));
    for (size_t item = 0; item < size; item++) {
      cl_uint expected = 0;
      for (int n = 1; n <= repeats; n++) {
        int i = same ? 1 : n;
        if (i % 2 == pair) expected += values[pair][item] + 2 * i;
      }
      if (found[item] != expected) return false;
    }
  }
  return true;
}

static bool check_launches(int repeats) { return check_totals(repeats, false); }
static bool check_same(int repeats) { return check_totals(repeats, true); }

/* The long wait. `size` is in milliseconds. */

static cl_mem buffer;

static double spin(cl_uint rounds) {
  double start = seconds(CLOCK_MONOTONIC);
  CHECK(clSetKernelArg(kernel, 1, sizeof rounds, &rounds));
  enqueue(1, NULL);
  CHECK(clFinish(queue));
  return seconds(CLOCK_MONOTONIC) - start;
}

static void open_idle(size_t milliseconds) {
  size = milliseconds;
  kernel = new_kernel(new_program(KERNELS), "spin");
  buffer = new_buffer(sizeof(cl_float), &(cl_float){0});
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  spin(1);
}

static void idle(clockid_t cpu_clock) {
  const cl_uint trial = 20000;
  cl_uint rounds = trial * (size / 1000.0) / spin(trial);
  double start = seconds(cpu_clock);
  double elapsed = spin(rounds);
  report_figure((seconds(cpu_clock) - start) / elapsed);
}

static void idle_process(int repeats) { idle(CLOCK_PROCESS_CPUTIME_ID); }
static void idle_thread(int repeats) { idle(CLOCK_THREAD_CPUTIME_ID); }
static bool check_idle(int repeats) { return *(cl_float *)read_back(buffer, sizeof(cl_float)) == 2; }

/* Transfers. */

static void *pinned, *original;

static void open_transfer(size_t bytes) {
  size = bytes;
  original = new_memory(size);
  fill_random(original, size);
  pinned = new_pinned_memory(size);
  buffer = new_buffer(size, NULL);
}

static void open_upload(size_t bytes) {
  open_transfer(bytes);
  memcpy(pinned, original, size);
}

static void open_download(size_t bytes) {
  open_transfer(bytes);
  CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, original, 0, NULL, NULL));
}

static void upload(int repeats) {
  for (int i = 0; i < repeats; i++) {
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, pinned, 0, NULL, NULL));
  }
  CHECK(clFinish(queue));
}

static void download(int repeats) {
  for (int i = 0; i < repeats; i++) {
    CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, pinned, 0, NULL, NULL));
  }
}

static bool check_upload(int repeats) { return memcmp(read_back(buffer, size), original, size) == 0; }
static bool check_download(int repeats) { return memcmp(pinned, original, size) == 0; }

/* Loading a binary. The first process, which does not count, saves it. */

static char binary_path[4096];

static void save_binary(void) {
  cl_program program = new_program(KERNELS);
  size_t length;
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, NULL));
  void *binary = new_memory(length);
  CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  FILE *file = fopen(binary_path, "wb");
  if (!file || fwrite(binary, 1, length, file) != length || fclose(file) != 0) {
    perror(binary_path);
    exit(1);
  }
}

static void open_build(size_t items) {
  size = items;
  snprintf(binary_path, sizeof binary_path, "%s/kernels.bin", getenv("BENCH_SCRATCH"));
  if (access(binary_path, F_OK) != 0) save_binary();
}

static void build(int repeats) {
  size_t length;
  const unsigned char *binary = (unsigned char *)read_file(binary_path, &length);
  cl_int status;
  cl_program program = clCreateProgramWithBinary(context, 1, &device, &length, &binary, NULL, &status);
  check_status(status, "clCreateProgramWithBinary");
  CHECK(clBuildProgram(program, 1, &device, "", NULL, NULL));
  kernel = new_kernel(program, "accumulate");
  CHECK(clReleaseProgram(program));
}

static bool check_build(int repeats) {
  open_accumulators();
  launch(1);
  return check_launches(1);
}

const Case cases[] = {
    {"launch", open_launches, launch, check_launches},
    {"launch_group", open_launches, launch_group, check_launches},
    {"launch_same", open_launches, launch_same, check_same},
    {"launch_event", open_launches, launch_event, check_launches},
    {"wait_event", open_launches, wait_event, check_launches},
    {"wait_finish", open_launches, wait_finish, check_launches},
    {"idle_process", open_idle, idle_process, check_idle},
    {"idle_thread", open_idle, idle_thread, check_idle},
    {"upload", open_upload, upload, check_upload},
    {"download", open_download, download, check_download},
    {"build", open_build, build, check_build},
    {0},
};
