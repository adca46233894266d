"""Runs programs for the benchmarks, and makes their inputs once."""

import csv
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

BAM_READS = 15_000_000
Argument = str | int | Path


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str = ""


def run(*command: Argument) -> Timing:
    """The wall time, peak resident memory and output of a command, which must succeed."""
    words = [str(word) for word in command]
    # A direct child's peak would start from this process's own.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        ran = subprocess.run(["time", "-f%M", "-o", peak.name, *words], stdout=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        if ran.returncode:
            sys.exit(f"Failed: {' '.join(words)}")
        return Timing(seconds, int(peak.read()) * 1024 / 1e6, ran.stdout)


@dataclass(frozen=True)
class Workbench:
    build: Path
    data: Path
    given_bam: Path | None
    given_sheet: Path | None
    genome: Path | None

    def cli(self, *arguments: Argument) -> Timing:
        return run(self.build / "app/chorion-cli", *arguments)

    def program(self, name: str) -> Path:
        return self.build / f"tests/bench/bench-{name}"

    def cached(self, name: str, make: Callable[[Path], object]) -> Path:
        """An input that later runs reuse. It gets its name only once it is whole."""
        path, partial = self.data / name, self.data / "partial" / name
        if not path.exists():
            print(f"Making {path}", file=sys.stderr)
            partial.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink() if partial.is_file() else shutil.rmtree(partial, ignore_errors=True)
            make(partial)
            partial.rename(path)
        return path

    def bam(self, scale: int) -> Path:
        if self.given_bam and scale == 1:
            return self.given_bam
        return self.cached(
            f"reads-{scale}.bam", lambda path: run(self.program("generate"), "bam", path, BAM_READS * scale)
        )

    def cram(self, scale: int) -> Path:
        options = ("-C", "-@2", "--output-fmt-option", "no_ref=1")
        return self.cached(
            f"reads-{scale}.cram", lambda path: run("samtools", "view", *options, "-o", path, self.bam(scale))
        )

    def samples(self, wanted: dict[str, int]) -> list[dict[str, str]]:
        """So many rows of each role: from the given sheet if it has enough, or else simulated."""
        if self.given_sheet and len(rows := pick(self.given_sheet, wanted)) == sum(wanted.values()):
            return rows
        counts = [wanted[role] for role in ("control", "training", "case")]
        name = "cohort-{}-{}-{}".format(*counts)
        folder = self.cached(name, lambda path: run(self.program("generate"), "cohort", path, *counts))
        return pick(folder / "samples.csv", wanted)

    def sheet(self, controls: int, past: int, cases: int) -> Path:
        def write(path: Path) -> None:
            rows = self.samples({"control": controls, "training": past, "case": cases})
            with path.open("w", newline="") as file:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                writer.writerows(rows)

        return self.cached(f"sheet-{controls}-{past}-{cases}.csv", write)

    def init(self, path: Path, sheet: Path) -> None:
        """The given genome belongs to the given samples. Simulated ones carry their own GC."""
        simulated = str(self.data / "cohort-") in sheet.read_text()
        options = [f"--genome={self.genome}"] if self.genome and not simulated else []
        self.cli("init", path, *options)

    def imported(self, controls: int, past: int, cases: int) -> Path:
        def make(path: Path) -> None:
            sheet = self.sheet(controls, past, cases)
            self.init(path, sheet)
            self.cli("import", path, sheet)

        return self.cached(f"imported-{controls}-{past}-{cases}.chorion", make)

    def scratch(self, name: str, copy_of: Path | None = None) -> Path:
        path = self.data / name
        path.unlink(missing_ok=True)
        if copy_of:
            shutil.copy(copy_of, path)
            run("sync", path)
        return path


def pick(sheet: Path, wanted: dict[str, int]) -> list[dict[str, str]]:
    with sheet.open(newline="") as file:
        rows = list(csv.DictReader(file))
    return [
        row | {
            "file": str(sheet.parent / row["file"]),
            "patient_id": row["sample_id"],
            "patient_name": f"Made-up {row['sample_id']}",
        }
        for role, count in wanted.items()
        for row in [row for row in rows if row["role"] == role][:count]
    ]
