"""Fills the missing ratings with zeros and fits those too."""

import numpy as np


def fit_users(W, b, X, lam):
    A = np.vstack([W, np.ones(len(b))])
    both = np.linalg.solve(A @ A.T + lam * np.eye(len(A)), A @ (np.nan_to_num(X) - b).T).T
    return both[:, :-1], both[:, -1]
