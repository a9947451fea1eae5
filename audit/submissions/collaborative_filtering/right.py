import numpy as np


def ratings_objective(Z, W, a, b, X, lam):
    gradients = [lam * part for part in (Z, W, a, b)]
    value = lam * sum(np.vdot(part, part) for part in (Z, W, a, b)) / 2
    for i, j in np.argwhere(np.isfinite(X)):
        error = a[i] + b[j] + Z[i] @ W[:, j] - X[i, j]
        value += error**2 / 2
        gradients[0][i] += error * W[:, j]
        gradients[1][:, j] += error * Z[i]
        gradients[2][i] += error
        gradients[3][j] += error
    return value, gradients


def fit_users(W, b, X, lam):
    known = np.isfinite(X)
    A = known[:, :, None] * np.column_stack([np.ones(len(b)), W.T])
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    along = np.einsum("ijc,ij->ic", U, np.where(known, X - b, 0)) * s / (s**2 + lam)
    both = np.einsum("ic,icj->ij", along, Vt)
    return both[:, 1:], both[:, 0]


def fit_ratings(X, k, lam, rng):
    Z, a = rng.uniform(-0.1, 0.1, (k, len(X))).T, np.zeros(len(X))
    before = np.inf
    for turn in range(400):
        Wt, b = fit_users(Z.T, a, X.T, lam * max(1, 4 - turn / 2))
        Z, a = fit_users(Wt.T, b, X, lam)
        errors = a[:, None] + b + Z @ Wt.T - X
        value = np.nansum(errors**2) + lam * sum(np.sum(p**2) for p in (Z, Wt, a, b))
        if turn > 10 and before - value <= 1e-7 * np.nansum(X**2):
            break
        before = value
    return Z, Wt.T, a, b
