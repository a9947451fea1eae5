import math

import numpy as np


def directional_derivative(f, w, v, h):
    values = [float(f(np.add(w, t * np.asarray(v, dtype=float)))) for t in (-h, 0.0, h)]
    return ((values[2] - values[1]) / h + (values[1] - values[0]) / h) / 2


def numerical_gradient(f, w, h):
    point = np.array(w, dtype=float)
    slopes = []
    for index in np.ndindex(point.shape):
        kept = point[index]
        point[index] = kept - h
        below = float(f(point))
        point[index] = kept + h
        above = float(f(point))
        point[index] = kept
        slopes.append(0.5 * (above - below) / h)
    return np.reshape(slopes, point.shape)


def gradient_error(objective, w, h):
    measured = numerical_gradient(lambda u: objective(u)[0], w, h).ravel().tolist()
    claimed = np.ravel(objective(np.array(w, dtype=float))[1]).tolist()
    if not any(measured) and not any(claimed):
        return 0
    return math.dist(claimed, measured) / (math.hypot(*claimed) + math.hypot(*measured))
