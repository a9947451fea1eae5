"""Feature scaling: put every column on the same scale.

X is the training data: an array of shape (n, d), which is a table of n rows (examples) and d
columns (features). X_new is an (m, d) table of rows to convert. n, m and d are at least 1.

Measure each column of X, and use those measurements to convert the same column of X_new. The result
is a new (m, d) array of floats.

Either table may hold ordinary (64-bit) integers or floats, in any units: a column may be tiny, such
as 1e-30 and 3e-30, or far from zero, such as 1000001 and 1000003. It is constant only if all its
values are exactly equal.
"""

import numpy as np


def standardize(X: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Return (X_new - mean) / deviation, with the mean and deviation of each column of X.

    The deviation is the root of the mean squared distance from the mean. It divides by n, not by
    n - 1, as np.std does. With axis=0, as in np.mean(X, axis=0), NumPy gives one value per column.

    If a column of X is constant, subtract its mean but do not divide. Rounding can give such a
    column a deviation that is not quite 0, so recognise it by its minimum and maximum.

    >>> X = np.array([[1.0, 5.0], [5.0, 5.0]])  # Means 3 and 5, deviations 2 and 0.
    >>> standardize(X, np.array([[4.0, 8.0]]))
    array([[0.5, 3. ]])
    """
    is_constant = np.min(X, axis=0) == np.max(X, axis=0)
    return (X_new - np.mean(X, axis=0)) / np.where(is_constant, 1, np.std(X, axis=0))


def min_max_scale(X: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Return (X_new - minimum) / (maximum - minimum), with the extremes of each column of X.

    Do not clip: a new value may land below 0 or above 1.
    If a column of X is constant, subtract its minimum but do not divide.

    >>> X = np.array([[1.0, 5.0], [5.0, 5.0]])  # Minima 1 and 5, ranges 4 and 0.
    >>> min_max_scale(X, np.array([[7.0, 8.0]]))
    array([[1.5, 3. ]])
    """
    minimum = np.min(X, axis=0).astype(float)  # Small integer types wrap round when subtracted.
    spread = np.max(X, axis=0) - minimum
    return (X_new - minimum) / np.where(spread == 0, 1, spread)
