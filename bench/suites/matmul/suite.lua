-- Matrix products in true single precision. A row's size is the side of its square matrix.

local common = require "bench.suites.arrays.common"

local library_and = common.library_and

return {
  title = "Matrix products of floats",
  peers = {
    { name = "CLBlast", file = "clblast.c", libraries = "-lclblast" },
    { name = "CuPy", file = "cupy_worker.py", module = "cupy" },
    { name = "NumPy", file = "numpy_worker.py", module = "numpy", install = "numpy" },
  },
  rows = common.scaled_rows({
    name = "square",
    title = "a:matmul(b), with a side of 4096 on a GPU and 1024 on a CPU",
    size = { gpu = 4096, cpu = 1024 },
    repeats = { gpu = 4, cpu = 4 },
    peers = library_and "CLBlast",
    targets = {
      gpu = { { peers = { "CuPy" }, at_least = 0.75 }, { peers = { "CLBlast" }, at_least = 1 } },
      cpu = { { peers = { "NumPy" }, at_least = 0.85 } },
    },
  }, {
    tenth = {
      title = "the same with a tenth of the elements",
      size = { gpu = 1295, cpu = 324 },
      repeats = { gpu = 60, cpu = 12 },
    },
    hundredth = {
      title = "the same with a hundredth of the elements",
      size = { gpu = 410, cpu = 102 },
      repeats = { gpu = 300, cpu = 150 },
    },
  }, {
    {
      name = "matrix-vector",
      title = "a matrix times a vector, with a side of 16384 on a GPU and 4096 on a CPU",
      size = { gpu = 16384, cpu = 4096 },
      repeats = { gpu = 30, cpu = 4 },
      peers = library_and(),
      targets = {},
    },
    {
      name = "vector-matrix",
      title = "a vector times that matrix",
      size = { gpu = 16384, cpu = 4096 },
      repeats = { gpu = 30, cpu = 4 },
      peers = library_and(),
      targets = {},
    },
  }),
}
