"""Norms: ways to say in one number how large a list of numbers is.

v and y are one-dimensional NumPy arrays of floats, with at least one entry. Entries may be
negative, zero, tiny or huge (from 1e-50 to 1e50 in size). Every function returns one number, and
each fits on one line. Loops are fine too.

To begin, replace the line `raise NotImplementedError` in l1_norm with `return` and your formula.

You may use NumPy, the standard library and your earlier exercises. Not allowed, because they would
do the exercise for you: np.linalg.norm, np.linalg.vector_norm, np.linalg.matrix_norm. Leave the
arguments unchanged.

Read docs/foundations/norms.md first.
"""

import numpy as np


def l1_norm(v: np.ndarray) -> float:
    """Return the sum of the absolute values: |v[0]| + |v[1]| + ...

    np.abs(v) gives the absolute value of every entry, and np.sum adds up an array.

    >>> print(l1_norm(np.array([3.0, -4.0])))
    7.0
    """
    raise NotImplementedError


def l2_norm(v: np.ndarray) -> float:
    """Return the square root of the sum of the squares: the length of v as an arrow.

    v**2 squares every entry, and np.sqrt takes a square root.

    >>> print(l2_norm(np.array([3.0, -4.0])))
    5.0
    """
    raise NotImplementedError


def linf_norm(v: np.ndarray) -> float:
    """Return the largest absolute value, which is called the L-infinity norm.

    np.max gives the largest entry of an array.

    >>> print(linf_norm(np.array([3.0, -4.0])))
    4.0
    """
    raise NotImplementedError


def l0_norm(v: np.ndarray) -> int:
    """Return how many entries are not zero. However tiny an entry is, it counts.

    A comparison such as v > 1 gives True or False for every entry, and np.sum counts the Trues.

    >>> print(l0_norm(np.array([3.0, 0.0, -4.0])))
    2
    """
    raise NotImplementedError


def frobenius_norm(A: np.ndarray) -> float:
    """Return the square root of the sum of the squares of all the entries of a matrix.

    A is a two-dimensional array of floats, with at least one row and one column.

    >>> print(frobenius_norm(np.array([[1.0, -2.0], [2.0, 4.0]])))
    5.0
    """
    raise NotImplementedError


def best_l2_constant(y: np.ndarray) -> float:
    """Return the number c for which the L2 norm of the errors y - c is smallest.

    y - c subtracts c from every entry. No search is needed: the page derives a formula.

    >>> print(best_l2_constant(np.array([4.0, 1.0, 100.0, 3.0, 2.0])))
    22.0
    """
    raise NotImplementedError


def best_l1_constant(y: np.ndarray) -> float:
    """Return a number c for which the L1 norm of the errors y - c is smallest.

    y need not be sorted. If several numbers are equally good, return any of them.

    >>> print(best_l1_constant(np.array([4.0, 1.0, 100.0, 3.0, 2.0])))
    3.0
    """
    raise NotImplementedError


def best_linf_constant(y: np.ndarray) -> float:
    """Return the number c for which the L-infinity norm of the errors y - c is smallest.

    >>> print(best_linf_constant(np.array([4.0, 1.0, 100.0, 3.0, 2.0])))
    50.5
    """
    raise NotImplementedError
