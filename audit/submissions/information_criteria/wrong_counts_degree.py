"""Charges for the degree instead of the number of weights."""

import numpy as np


def polynomial_scores(x, y, max_degree, lam):
    scores = []
    for p in range(max_degree + 1):
        r = np.polyval(np.polyfit(x, y, p), x) - y
        scores.append(r @ r / 2 + lam * p)
    return np.array(scores)
