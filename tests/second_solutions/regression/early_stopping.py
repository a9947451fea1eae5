import numpy as np


def descent_path(X, y, step, steps):
    path = [[0] * X.shape[1]]
    for _ in range(steps):
        w = np.array(path[-1], dtype=float)
        for row, target in zip(X, y, strict=True):
            w += step * (target - row @ path[-1]) * row
        path.append(list(w))
    return path


def shrinkage_factors(s, step, t):
    shares = [0.0] * len(s)
    for _ in range(t):
        for c in range(len(s)):
            shares[c] += step * s[c] * s[c] * (1 - shares[c])
    return shares


def early_stop(update, error, w, patience, max_steps):
    iterates, errors, waited = [w], [error(w)], 0
    while waited < patience and len(iterates) <= max_steps:
        iterates.append(update(iterates[-1]))
        errors.append(error(iterates[-1]))
        waited = 0 if errors[-1] < min(errors[:-1]) else waited + 1
    return iterates[np.argmin(errors)], np.argmin(errors)
