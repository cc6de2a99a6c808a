"""What `clproof record` costs an application for the launches that it does not store.

The application is launches.c, which only sets arguments and launches, on the loader's first device. Runs with and
without the recorder take turns, and the median of their ratios counts. Build it with:
cc -O2 bench/launches.c -o launches -lOpenCL
"""

import argparse
import math
import statistics
import subprocess
import tempfile
from pathlib import Path

CHOICES = {
    "another kernel is chosen": ["--kernel", "other"],
    "later launches are chosen": ["--launches", "1000000.."],
    "its first launch was chosen": ["--each", "1"],
}


def launch_time(command: list[str]) -> tuple[float, str]:
    microseconds, device = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split(" ", 1)
    return float(microseconds), device.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clproof", type=Path)
    parser.add_argument("launches", type=Path)
    parser.add_argument("--runs", type=int, default=101)
    arguments = parser.parse_args()
    clproof, plain = str(arguments.clproof.resolve()), [str(arguments.launches.resolve())]
    for name, options in CHOICES.items():
        alone, recorded = [], []
        for _ in range(arguments.runs):
            with tempfile.TemporaryDirectory() as folder:
                time, device = launch_time(plain)
                alone.append(time)
                recorded.append(launch_time([clproof, "record", "--output", folder, *options, "--", *plain])[0])
        ratios = sorted(own / usual for own, usual in zip(recorded, alone, strict=True))
        # These ranks hold the true median 19 times in 20.
        rank = max(0, int(len(ratios) / 2 - 0.98 * math.sqrt(len(ratios))))
        spread = f"{ratios[rank]:.3f} to {ratios[-1 - rank]:.3f}"
        usual = f"{statistics.median(alone):.2f} us"
        print(f"{name}: {statistics.median(ratios):.3f} ({spread}) of {usual}, on {device}", flush=True)


if __name__ == "__main__":
    main()
