--- Complex numbers and complex Arrays.

local operators = { "unm: Complex", "concat(string): string" }
for name in ("add sub mul div pow"):gmatch "%S+" do
  operators[#operators + 1] = name .. "(number|Complex|Scalar): Complex"
  operators[#operators + 1] = name .. "(Array): Array"
end

return {
  {
    title = "Complex numbers",
    see = "complex.md",
    {
      "cl.complex(re: number|Scalar, im?: number|Scalar): Complex",
      "A complex number from numbers, or a complex Array if either is an Array. `im` is 0 unless given.",
      also = { "(re: Operand, im?: Operand): Array" },
      method = true,
    },
    {
      "cl.{real imag}(a: Array): Array",
      "That part of each element, as a new real Array. The imaginary part of a real Array is 0.",
      method = true,
    },
    { "cl.conj(a: Array): Array", "Each element's complex conjugate.", method = true },
    { "cl.angle(a: Array): Array", "Each element's argument, from -pi to pi, as a float.", method = true },
    {
      "class Complex",
      [[A complex number, from `cl.complex` or from an element of `'cfloat'` or `'cdouble'`. It has
      `+ - * / ^` and `==`, and prints as `1+2i`. Each of its methods is also a function of `cl`.]],
      variable = "z",
      operators = operators,
      see = "complex.md#numbers",
    },
    { "Complex.{re im}: number", "The real part, and the imaginary one.", see = "complex.md#numbers" },
    { "Complex:{real imag abs angle}(): number", "As for an Array.", see = "complex.md#functions" },
    {
      [[Complex:{neg conj sign round rint sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh
      cosh tanh asinh acosh atanh}(): Complex]],
      "As for an Array, in double precision.",
      see = "complex.md#functions",
    },
    { "Complex:{isnan isinf isfinite}(): boolean", "As for an Array.", see = "complex.md#functions" },
    {
      "Complex:{add sub mul div pow}(other: number|Complex): Complex",
      "Lua's `+ - * / ^`.",
      see = "complex.md#numbers",
    },
    {
      "Complex:{eq ne}(other: number|Complex): boolean",
      "Compares with any number.",
      see = "complex.md#numbers",
    },
  },
}
