// Counts the blocks that luacl's core has from malloc, and none of Lua's or a driver's.
// It must be preloaded, and needs glibc.
#define _GNU_SOURCE
#include <errno.h>
#include <link.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

typedef struct lua_State lua_State;
// Weak, since the programs that start Lua preload this too.
__attribute__((weak)) void lua_pushnumber(lua_State *, double);
void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_memalign(size_t, size_t);
void __libc_free(void *);

static uintptr_t code_start, code_size;
static atomic_long blocks;

static void *count(void *block, int change, void *caller) {
  if (block && (uintptr_t)caller - code_start < code_size) blocks += change;
  return block;
}

void *malloc(size_t size) { return count(__libc_malloc(size), 1, __builtin_return_address(0)); }

void *calloc(size_t items, size_t size) {
  return count(__libc_calloc(items, size), 1, __builtin_return_address(0));
}

int posix_memalign(void **block, size_t alignment, size_t size) {
  *block = count(__libc_memalign(alignment, size), 1, __builtin_return_address(0));
  return *block ? 0 : ENOMEM;
}

void free(void *block) { __libc_free(count(block, -1, __builtin_return_address(0))); }

static int find_core(struct dl_phdr_info *library, size_t size, void *data) {
  if (!strstr(library->dlpi_name, "luacl/core.so")) return 0;
  for (const ElfW(Phdr) *part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum; part++) {
    if (part->p_type == PT_LOAD && part->p_flags & PF_X) {
      code_start = library->dlpi_addr + part->p_vaddr;
      code_size = part->p_memsz;
    }
  }
  return 1;
}

// heap.blocks(): how many more blocks the core holds than at the first call.
int heap_blocks(lua_State *L) {
  if (!code_size) dl_iterate_phdr(find_core, NULL);
  lua_pushnumber(L, blocks);
  return 1;
}
