"""Scores within 1e-9 of the lowest count as tied."""

import numpy as np


def _rss(x, y, p):
    return np.sum((np.polyval(np.polyfit(x, y, p), x) - y) ** 2)


def choose_degree(x, y, max_degree, criterion):
    scores = [criterion(_rss(x, y, p), len(x), p + 1) for p in range(max_degree + 1)]
    return next(p for p, s in enumerate(scores) if s <= min(scores) + 1e-9)
