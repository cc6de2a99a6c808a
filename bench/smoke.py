"""Chooses the tests of the level `smoke`, and scores that choice on faults that it did not see.

The seeded faults are split in two by their names. `choose` sees one half, and the times of runs at `quick` with an
empty compiler cache; it rewrites suites/src/smoke.txt. `score` runs `smoke` under each fault of the other half that
gives a valid program wrong results. docs/suites.md has the commands.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
# These tests were made for `smoke`. Each stands for a whole suite, so no single fault names it.
NARROW = "::smoke::"
# Such a test keeps every other worker waiting.
ALONE = ("alloc_limits::", "bandwidth::", "peak::", "fft::speed::")
# On a GPU most of these run one after another.
SERIAL = ("buffer_flags::", "events::", "images::", "svm::", "semaphores::", "endurance::sequence", "endurance::reuse")
# The optional features that have no suite of their own, and the parts of a suite that share no code in a driver.
AREAS = [
    "atomics::c11",
    "atomics::floating",
    "fft::double",
    "fft::real",
    "images::kernel::read",
    "images::kernel::write",
    "images::sampler",
    "vectors::components",
    "vectors::load_store",
    "vectors::structs",
    "work_items::sub_group",
    "work_items::work_group",
]
# What any test is worth, so that those which cost next to nothing are taken.
LEAST_WORTH = 0.004
LEAST_SECONDS = 0.005
# A worker is replaced after many a known defect.
NEW_WORKER_SECONDS = 0.3
SERIAL_JOBS = 4
# One catch says little about the next fault, and several say much.
FIRST_CATCH_DISCOUNT = 0.7


@dataclass
class Fault:
    name: str
    catcher: str
    harm: str

    @property
    def is_held_out(self) -> bool:
        return sum(self.name.encode()) % 2 == 1


@dataclass
class Timing:
    """A results file, and how long the chosen tests may take on its device."""

    seconds: dict[str, float]
    unsteady: set[str]
    # Those that its device skips too, since another may have what they need.
    narrow: set[str]
    budget: float

    def has(self, test: str) -> bool:
        return test in self.seconds


def faults() -> Iterator[Fault]:
    for line in (ROOT / "faults/catalogue/caught_by.yaml").read_text().splitlines():
        if not line.startswith("#"):
            name, catcher, harm, *_ = [*line.split(), "wrong_result"]
            yield Fault(name.removesuffix(":"), catcher, harm)


def seconds_of(record: dict[str, Any], jobs: int) -> float:
    """What a test adds to the time of a run."""
    seconds = max(float(record["seconds"]), LEAST_SECONDS)
    if record["id"].startswith(ALONE):
        return seconds
    ends_worker = NARROW not in record["id"] and bool(record["known_defects"])
    beside = min(jobs, SERIAL_JOBS) if record["id"].startswith(SERIAL) else jobs
    return (seconds + NEW_WORKER_SECONDS * ends_worker) / beside


def timing(argument: str) -> Timing:
    path, jobs, budget = argument.rsplit(":", 2)
    lines = [json.loads(line) for line in Path(path).read_text().splitlines()]
    records = [line for line in lines if line["type"] == "test" and line["status"] != "skip"]
    seconds = {record["id"]: seconds_of(record, int(jobs)) for record in records}
    # A crash costs a new worker, and a random program that fails costs its reduction.
    unsteady = {
        record["id"]
        for record in records
        if record["status"] not in ("pass", "warn", "known_defect")
        or any(word in json.dumps(record["known_defects"]) for word in ('"breaks"', '"crash"'))
        or (record["status"] != "pass" and "::program_" in record["id"])
    }
    narrow = {line["id"] for line in lines if line["type"] == "test" and NARROW in line["id"]}
    return Timing(seconds, unsteady, narrow, float(budget))


def start(test: str, names: int) -> str:
    return "::".join(test.split("::")[:names])


def chosen(timings: list[Timing]) -> set[str]:
    tests = {test for own in timings for test in own.seconds}
    seen = [fault.catcher for fault in faults() if not fault.is_held_out and fault.harm in ("wrong_result", "breaks")]
    narrowed = {start(test, 1) for test in tests if NARROW in test} - {"spirv"}
    seen = [catcher for catcher in seen if start(catcher, 1) not in narrowed]
    shares = [(Counter(start(own, n) for own in seen), Counter(start(own, n) for own in tests), n) for n in (1, 2)]
    catches = Counter(seen)

    def worth(test: str) -> float:
        """How many unseen faults it may catch, by those that it, its group and its suite have caught."""
        share = sum(caught[start(test, n)] / sizes[start(test, n)] for caught, sizes, n in shares)
        return LEAST_WORTH + share + max(0, catches[test] - FIRST_CATCH_DISCOUNT)

    def cost(test: str) -> float:
        return max(own.seconds.get(test, 0) / own.budget for own in timings)

    unsteady = {test for own in timings for test in own.unsteady}
    ranked = sorted(tests - unsteady, key=lambda test: (-worth(test) / cost(test), test))
    taken = {test for own in timings for test in own.narrow}
    # Each area is reached on each device that has it.
    suites = {start(test, 1) for test in tests}
    families = {start(test, 2) for test in tests if test.startswith("random_programs::")}
    for own in timings:
        for area in [f"{group}::" for group in sorted(suites | families)] + AREAS:
            within = [test for test in [*sorted(taken), *ranked] if test.startswith(area) and own.has(test)]
            taken.update(within[:1])
    spent = [sum(own.seconds.get(test, 0) for test in taken) for own in timings]
    for test in (test for test in ranked if test not in taken):
        after = [before + own.seconds.get(test, 0) for before, own in zip(spent, timings, strict=True)]
        if all(seconds <= own.budget for seconds, own in zip(after, timings, strict=True) if own.has(test)):
            taken.add(test)
            spent = after
    return taken


def choose(arguments: argparse.Namespace) -> None:
    tests = sorted(chosen(arguments.results))
    (ROOT / "suites/src/smoke.txt").write_text("".join(f"{test}\n" for test in tests))
    print(", ".join(f"{suite} {count}" for suite, count in Counter(start(test, 1) for test in tests).items()))


def score(arguments: argparse.Namespace) -> None:
    names = [fault.name for fault in faults() if fault.is_held_out != arguments.seen and fault.harm == "wrong_result"]
    command = ["cargo", "test", "--locked", "--workspace", "--features", "self-test", "--test", "faults", "--"]
    subprocess.run([*command, *["--no-widen"] * arguments.own_suite, "--smoke", *names], cwd=ROOT, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    choosing = commands.add_parser("choose")
    choosing.add_argument("results", type=timing, nargs="+", metavar="RESULTS:JOBS:SECONDS")
    choosing.set_defaults(run=choose)
    scoring = commands.add_parser("score")
    scoring.add_argument("--seen", action="store_true", help="score the half that the choice was made on")
    scoring.add_argument("--own-suite", action="store_true", help="try only a fault's own suite, which is quicker")
    scoring.set_defaults(run=score)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
