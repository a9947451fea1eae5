import math

import numpy as np


def shift_images(images, down, right):
    n, height, width = images.shape
    shifted = np.zeros((n, height, width))
    for r in range(height):
        for c in range(width):
            if 0 <= r + down < height and 0 <= c + right < width:
                shifted[:, r + down, c + right] = images[:, r, c]
    return shifted


def flip_images(images):
    return [[list(reversed(row)) for row in image] for image in images]


def augment(transforms, X, y):
    # Each example is followed by its own copies.
    X_more, y_more = [], []
    for i in range(len(y)):
        for transform in transforms:
            X_more.append(transform(X[i : i + 1])[0])
            y_more.append(y[i])
        X_more.append(X[i])
        y_more.append(y[i])
    return X_more, y_more


def noisy_copies(X, y, copies, sigma, rng):
    X_more, y_more = [], []
    for _ in range(copies):
        for i in rng.permutation(len(y)):
            X_more.append([rng.normal(value, sigma) for value in X[i]])
            y_more.append(y[i])
    return X_more, y_more


def symmetric_copies(X, y, sigma):
    n, d = X.shape
    X_more, y_more = [], []
    for j in range(d):
        for sign in (-1, 1):
            for i in range(n):
                row = list(X[i])
                row[j] += sign * math.sqrt(d * sigma**2)
                X_more.append(row)
                y_more.append(y[i])
    return X_more, y_more
