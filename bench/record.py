"""What `clproof record` costs an application for the launches that it does not store.

The application is launches.c, which only sets arguments and launches, on the loader's first device, and
the least time of all runs counts. Build it with: cc -O2 bench/launches.c -o launches -lOpenCL
"""

import argparse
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
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    clproof, plain = str(arguments.clproof.resolve()), [str(arguments.launches.resolve())]
    for name, options in CHOICES.items():
        alone, recorded = [], []
        for _ in range(arguments.runs):
            with tempfile.TemporaryDirectory() as folder:
                time, device = launch_time(plain)
                alone.append(time)
                recorded.append(launch_time([clproof, "record", "--output", folder, *options, "--", *plain])[0])
        usual = min(alone)
        print(f"{name}: {min(recorded) / usual:.3f} of {usual:.2f} us, on {device}", flush=True)


if __name__ == "__main__":
    main()
