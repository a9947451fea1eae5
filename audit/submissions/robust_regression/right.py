import math

import numpy as np
from scipy import optimize


def _total(w, X, y, loss, slope):
    residuals = (X @ w - y).tolist()
    return math.fsum(map(loss, residuals)), np.array([slope(r) for r in residuals]) @ X


def l1_objective(w, X, y):
    return _total(w, X, y, abs, lambda r: 1.0 if r > 0 else -1.0)


def huber_objective(w, X, y, delta):
    return _total(
        w,
        X,
        y,
        lambda r: min(abs(r), delta) * (abs(r) - min(abs(r), delta) / 2),
        lambda r: math.copysign(min(abs(r), delta), r),
    )


def cauchy_objective(w, X, y, delta):
    return _total(
        w,
        X,
        y,
        lambda r: delta**2 * (math.log(math.hypot(r, delta)) - math.log(delta)),
        lambda r: delta**2 * r / (delta**2 + r**2),
    )


def fit_huber(X, y, delta):
    w = np.zeros(X.shape[1])
    step = 1 / np.linalg.norm(X, 2) ** 2
    for _ in range(5000):
        w -= step * np.clip(X @ w - y, -delta, delta) @ X
    return w


def fit_l1(X, y):
    dual = optimize.linprog(-y, A_eq=X.T, b_eq=np.zeros(X.shape[1]), bounds=(-1, 1))
    return -dual.eqlin.marginals
