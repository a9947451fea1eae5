import math

import numpy as np


def leftovers(x, y, max_degree):
    basis, column, left, found = [], np.ones(len(x)), y.copy(), []
    for _ in range(max_degree + 1):
        for q in basis + basis:
            column = column - (column @ q) * q
        basis.append(column / math.hypot(*column))
        left -= (left @ basis[-1]) * basis[-1]
        found.append(math.fsum(left**2))
        column = x * basis[-1]
    return found


def polynomial_scores(x, y, max_degree, lam):
    return np.array([rss / 2 + lam * k for k, rss in enumerate(leftovers(x, y, max_degree), 1)])


def aic(rss, n, k, variance=None):
    return k + k + (n * (math.log(rss) - math.log(n)) if variance is None else rss / variance)


def bic(rss, n, k, variance=None):
    return aic(rss, n, 0, variance) + math.log(n**k)


def choose_degree(x, y, max_degree, criterion):
    rss = leftovers(x, y, max_degree)
    return min(range(max_degree, -1, -1), key=lambda p: criterion(rss[p], len(x), p + 1))
