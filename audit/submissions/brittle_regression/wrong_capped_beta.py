"""beta is capped at 50 for fear of overflow."""

import numpy as np
import scipy.optimize


def log_sum_exp(z):
    m = np.max(z)
    if np.isinf(m):
        return m
    return m + np.log(np.sum(np.exp(z - m)))


def smooth_linf_objective(w, X, y, beta):
    r = X @ w - y
    L = log_sum_exp(np.concatenate([beta * r, -beta * r]))
    return L / beta, X.T @ (np.exp(beta * r - L) - np.exp(-beta * r - L))


def fit_smooth_linf(X, y, beta):
    return scipy.optimize.minimize(
        smooth_linf_objective,
        np.zeros(X.shape[1]),
        args=(X, y, min(beta, 50.0)),
        jac=True,
        method="L-BFGS-B",
    ).x
