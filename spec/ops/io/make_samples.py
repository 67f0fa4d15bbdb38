"""Writes samples/ with NumPy and Pillow, and samples/expected.lua with what those two read from them."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

FOLDER = Path(__file__).parent / "samples"
TYPES = dict(
    b1="bool", i1="char", u1="uchar", i2="short", u2="ushort", i4="int", u4="uint",
    i8="long", u8="ulong", f2="half", f4="float", f8="double",
)  # fmt: skip
expected = {}
random = np.random.default_rng(1)


def npy(name, array, version=None):
    with open(FOLDER / name, "wb") as file:
        np.lib.format.write_array(file, array, version)
    if not name.startswith("refused"):
        expected[name] = np.atleast_1d(np.load(FOLDER / name))


def note(name, mode=None):
    image = ImageOps.exif_transpose(Image.open(FOLDER / name))
    pixels = np.asarray(image.convert(mode) if mode else image)
    expected[name] = pixels.astype("u2") if pixels.itemsize > 1 else pixels


def picture(name, image, mode=None, **options):
    image.save(FOLDER / name, **options)
    note(name, mode)


def raw(name, data, mode=None):
    (FOLDER / name).write_bytes(data)
    note(name, mode)


def png(pixels, depth, colour, interlaced=False):
    """The kinds of PNG that Pillow reads but does not write."""
    adam7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
    rows = b""
    for y, x, down, across in adam7 if interlaced else [(0, 0, 1, 1)]:
        for row in pixels[y::down, x::across]:
            bits = (row.reshape(-1, 1) >> np.arange(depth)[::-1]) & 1
            rows += b"\0" + np.packbits(bits).tobytes() if row.size else b""
    header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], depth, colour, 0, 0, interlaced)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def make_arrays():
    for code, name in TYPES.items():
        values = np.arange(6) * 25 - (0 if code[0] == "u" else 50)
        npy(f"{name}.npy", (values / 4 if code[0] == "f" else values).astype(code).reshape(2, 3))
    block = np.arange(24).reshape(2, 3, 4) * 1001
    for code in "i2", "f4", "u8":
        npy(f"big_endian_{TYPES[code]}.npy", block.astype(">" + code))
    npy("fortran.npy", np.asfortranarray(block.astype(">i4")))
    npy("version2.npy", block.astype("i4"), (2, 0))
    npy("version3.npy", block.astype("i4"), (3, 0))
    npy("no_axes.npy", np.array(2.5, "f4"))
    npy("one_axis.npy", np.arange(11, dtype="f4"))
    npy("eight_axes.npy", np.arange(4, dtype="i4").reshape(1, 1, 2, 1, 1, 2, 1, 1))
    npy("empty.npy", np.zeros((3, 0, 2), "f4"))
    npy("refused_object.npy", np.array([{}, None]))
    npy("refused_structured.npy", np.zeros(2, [("x", "f4"), ("名", "i4")]), (3, 0))
    npy("refused_strings.npy", np.array(["a", "bc"]))
    npy("refused_dates.npy", np.array(["2020-01-01"], "M8[D]"))
    npy("refused_nine_axes.npy", np.zeros([1] * 9, "f4"))


def make_pictures():
    noise = random.integers(0, 256, (3, 5, 4), "u1")
    deep = random.integers(0, 65536, (3, 5, 4), "u2")
    grey, rgb = Image.fromarray(noise[..., 0]), Image.fromarray(noise[..., :3])
    for name, image in dict(grey=grey, rgb=rgb, grey16=Image.fromarray(deep[..., 0])).items():
        picture(f"{name}.png", image)
        picture(f"{name}.{'ppm' if name == 'rgb' else 'pgm'}", image)
    picture("grey_alpha.png", Image.fromarray(noise[..., :2]))
    picture("rgba.png", Image.fromarray(noise))
    picture("palette.png", rgb.quantize(13), "RGB")
    picture("palette_alpha.png", rgb.quantize(4), "RGBA", transparency=bytes([0, 128]))
    picture("grey_key.png", grey, "LA", transparency=int(noise[1, 1, 0]))
    picture("rgb_key.png", rgb, "RGBA", transparency=rgb.getpixel((1, 1)))
    picture("animated.png", rgb, save_all=True, append_images=[ImageOps.invert(rgb)])
    bits = Image.fromarray(random.integers(0, 2, (3, 11)) > 0)
    picture("grey1.png", bits, "L")
    picture("bits.pbm", bits, "L")
    raw("grey2.png", png(noise[..., 0] % 4, 2, 0))
    raw("grey4_interlaced.png", png(random.integers(0, 16, (9, 9)), 4, 0, True))
    raw("rgb_interlaced.png", png(noise[..., :3], 8, 2, True))
    raw("rgba16.png", png(deep, 16, 6))
    # Pillow keeps only the high bytes of these.
    assert (expected["rgba16.png"] == deep >> 8).all()
    expected["rgba16.png"] = deep

    raw("text.pbm", b"P1\n# a comment\n3 2\n101\n0 0 1\n", "L")
    raw("text.pgm", b"P2 # one\n3 # two\n2\n1000\n0 1 499\n501 999 1000\n")
    raw("text.ppm", b"P3\n2 2\n15\n0 1 2  3 4 5\n6 7 8  13 14 15\n")
    raw("maxval.pgm", b"P5\n# twelve bits\n2 2\n4095\n" + struct.pack(">4H", 0, 10, 2048, 4095))

    y, x = np.mgrid[:10, :18]
    smooth = Image.fromarray(np.dstack([x * 8 + 40, y * 12 + 30, 220 - x * 4 - y * 5]).astype("u1"))
    picture("rgb.jpg", smooth, quality=90)
    picture("progressive.jpg", smooth, progressive=True, subsampling=0)
    picture("grey.jpg", smooth.convert("L"), restart_marker_blocks=2)
    cmyk = Image.merge("CMYK", [*smooth.split(), smooth.split()[1]])
    picture("cmyk.jpg", cmyk, "RGB")
    for orientation in range(2, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        exif.endian = "<>"[orientation % 2]
        picture(f"turned{orientation}.png", grey, exif=exif)
        if orientation == 6:
            picture("turned6.jpg", smooth, exif=exif, subsampling=0)


def lua_list(values):
    return "{" + ",".join(str(value).lower() for value in values) + "}"


FOLDER.mkdir(exist_ok=True)
make_arrays()
make_pictures()
with open(FOLDER / "expected.lua", "w") as out:
    out.write("-- Written by make_samples.py.\n-- luacheck: no max line length\n-- stylua: ignore\nreturn {\n")
    for name, array in sorted(expected.items()):
        facts = f'name="{name}", type="{TYPES[array.dtype.str[1:]]}", shape={lua_list(array.shape)}'
        out.write(f"  {{{facts}, values={lua_list(array.ravel().tolist())}}},\n")
    out.write("}\n")
