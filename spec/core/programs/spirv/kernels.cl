// The source of kernels.spv. After a change, run in this folder:
//
//   clang-15 -c -target spir64 -cl-std=CL1.2 -O1 -emit-llvm -Xclang -no-opaque-pointers -o kernels.bc kernels.cl
//   llvm-spirv-15 --spirv-max-version=1.2 -o kernels.spv kernels.bc && rm kernels.bc

// llvm-spirv turns calls of these into specialisation constants, given an id and a default.
int __attribute__((overloadable)) __spirv_SpecConstant(int id, int otherwise);
float __attribute__((overloadable)) __spirv_SpecConstant(int id, float otherwise);
bool __attribute__((overloadable)) __spirv_SpecConstant(int id, bool otherwise);
long __attribute__((overloadable)) __spirv_SpecConstant(int id, long otherwise);

kernel void constants(global double *out) {
  out[0] = __spirv_SpecConstant(1, 10);
  out[1] = __spirv_SpecConstant(2, 0.5f);
  out[2] = __spirv_SpecConstant(7, (bool)false);
  out[3] = __spirv_SpecConstant(0, 3L);
}

typedef struct { char tag; float weight; } Item;

kernel void mixed(global float *y, global const float *x, float a, uint n, int2 pair, Item item, local int *room) {
  size_t i = get_global_id(0);
  room[get_local_id(0)] = pair.y;
  y[i] = a * x[i] + n + room[get_local_id(0)] + item.weight;
}
