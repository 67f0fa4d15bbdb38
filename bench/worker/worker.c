#include "worker.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LISTED = 64, MAX_OWNED = 64 };

typedef struct {
  void *memory;
  void *mapping;
  cl_mem buffer;
  cl_program program;
  cl_kernel kernel;
} Owned;

cl_device_id device;
cl_context context;
cl_command_queue queue;

static Owned owned[MAX_OWNED];
static int owned_count;
static double reported_figure;

static void require(bool condition, const char *complaint) {
  if (!condition) {
    printf("bench error %s\n", complaint);
    exit(1);
  }
}

void check_status(cl_int status, const char *call) {
  if (status != CL_SUCCESS) {
    printf("bench error %s: OpenCL error %d\n", call, status);
    exit(1);
  }
}

void report_figure(double figure) { reported_figure = figure; }

double seconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

void fill_random(void *bytes, size_t size) {
  static uint64_t state = 1;
  for (size_t i = 0; i < size; i++) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    ((uint8_t *)bytes)[i] = state >> 56;
  }
}

static Owned own(Owned resource) {
  require(owned_count < MAX_OWNED, "the case owns too many objects");
  return owned[owned_count++] = resource;
}

void *new_memory(size_t size) {
  void *memory = calloc(size, 1);
  require(memory, "out of memory");
  return own((Owned){.memory = memory}).memory;
}

void *new_pinned_memory(size_t size) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, size, NULL, &status);
  check_status(status, "clCreateBuffer");
  cl_map_flags access = CL_MAP_READ | CL_MAP_WRITE;
  void *mapping = clEnqueueMapBuffer(queue, buffer, CL_TRUE, access, 0, size, 0, NULL, NULL, &status);
  check_status(status, "clEnqueueMapBuffer");
  own((Owned){.buffer = buffer, .mapping = mapping});
  return memset(mapping, 0, size);
}

cl_mem new_buffer(size_t size, void *data) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(context, data ? CL_MEM_COPY_HOST_PTR : 0, size, data, &status);
  check_status(status, "clCreateBuffer");
  return own((Owned){.buffer = buffer}).buffer;
}

char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  fseek(file, 0, SEEK_END);
  *size = ftell(file);
  rewind(file);
  char *contents = new_memory(*size + 1);
  require(fread(contents, 1, *size, file) == *size, "a file could not be read");
  fclose(file);
  return contents;
}

cl_program new_program(const char *source_path) {
  size_t size;
  const char *source = read_file(source_path, &size);
  require(source, "the kernels' source is missing");
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, &size, &status);
  check_status(status, "clCreateProgramWithSource");
  CHECK(clBuildProgram(program, 1, &device, "", NULL, NULL));
  return own((Owned){.program = program}).program;
}

cl_kernel new_kernel(cl_program program, const char *name) {
  cl_int status;
  cl_kernel kernel = clCreateKernel(program, name, &status);
  check_status(status, "clCreateKernel");
  return own((Owned){.kernel = kernel}).kernel;
}

static void close_case(void) {
  while (owned_count > 0) {
    Owned last = owned[--owned_count];
    if (last.mapping) CHECK(clEnqueueUnmapMemObject(queue, last.buffer, last.mapping, 0, NULL, NULL));
    CHECK(clFinish(queue));
    if (last.buffer) CHECK(clReleaseMemObject(last.buffer));
    if (last.kernel) CHECK(clReleaseKernel(last.kernel));
    if (last.program) CHECK(clReleaseProgram(last.program));
    free(last.memory);
  }
}

static void open_device(void) {
  const char *place = getenv("BENCH_DEVICE"), *expected = getenv("BENCH_DEVICE_NAME");
  cl_uint p, d, count;
  require(place && expected && sscanf(place, "%u:%u", &p, &d) == 2, "start this through bench/run");

  cl_platform_id platforms[MAX_LISTED];
  CHECK(clGetPlatformIDs(MAX_LISTED, platforms, &count));
  require(p < count && p < MAX_LISTED, "no such platform");
  cl_device_id devices[MAX_LISTED];
  CHECK(clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_LISTED, devices, &count));
  require(d < count && d < MAX_LISTED, "no such device");
  device = devices[d];

  char name[1024];
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  require(strstr(name, expected), "found another device");

  cl_int status;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check_status(status, "clCreateContext");
  queue = clCreateCommandQueue(context, device, 0, &status);
  check_status(status, "clCreateCommandQueue");
}

static const Case *find_case(const char *name) {
  const Case *found = cases;
  while (found->name && strcmp(found->name, name) != 0) found++;
  require(found->name, "no such case");
  return found;
}

static double run_case(const Case *current, int repeats) {
  reported_figure = -1;
  double start = seconds(CLOCK_MONOTONIC);
  current->run(repeats);
  double elapsed = seconds(CLOCK_MONOTONIC) - start;
  return reported_figure >= 0 ? reported_figure : elapsed / repeats;
}

int main(void) {
  open_device();
  const Case *current = NULL;
  char line[256], name[64];
  size_t size;
  int repeats;
  while (fgets(line, sizeof line, stdin) && strcmp(line, "quit\n") != 0) {
    double figure = 0;
    if (sscanf(line, "open %63s %zu", name, &size) == 2) {
      current = find_case(name);
      current->open(size);
    } else if (current && sscanf(line, "run %d", &repeats) == 1) {
      figure = run_case(current, repeats);
    } else if (current && sscanf(line, "check %d", &repeats) == 1) {
      require(current->check(repeats), "wrong result");
    } else {
      close_case();
      current = NULL;
    }
    printf("bench ok %.9g\n", figure);
    fflush(stdout);
  }
  return 0;
}
