import math

import numpy as np
from scipy.spatial import KDTree


def encode(image, codebook):
    return len(codebook) - 1 - KDTree(codebook[::-1].astype(float)).query(image.astype(float))[1]


def decode(codes, codebook):
    return np.array([[codebook[c].tolist() for c in row] for row in codes], dtype=float)


def distortion(image, codebook):
    return math.fsum(KDTree(codebook.astype(float)).query(image.astype(float))[0].ravel() ** 2)


def compression_ratio(n, d, k, bits):
    width = 0
    while 2**width < k:
        width += 1
    return 1 / (width / (d * bits) + k / n)


def cluster_features(X, codebook):
    rows = [[math.dist(x, c) for c in codebook] for x in X]
    return np.array([[max(0.0, sum(row) / len(row) - r) for r in row] for row in rows])
