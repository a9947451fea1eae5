import numpy as np


def chord_gap(f, a, b, t):
    between = [a[j] + t * (b[j] - a[j]) for j in range(len(a))]
    start = f(a)
    return f(between) - start - t * (f(b) - start)


def lowest_curvature(objective, w):
    # Second differences of the value, without the gradient.
    d, h = len(w), 1e-4
    H = np.zeros((d, d))
    for i in range(d):
        for j in range(i + 1):
            for first, second in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
                point = w.copy()
                point[i] += first * h
                point[j] += second * h
                H[i][j] += first * second * objective(point)[0] / (4 * h * h)
            H[j][i] = H[i][j]
    values, vectors = np.linalg.eig(H)
    lowest = np.argmin(values.real)
    direction = vectors[:, lowest].real
    return [values[lowest].real, list(-direction / np.linalg.norm(direction))]


def find_witness(f, points, tolerance):
    best, largest = None, tolerance
    for i in range(len(points)):
        for j in range(i):
            gap = chord_gap(f, points[i], points[j], 0.5)
            if gap > largest:
                best, largest = [i, j], gap
    return best
