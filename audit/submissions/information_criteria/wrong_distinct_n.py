"""n is the number of distinct values of x."""

import numpy as np


def _rss(x, y, p):
    return np.sum((np.polyval(np.polyfit(x, y, p), x) - y) ** 2)


def choose_degree(x, y, max_degree, criterion):
    scores = [criterion(_rss(x, y, p), len(np.unique(x)), p + 1) for p in range(max_degree + 1)]
    return np.argmin(scores)
