"""Bias and variance: refit a model on fresh noise, and split its error into three terms.

A target is a true value plus noise. `truth` holds the true values, one for each point. The 2-D
arrays of targets and predictions have one repeat of the experiment in each row, and one point in
each column. A learning method is a function fit(X, y) that returns a function predict(X_new).
True values and targets may be integers, in any units and far from 0.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/evaluation/bias_variance.md first.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Predict]


def noisy_targets(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Return a (repeats, n) array whose rows are the (n,) truth plus Gaussian noise from rng.

    Every entry has its own independent noise, with mean 0 and standard deviation sigma >= 0.

    >>> noisy_targets(np.array([1.0, 5.0]), 0.01, 3, np.random.default_rng(0)).round(1)
    array([[1., 5.],
           [1., 5.],
           [1., 5.]])
    """
    raise NotImplementedError


def repeated_predictions(fit: Fit, X: np.ndarray, Y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Return a (t, m) array whose row r holds the predictions of a model fitted on X and Y[r].

    X is (n, d), Y is (t, n) and X_new, the points to predict, is (m, d). fit takes one 1-D y.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> Y = np.array([[0.0, 2.0], [4.0, 6.0]])
    >>> repeated_predictions(fit_mean, np.zeros((2, 1)), Y, np.zeros((3, 1)))
    array([[1., 1., 1.],
           [5., 5., 5.]])
    """
    raise NotImplementedError


def decompose(
    predictions: np.ndarray, truth: np.ndarray, targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (squared_bias, variance, noise), each with one entry for each of the m points.

    predictions is (t, m), truth is (m,), and targets is (s, m), with fresh noise. At each point:
    - squared_bias is the square of (the mean prediction - the truth);
    - variance is the mean square of (a prediction - the mean prediction): divide by t, not t - 1;
    - noise is the mean square of (a target - the truth).
    Subtract before you square, so that values far from 0 lose no accuracy.

    >>> decompose(np.array([[1.0], [5.0]]), np.array([0.0]), np.array([[-1.0], [1.0]]))
    (array([9.]), array([4.]), array([1.]))
    """
    raise NotImplementedError


def expected_error(predictions: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Return, for each of the m points, the mean of (prediction - target)^2 over all t * s pairs.

    predictions is (t, m) and targets is (s, m). Every model meets every row of targets, which
    makes the two independent. Subtract before you square, as in decompose.

    >>> expected_error(np.array([[1.0], [5.0]]), np.array([[-1.0], [1.0]]))  # 4, 0, 36 and 16
    array([14.])
    """
    raise NotImplementedError
