import numpy as np
from scipy.optimize import minimize


def svm_objective(w, X, y, lam):
    value, slope = lam * sum(w * w) / 2, lam * w
    for x, label in zip(X, y, strict=True):
        shortfall = 1 - np.dot(label * x, w)
        value += max(shortfall, 0)
        slope = slope - np.heaviside(shortfall, 0.3) * label * x
    return value, slope


def fit_svm(X, y, lam):
    A = X * y[:, None]

    def dual(alpha):
        w = alpha @ A / lam
        return lam / 2 * w @ w - alpha.sum(), A @ w - 1

    bounds = [(0, 1)] * len(y)
    alpha = np.zeros(len(y))
    for _ in range(3):
        alpha = minimize(dual, alpha, jac=True, bounds=bounds, options={"ftol": 1e-13}).x
    return alpha @ A / lam


def support_vectors(w, X, y, tolerance):
    rows = [i for i in reversed(range(len(y))) if y[i] * (X[i] @ w) - 1 <= tolerance]
    return np.array(rows, dtype=int)
