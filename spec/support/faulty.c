// An OpenCL loader that misbehaves on request. It passes every call on to the real one, which
// FAULTY_LOADER names. OPENCL_DYLIB_PATH makes luacl use it.
//
//   FAULTY_BUFFERS=n   no more than n buffers exist at a time
//   FAULTY_KERNELS=n   no more than n kernels exist at a time
//   FAULTY_QUEUES=n    no more than n queues exist at a time
//   FAULTY_NOTICES=1   the context's error callback hears of each buffer, made or refused, and goes on
//                      being called after the context's release. The event of a launch of 13 work-items
//                      fails with a notice from another thread, and that of 14 without one.
//   FAULTY_OLD=1       the platform has OpenCL 1.2, and a call from a later version aborts
//   FAULTY_NUMA=1      each compute unit is a NUMA node
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALLOCATION_FAILURE = -4, OUT_OF_RESOURCES = -5, OUT_OF_HOST_MEMORY = -6, INVALID_VALUE = -30 };
enum { PLATFORM_VERSION = 0x0901, PARTITION_PROPERTIES = 0x1044, AFFINITY_DOMAINS = 0x1045, STATUS = 0x11D3 };
enum { EQUALLY = 0x1086, BY_AFFINITY = 0x1088, NUMA = 1 };

// Every argument of these functions is an integer or a pointer.
typedef void *Word;

static void *real(const char *name) { return dlsym(dlopen(getenv("FAULTY_LOADER"), RTLD_NOW), name); }

#define REAL(name) ((__typeof__(&name))real(#name))

static void (*notify)(const char *, const void *, size_t, Word);
static Word notify_data;

static void *say(void *text) {
  if (getenv("FAULTY_NOTICES") && notify) notify(text, NULL, 0, notify_data);
  return NULL;
}

static int is_full(const char *variable, int live) {
  return getenv(variable) && live >= atoi(getenv(variable));
}

#define LIMIT(variable, code, create, release, parameters, arguments)    \
  static int live_##create;                                              \
  Word create parameters {                                               \
    int full = is_full(variable, live_##create);                         \
    if (code == ALLOCATION_FAILURE) say(full ? "no\n\troom" : "advice"); \
    if (full) return *status = code, NULL;                               \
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

Word clCreateContext(Word a, Word b, Word c, Word callback, Word data, int *status) {
  notify = callback, notify_data = data;
  return REAL(clCreateContext)(a, b, c, NULL, NULL, status);
}

static void *babble(void *unused) {
  static char text[1 << 16];
  memset(text, 0xFF, sizeof text - 1);
  for (;;) say(text);
  return unused;
}

int clReleaseContext(Word context) {
  pthread_t thread;
  if (getenv("FAULTY_NOTICES")) pthread_create(&thread, NULL, babble, NULL);
  return REAL(clReleaseContext)(context);
}

static Word doomed;
static char *last_words;

int clEnqueueNDRangeKernel(Word a, Word b, Word c, Word d, size_t *size, Word f, Word g, Word h, Word *event) {
  int status = REAL(clEnqueueNDRangeKernel)(a, b, c, d, size, f, g, h, event);
  if (getenv("FAULTY_NOTICES") && event && (*size == 13 || *size == 14))
    doomed = *event, last_words = *size == 13 ? "page fault" : NULL;
  return status;
}

int clGetEventInfo(Word event, unsigned id, size_t room, int *value, Word size) {
  int status = REAL(clGetEventInfo)(event, id, room, value, size);
  if (event != doomed || id != STATUS || *value != 0) return status;
  pthread_t thread;
  if (last_words && !pthread_create(&thread, NULL, say, last_words)) pthread_join(thread, NULL);
  last_words = NULL, *value = OUT_OF_RESOURCES;
  return status;
}

static int reply(const void *answer, size_t length, Word value, size_t *size) {
  if (value) memcpy(value, answer, length);
  if (size) *size = length;
  return 0;
}

int clGetPlatformInfo(Word platform, unsigned id, size_t room, Word value, size_t *size) {
  if (getenv("FAULTY_OLD") && id == PLATFORM_VERSION) return reply("OpenCL 1.2 x", 13, value, size);
  return REAL(clGetPlatformInfo)(platform, id, room, value, size);
}

#define NEWER(type, name)                                                           \
  type name(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h) {       \
    if (getenv("FAULTY_OLD")) abort();                                              \
    return REAL(name)(a, b, c, d, e, f, g, h);                                \
  }

NEWER(Word, clCloneKernel)
NEWER(Word, clCreateProgramWithIL)
NEWER(int, clSetProgramSpecializationConstant)
NEWER(int, clGetKernelSubGroupInfo)
NEWER(int, clGetDeviceAndHostTimer)
NEWER(int, clGetHostTimer)

int clGetDeviceInfo(Word device, unsigned id, size_t room, Word value, size_t *size) {
  if (getenv("FAULTY_NUMA") && (id == PARTITION_PROPERTIES || id == AFFINITY_DOMAINS))
    return reply(&(intptr_t){id == AFFINITY_DOMAINS ? NUMA : BY_AFFINITY}, sizeof(intptr_t), value, size);
  return REAL(clGetDeviceInfo)(device, id, room, value, size);
}

int clCreateSubDevices(Word device, const intptr_t *how, Word room, Word made, Word count) {
  static const intptr_t by_numa[] = {BY_AFFINITY, NUMA, 0}, singly[] = {EQUALLY, 1, 0};
  if (getenv("FAULTY_NUMA") && memcmp(how, by_numa, sizeof by_numa)) return INVALID_VALUE;
  return REAL(clCreateSubDevices)(device, getenv("FAULTY_NUMA") ? singly : how, room, made, count);
}
