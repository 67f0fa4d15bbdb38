// The part of poser.c that writes commands down in place of running them. It needs POSE_SOURCES.
//
// Each line of the file POSE_LOG is a build or a command. There `#3` is the source 003.cl, and `@7:400` is the
// seventh buffer, which has 400 bytes. A read gives zeros, or the bytes of the file POSE_REPLY while that exists.
// Only the kernel with which luacl learns what typedefs mean does run, and it is left out of the log.
#include <inttypes.h>
#include <stdarg.h>

enum { KERNEL_ARGUMENTS = 0x1191, KERNEL_PROGRAM = 0x1194 };
enum { ARGUMENT_SPACE = 0x1196, ARGUMENT_TYPE = 0x1198, ARGUMENT_NAME = 0x119A, PRIVATE = 0x119E };
enum { HOST_MEMORY_FLAGS = 0x38, MOST_ARGUMENTS = 128, LONGEST_SHOWN = 32 };

static const char PROBE[] = "luacl__probe";

int clGetKernelArgInfo(Word kernel, unsigned index, unsigned id, size_t room, Word value, size_t *size);

// What is known of a program, a kernel or a buffer.
typedef struct Object {
  Word handle;
  int number, is_probe;
  size_t size;
  struct Argument { size_t size; unsigned char *bytes; struct Object *buffer; } *arguments;
  struct Object *older;
} Object;

static Object *newest;

// A driver reuses handles, so the newest record of one hides the others.
static Object *add_object(Word handle) {
  Object *object = calloc(1, sizeof *object);
  *object = (Object){.handle = handle, .older = newest};
  return newest = object;
}

static Object *find_object(Word handle) {
  Object *object = newest;
  while (object && object->handle != handle) object = object->older;
  return object;
}

static int is_recording(void) { return getenv("POSE_LOG") != NULL; }

static void note(const char *format, ...) {
  static FILE *log;
  if (!log) log = fopen(getenv("POSE_LOG"), "a"), setvbuf(log, NULL, _IOLBF, 0);
  va_list values;
  va_start(values, format);
  vfprintf(log, format, values);
  va_end(values);
}

static void note_buffer(const char *label, Object *buffer) {
  buffer ? note(" %s=@%d:%zu", label, buffer->number, buffer->size) : note(" %s=null", label);
}

// Long data is shown by its FNV-1a hash.
static void note_bytes(const unsigned char *bytes, size_t size) {
  uint32_t hash = 2166136261u;
  note(size > LONGEST_SHOWN ? "fnv:" : "bytes:");
  for (size_t i = 0; i < size; i++) {
    hash = (hash ^ bytes[i]) * 16777619u;
    if (size <= LONGEST_SHOWN) note("%02x", bytes[i]);
  }
  if (size > LONGEST_SHOWN) note("%08x", hash);
}

#define NOTE_AS(name, T, format)                                          \
  if (length == strlen(name) && !strncmp(type, name, length)) {           \
    for (size_t i = 0; i < size / sizeof(T); i++)                         \
      note(i ? "," format : format, ((const T *)bytes)[i]);               \
    return;                                                               \
  }

// A scalar or a vector as its numbers, and any other type as its bytes.
static void note_value(const char *type, const unsigned char *bytes, size_t size) {
  size_t length = strcspn(type, "0123456789");
  NOTE_AS("char", int8_t, "%d") NOTE_AS("uchar", uint8_t, "%u")
  NOTE_AS("short", int16_t, "%d") NOTE_AS("ushort", uint16_t, "%u")
  NOTE_AS("int", int32_t, "%d") NOTE_AS("uint", uint32_t, "%u")
  NOTE_AS("long", int64_t, "%" PRId64) NOTE_AS("ulong", uint64_t, "%" PRIu64)
  NOTE_AS("float", float, "%.9g") NOTE_AS("double", double, "%.17g")
  note_bytes(bytes, size);
}

static void note_argument(Word kernel, unsigned index) {
  char name[256], type[256];
  unsigned space;
  REAL(clGetKernelArgInfo)(kernel, index, ARGUMENT_NAME, sizeof name, name, NULL);
  REAL(clGetKernelArgInfo)(kernel, index, ARGUMENT_TYPE, sizeof type, type, NULL);
  REAL(clGetKernelArgInfo)(kernel, index, ARGUMENT_SPACE, sizeof space, &space, NULL);
  struct Argument *argument = &find_object(kernel)->arguments[index];
  if (!argument->bytes) note(" %s=local:%zu", name, argument->size);
  else if (space != PRIVATE) note_buffer(name, argument->buffer);
  else note(" %s=", name), note_value(type, argument->bytes, argument->size);
}

static void note_sizes(const char *label, const size_t *sizes, unsigned axes) {
  for (unsigned axis = 0; sizes && axis < axes; axis++) note("%s%zu", axis ? "x" : label, sizes[axis]);
}

static void note_launch(Word kernel, const char *name, unsigned axes, const size_t *offset,
                        const size_t *global, const size_t *local) {
  Word program;
  unsigned count;
  REAL(clGetKernelInfo)(kernel, KERNEL_PROGRAM, sizeof program, &program, NULL);
  REAL(clGetKernelInfo)(kernel, KERNEL_ARGUMENTS, sizeof count, &count, NULL);
  note("launch #%d %s", find_object(program)->number, name);
  note_sizes(" global ", global, axes), note_sizes(" local ", local, axes), note_sizes(" from ", offset, axes);
  note(":");
  for (unsigned index = 0; index < count; index++) note_argument(kernel, index);
  note("\n");
}

static void note_read(Word buffer, size_t offset, size_t size, void *host) {
  FILE *reply = fopen(getenv("POSE_REPLY"), "rb");
  memset(host, 0, size);
  if (reply) (void)!fread(host, 1, size, reply), fclose(reply);
  note("read"), note_buffer("from", find_object(buffer));
  note(" offset=%zu size=%zu\n", offset, size);
}

// No command touches a buffer, so one of any size can stand for gigabytes.
Word clCreateBuffer(Word context, uint64_t flags, size_t size, Word host, Word status) {
  static int buffers;
  if (!is_recording()) return REAL(clCreateBuffer)(context, flags, size, host, status);
  size_t real_size = flags & HOST_MEMORY_FLAGS ? size : 1;
  Object *buffer = add_object(REAL(clCreateBuffer)(context, flags, real_size, host, status));
  buffer->number = ++buffers, buffer->size = size;
  return buffer->handle;
}

int clBuildProgram(Word program, Word count, Word devices, const char *options, Word notify, Word data) {
  Object *known = is_recording() ? find_object(program) : NULL;
  if (known && !known->is_probe) note("build #%d %s\n", known->number, options);
  return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

Word clCreateKernel(Word program, const char *name, Word status) {
  Word kernel = REAL(clCreateKernel)(program, name, status);
  if (is_recording()) {
    Object *known = add_object(kernel);
    known->arguments = calloc(MOST_ARGUMENTS, sizeof *known->arguments);
    known->is_probe = !strcmp(name, PROBE);
  }
  return kernel;
}

int clSetKernelArg(Word kernel, unsigned index, size_t size, const void *value) {
  if (is_recording()) {
    Object *known = find_object(kernel);
    struct Argument *argument = &known->arguments[index];
    free(argument->bytes);
    *argument = (struct Argument){size, value ? memcpy(malloc(size), value, size) : NULL};
    if (value && size == sizeof(Word)) argument->buffer = find_object(*(Word *)value);
    if (argument->buffer) argument->buffer->is_probe |= known->is_probe;
  }
  return REAL(clSetKernelArg)(kernel, index, size, value);
}

int clEnqueueWriteBuffer(Word queue, Word buffer, unsigned blocking, size_t offset, size_t size, Word host,
                         Word count, Word waits, Word event) {
  if (!is_recording())
    return REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, host, count, waits, event);
  note("write"), note_buffer("to", find_object(buffer));
  note(" offset=%zu size=%zu data=", offset, size), note_bytes(host, size), note("\n");
  return REAL(clEnqueueMarkerWithWaitList)(queue, count, waits, event);
}

int clEnqueueCopyBuffer(Word queue, Word from, Word to, size_t from_offset, size_t to_offset, size_t size,
                        Word count, Word waits, Word event) {
  if (!is_recording())
    return REAL(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset, size, count, waits, event);
  note("copy"), note_buffer("from", find_object(from)), note(" offset=%zu", from_offset);
  note_buffer("to", find_object(to)), note(" offset=%zu size=%zu\n", to_offset, size);
  return REAL(clEnqueueMarkerWithWaitList)(queue, count, waits, event);
}

static void note_fill(Word buffer, Word pattern, size_t width, size_t offset, size_t size) {
  note("fill"), note_buffer("to", find_object(buffer));
  note(" offset=%zu size=%zu pattern=", offset, size), note_bytes(pattern, width), note("\n");
}
