#!/usr/bin/python3
"""Time each job beside its baseline, and print a Markdown table. docs/benchmarks.md has the method."""

import argparse
import csv
import io
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from workbench import Timing, Workbench, run

CONTROLS, PAST_FOR_RUN, PAST, CASES, PROJECT_CASES = 100, 300, 2200, 96, 2000


@dataclass(frozen=True)
class Row:
    job: str
    ours: Timing
    baseline: float
    baseline_name: str = "U"
    target: float | None = None  # the highest ratio allowed
    memory_target: float | None = None

    def __str__(self) -> str:
        ratio = self.ours.seconds / self.baseline
        target = f"{self.target:.3g}" if self.target else ""
        met = not self.target or ratio <= self.target
        if self.memory_target:
            target += f", in {self.memory_target:,.0f} MB"
            met = met and self.ours.megabytes <= self.memory_target
        cells = (
            self.job,
            f"{self.ours.seconds:.3g}",
            f"{self.ours.megabytes:,.0f}" if self.ours.megabytes else "",
            f"{self.baseline_name}, {self.baseline:.3g} s",
            f"{ratio:.2g}" if ratio < 10 else f"{ratio:.0f}",
            target,
            ("yes" if met else "**no**") if self.target else "",
        )
        return f"| {' | '.join(cells)} |"


@dataclass(frozen=True)
class Jobs:
    """Each public method yields the rows of one job, at `scale` times the usual size."""

    bench: Workbench
    repeats: int

    def _best(self, attempt: Callable[[], Timing]) -> Timing:
        return min((attempt() for _ in range(self.repeats)), key=lambda timing: timing.seconds)

    def _samtools(self, path: Path, *options: str) -> Timing:
        run("cksum", path)  # warms the file
        return self._best(lambda: run("samtools", "view", "-c", *options, path))

    @cached_property
    def _unit(self) -> float:
        return self._samtools(self.bench.bam(1)).seconds

    def _count(self, path: Path, *options: str) -> tuple[str, Timing, float, str]:
        baseline = self._samtools(path, "-@2")
        table = self.bench.scratch("counts.tsv")
        ours = self._best(lambda: self.bench.cli("count", path, "-o", table, *options))
        size = f"{int(baseline.output) / 1e6:.0f}M reads, {path.stat().st_size / 1e6:,.0f} MB"
        return f"Count a {path.suffix[1:].upper()} of {size}", ours, baseline.seconds, "samtools"

    def bam(self, scale: int) -> Iterator[Row]:
        yield Row(*self._count(self.bench.bam(scale)), target=0.75, memory_target=200)

    def cram(self, scale: int) -> Iterator[Row]:
        yield Row(*self._count(self.bench.cram(scale), "--no-gc"), target=1.2)

    def _on_copy(self, command: str, project: Path) -> Timing:
        return self._best(lambda: self.bench.cli(command, self.bench.scratch("work.chorion", project)))

    def tables(self, scale: int) -> Iterator[Row]:
        sheet = self.bench.sheet(CONTROLS * scale, 0, 0)

        def attempt() -> Timing:
            project = self.bench.scratch("work.chorion")
            self.bench.init(project, sheet)
            return self.bench.cli("import", project, sheet)

        yield Row(f"Import {CONTROLS * scale:,} count tables", self._best(attempt), self._unit)

    def reference(self, scale: int) -> Iterator[Row]:
        ours = self._on_copy("train", self.bench.imported(CONTROLS * scale, 0, 0))
        yield Row(f"Build a reference from {CONTROLS * scale:,} controls", ours, self._unit, target=2 * scale)

    def train(self, scale: int) -> Iterator[Row]:
        ours = self._on_copy("train", self.bench.imported(CONTROLS, PAST * scale, 0))
        yield Row(f"Train on {PAST * scale:,} past samples", ours, self._unit, "U", 12 * scale, 2000)

    def _trained(self, scale: int) -> Path:
        def make(path: Path) -> None:
            run("cp", self.bench.imported(CONTROLS, PAST_FOR_RUN, CASES * scale), path)
            self.bench.cli("train", path)

        return self.bench.cached(f"trained-{scale}.chorion", make)

    def analyse(self, scale: int) -> Iterator[Row]:
        ours = self._on_copy("analyse", self._trained(scale))
        yield Row(f"Analyse {CASES * scale} cases", ours, self._unit, target=2 * scale)

    def _as(self, role: str) -> tuple[str | Path, ...]:
        password = self.bench.cached("password", lambda path: path.write_text("benchmark password\n"))
        return "--user", role, "--password-file", password

    def _cases(self, project: Path) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.bench.cli("export", project, "--format", "csv").output)))

    def _decide(self, project: Path, scale: int) -> None:
        cli, manager = self.bench.cli, self._as("manager")
        run("cp", self._trained(scale), project)
        cli("policy", project, "--set", "run_max_no_call_rate=1")
        cli("analyse", project)
        for role, actor in ("manager", ()), ("geneticist", manager):
            password = "--new-password-file", manager[-1]
            cli("user", "add", project, role, "--name", f"Made-up {role}", "--role", role, *password, *actor)
        for case in self._cases(project):
            if case["flags"]:
                cli("decide", project, case["sample_id"], "--accept", *self._as("geneticist"))

    def sign(self, scale: int) -> Iterator[Row]:
        decided = self.bench.cached(f"decided-{scale}.chorion", lambda path: self._decide(path, scale))

        def attempt() -> Timing:
            project = self.bench.scratch("work.chorion", decided)
            names = [case["sample_id"] for case in self._cases(project)]
            signing = self.bench.cli("sign", project, *names, *self._as("geneticist"))
            export = self.bench.cli("report", project, *names, "-o", self.bench.data / "reports")
            return Timing(signing.seconds + export.seconds, max(signing.megabytes, export.megabytes))

        ours = self._best(attempt)
        yield Row(f"Sign and export {CASES * scale} reports", ours, self._unit, target=2 * scale)

    def numerics(self, scale: int) -> Iterator[Row]:
        for line in run(self.bench.program("numerics"), scale).output.splitlines():
            name, ours, theirs, speed_up = line.split("\t")
            name += f", {scale} times the size" if scale > 1 else ""
            yield Row(name, Timing(float(ours), 0), float(theirs), "R", 1 / float(speed_up))

    def _project(self, scale: int) -> Path:
        cases = PROJECT_CASES * scale
        return self.bench.cached(
            f"cases-{cases}.chorion", lambda path: run(self.bench.program("generate"), "project", path, cases)
        )

    def project(self, scale: int) -> Iterator[Row]:
        project = self.bench.scratch("work.chorion", self._project(scale))
        for job, *command in (
            ("Search", "list", "--search", "patient 1234"),
            ("Export as JSON", "export", "--format", "json", "-o", str(self.bench.data / "export.json")),
            ("Verify", "verify"),
        ):
            ours = self._best(lambda: self.bench.cli(command[0], project, *command[1:]))
            yield Row(f"{job}, {PROJECT_CASES * scale:,} cases", ours, self._unit)

    def window(self, scale: int) -> Iterator[Row]:
        project = self.bench.scratch("work.chorion", self._project(scale))
        ran = run(self.bench.program("window"), project, "geneticist", "demo-password")
        seconds = dict(line.split("\t") for line in ran.output.splitlines() if "\t" in line)
        for key, job, baseline, baseline_name, target in (
            ("start", "Start the window", self._unit, "U", 0.2),
            ("list", "List every case", self._unit, "U", None),
            ("sort", "Sort the worklist", self._unit, "U", None),
            ("open_case", "Show another case", self._unit, "U", 0.02),
            ("frame", "Pan and zoom, one frame", 1 / 60, "60 a second", 1),
        ):
            ours = Timing(float(seconds[key]), ran.megabytes)
            yield Row(f"{job}, {PROJECT_CASES * scale:,} cases", ours, baseline, baseline_name, target)


JOBS = [name for name in vars(Jobs) if not name.startswith("_")]


def absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=absolute, help=argparse.SUPPRESS)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS, metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[1, 10], help="multiples (default: 1 10)")
    parser.add_argument("--repeats", type=int, default=3, help="the fastest counts (default: 3)")
    parser.add_argument("--data", type=absolute, default="build-bench/inputs", help="where inputs are kept")
    parser.add_argument("--bam", type=absolute, help="the BAM of the usual size, in place of a simulated one")
    parser.add_argument("--sheet", type=absolute, help="take samples from this CSV sheet where it has enough")
    parser.add_argument("--genome", type=absolute, help="the genome of that sheet's samples")
    options = parser.parse_args()

    os.environ["REF_PATH"] = str(options.data / "no-references")
    os.environ["GSETTINGS_BACKEND"] = "memory"
    options.data.mkdir(parents=True, exist_ok=True)
    bench = Workbench(options.build, options.data, options.bam, options.sheet, options.genome)
    jobs = Jobs(bench, options.repeats)
    print("| Job | Seconds | Peak MB | Baseline | Ratio | Target | Met |\n|---|--:|--:|---|--:|--:|---|")
    for scale in options.sizes:
        for name in options.jobs:
            for row in getattr(jobs, name)(scale):
                print(row, flush=True)


if __name__ == "__main__":
    main()
