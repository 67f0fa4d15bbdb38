"""Writes the archives and CSV files of samples/, with NumPy, safetensors, ml_dtypes and pandas."""

import zipfile
from pathlib import Path
from unittest import mock

import ml_dtypes
import numpy as np
import pandas as pd
from safetensors.numpy import save_file

FOLDER = Path(__file__).parent / "samples"
arrays = {
    "layer.weight": np.array([[0.5, -1, 2], [3, 4.25, -5]], "f4"),
    "ids": np.array([7, -8, 9], "i8"),
    "mask": np.array([True, False]),
    "scalar": np.array(2.5, "f4"),
    "empty": np.zeros((0, 3), "f4"),
}

np.savez(FOLDER / "stored.npz", **arrays)
fortran = np.asfortranarray(arrays["layer.weight"].astype(">f4"))
np.savez_compressed(FOLDER / "deflated.npz", **{**arrays, "layer.weight": fortran})
# With no room below the limit, every size and offset is written as in an archive of over 4 GiB.
with mock.patch.object(zipfile, "ZIP64_LIMIT", 0):
    np.savez(FOLDER / "zip64.npz", **arrays)
np.savez(FOLDER / "refused_strings.npz", ids=arrays["ids"], labels=np.array(["a", "bc"]))

brain = np.array([1, -2.5, 2.0**100], ml_dtypes.bfloat16)
save_file({**arrays, "brain": brain}, FOLDER / "model.safetensors", {"format": "pt"})

sales = pd.DataFrame(
    {
        "Day": pd.date_range("2024-01-30", periods=3),
        "Région": ["North, far", 'The "South"', "East"],
        "Units": [1200, 85, 7],
        "Price": [3.5, None, 1999.25],
    }
)
sales.to_csv(FOLDER / "sales.csv", index=False)
german = dict(sep=";", decimal=",", encoding="utf-8-sig", lineterminator="\r\n")
sales.to_csv(FOLDER / "sales_semicolons.csv", index=False, **german)
sales.to_csv(FOLDER / "sales_utf16.tsv", index=False, sep="\t", encoding="utf-16")
