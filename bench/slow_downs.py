"""Counts the false alarms of `clproof compare` among unchanged runs, and the slow-downs that it sees.

    python3 bench/slow_downs.py FOLDER --clproof target/release/clproof --device gpu --runs 11

The runs' results are kept in FOLDER, and those that are already there are not made again. Each run is held against
the one before it alone: as it is, and with every speed made slower.
"""

import argparse
import itertools
import json
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

SUITES = ["bandwidth::", "peak::", "fft::speed::"]


def slowed(results: Path, factor: float) -> tuple[str, int]:
    """The results with each time so many times as long, and the number of speeds."""
    lines = [json.loads(line) for line in results.read_text().splitlines()]
    speeds = [metric for line in lines for metric in line.get("metrics", []) if "better" in metric]
    for speed in speeds:
        scale = factor if speed["better"] == "lower" else 1 / factor
        speed["value"] *= scale
        speed["spread"] = speed["spread"] and speed["spread"] * scale
        speed["samples"] = [sample * scale for sample in speed["samples"]]
    return "".join(f"{json.dumps(line)}\n" for line in lines), len(speeds)


def slow_downs(clproof: str, old: Path, new: Path) -> int:
    done = subprocess.run([clproof, "compare", old, new], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stdout + done.stderr)
    heading = re.search(r"^Slow-downs \((\d+)\)", done.stdout, re.MULTILINE)
    return int(heading[1]) if heading else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clproof", default="clproof", help="the program")
    parser.add_argument("--device", default="0", help="a selector of one device")
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--percent", type=float, default=25, help="by how much each time is made longer")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    runs = [arguments.folder / f"{number}.jsonl" for number in range(arguments.runs)]
    for run in (run for run in runs if not run.exists()):
        command = [arguments.clproof, "test", "--device", arguments.device, "--json", run, *SUITES]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    alarms, seen = [], []
    for old, new in itertools.pairwise(runs):
        text, speeds = slowed(new, 1 + arguments.percent / 100)
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
            print(text, end="", file=file, flush=True)
            seen.append(slow_downs(arguments.clproof, old, Path(file.name)))
        alarms.append(slow_downs(arguments.clproof, old, new))
    pairs = [slow_downs(arguments.clproof, *pair) for pair in itertools.permutations(runs, 2)]
    print(f"false alarms against the run before: {alarms}")
    print(f"of all {len(pairs)} ordered pairs, {sum(map(bool, pairs))} give one")
    print(f"slow-downs seen, of {speeds}: {seen}; the median is {statistics.median(seen)}")


if __name__ == "__main__":
    main()
