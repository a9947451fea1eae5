"""Stochastic gradient descent: estimate the gradient from a few rows, and step at once.

X is an (n, d) array with one example in each row, y is (n,) and w is (d,). All hold floats.
A batch is a 1-D array of distinct row indices, and is never empty.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/optimization/sgd.md first.
"""

from collections.abc import Callable

import numpy as np

BatchGradient = Callable[[np.ndarray, np.ndarray], np.ndarray]


def minibatch_gradient(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float, batch: np.ndarray
) -> np.ndarray:
    """Estimate the gradient of 1/2 * ||Xw - y||^2 + lam/2 * ||w||^2 from the rows in batch.

    Row i adds (X[i] @ w - y[i]) * X[i] to the full gradient. Scale the batch's share so that the
    estimate is unbiased: its mean over all batches of that size is the full gradient. lam >= 0.
    The cost must not grow with n, so compute nothing for the other rows.

    >>> X, y = np.array([[1.0], [2.0], [3.0]]), np.zeros(3)
    >>> minibatch_gradient(np.array([1.0]), X, y, 10.0, np.array([0, 2]))  # 1.5 * (1 + 9) + 10
    array([25.])
    """
    raise NotImplementedError


def epoch_batches(n: int, batch_size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Shuffle the rows 0..n-1 with rng, and cut them into a list of batches.

    Each row is in exactly one batch. Every batch has batch_size rows, except that the last may be
    shorter. n >= 1 and batch_size >= 1, and batch_size may exceed n.

    >>> [len(batch) for batch in epoch_batches(7, 3, np.random.default_rng(0))]
    [3, 3, 1]
    """
    raise NotImplementedError


def step_sizes(step: float, power: float, updates: int) -> np.ndarray:
    """Return an array with the step size of each update t = 1, ..., updates: step / t^power.

    step > 0, 0 <= power <= 1 and updates >= 0.

    >>> step_sizes(6.0, 1.0, 4)
    array([6. , 3. , 2. , 1.5])
    """
    raise NotImplementedError


def sgd(
    gradient: BatchGradient,
    w: np.ndarray,
    n: int,
    batch_size: int,
    steps: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    """Starting from w, make one update for each step size in steps, and return the last point.

    An update takes the next batch, calls gradient(w, batch) once, and subtracts the step size times
    the result, which is already scaled. The batches come from one epoch after another, each
    shuffled afresh as in epoch_batches. The steps may run out in the middle of an epoch, or be
    empty.

    >>> y = np.array([1.0, 2.0, 9.0])
    >>> def gradient(w, batch):
    ...     return w - y[batch].mean()
    >>> sgd(gradient, np.zeros(1), 3, 1, np.array([1, 1 / 2, 1 / 3]), np.random.default_rng(0))
    array([4.])
    """
    raise NotImplementedError
