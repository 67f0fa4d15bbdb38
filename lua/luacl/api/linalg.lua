--- Linear algebra.

return {
  {
    title = "Linear algebra",
    see = "linalg.md",
    { "cl.linalg: Linalg", "The functions of linear algebra." },
    {
      "namespace Linalg",
      "Solvers, factorizations, eigenvalues and norms, for matrices and batches of them.",
    },
    {
      "Linalg.solve(a: Array, b: Array): Array",
      [[Solves linear equations: returns the `x` for which `a:matmul(x)` equals `b`. `b` is a vector, or has a
      column for each right-hand side. It is an error if `a` is singular, which means that it has no
      inverse.]],
      see = "linalg.md#equations",
    },
    {
      "Linalg.solve_triangular(a: Array, b: Array, options: TriangularOptions): Array",
      [[Solves linear equations whose matrix is triangular. It reads only the triangle of `a` that the option
      `upper` names.]],
      see = "linalg.md#equations",
    },
    {
      "table TriangularOptions",
      "For `cl.linalg.solve_triangular`.",
      "upper: boolean # whether to read the upper triangle or the lower one",
      "unit_diagonal?: boolean # takes the diagonal to be ones",
    },
    {
      "Linalg.cho_solve(factor: Array, b: Array, options?: HermitianOptions): Array",
      [[Solves linear equations whose matrix you have already factorized. `factor` is what `cholesky`
      returned.]],
      see = "linalg.md#equations",
    },
    {
      "Linalg.lstsq(a: Array, b: Array, options?: RankOptions): Array, any, any, Array",
      [[Finds the least-squares solution: the `x` that brings `a:matmul(x)` nearest to `b`, and the shortest
      if there are several. It also returns the sums of the squared residuals, the rank of `a`, and its
      singular values.]],
      see = "linalg.md#equations",
    },
    {
      "Linalg.inv(a: Array): Array",
      "Returns the inverse of a square matrix. It is an error if the matrix has none.",
      see = "linalg.md#equations",
    },
    {
      "Linalg.pinv(a: Array, options?: RankOptions): Array",
      [[Returns the pseudo-inverse: the matrix whose product with `b` is the `x` that `lstsq` finds. A matrix
      of any shape has one.]],
      see = "linalg.md#equations",
    },
    {
      "table RankOptions",
      "For `cl.linalg.lstsq`, `pinv` and `matrix_rank`.",
      "rtol?: number|Array # a singular value counts as 0 unless it exceeds this times the greatest",
    },
    {
      "Linalg.cholesky(a: Array, options?: HermitianOptions): Array",
      [[Returns the Cholesky factor: the lower triangular matrix whose product with its own conjugate
      transpose is `a`. `a` must be positive definite.]],
      see = "linalg.md#factorizations",
    },
    {
      "table HermitianOptions",
      "For `cl.linalg.cholesky`, `cho_solve`, `eigh` and `eigvalsh`.",
      "upper?: boolean # uses the upper triangle in place of the lower one",
    },
    {
      "Linalg.lu(a: Array, options?: LuOptions): Array, Array, Array",
      [[Returns the LU factorization: a permutation matrix `p`, a lower triangular `l` and an upper triangular
      `u`, whose product is `a`.]],
      see = "linalg.md#factorizations",
    },
    {
      "table LuOptions",
      "For `cl.linalg.lu`.",
      "p_indices?: boolean # gives `p` as indices, such that `a` is `l[p]:matmul(u)`",
    },
    {
      "Linalg.qr(a: Array, options?: QrOptions): Array, Array",
      [[Returns the QR factorization: a matrix `q` with orthonormal columns and an upper triangular `r`, whose
      product is `a`.]],
      see = "linalg.md#factorizations",
    },
    {
      "table QrOptions",
      "For `cl.linalg.qr`.",
      "mode?: 'reduced'|'complete'|'r' # `'complete'` makes `q` square, and `'r'` gives only `r`",
    },
    {
      "Linalg.svd(a: Array, options?: SvdOptions): Array, Array, Array",
      [[Returns the singular value decomposition: a matrix `u`, the singular values in descending order, and a
      matrix `vh`. The columns of `u` and the rows of `vh` are the singular vectors.]],
      see = "linalg.md#eigenvalues-and-singular-values",
    },
    {
      "table SvdOptions",
      "For `cl.linalg.svd`.",
      "full_matrices?: boolean # false makes `u` and `vh` only as large as the singular values need",
    },
    {
      "Linalg.svdvals(a: Array): Array",
      "Returns the singular values, in descending order.",
      see = "linalg.md#eigenvalues-and-singular-values",
    },
    {
      "Linalg.eigh(a: Array, options?: HermitianOptions): Array, Array",
      [[Returns the eigenvalues of a symmetric or Hermitian matrix in ascending order, and its eigenvectors as
      columns.]],
      see = "linalg.md#eigenvalues-and-singular-values",
    },
    {
      "Linalg.eigvalsh(a: Array, options?: HermitianOptions): Array",
      "Returns the eigenvalues of a symmetric or Hermitian matrix, in ascending order.",
      see = "linalg.md#eigenvalues-and-singular-values",
    },
    {
      "Linalg.eig(a: Array): Array, Array",
      "Returns the eigenvalues of any square matrix, and its eigenvectors as columns. Both are complex.",
      see = "linalg.md#eigenvalues-and-singular-values",
    },
    {
      "Linalg.eigvals(a: Array): Array",
      "Returns the eigenvalues of any square matrix, as complex numbers.",
      see = "linalg.md#eigenvalues-and-singular-values",
    },
    { "Linalg.det(a: Array): any", "Returns the determinant.", see = "linalg.md#measures" },
    {
      "Linalg.slogdet(a: Array): any, any",
      "Returns the sign of the determinant, and the logarithm of its magnitude.",
      see = "linalg.md#measures",
    },
    {
      "Linalg.matrix_rank(a: Array, options?: RankOptions): any",
      [[Returns the rank, which is the number of independent rows. It counts the singular values that are more
      than `rtol` times the greatest.]],
      see = "linalg.md#measures",
    },
    {
      "Linalg.cond(a: Array, options?: ConditionOptions): any",
      [[Returns the condition number: the norm of `a` times that of its inverse. The larger it is, the less
      accurately `solve` can work.]],
      see = "linalg.md#measures",
    },
    {
      "table ConditionOptions",
      "For `cl.linalg.cond`.",
      "ord?: number|'fro'|'nuc' # the norm, as for `matrix_norm`, but by default 2",
    },
    {
      "Linalg.matrix_norm(a: Array, options?: MatrixNormOptions): any",
      [[Returns the norm of each matrix, which is a measure of its size. By default that is the square root of
      the sum of its squared elements.]],
      see = "linalg.md#measures",
    },
    {
      "table MatrixNormOptions",
      "For `cl.linalg.matrix_norm`.",
      "ord?: number|'fro'|'nuc' # by default `'fro'`; the numbers are 1, 2, `math.huge` and their negatives",
      "keep?: boolean # leaves the last two axes, with length 1",
    },
    {
      "Linalg.vector_norm(a: Array, axis?: Axes, options?: VectorNormOptions): any",
      "Returns the norm, by default the length, of all the elements as one vector, or along the given axes.",
      also = { "(a: Array, options: VectorNormOptions): any" },
      see = "linalg.md#measures",
    },
    {
      "table VectorNormOptions",
      "For `cl.linalg.vector_norm`.",
      "ord?: number # which norm; the default, 2, is the ordinary length",
      "keep?: boolean # keeps each reduced axis with length 1",
    },
    {
      "Linalg.trace(a: Array, options?: TraceOptions): any",
      "Returns the sum of each matrix's diagonal.",
      see = "linalg.md#measures",
    },
    {
      "table TraceOptions: DiagonalOptions",
      "For `cl.linalg.trace`.",
      "type?: TypeLike # the sum's type, to which the elements are converted first",
    },
    {
      "Linalg.diagonal(a: Array, options?: DiagonalOptions): Array",
      "Returns a view of each matrix's diagonal.",
      see = "linalg.md#products-and-views",
    },
    {
      "table DiagonalOptions",
      "For `cl.linalg.diagonal`.",
      "offset?: integer # which diagonal: 0 is the main one, and those above it are positive",
    },
    {
      "Linalg.matrix_power(a: Array, power: integer): Array",
      "Returns the product of `power` copies of `a`, or of its inverse if `power` is negative.",
      see = "linalg.md#products-and-views",
    },
    {
      "Linalg.cross(a: Array, b: Array, axis?: integer): Array",
      "Returns the cross products of vectors of length 3 along `axis`, by default the last.",
      see = "linalg.md#products-and-views",
    },
    {
      "Linalg.outer(a: Array, b: Array): Array",
      "Returns the matrix of all products of an element of `a` with one of `b`.",
      see = "linalg.md#products-and-views",
    },
    { "Linalg.matmul(a: Array, b: Array, options?: MatmulOptions): any", "This is the same as `cl.matmul`." },
    { "Linalg.matrix_transpose(a: Array): Array", "This is the same as `cl.matrix_transpose`." },
    {
      "Linalg.tensordot(a: Array, b: Array, axes?: integer|Axes[]): any",
      "This is the same as `cl.tensordot`.",
    },
    { "Linalg.vecdot(a: Array, b: Array, axis?: integer): any", "This is the same as `cl.vecdot`." },
  },
}
