"""Softmax regression: logistic regression for k classes.

X is an (n, d) array with one example in each row, and y is (n,) and holds integers from 0 to
k - 1, where k >= 2. A class may be absent from y. W is (k, d), with one row for each class, so the
scores are X @ W.T. There is no intercept, every weight is penalised, and logarithms are natural.
"""

import numpy as np


def softmax(Z: np.ndarray) -> np.ndarray:
    """Return the (n, k) probabilities exp(Z[i, c]) / sum(exp(Z[i])) for the (n, k) scores Z.

    Each row is treated on its own. It must be right for scores from -1e6 to 1e6.

    >>> softmax(np.array([[0.0, np.log(3)], [-1e6, -1e6]]))
    array([[0.25, 0.75],
           [0.5 , 0.5 ]])
    """
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))  # The largest in each row is 1.
    return powers / powers.sum(axis=1, keepdims=True)


def softmax_objective(
    W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of f(W) = -sum_i log P[i, y[i]] + lam/2 * (the sum of W ** 2).

    P is the softmax of the scores, the gradient is (k, d), and lam >= 0. The loss is a sum, not a
    mean. Both results must be right for scores from -1,000 to 1,000, where P may round to 0.

    >>> W = np.array([[1000.0], [0.0], [-1000.0]])
    >>> value, gradient = softmax_objective(W, np.array([[1.0]]), np.array([2]), 0.0)
    >>> value, gradient.tolist()
    (2000.0, [[1.0], [0.0], [-1.0]])
    """
    scores, true = X @ W.T, (np.arange(len(y)), y)
    scores = scores - scores.max(axis=1, keepdims=True)
    powers = np.exp(scores)
    totals = powers.sum(axis=1, keepdims=True)
    value = np.log(totals).sum() - scores[true].sum() + lam / 2 * np.vdot(W, W)
    errors = powers / totals
    errors[true] -= 1
    return float(value), errors.T @ X + lam * W


def fit_softmax(X: np.ndarray, y: np.ndarray, k: int, lam: float) -> np.ndarray:
    """Return a (k, d) W whose softmax objective is within 1e-6 * f(0) of the minimum.

    lam > 0, and the classes may be separable. Any solver will do. The problems are moderately
    conditioned and real data is standardised, so 5,000 steps of gradient descent of size 1 / L
    are enough, where L = ||X||_2^2 / 2 + lam.

    >>> fit_softmax(np.array([[1.0], [-1.0]]), np.array([0, 1]), 2, 2.0).round(2).tolist()
    [[0.34], [-0.34]]
    """
    from scipy.optimize import minimize

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = softmax_objective(flat.reshape(k, -1), X, y, lam)
        return value, gradient.ravel()

    start = np.zeros(k * X.shape[1])
    return minimize(objective, start, jac=True, method="L-BFGS-B").x.reshape(k, -1)
