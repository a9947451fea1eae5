import itertools
import math

import numpy as np


def gradient_descent(objective, w, step, max_iter, tolerance):
    point = [float(v) for v in w]
    for t in itertools.count():
        if math.hypot(*objective(np.array(point))[1]) <= tolerance or t == max_iter:
            break
        point = [v - step * g for v, g in zip(point, objective(np.array(point))[1], strict=True)]
    return np.array(point)


def least_squares_descent(X, y, step, max_iter):
    missing, total = np.array(y, dtype=float), np.zeros(len(y))
    for _ in range(max_iter):
        total += missing
        missing -= step * X.dot(missing.dot(X))
    return step * np.einsum("i,ij->j", total, X)


def backtrack(objective, w, step):
    value, g = objective(w)
    needed = math.fsum(v * v for v in g) / 2
    trials = (math.ldexp(step, -k) for k in itertools.count())
    return next(a for a in trials if objective(w - a * g)[0] <= value - a * needed)


def minimize(objective, w, max_iter, tolerance):
    point, taken = np.array(w, dtype=float), [0.5]
    while len(taken) <= max_iter and math.hypot(*objective(point)[1]) > tolerance:
        taken.append(backtrack(objective, point, 2 * taken[-1]))
        point -= taken[-1] * objective(point)[1]
    return point
