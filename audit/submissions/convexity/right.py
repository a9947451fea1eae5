import numpy as np
import scipy.linalg


def chord_gap(f, a, b, t):
    start = f(a)
    return (f(b + (1 - t) * (a - b)) - start) - t * (f(b) - start)


def lowest_curvature(objective, w):
    base = np.array(objective(w)[1])
    rows = [(objective(w + 1e-5 * e)[1] - base) / 1e-5 for e in np.eye(len(w))]
    values, vectors = scipy.linalg.eigh(-np.array(rows), lower=False)
    return -values[-1], -vectors[:, -1]


def find_witness(f, points, tolerance):
    heights = [f(p) for p in points]
    best, pair = tolerance, None
    for i in reversed(range(len(points))):
        for j in range(i):
            gap = f(np.mean(points[[i, j]], axis=0)) - heights[i] / 2 - heights[j] / 2
            if gap > best:
                best, pair = gap, (np.int64(i), np.int64(j))
    return pair
