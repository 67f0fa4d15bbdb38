// An OpenCL loader whose compiler can be watched and held up. It passes every call on to the real one,
// which FAULTY_LOADER names.
//
//   COMPILER_REPORTS=1   says "launch" and "binaries" as those are asked for, the way a child's `say` does
//   COMPILER_ENDLESS=1   asking for the sizes of a program's binaries never returns
//   COMPILER_GATE=path   each build removes that file, and waits until the script has made it again
//   option -DSLOW        the build takes 1.3 s more
//   option -DLATE        after 0.1 s the build adds an exit handler, as LLVM does, which aborts for 0.4 s more
//   option -DFROZEN      the build, compile or link never returns, and the user presses Ctrl-C
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BINARY_SIZES = 0x1165, BINARIES = 0x1166 };

// Every argument of these functions is an integer or a pointer.
typedef void *Word;

#define REAL(name) ((__typeof__(&name))dlsym(dlopen(getenv("FAULTY_LOADER"), RTLD_NOW), #name))

static void report(const char *what) {
  if (getenv("COMPILER_REPORTS")) dprintf(STDOUT_FILENO, "\1%s\2", what);
}

static void hang(void) {
  for (;;) pause();
}

static volatile int is_building;

static void destroy_compiler(void) {
  if (is_building) abort();
}

static void build_with_late_handler(void) {
  usleep(100000);
  is_building = 1, atexit(destroy_compiler);
  usleep(400000);
  is_building = 0;
}

static void obey(const char *options) {
  const char *gate = getenv("COMPILER_GATE");
  if (gate) for (unlink(gate); access(gate, F_OK) != 0;) usleep(1000);
  if (strstr(options, "-DSLOW")) usleep(1300000);
  if (strstr(options, "-DLATE")) build_with_late_handler();
  if (strstr(options, "-DFROZEN")) kill(getpid(), SIGINT), hang();
}

int clBuildProgram(Word a, Word b, Word c, const char *options, Word e, Word f) {
  obey(options);
  return REAL(clBuildProgram)(a, b, c, options, e, f);
}

int clCompileProgram(Word a, Word b, Word c, const char *options, Word e, Word f, Word g, Word h, Word i) {
  obey(options);
  return REAL(clCompileProgram)(a, b, c, options, e, f, g, h, i);
}

Word clLinkProgram(Word a, Word b, Word c, const char *options, Word e, Word f, Word g, Word h, Word i) {
  obey(options);
  return REAL(clLinkProgram)(a, b, c, options, e, f, g, h, i);
}

int clGetProgramInfo(Word program, unsigned id, Word c, Word d, Word e) {
  if (id == BINARY_SIZES && getenv("COMPILER_ENDLESS")) hang();
  if (id == BINARIES) report("binaries");
  return REAL(clGetProgramInfo)(program, id, c, d, e);
}

int clEnqueueNDRangeKernel(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i) {
  report("launch");
  return REAL(clEnqueueNDRangeKernel)(a, b, c, d, e, f, g, h, i);
}
