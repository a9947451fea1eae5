import math

import numpy as np


def shift_images(images, down, right):
    _, height, width = images.shape
    return np.eye(height, k=-down) @ images @ np.eye(width, k=right)


def flip_images(images):
    return np.array([np.rot90(image.T, -1) for image in images])


def augment(transforms, X, y):
    versions = [transform(X) for transform in reversed(transforms)] + [X]
    return np.stack(versions, axis=1).reshape(-1, *X.shape[1:]), y.repeat(len(versions))


def noisy_copies(X, y, copies, sigma, rng):
    order = rng.permutation(len(y) * copies) % len(y)
    u, v = rng.random((2, len(order), X.shape[1]))
    return X[order] + sigma * np.sqrt(-2 * np.log1p(-u)) * np.cos(2 * np.pi * v), y[order]


def symmetric_copies(X, y, sigma):
    rows, labels = [], []
    for x, label in zip(X.tolist()[::-1], y.tolist()[::-1], strict=True):
        for sign in (-1, 1):
            for j in range(len(x)):
                rows.append([*x[:j], x[j] + sign * math.sqrt(sigma**2 * len(x)), *x[j + 1 :]])
                labels.append(label)
    return np.array(rows), np.array(labels)
