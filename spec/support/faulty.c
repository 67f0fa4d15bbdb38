// An OpenCL loader that runs out of memory on request. It passes every call on to the real one, which
// FAULTY_LOADER names. OPENCL_DYLIB_PATH makes luacl use it.
//
//   FAULTY_BUFFERS=n   no more than n buffers exist at a time
//   FAULTY_KERNELS=n   no more than n kernels exist at a time
//   FAULTY_QUEUES=n    no more than n queues exist at a time
#include <dlfcn.h>
#include <stdlib.h>

enum { ALLOCATION_FAILURE = -4, OUT_OF_HOST_MEMORY = -6 };

// Every argument of these functions is an integer or a pointer.
typedef void *Word;

static void *real(const char *name) { return dlsym(dlopen(getenv("FAULTY_LOADER"), RTLD_NOW), name); }

static int is_full(const char *variable, int live) {
  return getenv(variable) && live >= atoi(getenv(variable));
}

#define LIMIT(variable, code, create, release, parameters, arguments)    \
  static int live_##create;                                              \
  Word create parameters {                                               \
    if (is_full(variable, live_##create)) return *status = code, NULL;   \
    Word made = ((Word(*) parameters)real(#create))arguments;            \
    live_##create += made != NULL;                                       \
    return made;                                                         \
  }                                                                      \
  int release(Word object) {                                             \
    live_##create--;                                                     \
    return ((int (*)(Word))real(#release))(object);                      \
  }

LIMIT("FAULTY_BUFFERS", ALLOCATION_FAILURE, clCreateBuffer, clReleaseMemObject,
      (Word a, Word b, Word c, Word d, int *status), (a, b, c, d, status))
LIMIT("FAULTY_KERNELS", OUT_OF_HOST_MEMORY, clCreateKernel, clReleaseKernel,
      (Word a, Word b, int *status), (a, b, status))
LIMIT("FAULTY_QUEUES", OUT_OF_HOST_MEMORY, clCreateCommandQueue, clReleaseCommandQueue,
      (Word a, Word b, Word c, int *status), (a, b, c, status))
