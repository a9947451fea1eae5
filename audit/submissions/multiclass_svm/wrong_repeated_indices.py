"""Adding through an index array keeps only one example for each class."""

import numpy as np


def max_hinge_objective(W, X, y, lam):
    S = X @ W.T
    rows = np.arange(len(y))
    V = np.maximum(0, 1 - S[rows, y][:, None] + S)
    V[rows, y] = 0
    active = V.max(axis=1) > 0
    G = lam * W
    G[V.argmax(axis=1)[active]] += X[active]
    G[y[active]] -= X[active]
    return V.max(axis=1).sum() + lam / 2 * np.sum(W**2), G
