import math

import numpy as np


def gradient_descent(objective, w, step, max_iter, tolerance):
    point = [float(entry) for entry in w]
    steps = 0
    while steps < max_iter and math.hypot(*objective(point)[1]) > tolerance:
        gradient = objective(point)[1]
        for j in range(len(point)):
            point[j] -= step * gradient[j]
        steps += 1
    return point


def least_squares_descent(X, y, step, max_iter):
    n, d = X.shape
    w = [0] * d
    for _ in range(max_iter):
        errors = [sum(X[i] * w) - y[i] for i in range(n)]
        for j in range(d):
            w[j] -= step * sum(X[:, j] * errors)
    return w


def backtrack(objective, w, step):
    value, gradient = objective(w)
    halvings = 0
    while True:
        a = step * 0.5**halvings
        drop = value - objective(w - a * gradient)[0]
        if drop >= 0.5 * a * sum(gradient**2):
            return a
        halvings += 1


def minimize(objective, w, max_iter, tolerance):
    w = np.array(w, dtype=float)
    step = 0.5
    for _ in range(max_iter):
        if math.hypot(*objective(w)[1]) <= tolerance:
            return w
        step = backtrack(objective, w, step * 2)
        w -= step * objective(w)[1]
    return w
