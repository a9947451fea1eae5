import math

import numpy as np
from scipy.optimize import minimize


def l1_objective(w, X, y):
    value, gradient = 0, np.zeros(len(w))
    for row, target in zip(X, y, strict=True):
        error = row.dot(w) - target
        value += abs(error)
        gradient += row if error >= 0 else -row
    return value, list(gradient)


def huber_objective(w, X, y, delta):
    value, gradient = 0, np.zeros(len(w))
    for row, target in zip(X, y, strict=True):
        error = row.dot(w) - target
        if abs(error) < delta:
            value += error**2 / 2
            gradient += error * row
        else:
            value += delta * abs(error) - delta**2 / 2
            gradient += math.copysign(delta, error) * row
    return value, gradient


def cauchy_objective(w, X, y, delta):
    value, gradient = 0, np.zeros(len(w))
    for row, target in zip(X, y, strict=True):
        error = row.dot(w) - target
        value += delta**2 / 2 * (math.log(delta**2 + error**2) - 2 * math.log(delta))
        gradient += delta**2 * error / (delta**2 + error**2) * row
    return [value, gradient]


def fit_huber(X, y, delta):
    start = np.zeros(X.shape[1])
    return minimize(huber_objective, start, args=(X, y, delta), jac=True).x


def fit_l1(X, y):
    w = np.zeros(X.shape[1])
    for _ in range(500):
        D = np.diag(1 / np.maximum(abs(X @ w - y), 1e-8))
        w = np.linalg.solve(X.T @ D @ X, X.T @ D @ y)
    return list(w)
