// An OpenCL loader whose devices pose as GPUs with memory of their own, and which notes their transfers.
// It passes every call on to the one that FAULTY_LOADER names.
//
//   DISCRETE_LOG=file      gets a line "WHAT BYTES" for each "pin" and "unpin" of memory, and for each
//                          transfer of "pinned" or "plain" memory; or "refused" for either
//   DISCRETE_FAULT=file    holds a fault, which may change at any time:
//       pin                no memory can be pinned
//       part               every fifth transfer of pinned memory is refused, and a read then leaves rubbish
//       all                every transfer is
//       slow               each transfer of pinned memory starts a millisecond late
//   DISCRETE_VENDOR=text   the platform's vendor
//   DISCRETE_PROMPT=1      a flush ends the queue's commands, so that no spec depends on how long they take
//   DISCRETE_NOT=gpu       devices are CPUs after all
//   DISCRETE_NOT=separate  they share the host's memory after all
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OUT_OF_RESOURCES = -5, MAP_FAILURE = -12, CPU = 2, GPU = 4, MOST_PINS = 64 };
enum { PLATFORM_VENDOR = 0x0903, TYPE = 0x1000, UNIFIED_MEMORY = 0x1035 };

// Every argument of these functions is an integer or a pointer.
typedef void *Word;

static void *real(const char *name) { return dlsym(dlopen(getenv("FAULTY_LOADER"), RTLD_NOW), name); }

#define REAL(name) ((__typeof__(&name))real(#name))

static int is_not(const char *what) {
  return getenv("DISCRETE_NOT") && !strcmp(getenv("DISCRETE_NOT"), what);
}

static int has_fault(const char *fault) {
  char word[16] = "";
  FILE *file = fopen(getenv("DISCRETE_FAULT"), "r");
  if (!file) return 0;
  int found = fscanf(file, "%15s", word) == 1 && !strcmp(word, fault);
  fclose(file);
  return found;
}

static void note(const char *what, size_t bytes) {
  FILE *file = fopen(getenv("DISCRETE_LOG"), "a");
  fprintf(file, "%s %zu\n", what, bytes);
  fclose(file);
}

static int reply(const void *answer, size_t length, Word value, size_t *size) {
  if (value) memcpy(value, answer, length);
  if (size) *size = length;
  return 0;
}

int clGetPlatformInfo(Word platform, unsigned id, size_t room, Word value, size_t *size) {
  const char *vendor = getenv("DISCRETE_VENDOR");
  if (id == PLATFORM_VENDOR && vendor) return reply(vendor, strlen(vendor) + 1, value, size);
  return REAL(clGetPlatformInfo)(platform, id, room, value, size);
}

int clGetDeviceInfo(Word device, unsigned id, size_t room, Word value, size_t *size) {
  if (id == TYPE) return reply(&(uint64_t){is_not("gpu") ? CPU : GPU}, sizeof(uint64_t), value, size);
  if (id == UNIFIED_MEMORY) return reply(&(uint32_t){is_not("separate")}, sizeof(uint32_t), value, size);
  return REAL(clGetDeviceInfo)(device, id, room, value, size);
}

int clFinish(Word queue);

int clFlush(Word queue) { return getenv("DISCRETE_PROMPT") ? REAL(clFinish)(queue) : REAL(clFlush)(queue); }

static struct { char *start; size_t size; } pins[MOST_PINS];

// The place of the pinned memory that holds `address`, or with NULL a free place. It is -1 if there is none.
static int find_pin(char *address) {
  for (int i = 0; i < MOST_PINS; i++)
    if (pins[i].start == address || (pins[i].start < address && address < pins[i].start + pins[i].size))
      return i;
  return -1;
}

// luacl pins memory by a blocking map.
Word clEnqueueMapBuffer(Word queue, Word buffer, unsigned blocking, Word flags, size_t offset, size_t size,
                        Word count, Word waits, Word event, int *status) {
  if (blocking && has_fault("pin")) return note("refused", size), *status = MAP_FAILURE, NULL;
  Word start =
      REAL(clEnqueueMapBuffer)(queue, buffer, blocking, flags, offset, size, count, waits, event, status);
  int place = find_pin(NULL);
  if (blocking && start && place >= 0) pins[place].start = start, pins[place].size = size, note("pin", size);
  return start;
}

int clEnqueueUnmapMemObject(Word queue, Word buffer, Word start, Word count, Word waits, Word event) {
  int place = find_pin(start);
  if (place >= 0) note("unpin", pins[place].size), pins[place].start = NULL, pins[place].size = 0;
  return REAL(clEnqueueUnmapMemObject)(queue, buffer, start, count, waits, event);
}

static int refuses(Word host, size_t size) {
  static atomic_int parts;
  int is_pinned = find_pin(host) >= 0;
  if (is_pinned && has_fault("slow")) usleep(1000);
  int refused = has_fault("all") || (is_pinned && has_fault("part") && ++parts % 5 == 0);
  note(refused ? "refused" : is_pinned ? "pinned" : "plain", size);
  return refused;
}

int clEnqueueReadBuffer(Word queue, Word buffer, unsigned blocking, size_t offset, size_t size, Word host,
                        Word count, Word waits, Word event) {
  if (refuses(host, size)) return memset(host, 0xAB, size), OUT_OF_RESOURCES;
  return REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, host, count, waits, event);
}

int clEnqueueWriteBuffer(Word queue, Word buffer, unsigned blocking, size_t offset, size_t size, Word host,
                         Word count, Word waits, Word event) {
  if (refuses(host, size)) return OUT_OF_RESOURCES;
  return REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, host, count, waits, event);
}
