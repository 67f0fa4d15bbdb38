// An OpenCL driver that crashes as soon as a loader asks anything of it, or hangs if BAD_DRIVER is set.
#include <stdlib.h>
#include <unistd.h>

void *clGetExtensionFunctionAddress(const char *name) {
  (void)name;
  if (getenv("BAD_DRIVER")) pause();
  abort();
}
