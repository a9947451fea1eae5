"""Four ways to charge a linear classifier for an example.

X is an (n, d) array with one example in each row, w is (d,), and y is (n,) and holds -1.0 and
+1.0. Each loss takes an (n,) array of margins and returns an (n,) array with the loss of each
example, not their sum. All hold floats.
"""

import numpy as np


def margins(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the (n,) margins: each example's label times its score X[i] @ w.

    >>> margins(np.array([2.0]), np.array([[1.0], [3.0], [-1.0]]), np.array([1.0, -1.0, -1.0]))
    array([ 2., -6.,  2.])
    """
    return y * (X @ w)


def zero_one_loss(m: np.ndarray) -> np.ndarray:
    """Return 0 for each positive margin, however small, and 1 for each of the others.

    A margin of exactly 0 picks neither class, and counts as an error.

    >>> zero_one_loss(np.array([-2.0, 0.0, 0.5]))
    array([1., 1., 0.])
    """
    return np.where(m > 0, 0.0, 1.0)


def squared_loss(m: np.ndarray) -> np.ndarray:
    """Return half the squared difference between score and label, written in terms of the margin.

    >>> squared_loss(np.array([-1.0, 1.0, 4.0]))
    array([2. , 0. , 4.5])
    """
    return (1 - m) ** 2 / 2


def hinge_loss(m: np.ndarray) -> np.ndarray:
    """Return max(0, 1 - m) for each margin, however large.

    >>> hinge_loss(np.array([-2.0, 0.5, 4.0]))
    array([3. , 0.5, 0. ])
    """
    return np.maximum(0, 1 - m)


def logistic_loss(m: np.ndarray) -> np.ndarray:
    """Return log(1 + exp(-m)) for each margin, with the natural logarithm.

    It must be right for margins from -1e6 to 1e6. A warning from NumPy does no harm.

    >>> logistic_loss(np.array([-1000.0, 0.0, 1000.0])).round(3).tolist()
    [1000.0, 0.693, 0.0]
    """
    return np.logaddexp(0, -m)
