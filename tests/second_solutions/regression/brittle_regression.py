import numpy as np
from scipy.optimize import linprog, minimize


def log_sum_exp(z):
    total = -np.inf
    for entry in z:
        total = np.logaddexp(total, entry)
    return total


def smooth_linf_objective(w, X, y, beta):
    errors = [row.dot(w) - target for row, target in zip(X, y, strict=True)]
    worst = max(abs(error) for error in errors)
    total, gradient = 0, np.zeros(len(w))
    for row, error in zip(X, errors, strict=True):
        for sign in (1, -1):
            term = np.exp(beta * (sign * error - worst))
            total += term
            gradient += sign * term * row
    return worst + np.log(total) / beta, list(gradient / total)


def fit_smooth_linf(X, y, beta):
    return minimize(smooth_linf_objective, np.zeros(X.shape[1]), args=(X, y, beta), jac=True).x


def fit_linf(X, y):
    # Each weight is the difference of two variables that are not negative.
    d = X.shape[1]
    rows, limits = [], []
    for row, target in zip(X, y, strict=True):
        for sign in (1, -1):
            rows.append([-1, *(sign * row), *(-sign * row)])
            limits.append(sign * target)
    found = linprog([1] + [0] * (2 * d), rows, limits).x
    return [found[1 + j] - found[1 + d + j] for j in range(d)]
