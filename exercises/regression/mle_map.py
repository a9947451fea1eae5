"""Maximum likelihood and MAP estimation: where losses and penalties come from.

The model is y = Xw + noise. X is an (n, d) array with one example in each row, y is (n,) and w is
(d,). All hold floats. The noise is independent between examples, and a prior treats the weights
as independent. Two densities with mean 0 serve for both:

    Gaussian with deviation s:  exp(-v^2 / (2 s^2)) / (s * sqrt(2 pi))
    Laplace with scale b:       exp(-|v| / b) / (2 b)

Every deviation and scale is positive, in any units. Keep all the constants. The results must be
right even when a density, or the product of many, is too small or too large for a float.

You may use NumPy, the standard library, scipy.linalg and your earlier exercises. Leave the
arguments unchanged.

Read docs/regression/mle_map.md first.
"""

import numpy as np


def gaussian_nll(w: np.ndarray, X: np.ndarray, y: np.ndarray, sigma: float) -> float:
    """Return -log p(y | X, w), the negative log-likelihood, for Gaussian noise of deviation sigma.

    >>> round(gaussian_nll(np.ones(1), np.ones((2, 1)), np.array([1.0, 5.0]), 2.0), 4)
    5.2242
    """
    raise NotImplementedError


def laplace_nll(w: np.ndarray, X: np.ndarray, y: np.ndarray, b: float) -> float:
    """Return -log p(y | X, w), the negative log-likelihood, for Laplace noise of scale b.

    >>> round(laplace_nll(np.ones(1), np.ones((2, 1)), np.array([1.0, 5.0]), 2.0), 4)
    4.7726
    """
    raise NotImplementedError


def gaussian_log_prior(w: np.ndarray, tau: float) -> float:
    """Return log p(w), not its negative, when each weight is Gaussian with deviation tau.

    >>> round(gaussian_log_prior(np.array([0.0, -4.0]), 2.0), 4)
    -5.2242
    """
    raise NotImplementedError


def laplace_log_prior(w: np.ndarray, b: float) -> float:
    """Return log p(w), not its negative, when each weight is Laplace with scale b.

    >>> round(laplace_log_prior(np.array([0.0, -4.0]), 2.0), 4)
    -4.7726
    """
    raise NotImplementedError


def categorical_map(counts: np.ndarray, a: float) -> np.ndarray:
    """Return the (k,) probabilities p of k outcomes that are most probable given their counts.

    counts is a (k,) array of integers. The prior is a Dirichlet: its density is proportional to
    the product of p[c] ** (a - 1), with a >= 1. All the counts may be 0, but only if a > 1.

    >>> categorical_map(np.array([5, 0, 2]), 2.0)
    array([0.6, 0.1, 0.3])
    """
    raise NotImplementedError
