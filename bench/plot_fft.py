"""Plots speed and error against length, from the results of bench/fft.py.

pip install matplotlib
python3 bench/plot_fft.py docs/fft.png gpu.json cpu.json
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

ENGINES = {"clproof": ("clproof", "C0"), "vkfft": ("VkFFT", "C1"), "clfft": ("clFFT", "C2")}
# Each precision's epsilon and line style.
PRECISIONS = {"f32": (2.0**-23, "o-"), "f64": (2.0**-52, "s--")}


def draw(speed: Axes, error: Axes, results: dict[str, Any]) -> None:
    rows = [row for row in results["rows"] if row["shape"].isdigit()]
    lengths = sorted({int(row["shape"]) for row in rows})
    for engine, (name, colour) in ENGINES.items():
        for precision, (epsilon, style) in PRECISIONS.items():
            places, gflops, errors = [], [], []
            for row in (row for row in rows if row["precision"] == precision):
                length, result = int(row["shape"]), row[engine] or {"ms": math.nan, "error": math.nan}
                places.append(lengths.index(length))
                gflops.append(5 * length * math.log2(length) * row["batch"] / result["ms"] * 1e-6)
                errors.append(result["error"] / epsilon)
            speed.plot(places, gflops, style, color=colour, markersize=4)
            error.plot(places, errors, style, color=colour, markersize=4, label=f"{name} {precision}")
    speed.set_title(results["title"], fontsize=10)
    for axes, label in ((speed, "GFLOPS (5 N log2 N)"), (error, "relative L2 error / epsilon")):
        axes.set_xticks(range(len(lengths)), [str(length) for length in lengths], fontsize=8)
        axes.set(xlabel="length", ylabel=label, ylim=(0, None))
        axes.grid(alpha=0.3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("picture", type=Path)
    parser.add_argument("results", type=Path, nargs="+")
    arguments = parser.parse_args()
    figure = Figure(figsize=(5.5 * len(arguments.results), 7), layout="constrained")
    grid = figure.subplots(2, len(arguments.results), squeeze=False)
    for (speed, error), path in zip(grid.T, arguments.results, strict=True):
        draw(speed, error, json.loads(path.read_text()))
    figure.legend(*grid[1, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(arguments.picture, dpi=90)


if __name__ == "__main__":
    main()
