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
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from fft_shapes import Shape
from numpy.typing import NDArray
from pyvkfft.opencl import VkFFTApp

Array = NDArray[Any]
Guard = AbstractContextManager[Any]
Result = dict[str, float] | None
Row = dict[str, Any]

SHAPES = "64 1000 1009 1024 2187 4096 65536 1048576 1024x1024 128x128x128"
NO_GUARD = nullcontext()
WARM_UP_SECONDS = 0.05
# A peer's error is taken over this many points, or one transform if that is longer.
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


def signal(shape: Shape) -> Array:
    """Random transforms to fill a batch with, in the layout of a transform in place."""
    x, *others = shape.lengths
    size = (max(1, CHECKED_POINTS // math.prod(shape.lengths)), *reversed(others))
    real, wide = (np.float64, np.complex128) if shape.double else (np.float32, np.complex64)
    parts: Array = (np.random.default_rng(1).random((*size, 2 * x)) - 0.5).astype(real)
    if shape.kind == "complex":
        return parts.view(wide)
    if shape.kind == "from real":
        return np.ascontiguousarray(parts[..., : 2 * (x // 2 + 1)]).view(wide)
    return np.ascontiguousarray(np.fft.rfftn(parts[..., :x], axes=range(1, parts.ndim)), wide)


def error(shape: Shape, given: Array, found: Array) -> float:
    """The relative L2 error of a peer's output, which is not scaled."""
    x, axes, wide = shape.lengths[0], range(1, given.ndim), np.clongdouble if shape.double else np.complex128
    right: Array
    if shape.kind == "complex":
        right = np.fft.fftn(given.astype(wide), axes=axes)
    elif shape.kind == "from real":
        right = np.fft.rfftn(given.astype(wide).view(wide(0).real.dtype)[..., :x], axes=axes)
    else:
        right = np.fft.irfftn(given.astype(wide), shape.lengths[::-1], axes, norm="forward")
        found = found.view(found.real.dtype)[..., :x]
    return float(np.sqrt(np.sum(abs(found - right) ** 2) / np.sum(abs(right) ** 2)))


def timed(run: Callable[[], float], samples: int) -> dict[str, float]:
    run()
    warm = time.monotonic() + WARM_UP_SECONDS
    while time.monotonic() < warm:
        run()
    low, median, high = statistics.quantiles([run() for _ in range(samples)], method="inclusive")
    return {"ms": median, "spread_ms": (high - low) / 2}


def vkfft_plan(queue: cl.CommandQueue, shape: Shape, batch: int) -> VkFFTApp:
    x, *others = shape.lengths
    real, odd = shape.kind != "complex", shape.kind != "complex" and x % 2 == 1
    size = (batch, *reversed(others), 2 * (x // 2 + 1) if real else x)
    dtype = ((np.complex64, np.complex128), (np.float32, np.float64))[real][shape.double]
    return VkFFTApp(size, dtype, queue, ndim=len(shape.lengths), inplace=True, norm=0, r2c=real, r2c_odd=odd)


def vkfft(queue: cl.CommandQueue, shape: Shape, batch: int, samples: int, alone: Guard = NO_GUARD) -> Result:
    """VkFFT's time and error, or None if it refuses the problem. It uses the device within `alone`."""
    try:
        app = vkfft_plan(queue, shape, batch)
    except RuntimeError:
        return None
    given = signal(shape)[:batch]
    start, data = (cl_array.empty(queue, (batch, *given.shape[1:]), given.dtype) for _ in range(2))
    source = data.view(given.real.dtype) if shape.kind == "from real" else data

    def run() -> float:
        cl.enqueue_copy(queue, data.data, start.data)
        before = cl.enqueue_marker(queue)
        (app.ifft if shape.kind == "to real" else app.fft)(source)
        after = cl.enqueue_marker(queue)
        queue.finish()
        return float(after.profile.end - before.profile.end) * 1e-6

    with alone:
        cl.enqueue_copy(queue, start.data, given)
        for at in range(given.nbytes, start.nbytes, given.nbytes):
            size = min(given.nbytes, start.nbytes - at)
            cl.enqueue_copy(queue, start.data, start.data, dst_offset=at, byte_count=size)
        times, found = timed(run, samples), data[: len(given)].get()
    return times | {"error": error(shape, given, found)}


def open_queue(kind: str) -> cl.CommandQueue:
    """A queue on the first "gpu" or "cpu"."""
    wanted = cl.device_type.GPU if kind == "gpu" else cl.device_type.CPU
    device = next(each for platform in cl.get_platforms() for each in platform.get_devices() if each.type & wanted)
    return cl.CommandQueue(cl.Context([device]), properties=cl.command_queue_properties.PROFILING_ENABLE)


def measure(arguments: argparse.Namespace, queue: cl.CommandQueue, name: str, double: bool) -> Row:
    shape = Shape(tuple(int(length) for length in name.split("x")), double)
    batch = shape.batch(arguments.mib)
    return {
        "shape": name,
        "precision": "f64" if double else "f32",
        "batch": batch,
        "clproof": clproof(arguments, shape.options(batch)),
        "vkfft": vkfft(queue, shape, batch, arguments.samples),
        "clfft": clproof(arguments, [*shape.options(batch), "--engine", "clfft"]),
        "from_real": clproof(arguments, replace(shape, kind="from real").options(batch)),
        "to_real": clproof(arguments, replace(shape, kind="to real").options(batch)),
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
    queue = open_queue(arguments.device)
    device = queue.device
    arguments.device = f"name:{device.name.strip()}"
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
