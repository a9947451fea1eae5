import statistics

import numpy as np
import scipy.linalg


def associations(X, y):
    columns = X.T.tolist()
    return np.array(
        [statistics.correlation(c, y.tolist()) if len(set(c)) > 1 else 0.0 for c in columns]
    )


def select_by_weight(X, y, threshold):
    w = scipy.linalg.cho_solve(scipy.linalg.cho_factor(X.T @ X), X.T @ y)
    return [j for j in np.argsort(-abs(w)) if not -threshold <= w[j] <= threshold]


def l0_score(X, y, features, lam):
    basis, left = [], y
    for j in features:
        column = X[:, j]
        for q in basis + basis:
            column = column - (column @ q) * q
        if np.linalg.norm(column) > 1e-11 * np.linalg.norm(X[:, j]):
            basis.append(column / np.linalg.norm(column))
            left = left - (left @ basis[-1]) * basis[-1]
    return sum(left**2) / 2 + lam * len(features)


def forward_selection(score, d):
    def grow(chosen):
        rest = [j for j in reversed(range(d)) if j not in chosen]
        best = min(rest, key=lambda j: score(sorted([j, *chosen])), default=None)
        if best is None or score([best, *chosen]) >= score(list(chosen)):
            return chosen
        return grow([*chosen, best])

    return grow([])
