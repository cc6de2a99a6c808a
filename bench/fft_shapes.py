"""Draws FFT shapes from a seed, evenly across the classes that are hard for a planner.

python3 bench/fft_shapes.py 7
"""

import math
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass

# The dimensions of each class's eight shapes.
DIMENSIONS = (1, 1, 1, 1, 2, 2, 3, 3)
# Beyond these the reference on the host takes minutes.
MAX_ROUGH_LENGTH = 1 << 20
MAX_DOUBLE_POINTS = 1 << 22


@dataclass(frozen=True)
class Shape:
    lengths: tuple[int, ...]
    double: bool = False
    # "complex", "from real" or "to real".
    kind: str = "complex"

    def __str__(self) -> str:
        return f"{' x '.join(map(str, self.lengths))}, {'f64' if self.double else 'f32'} {self.kind}"

    def batch(self, mib: int) -> int:
        point_bytes = (8 if self.double else 4) * (2 if self.kind == "complex" else 1)
        return max(1, (mib << 20) // (math.prod(self.lengths) * point_bytes))

    def options(self, batch: int) -> list[str]:
        """Those of `clproof fft`."""
        layouts = {"complex": (1, 1), "from real": (5, 3), "to real": (3, 5)}[self.kind]
        options = [f"-{axis}{length}" for axis, length in zip("xyz", self.lengths)] + [f"-b{batch}"]
        return options + [f"--inLayout={layouts[0]}", f"--outLayout={layouts[1]}"] + ["--double"] * self.double


def has_factors_up_to(number: int, largest: int) -> bool:
    for factor in range(2, largest + 1):
        while number % factor == 0:
            number //= factor
    return number == 1


def near(rng: random.Random, low: int, high: int, suits: Callable[[int], bool]) -> int:
    """The suitable number from `low` to `high` that is nearest to a log-uniform draw."""
    size: int = round(low * (high / low) ** rng.random())
    outwards = (size + sign * distance for distance in range(high) for sign in (1, -1))
    return next(number for number in outwards if low <= number <= high and suits(number))


def length(rng: random.Random, low: int, high: int) -> int:
    """With equal chances a power of two, a product of primes up to 7 or up to 13, or any number."""
    largest = rng.choice((2, 7, 13, None))
    if largest is None:
        return near(rng, low, high, lambda number: number <= MAX_ROUGH_LENGTH or has_factors_up_to(number, 13))
    return near(rng, low, high, lambda number: has_factors_up_to(number, largest))


def small_primes(rng: random.Random, dimensions: int, double: bool) -> Shape:
    primes = [near(rng, 17, 127, lambda n: all(n % factor for factor in range(2, n))) for _ in range(dimensions)]
    if dimensions == 1 and rng.random() < 0.5:
        primes[0] *= rng.randint(2, 16)
    return Shape(tuple(primes), double)


def past_one_group(rng: random.Random, dimensions: int, double: bool) -> Shape:
    """One axis is up to four times the row, or the 32 bytes of columns, that takes 64 KiB."""
    lengths = [length(rng, 4, 32) for _ in range(dimensions)]
    axis = rng.randrange(dimensions)
    limit = 2048 if axis > 0 else 4096 if double else 8192
    lengths[axis] = length(rng, limit + 1, 4 * limit)
    return Shape(tuple(lengths), double)


def several_passes(rng: random.Random, dimensions: int, double: bool) -> Shape:
    low, high = {1: (1 << 15, 1 << 24), 2: (128, 4096), 3: (32, 256)}[dimensions]
    return Shape(tuple(length(rng, low, high) for _ in range(dimensions)), double)


def real(rng: random.Random, dimensions: int, double: bool) -> Shape:
    high = {1: 1 << 22, 2: 4096, 3: 256}[dimensions]
    lengths = tuple(length(rng, 16, high) for _ in range(dimensions))
    return Shape(lengths, double, rng.choice(("from real", "to real")))


SINGLE = {
    "small primes": small_primes,
    "past one group": past_one_group,
    "several passes": several_passes,
    "real": real,
}


def draw(seed: int) -> list[tuple[str, Shape]]:
    """Forty different shapes with their classes. The class "double" has two of each of the others."""
    rng = random.Random(seed)
    wanted = [(name, make, dimensions) for name, make in SINGLE.items() for dimensions in DIMENSIONS]
    wanted += [("double", *pair) for pair in zip(rng.sample([*SINGLE.values()] * 2, 8), DIMENSIONS)]
    drawn: dict[Shape, str] = {}
    for name, make, dimensions in wanted:
        shape = make(rng, dimensions, name == "double")
        while shape in drawn or (shape.double and math.prod(shape.lengths) > MAX_DOUBLE_POINTS):
            shape = make(rng, dimensions, name == "double")
        drawn[shape] = name
    return [(name, shape) for shape, name in drawn.items()]


if __name__ == "__main__":
    for name, shape in draw(int(sys.argv[1])):
        print(f"{name}: {shape}")
