#!/usr/bin/python3
"""Turn the .npz files of `WisecondorX convert` into Chorion's count tables, FOLDER/NAME.tsv.gz."""

import argparse
import gzip
import os
import pickle
import sys
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

CHROMOSOMES = [*map(str, range(1, 23)), "X", "Y"]


class ArrayUnpickler(pickle.Unpickler):
    """The counts are pickled, and a pickle can run any code: this one may only make arrays."""

    def find_class(self, module: str, name: str) -> Any:
        if module.split(".")[0] != "numpy" or name not in ("_reconstruct", "ndarray", "dtype"):
            raise pickle.UnpicklingError(f"it holds {module}.{name}, which is not an array")
        return np.empty(0).__reduce__()[0] if name == "_reconstruct" else getattr(np, name)


def read_counts(path: Path) -> tuple[int, dict[str, Any]]:
    """The bin size, and each chromosome's counts under "1" to "24"."""
    with zipfile.ZipFile(path) as archive, archive.open("sample.npy") as sample:
        sample.readline()  # the .npy header
        counts = ArrayUnpickler(sample, encoding="latin1").load().item()
        return int(np.load(archive.open("binsize.npy"))), counts


def convert(path: Path, folder: Path) -> None:
    size, counts = read_counts(path)
    rows = ["chrom\tstart\tend\tcount\n"]
    for number, chromosome in enumerate(CHROMOSOMES, 1):
        bins = counts[str(number)]
        if bins is not None:
            rows += [
                f"{chromosome}\t{i * size}\t{(i + 1) * size}\t{n}\n" for i, n in enumerate(bins.tolist())
            ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{path.stem}.tsv.gz").write_bytes(gzip.compress("".join(rows).encode(), 1, mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("npz", type=Path, nargs="+")
    args = parser.parse_args()
    if len({path.stem for path in args.npz}) < len(args.npz):
        sys.exit("Two files have the same name. Convert them into different folders.")
    os.umask(0o077)
    for path in args.npz:
        try:
            convert(path, args.folder)
        except OSError as error:
            sys.exit(str(error))
        except (KeyError, TypeError, ValueError, zipfile.BadZipFile, pickle.UnpicklingError) as error:
            sys.exit(f"{path} is not a sample from `WisecondorX convert`: {error}")


if __name__ == "__main__":
    main()
