// mlua calls this function for Lua 5.5, but glibc has it only from 2.25. The packages link this one in its place.
#include <unistd.h>

// The system call's number on x86-64, which the old headers may lack.
enum { GETRANDOM = 318 };

__attribute__((visibility("hidden"))) ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
  return syscall(GETRANDOM, buffer, size, flags);
}
