// An OpenCL loader whose devices break down on request, for the specs of teams. It passes every call on
// to the one that FAULTY_LOADER names. The file FLAKY_FILE holds a fault and a mask, and may change at
// any time. Bit 0 of the mask stands for the first of each two contexts made, and bit 1 for the second.
//
//   build    a build is refused
//   launch   a launch is refused
//   kernel   a launch runs, and then its event fails
//   read     a read writes rubbish, and then its event fails
//   hang     a launch's event seems to run for as long as the fault lasts
//
// Devices claim memory of their own, as a GPU has, and allow buffers of only 1 MiB.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_RESOURCES = -5, RUNNING = 1, ROOM = 4096 };
enum { MAX_ALLOCATION = 0x1010, UNIFIED_MEMORY = 0x1035, QUEUE_CONTEXT = 0x1090, STATUS = 0x11D3 };

typedef void *Word;

static void *real(const char *name) { return dlsym(dlopen(getenv("FAULTY_LOADER"), RTLD_NOW), name); }

#define REAL(name) ((__typeof__(&name))real(#name))

int clGetCommandQueueInfo(Word, unsigned, size_t, Word, Word);
int clRetainEvent(Word);
int clWaitForEvents(unsigned, Word *);

static Word contexts[ROOM], failed[ROOM], hung[ROOM];
static int context_count, failed_count, hung_count;

static int mask_of(const char *fault) {
  char word[16] = "";
  int mask = 0;
  FILE *file = fopen(getenv("FLAKY_FILE"), "r");
  if (!file) return 0;
  int found = fscanf(file, "%15s %d", word, &mask) == 2 && !strcmp(word, fault);
  fclose(file);
  return found ? mask : 0;
}

static int place(Word *list, int count, Word item) {
  while (count-- && list[count] != item) continue;
  return count;
}

static int strikes(const char *fault, Word queue) {
  Word context;
  REAL(clGetCommandQueueInfo)(queue, QUEUE_CONTEXT, sizeof context, &context, NULL);
  return mask_of(fault) >> place(contexts, context_count, context) % 2 & 1;
}

// The event is kept for ever, so that no other takes its address.
static void mark(Word *list, int *count, Word *event) {
  REAL(clWaitForEvents)(1, event);
  REAL(clRetainEvent)(*event);
  if (*count < ROOM) list[(*count)++] = *event;
}

Word clCreateContext(Word a, Word b, Word c, Word d, Word e, Word f) {
  return contexts[context_count++] = REAL(clCreateContext)(a, b, c, d, e, f);
}

int clBuildProgram(Word a, Word b, Word c, Word d, Word e, Word f) {
  if (mask_of("build") >> (context_count - 1) % 2 & 1) return OUT_OF_RESOURCES;
  return REAL(clBuildProgram)(a, b, c, d, e, f);
}

int clEnqueueNDRangeKernel(Word queue, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word *event) {
  if (strikes("launch", queue)) return OUT_OF_RESOURCES;
  int status = REAL(clEnqueueNDRangeKernel)(queue, b, c, d, e, f, g, h, event);
  if (!status && event && strikes("kernel", queue)) mark(failed, &failed_count, event);
  if (!status && event && strikes("hang", queue)) mark(hung, &hung_count, event);
  return status;
}

int clEnqueueReadBuffer(Word queue, Word b, Word c, Word d, size_t size, Word to, Word g, Word h, Word *event) {
  int status = REAL(clEnqueueReadBuffer)(queue, b, c, d, size, to, g, h, event);
  if (status || !event || !strikes("read", queue)) return status;
  mark(failed, &failed_count, event);
  memset(to, 0x55, size / 2);
  return 0;
}

int clGetEventInfo(Word event, unsigned id, size_t room, int *value, Word size) {
  int status = REAL(clGetEventInfo)(event, id, room, value, size);
  if (id == STATUS && place(failed, failed_count, event) >= 0) *value = OUT_OF_RESOURCES;
  if (id == STATUS && place(hung, hung_count, event) >= 0 && mask_of("hang")) *value = RUNNING;
  return status;
}

int clGetDeviceInfo(Word device, unsigned id, size_t room, Word value, Word size) {
  int status = REAL(clGetDeviceInfo)(device, id, room, value, size);
  if (value && id == UNIFIED_MEMORY) *(uint32_t *)value = 0;
  if (value && id == MAX_ALLOCATION) *(uint64_t *)value = 1 << 20;
  return status;
}
