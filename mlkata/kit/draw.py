"""Builds inputs from a few Hypothesis choices: sizes, a style of number and one seed.

Drawing every entry through Hypothesis is slower and gives mostly singular matrices.
"""

import hashlib
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

T = TypeVar("T")

# Decimals for each style of number. Failures shrink towards the first.
_DECIMALS = (0, 1, None, None)
# 0 and 1 hide mistakes such as a missing square, so they come last or not at all.
_ROUND_POSITIVES = (3, 2, 0.5, 5, 10, 0.2, 0.1, 4, 20, 0.05, 50, 100, 0.01, 1)
_WHOLE_NUMBERS = np.array([1.0, 2, 3, -1, -2, -3, 1, 2, -1, 0])
_TRIES = 40


def generator(*key: object) -> np.random.Generator:
    """A generator to hand to learner code. It is seeded by a hash, so it reveals nothing."""
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:4]))


class Draw:
    """The argument of every function that builds inputs."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def size(self, smallest: int, largest: int) -> int:
        """A whole number, both ends included. It shrinks towards `smallest`."""
        return smallest + self._draw(st.integers(0, int(largest - smallest)))

    def choice(self, *options: T) -> T:
        """One of the options. It shrinks towards the first."""
        return options[self.size(0, len(options) - 1)]

    def assume(self, condition: Any) -> None:
        """Discard this input unless it meets the condition."""
        assume(bool(condition))

    @cached_property
    def rng(self) -> np.random.Generator:
        """For building data in ways that the other methods do not cover."""
        return np.random.default_rng(self.size(0, 2**24 - 1))

    @cached_property
    def _decimals(self) -> int | None:
        return self.choice(*_DECIMALS)

    def rounded(self, values: Any, finer: int = 0) -> np.ndarray:
        """`values` in this input's style: whole, to one decimal or untouched."""
        if self._decimals is not None:
            values = np.round(values, self._decimals + finer) + 0.0  # Adding 0 turns -0 into 0.
        return np.asarray(values, dtype=float)

    def array(self, *shape: int) -> np.ndarray:
        """Ordinary numbers of either sign, mostly below 4 in size."""
        if self._decimals == 0:
            return self.rng.choice(_WHOLE_NUMBERS, shape)
        return self.rounded(1.5 * self.rng.standard_normal(shape))

    def grid(self, *shape: int, low: int = 0, high: int = 3) -> np.ndarray:
        """Whole numbers as floats, both ends included: few values, so many ties."""
        return self.rng.integers(low, high + 1, shape).astype(float)

    def uniform(self, low: float, high: float, *shape: int) -> np.ndarray:
        """Numbers spread evenly over an interval."""
        finer = max(0, int(np.ceil(-np.log10((high - low) / 5))))
        return np.asarray(self.rounded(self.rng.uniform(low, high, shape), finer).clip(low, high))

    def positive(self, low: float = 0.01, high: float = 100) -> float:
        """A penalty, width or step, spread evenly over the orders of magnitude."""
        round_values = [value for value in _ROUND_POSITIVES if low <= value <= high]
        if self._decimals is not None and round_values:
            return float(self.choice(*round_values))
        value = float(np.exp(self.rng.uniform(np.log(low), np.log(high))))
        return min(max(float(f"{value:.2g}"), low), high)

    def full_rank(self, n: int, d: int, condition: float = 20) -> np.ndarray:
        """An (n, d) matrix of rank min(n, d) whose condition number is at most `condition`."""
        for _ in range(_TRIES):
            matrix = self.array(n, d)
            singular = np.linalg.svd(matrix, compute_uv=False)
            if singular[-1] > 0 and singular[0] <= condition * singular[-1]:
                return matrix
        left, singular, right = np.linalg.svd(self.rng.standard_normal((n, d)), full_matrices=False)
        return np.asarray(left * np.maximum(singular, singular[0] / condition) @ right)

    def labels(self, n: int, k: int, every_class: bool = True) -> np.ndarray:
        """n labels in 0..k-1, of uneven frequency. With `every_class`, n must be at least k."""
        first = np.arange(k if every_class else 0)
        rest = self.rng.choice(k, n - len(first), p=self.rng.dirichlet(np.full(k, 3.0)))
        return self.rng.permutation(np.concatenate([first, rest]))

    def signs(self, n: int) -> np.ndarray:
        """n labels that are -1.0 or +1.0, with both present if n > 1."""
        return np.where(self.labels(n, 2, every_class=n > 1), 1.0, -1.0)

    def generator(self) -> np.random.Generator:
        """An `rng` argument."""
        return generator(int(self.rng.integers(2**62)))
