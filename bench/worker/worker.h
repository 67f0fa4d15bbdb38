/* The worker's side of the protocol, for baselines written in C. worker.c has `main`. */

#ifndef BENCH_WORKER_H
#define BENCH_WORKER_H

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

typedef struct {
  const char *name;
  void (*open)(size_t size);
  /* Does the work so many times, and finishes the queue. */
  void (*run)(int repeats);
  /* Whether the first run gave the right result. */
  bool (*check)(int repeats);
} Case;

/* The baseline defines this, ending with an entry that has no name. */
extern const Case cases[];

extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;

/* Ends the worker, with an error reply, unless an OpenCL call succeeded. */
#define CHECK(call) check_status((call), #call)
void check_status(cl_int status, const char *call);

/* Makes the current run answer with this figure instead of its time. */
void report_figure(double figure);

double seconds(clockid_t clock);
void fill_random(void *bytes, size_t size);

/* What these return is freed when the case closes. Host memory starts zeroed; `data` can be NULL. */
void *new_memory(size_t size);
void *new_pinned_memory(size_t size);
cl_mem new_buffer(size_t size, void *data);
cl_program new_program(const char *source_path);
cl_kernel new_kernel(cl_program program, const char *name);
/* The contents end with a NUL that `size` does not count. NULL if there is no such file. */
char *read_file(const char *path, size_t *size);

#endif
