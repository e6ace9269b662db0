"""The array type, and the things done to arrays of rows throughout."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FLOOR = 1e-300  # a probability is never given as less, so never as 0
THREADS = min(int(os.environ.get("POLARS_MAX_THREADS") or os.cpu_count() or 1), 4)


@dataclass(frozen=True)
class PerRow:
    """A record in which every field is an array with one entry per row."""

    def take(self, rows: Array | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


def in_blocks(work: Callable[[slice], None], size: int, block: int) -> None:
    """Call `work` on each block of rows. NumPy computes outside Python's lock, so they share threads."""
    blocks = [slice(start, start + block) for start in range(0, size, block)]
    if len(blocks) < 2 or THREADS == 1:
        for at in blocks:
            work(at)
        return
    context = copy_context()  # holds NumPy's handling of floating-point errors
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(lambda at: context.copy().run(work, at), blocks))


def first_true(holds: Callable[[Array], Array], low: Array, high: Array) -> Array:
    """The smallest whole number in [low, high] from which `holds` is true, or high + 1 if it never is."""
    last = high
    high = high + 1
    while (open_ := low < high).any():
        middle = np.floor((low + high) / 2)
        found = holds(np.minimum(middle, last))
        high = np.where(open_ & found, middle, high)
        low = np.where(open_ & ~found, middle + 1, low)
    return low
