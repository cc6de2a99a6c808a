"""Times clproof's FFT beside VkFFT and clFFT on one device, and prints a Markdown table.

    pip install numpy pyopencl pyvkfft      # and Debian's libclfft2
    python3 bench/fft.py results.json --clproof target/release/clproof --device gpu --mib 512

Every transform is in place, and the complex ones forward.
clproof and clFFT go through `clproof fft`; VkFFT is timed
here in the same way: markers around each run, and the input put back between runs.
"""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from pyvkfft.opencl import VkFFTApp

Result = dict[str, float] | None
Row = dict[str, Any]

SHAPES = "64 1000 1009 1024 2187 4096 65536 1048576 1024x1024 128x128x128"
WARM_UP_SECONDS = 0.05
# VkFFT's error is taken over this many points, or one transform if that is longer.
CHECKED_POINTS = 1 << 18


def clproof(arguments: argparse.Namespace, options: list[str]) -> Result:
    """The result of `clproof fft`, or None if the engine refuses the problem."""
    with tempfile.NamedTemporaryFile() as file:
        command = [arguments.clproof, "fft", "--device", arguments.device, "--json", file.name]
        command += ["-p", str(arguments.samples), *options]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if "clFFT refuses" in done.stderr:
            return None
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(command)}\n{done.stdout}{done.stderr}")
        report = json.load(file)
    times = {"ms": report["time"]["median"], "spread_ms": report["time"]["spread"]}
    times["copy_ms"] = report["copy_time"]["median"]
    return {name: 1e3 * seconds for name, seconds in times.items()} | {"error": report["error"]}


def vkfft(queue: cl.CommandQueue, lengths: list[int], batch: int, double: bool, samples: int) -> Result:
    shape = (batch, *reversed(lengths))
    parts = np.random.default_rng(1).random(2 * math.prod(shape), np.float64 if double else np.float32)
    parts -= 0.5
    host = parts.view(np.complex128 if double else np.complex64).reshape(shape)
    start, data = cl_array.to_device(queue, host), cl_array.to_device(queue, host)
    app = VkFFTApp(shape, host.dtype, queue, ndim=len(lengths), inplace=True, norm=0)

    def run() -> float:
        cl.enqueue_copy(queue, data.data, start.data)
        before = cl.enqueue_marker(queue)
        app.fft(data)
        after = cl.enqueue_marker(queue)
        queue.finish()
        return float(after.profile.end - before.profile.end) * 1e-6

    run()
    warm = time.monotonic() + WARM_UP_SECONDS
    while time.monotonic() < warm:
        run()
    low, median, high = statistics.quantiles([run() for _ in range(samples)], method="inclusive")
    checked = max(1, CHECKED_POINTS // math.prod(lengths))
    wide = host[:checked].astype(np.clongdouble if double else np.complex128)
    right = np.fft.fftn(wide, axes=range(1, len(shape)))
    error = np.sqrt(np.sum(abs(data[:checked].get() - right) ** 2) / np.sum(abs(right) ** 2))
    return {"ms": median, "spread_ms": (high - low) / 2, "error": float(error)}


def measure(arguments: argparse.Namespace, queue: cl.CommandQueue, shape: str, double: bool) -> Row:
    lengths = [int(length) for length in shape.split("x")]
    batch = max(1, (arguments.mib << 20) // (math.prod(lengths) * (16 if double else 8)))
    options = [f"-{axis}{length}" for axis, length in zip("xyz", lengths)] + [f"-b{batch}"]
    options += ["--double"] if double else []
    return {
        "shape": shape,
        "precision": "f64" if double else "f32",
        "batch": batch,
        "clproof": clproof(arguments, options),
        "vkfft": vkfft(queue, lengths, batch, double, arguments.samples),
        "clfft": clproof(arguments, [*options, "--engine", "clfft"]),
        "from_real": clproof(arguments, [*options, "--inLayout", "5", "--outLayout", "3"]),
        "to_real": clproof(arguments, [*options, "--inLayout", "3", "--outLayout", "5"]),
    }


def ratios(row: Row) -> dict[str, float]:
    ours, peers = row["clproof"], [row[peer]["ms"] for peer in ("vkfft", "clfft") if row[peer]]
    found = {"time over VkFFT's": ours["ms"] / row["vkfft"]["ms"]}
    found["time over the faster peer's"] = ours["ms"] / min(peers)
    found["slower real time over complex"] = max(row["from_real"]["ms"], row["to_real"]["ms"]) / ours["ms"]
    return found | ({"error over clFFT's": ours["error"] / row["clfft"]["error"]} if row["clfft"] else {})


def table_line(row: Row) -> str:
    results = [row[engine] for engine in ("clproof", "vkfft", "clfft")]
    cells = [f"{result['ms']:.3f} ({result['error']:.2e})" if result else "refused" for result in results]
    cells += [f"{ms:.3f}" for ms in (row["from_real"]["ms"], row["to_real"]["ms"], row["clproof"]["copy_ms"])]
    return f"| {row['shape']} | {row['precision']} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path, help="the JSON file to write")
    parser.add_argument("--clproof", default="clproof", help="the program")
    parser.add_argument("--device", choices=["gpu", "cpu"], default="gpu")
    parser.add_argument("--mib", type=int, default=512, help="the size of each complex batch")
    parser.add_argument("--samples", type=int, default=21)
    parser.add_argument("--shapes", nargs="+", default=SHAPES.split())
    arguments = parser.parse_args()
    kind = cl.device_type.GPU if arguments.device == "gpu" else cl.device_type.CPU
    device = next(each for platform in cl.get_platforms() for each in platform.get_devices() if each.type & kind)
    arguments.device = f"name:{device.name.strip()}"
    queue = cl.CommandQueue(cl.Context([device]), properties=cl.command_queue_properties.PROFILING_ENABLE)
    title = f"{device.name}, driver {device.driver_version}, {arguments.mib} MiB"
    print(f"{title}\n\n| shape | type | clproof | VkFFT | clFFT | from real | to real | copy |\n{'|---' * 8}|")
    rows = []
    for double in (False, True):
        for shape in arguments.shapes:
            rows.append(measure(arguments, queue, shape, double))
            print(table_line(rows[-1]), flush=True)
            arguments.results.write_text(json.dumps({"title": title, "rows": rows}) + "\n")
    print()
    for name in dict.fromkeys(name for row in rows for name in ratios(row)):
        values = [ratios(row)[name] for row in rows if name in ratios(row)]
        print(f"{name}: geometric mean {statistics.geometric_mean(values):.3f}, largest {max(values):.3f}")


if __name__ == "__main__":
    main()
