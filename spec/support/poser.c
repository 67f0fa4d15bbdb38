// An OpenCL loader that poses as another vendor's driver. It passes every call on to the real one, which
// POSE_LOADER names. OPENCL_DYLIB_PATH makes luacl use it.
//
//   POSE_GPU=1            every device is a GPU
//   POSE_CPU=n            every device is a CPU whose vectors hold n floats
//   POSE_MEMORY=n         every device has n GiB, and allows a buffer of that size
//   POSE_OLD=1            the first device to be asked is a GPU with OpenCL 1.1
//   POSE_EMPTY=1          no platform has a device
//   POSE_NAME=text        the platform's name
//   POSE_VENDOR=text      the vendor of the platform and of its devices
//   POSE_EXTENSIONS=text  further extensions of each device
//   POSE_SM=n             the compute capability, as 90 for 9.0
//   POSE_TICKS=1          events' times count at 24 MHz
//   POSE_FILLS=1          a fill without an event does nothing
//   POSE_LAZY=1           a non-blocking read reaches the host only in clWaitForEvents
//   POSE_HANG=noticed     from the first launch on, commands run until clWaitForEvents fails them
//   POSE_HANG=forever     the same, but clWaitForEvents never returns
//   POSE_SKIP=text        launches of kernels whose names start so do nothing
//   POSE_SOURCES=folder   sources are written there, and no kernel runs
//   POSE_LOG=file         commands are written there, and none runs: see recorder.h
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEVICE_NOT_FOUND = -1, OUT_OF_RESOURCES = -5, FAILED_IN_WAIT_LIST = -14, RUNNING = 1, CPU = 2, GPU = 4 };
enum { PLATFORM_NAME = 0x0902, PLATFORM_VENDOR = 0x0903, KERNEL_NAME = 0x1190, STATUS = 0x11D3 };
enum { TYPE = 0x1000, VENDOR = 0x102C, VERSION = 0x102F, EXTENSIONS = 0x1030, SM_MAJOR = 0x4000, SM_MINOR = 0x4001 };
enum { LARGEST_BUFFER = 0x1010, MEMORY = 0x101F, FLOAT_WIDTH = 0x103A };

// Every argument of these functions is an integer or a pointer.
typedef void *Word;

static void *real(const char *name) { return dlsym(dlopen(getenv("POSE_LOADER"), RTLD_NOW), name); }

#define REAL(name) ((__typeof__(&name))real(#name))

int clEnqueueMarkerWithWaitList(Word queue, Word count, Word waits, Word event);
int clGetKernelInfo(Word kernel, unsigned id, size_t room, Word value, size_t *size);

#include "recorder.h"

static int reply(const void *answer, size_t length, Word value, size_t *size) {
  if (value) memcpy(value, answer, length);
  if (size) *size = length;
  return 0;
}

#define TEXT(text) reply(text, strlen(text) + 1, value, size)
#define NUMBER(type, number) reply(&(type){number}, sizeof(type), value, size)

int clGetPlatformInfo(Word platform, unsigned id, size_t room, Word value, size_t *size) {
  if (id == PLATFORM_NAME && getenv("POSE_NAME")) return TEXT(getenv("POSE_NAME"));
  if (id == PLATFORM_VENDOR && getenv("POSE_VENDOR")) return TEXT(getenv("POSE_VENDOR"));
  return REAL(clGetPlatformInfo)(platform, id, room, value, size);
}

int clGetDeviceIDs(Word platform, Word type, Word room, Word devices, Word count) {
  return getenv("POSE_EMPTY") ? DEVICE_NOT_FOUND : REAL(clGetDeviceIDs)(platform, type, room, devices, count);
}

int clGetDeviceInfo(Word device, unsigned id, size_t room, Word value, size_t *size) {
  static Word first;
  if (!first) first = device;
  int old = getenv("POSE_OLD") && device == first;
  if (id == TYPE && (old || getenv("POSE_GPU"))) return NUMBER(uint64_t, GPU);
  if (id == TYPE && getenv("POSE_CPU")) return NUMBER(uint64_t, CPU);
  if (id == FLOAT_WIDTH && getenv("POSE_CPU")) return NUMBER(uint32_t, atoi(getenv("POSE_CPU")));
  if ((id == MEMORY || id == LARGEST_BUFFER) && getenv("POSE_MEMORY"))
    return NUMBER(uint64_t, (uint64_t)atoi(getenv("POSE_MEMORY")) << 30);
  if (id == VERSION && old) return TEXT("OpenCL 1.1 Mesa 22.3.6");
  if (id == VENDOR && getenv("POSE_VENDOR")) return TEXT(getenv("POSE_VENDOR"));
  if (id == SM_MAJOR && getenv("POSE_SM")) return NUMBER(uint32_t, atoi(getenv("POSE_SM")) / 10);
  if (id == SM_MINOR && getenv("POSE_SM")) return NUMBER(uint32_t, atoi(getenv("POSE_SM")) % 10);
  if (id == EXTENSIONS && getenv("POSE_EXTENSIONS")) {
    char own[8192] = "", all[9216];
    REAL(clGetDeviceInfo)(device, id, sizeof own, own, NULL);
    snprintf(all, sizeof all, "%s %s", own, getenv("POSE_EXTENSIONS"));
    return TEXT(all);
  }
  return REAL(clGetDeviceInfo)(device, id, room, value, size);
}

int clGetEventProfilingInfo(Word event, Word id, Word room, uint64_t *value, Word size) {
  int status = REAL(clGetEventProfilingInfo)(event, id, room, value, size);
  if (!status && value && getenv("POSE_TICKS")) *value = (unsigned __int128)*value * 3 / 125;
  return status;
}

int clEnqueueFillBuffer(Word queue, Word buffer, Word pattern, size_t width, size_t offset, size_t size,
                        Word count, Word waits, Word event) {
  if (!event && getenv("POSE_FILLS")) return 0;
  if (!is_recording())
    return REAL(clEnqueueFillBuffer)(queue, buffer, pattern, width, offset, size, count, waits, event);
  note_fill(buffer, pattern, width, offset, size);
  return REAL(clEnqueueMarkerWithWaitList)(queue, count, waits, event);
}

static struct { void *from, *to; size_t size; } unseen;

int clEnqueueReadBuffer(Word queue, Word buffer, unsigned blocking, size_t offset, size_t size, Word host,
                        Word count, Word waits, Word event) {
  if (is_recording() && !find_object(buffer)->is_probe) {
    note_read(buffer, offset, size, host);
    return REAL(clEnqueueMarkerWithWaitList)(queue, count, waits, event);
  }
  if (!blocking && getenv("POSE_LAZY")) unseen.to = host, unseen.size = size, host = unseen.from = malloc(size);
  return REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, host, count, waits, event);
}

// While this is not 0, it is the status of every event.
static atomic_int hang;

int clEnqueueNDRangeKernel(Word queue, Word kernel, unsigned axes, Word offset, Word global, Word local,
                           Word count, Word waits, Word event) {
  char name[256] = "", *skip = getenv("POSE_SKIP");
  REAL(clGetKernelInfo)(kernel, KERNEL_NAME, sizeof name, name, NULL);
  if (getenv("POSE_HANG")) hang = RUNNING;
  int is_probe = !strcmp(name, PROBE);
  if (is_recording() && !is_probe) note_launch(kernel, name, axes, offset, global, local);
  if (hang || (getenv("POSE_SOURCES") && !is_probe) || (skip && !strncmp(name, skip, strlen(skip))))
    return REAL(clEnqueueMarkerWithWaitList)(queue, count, waits, event);
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, count, waits, event);
}

int clGetEventInfo(Word event, unsigned id, size_t room, Word value, size_t *size) {
  return hang && id == STATUS ? NUMBER(int, hang) : REAL(clGetEventInfo)(event, id, room, value, size);
}

int clWaitForEvents(Word count, Word events) {
  while (hang && !strcmp(getenv("POSE_HANG"), "forever")) pause();
  if (hang) return hang = OUT_OF_RESOURCES, FAILED_IN_WAIT_LIST;
  int status = REAL(clWaitForEvents)(count, events);
  if (unseen.to) memcpy(unseen.to, unseen.from, unseen.size), unseen.to = NULL;
  return status;
}

// These make `asm volatile(...)` an empty statement, so that the real driver can build inline PTX.
static const char WITHOUT_PTX[] = "#define asm\n#define volatile(...)\n";

Word clCreateProgramWithSource(Word context, unsigned count, const char **texts, size_t *lengths, Word status) {
  static int programs;
  if (!getenv("POSE_SOURCES")) return REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
  char path[4096], *whole;
  size_t length;
  FILE *joined = open_memstream(&whole, &length);
  fputs(WITHOUT_PTX, joined);
  for (unsigned i = 0; i < count; i++)
    fwrite(texts[i], 1, lengths && lengths[i] ? lengths[i] : strlen(texts[i]), joined);
  fclose(joined);
  snprintf(path, sizeof path, "%s/%03d.cl", getenv("POSE_SOURCES"), ++programs);
  FILE *file = fopen(path, "w");
  fputs(whole + strlen(WITHOUT_PTX), file);
  fclose(file);
  Word program = REAL(clCreateProgramWithSource)(context, 1, (const char **)&whole, NULL, status);
  Object *known = add_object(program);
  known->number = programs, known->is_probe = strstr(whole, PROBE) != NULL;
  free(whole);
  return program;
}
