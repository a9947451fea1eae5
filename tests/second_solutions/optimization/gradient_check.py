import math

import numpy as np


def directional_derivative(f, w, v, h):
    here = f(w)
    forward = (f(w + v * h) - here) / h
    backward = (here - f(w - v * h)) / h
    return (forward + backward) / 2


def numerical_gradient(f, w, h):
    entries = [float(entry) for entry in w.flatten()]
    slopes = []
    for j in range(len(entries)):
        entries[j] += h
        above = f(np.reshape(entries, w.shape))
        entries[j] -= 2 * h
        below = f(np.reshape(entries, w.shape))
        entries[j] += h
        slopes.append(0.5 * (above - below) / h)
    return np.reshape(slopes, w.shape).tolist()


def gradient_error(objective, w, h):
    def value(point):
        return objective(point)[0]

    measured = np.ravel(numerical_gradient(value, w, h))
    claimed = np.ravel(objective(w)[1])
    if not any(measured) and not any(claimed):
        return 0
    return math.dist(claimed, measured) / (math.hypot(*claimed) + math.hypot(*measured))
