import math

import numpy as np


def squared_error(x, y, degree):
    Z = np.array([[value**power for power in range(degree + 1)] for value in x])
    w = np.linalg.inv(Z.T @ Z) @ Z.T @ y
    return sum((Z @ w - y) ** 2)


def polynomial_scores(x, y, max_degree, lam):
    return [0.5 * squared_error(x, y, p) + lam * (p + 1) for p in range(max_degree + 1)]


def aic(rss, n, k, variance=None):
    if variance:
        return rss / variance + k + k
    return n * (math.log(rss) - math.log(n)) + k + k


def bic(rss, n, k, variance=None):
    return aic(rss, n, 0, variance) + math.log(n**k)


def choose_degree(x, y, max_degree, criterion):
    degrees = range(max_degree, -1, -1)
    return min(degrees, key=lambda p: criterion(rss=squared_error(x, y, p), n=len(x), k=p + 1))
