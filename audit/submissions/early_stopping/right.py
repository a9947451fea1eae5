import numpy as np


def descent_path(X, y, step, steps):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    gains = (1 - step * s**2) ** np.arange(steps)[:, None] * (step * s * (y @ U))
    return np.vstack([np.zeros(len(s)), np.cumsum(gains, axis=0)]) @ Vt


def shrinkage_factors(s, step, t):
    reached = np.zeros(len(s))
    for _ in range(t):
        reached += step * s * s * (1 - reached)
    return reached


def early_stop(update, error, w, patience, max_steps):
    seen = [w.copy()]
    while True:
        errors = [error(v) for v in seen]
        best = errors.index(min(errors))
        if len(seen) > min(max_steps, best + patience):
            return seen[best], np.int64(best)
        seen.append(update(seen[-1].copy()))
