"""Non-negative matrix factorisation: every example as a sum of k parts.

X is an (n, d) array of floats, approximated by Z @ W, where Z is (n, k) and W is (k, d). No entry
of the three is negative, and X is not centred. The objective is f(Z, W) = 1/2 * ||ZW - X||^2,
where ||.||^2 is the sum of the squares of all entries.

You may use NumPy, the standard library, scipy.linalg, scipy.optimize.nnls and your earlier
exercises. Leave the arguments unchanged.

Read docs/latent/nmf.md first.
"""

import numpy as np

Pair = tuple[np.ndarray, np.ndarray]


def nmf_objective(Z: np.ndarray, W: np.ndarray, X: np.ndarray) -> tuple[float, Pair]:
    """Return (value, (gradient for Z, gradient for W)) of f.

    These are the ordinary gradients, with the shapes of Z and W. They may be negative.

    >>> nmf_objective(np.array([[2.0]]), np.array([[3.0]]), np.array([[10.0]]))
    (8.0, (array([[-12.]]), array([[-8.]])))
    """
    raise NotImplementedError


def update_factors(Z: np.ndarray, W: np.ndarray, X: np.ndarray) -> Pair:
    """Return the new (Z, W) after one multiplicative update of each, to five digits.

        Z <- Z * (X W^T) / (Z W W^T)        W <- W * (Z^T X) / (Z^T Z W)

    Here * and / act entry by entry. Either factor may go first, and the second update uses the
    result of the first. A denominator may be 0, or so tiny that dividing by it overflows. The
    result must still be finite: adding 1e-9 or less to each denominator is one way.

    >>> Z, W = update_factors(np.ones((2, 1)), np.ones((1, 1)), np.array([[2.0], [2.0]]))
    >>> (Z @ W).round(5)
    array([[2.],
           [2.]])
    """
    raise NotImplementedError


def fit_nmf(X: np.ndarray, k: int, rng: np.random.Generator) -> Pair:
    """Return non-negative (Z, W) at which f has stopped falling. Any start and method will do.

    Refitting either factor, with the other fixed, must lower f by at most 1e-3 * f(0, 0). If X is
    made of k clearly different parts, at least 19 starts in 20 must bring f itself that low. 500
    rounds of updates from a random positive start are enough. Draw any randomness from rng.
    1 <= k <= min(n, d). Whole rows and columns of X may be zero, and its largest entry lies
    between 0.01 and 10,000.

    >>> Z, W = fit_nmf(np.array([[1.0, 2.0], [3.0, 6.0]]), 1, np.random.default_rng(0))
    >>> (Z @ W).round(2)
    array([[1., 2.],
           [3., 6.]])
    """
    raise NotImplementedError
