"""Times clproof's FFT beside VkFFT and cuFFT on forty shapes drawn from a seed, on an NVIDIA GPU.

    pip install numpy pyopencl pyvkfft cupy-cuda13x
    python3 bench/fft_drawn.py results.json --clproof target/release/clproof --seed 7

All three run in place, between two markers or events, with the input put back between runs.
"""

import argparse
import ctypes
import json
import multiprocessing
import statistics
from functools import cache
from pathlib import Path

import cupy
import cupy.cuda.cufft
import pyopencl as cl
from fft import Guard, Result, Row, clproof, error, open_queue, signal, timed, vkfft
from fft_shapes import Shape, draw

# A peer whose error is larger has not computed the transform, and its time does not count.
MAX_PEER_ERROR = 1e-4
# Each takes about four times the batch of the GPU's memory.
PROCESSES = 8
# The names of cuFFT's transforms in single and double precision.
CUFFT_TYPES = {"complex": ("C2C", "Z2Z"), "from real": ("R2C", "D2Z"), "to real": ("C2R", "Z2D")}


def cufft(shape: Shape, batch: int, samples: int, alone: Guard) -> Result:
    """CuPy's own plans do not transform real data in place, so this calls the library that it has loaded."""
    library = ctypes.CDLL(f"libcufft.so.{cupy.cuda.cufft.getVersion() // 1000}")
    name, plan, rank = CUFFT_TYPES[shape.kind][shape.double], ctypes.c_int(), len(shape.lengths)
    lengths, kind = (ctypes.c_int * rank)(*reversed(shape.lengths)), getattr(cupy.cuda.cufft, f"CUFFT_{name}")
    if library.cufftPlanMany(ctypes.byref(plan), rank, lengths, None, 1, 0, None, 1, 0, kind, batch) != 0:
        return None
    given = signal(shape)[:batch]
    data, start = (cupy.empty((batch, *given.shape[1:]), given.dtype) for _ in range(2))
    before, after = cupy.cuda.Event(), cupy.cuda.Event()
    pointer = ctypes.c_void_p(data.data.ptr)
    direction = [cupy.cuda.cufft.CUFFT_FORWARD] if shape.kind == "complex" else []

    def run() -> float:
        data.data.copy_from_device_async(start.data, start.nbytes)
        before.record()
        getattr(library, f"cufftExec{name}")(plan, pointer, pointer, *direction)
        after.record()
        after.synchronize()
        return float(cupy.cuda.get_elapsed_time(before, after))

    with alone:
        start[: len(given)].set(given)
        for at in range(given.nbytes, start.nbytes, given.nbytes):
            (start.data + at).copy_from_device_async(start.data, min(given.nbytes, start.nbytes - at))
        times, found = timed(run, samples), data[: len(given)].get()
        library.cufftDestroy(plan)
    return times | {"error": error(shape, given, found)}


@cache
def gpu_queue() -> cl.CommandQueue:
    return open_queue("gpu")


def peers(shape: Shape, batch: int, samples: int, alone: Guard) -> Row:
    """Many processes compile and check at once, and take turns on the GPU."""
    return {"vkfft": vkfft(gpu_queue(), shape, batch, samples, alone), "cufft": cufft(shape, batch, samples, alone)}


def peer_ms(row: Row, peer: str) -> float | None:
    return row[peer]["ms"] if row[peer] and row[peer]["error"] < MAX_PEER_ERROR else None


def ratio(row: Row) -> float:
    """Our time over the faster peer's."""
    return float(row["clproof"]["ms"] / min(filter(None, (peer_ms(row, "vkfft"), peer_ms(row, "cufft")))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path, help="the JSON file to write")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--clproof", default="clproof", help="the program")
    parser.add_argument("--mib", type=int, default=256, help="the size of each batch")
    parser.add_argument("--samples", type=int, default=21)
    arguments = parser.parse_args()
    drawn = [(name, shape, shape.batch(arguments.mib)) for name, shape in draw(arguments.seed)]
    processes = multiprocessing.get_context("spawn")
    with processes.Manager() as manager, processes.Pool(PROCESSES) as pool:
        lock = manager.Lock()
        rows = pool.starmap(peers, [(shape, batch, arguments.samples, lock) for _, shape, batch in drawn], chunksize=1)
    device = gpu_queue().device
    arguments.device = f"name:{device.name.strip()}"
    title = f"{device.name}, driver {device.driver_version}, cuFFT {cupy.cuda.cufft.getVersion()}"
    title += f", {arguments.mib} MiB, seed {arguments.seed}"
    print(f"{title}\n\n| class | shape | clproof | VkFFT | cuFFT | ratio |\n{'|---' * 6}|")
    for row, (name, shape, batch) in zip(rows, drawn, strict=True):
        row |= {"class": name, "shape": str(shape), "batch": batch, "clproof": clproof(arguments, shape.options(batch))}
        times = [row["clproof"]["ms"], peer_ms(row, "vkfft"), peer_ms(row, "cufft")]
        cells = " | ".join(f"{ms:.3f}" if ms else "failed" for ms in times)
        print(f"| {name} | {shape} | {cells} | {ratio(row):.2f} |", flush=True)
        arguments.results.write_text(json.dumps({"title": title, "rows": rows}) + "\n")
    print()
    for name in [*dict.fromkeys(row["class"] for row in rows), "all"]:
        ratios = [ratio(row) for row in rows if name in (row["class"], "all")]
        print(f"{name}: geometric mean {statistics.geometric_mean(ratios):.3f}, largest {max(ratios):.3f}")


if __name__ == "__main__":
    main()
