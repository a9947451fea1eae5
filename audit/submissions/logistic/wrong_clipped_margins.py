"""The margins are clipped at 500 to avoid overflow, which caps the loss."""

import numpy as np


def logistic_objective(w, X, y, lam):
    m = np.clip(y * (X @ w), -500, 500)
    return np.log1p(np.exp(-m)).sum() + lam / 2 * w @ w, lam * w - X.T @ (y / (1 + np.exp(m)))
