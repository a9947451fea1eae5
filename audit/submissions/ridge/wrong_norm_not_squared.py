"""The penalty in the value is the norm of w, not its square."""

import numpy as np


def ridge_objective(w, X, y, lam):
    r = X @ w - y
    return 0.5 * r @ r + lam / 2 * np.linalg.norm(w), X.T @ r + lam * w
