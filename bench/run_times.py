"""Times cold runs of two builds of clproof on one device, and prints a Markdown table.

    python3 bench/run_times.py OLD/target/release/clproof target/release/clproof --device gpu
    python3 bench/run_times.py OLD . --build

Each run has an empty compiler cache. With --build the two are checkouts, and their release builds are timed instead.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

THREE_SUITES = ["device_info::", "alloc_limits::", "buffer_flags::"]
CACHES = ["CUDA_CACHE_PATH", "POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR"]


def seconds_of(command: list[str], folder: Path | None = None) -> float:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | dict.fromkeys([*CACHES, "CARGO_TARGET_DIR"], empty)
        start = time.monotonic()
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        seconds = time.monotonic() - start
    # A test that fails has still been run.
    if done.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command[:9])}\n{done.stdout}{done.stderr}")
    return seconds


def print_row(work: str, old: float | None, new: float) -> None:
    against = f"{old:.1f} s | {new:.1f} s | {new / old:.2f}" if old else f" | {new:.1f} s | "
    print(f"| {work} | {against} |", flush=True)


def time_runs(arguments: argparse.Namespace, results: Path) -> None:
    def run(program: Path, name: str, *options: str) -> float:
        file = str(results / f"{name}.jsonl")
        return seconds_of([str(program), "test", "--device", arguments.device, "--json", file, *options])

    old, new = arguments.old.absolute(), arguments.new.absolute()
    before = run(old, "old")
    lines = map(json.loads, (results / "old.jsonl").read_text().splitlines())
    ids = [line["id"] for line in lines if line["type"] == "test"]
    print_row(f"the {len(ids):,} tests that both have", before, run(new, "shared", "--exact", *ids))
    print_row("the default run", before, run(new, "new"))
    three = [run(program, name, *THREE_SUITES) for program, name in [(old, "three-old"), (new, "three")]]
    print_row("`device_info`, `alloc_limits` and `buffer_flags`", *three)
    print_row("`--level smoke`", None, run(new, "smoke", "--level", "smoke"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--device", default="0", help="a selector of one device")
    parser.add_argument("--keep", type=Path, help="a folder for the runs' results")
    parser.add_argument("--build", action="store_true", help="time the release builds of two checkouts")
    arguments = parser.parse_args()
    print("| work | old | new | ratio |\n|---|---|---|---|")
    if arguments.build:
        build = ["cargo", "build", "--release", "--locked"]
        print_row("a release build", seconds_of(build, arguments.old), seconds_of(build, arguments.new))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            time_runs(arguments, arguments.keep or Path(scratch))


if __name__ == "__main__":
    main()
