"""Makes the files in samples/ with NumPy. Run it from anywhere."""

from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent / "samples"
UNARY = """sqrt exp expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arccosh
    arctanh sign rint conj abs angle""".split()


def main():
    FOLDER.mkdir(exist_ok=True)
    # Both sides of each branch cut, numbers near 0 and 1, and one in each quadrant. A float holds them all.
    cuts = [(x, zero) for x in (-2.5, -0.5, 2.5) for zero in (0.0, -0.0)]
    cuts += [(zero, y) for y in (-2.5, 2.5) for zero in (0.0, -0.0)]
    others = [(2**-10, -(2**-9)), (1 + 2**-10, 2**-12), (3, 4), (-1.25, 0.75), (-7, -12), (20, -0.375)]
    z = np.array([complex(*parts) for parts in cuts + others])
    w = np.roll(z, 5) / 4
    rows = [z, w, z * w, z / w, z**w] + [getattr(np, name)(z) for name in UNARY]
    names = ["z", "w", "mul", "div", "pow"] + [name.replace("arc", "a") for name in UNARY]
    np.save(FOLDER / "functions.npy", np.array(rows))
    (FOLDER / "functions.txt").write_text("\n".join(names) + "\n")

    block = (np.arange(6) - 1j * np.arange(6) ** 2).reshape(2, 3) / 4
    np.save(FOLDER / "cfloat.npy", block.astype("<c8"))
    np.save(FOLDER / "cdouble.npy", block.astype("<c16"))
    np.save(FOLDER / "big_endian.npy", block.astype(">c8"))
    np.save(FOLDER / "fortran.npy", np.asfortranarray(block.astype(">c16")))


main()
