#!/usr/bin/env python3
"""Measures how clproof's time and memory grow with ten times the tests, patterns, devices or results.

Each case runs at a size and at ten times that, on generated files, and keeps the least of some runs. The time is
the processor time of the whole process tree, and the memory that of its largest process. The exit code is 1 if
either grows more than twelve times. It needs one OpenCL device.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

MOST = 12
REPORTS = [word for name in ("html", "markdown", "junit", "csv", "json") for word in (f"--{name}", f"out.{name}")]

# Writes a case's files into a folder, and gives the arguments of clproof.
Case = Callable[[Path, int], list[str]]


def write_tests(folder: Path, count: int) -> list[str]:
    test = "source: 'kernel void k(global int *x) {}'\nglobal: 1\nargs: [{ buffer: int, data: $n, expect: $n }]\n"
    (folder / "tests").mkdir()
    for file in range(count // 50):
        (folder / f"tests/t{file}.yaml").write_text(f"{test}matrix: {{ n: {list(range(50))} }}\n")
    return ["test", "--device", "0", "--from", "tests", "--json", "r.jsonl", "--junit", "r.xml", "--html", "r.html"]


def listed_tests(folder: Path, count: int) -> list[str]:
    return [*write_tests(folder, count), "--list"]


def skipped_tests(folder: Path, count: int) -> list[str]:
    """Each test has an entry of its own, so that both grow. One runs, as a run must."""
    names = [f"yaml::t{at // 50}::1::{at % 50}" for at in range(1, count)]
    entries = "".join(f"- {{ tests: '{name}', status: skip, reason: slow }}\n" for name in names)
    (folder / "skips.yaml").write_text(f"version: 1\nexpectations:\n{entries}")
    return [*write_tests(folder, count), "--expect", "skips.yaml"]


def patterns(folder: Path, count: int) -> list[str]:
    (folder / "flakes.txt").write_text("".join(f"suite{at}::.*x{at}\n" for at in range(count)))
    return ["test", "--device", "0", "alloc_limits::size::zero", "--expect", "flakes.txt", "--json", "r.jsonl"]


def write_results(folder: Path, devices: int, tests: int) -> None:
    """Like devices, each on its own host. One test in ten has a speed, and one in a hundred fails."""
    folder.mkdir()
    draw = random.Random(folder.name)
    facts = {"name": "Acme", "platform": "Acme", "version": "OpenCL 3.0", "driver_version": "1.0", "kind": "gpu"}
    more: dict[str, object] = {"uuid": None, "pci": None, "extensions": [], "compiler": True}
    more["shares_host_memory"] = False
    for host in range(devices):
        lines: list[dict[str, object]] = [
            {"type": "run", "format": 1, "seed": 1, "tests": tests, "host": f"host{host}"},
            {"type": "device", "device": "0-acme", **facts, **more},
        ]
        for at in range(tests):
            line: dict[str, object] = {"type": "test", "id": f"s{at % 20}::g{at // 200}::t{at}", "device": "0-acme"}
            line |= {"status": "pass", "seconds": 0.1, "checks": 1}
            if draw.random() < 0.01:
                failure = {"kind": "wrong_data", "input": "", "expected": "1", "actual": "2", "rule": f"rule {at}"}
                line |= {"status": "fail", "failures": [failure], "failure_count": 1}
            elif at % 10 == 0:
                speed = {"name": "copy", "unit": "GB/s", "spread": 0.1, "better": "higher"}
                line["metrics"] = [{**speed, "value": draw.uniform(49, 51)}]
            lines.append(line)
        lines.append({"type": "end", "exit_code": 0, "verdict": "", "seconds": 1})
        (folder / f"{host}.jsonl").write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


def of_results(command: list[str], shape: Callable[[int], tuple[int, int]]) -> Case:
    def case(folder: Path, count: int) -> list[str]:
        for night in ("old", "new"):
            write_results(folder / night, *shape(count))
        return command

    return case


REPORT = ["report", "new", *REPORTS]
COMPARE = ["compare", "old", "new", "--html", "out.html"]
UPDATE = ["report", "new", "--update-expect", "out.yaml"]
CASES: list[tuple[str, int, Case]] = [
    ("tests, run", 200, write_tests),
    ("tests, listed", 5000, listed_tests),
    ("tests, each with an expectation", 5000, skipped_tests),
    ("patterns", 10_000, patterns),
    ("devices, reported", 200, of_results(REPORT, lambda count: (count, 200))),
    ("devices, compared", 200, of_results(COMPARE, lambda count: (count, 200))),
    ("results, reported", 40_000, of_results(REPORT, lambda count: (4, count // 4))),
    ("results, compared", 40_000, of_results(COMPARE, lambda count: (4, count // 4))),
    ("results, added to expectations", 40_000, of_results(UPDATE, lambda count: (4, count // 4))),
]


def measure(program: Path, case: Case, count: int, runs: int) -> tuple[float, float]:
    """Seconds, and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        # A child starts with the memory of its parent, so another process writes the files.
        reader, writer = os.pipe()
        if (writing := os.fork()) == 0:
            os.write(writer, json.dumps(case(Path(folder), count)).encode())
            os._exit(0)
        os.close(writer)
        with os.fdopen(reader) as pipe:
            command = [str(program), *json.load(pipe)]
        os.waitpid(writing, 0)
        figures = []
        for _ in range(runs):
            Path(folder, "out.yaml").unlink(missing_ok=True)
            _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
            if os.waitstatus_to_exitcode(status) not in (0, 1):
                sys.exit(f"{' '.join(command)} did not run")
            figures.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000))
    return min(seconds for seconds, _ in figures), min(memory for _, memory in figures)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("filter", nargs="?", default="", help="run only the cases whose name holds this")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    print("| what grows | to | seconds | growth | MB | growth |\n|---|---|---|---|---|---|")
    worst = 0.0
    for name, count, case in (own for own in CASES if arguments.filter in own[0]):
        small, large = (
            measure(arguments.program.resolve(), case, size, arguments.runs) for size in (count, 10 * count)
        )
        time, memory = (large[at] / small[at] for at in (0, 1))
        print(f"| {name} | {10 * count:,} | {large[0]:.2f} | {time:.1f} | {large[1]:.0f} | {memory:.1f} |", flush=True)
        worst = max(worst, time, memory)
    return int(not 0 < worst <= MOST)


if __name__ == "__main__":
    sys.exit(main())
