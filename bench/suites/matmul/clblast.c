/* CLBlast's SGEMM, with its result and its scratch memory made once. */

#include "worker.h"

#include <clblast_c.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 64 };

static size_t side;
static float *a_values, *b_values;
static cl_mem a, b, product, scratch;

static float *random_matrix(void) {
  float *values = new_memory(side * side * sizeof *values);
  for (size_t i = 0; i < side * side; i++) values[i] = (float)rand() / (float)RAND_MAX;
  return values;
}

static void open_square(size_t size) {
  side = size;
  size_t bytes = side * side * sizeof(float), scratch_bytes;
  a_values = random_matrix(), b_values = random_matrix();
  a = new_buffer(bytes, a_values), b = new_buffer(bytes, b_values);
  product = new_buffer(bytes, new_memory(bytes));
  CHECK(CLBlastSGemmTempBufferSize(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, side, side,
                                   side, 0, side, 0, side, 0, side, &queue, &scratch_bytes));
  scratch = scratch_bytes ? new_buffer(scratch_bytes, NULL) : NULL;
}

static void run(int repeats) {
  for (int i = 0; i < repeats; i++) {
    CHECK(CLBlastSgemmWithTempBuffer(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, side, side,
                                     side, 1, a, 0, side, b, 0, side, 0, product, 0, side, &queue, NULL,
                                     scratch));
  }
  CHECK(clFinish(queue));
}

static bool holds(size_t row, size_t column) {
  float found;
  size_t offset = (row * side + column) * sizeof found;
  CHECK(clEnqueueReadBuffer(queue, product, CL_TRUE, offset, sizeof found, &found, 0, NULL, NULL));
  double expected = 0;
  for (size_t k = 0; k < side; k++) expected += (double)a_values[row * side + k] * b_values[k * side + column];
  return fabs(found - expected) <= 1e-4 * expected;
}

static bool check(int repeats) {
  for (int i = 0; i < SAMPLES; i++) {
    if (!holds(rand() % side, rand() % side)) return false;
  }
  return holds(0, 0) && holds(side - 1, side - 1);
}

const Case cases[] = {
    {"square", open_square, run, check},
    {0},
};
