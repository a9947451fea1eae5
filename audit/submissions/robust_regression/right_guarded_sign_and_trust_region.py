"""The sign has a guard of 1e-12, and the Huber fit is a trust-region search from least squares."""

import numpy as np
from scipy.optimize import least_squares, linprog


def l1_objective(w, X, y):
    r = X @ w - y
    return abs(r).sum(), X.T @ (r / (abs(r) + 1e-12))


def huber_objective(w, X, y, delta):
    r = X @ w - y
    return np.where(abs(r) <= delta, r * r / 2, delta * (abs(r) - delta / 2)).sum(), X.T @ np.clip(
        r, -delta, delta
    )


def cauchy_objective(w, X, y, delta):
    r = X @ w - y
    return delta**2 / 2 * np.log1p((r / delta) ** 2).sum(), X.T @ (r / (1 + (r / delta) ** 2))


def fit_huber(X, y, delta):
    return least_squares(
        lambda w: X @ w - y,
        np.linalg.lstsq(X, y, rcond=None)[0],
        jac=lambda w: X,
        loss="huber",
        f_scale=delta,
        max_nfev=5000,
    ).x


def fit_l1(X, y):
    return list(-linprog(-y, A_eq=X.T, b_eq=np.zeros(X.shape[1]), bounds=(-1, 1)).eqlin.marginals)
