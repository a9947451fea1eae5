import math

import numpy as np


def assign(X, centers):
    labels = np.zeros(len(X))
    for i in range(len(X)):
        best = math.inf
        for c in range(len(centers)):
            if math.dist(X[i], centers[c]) <= best:
                best = math.dist(X[i], centers[c])
                labels[i] = c
    return labels


def update(X, labels, centers):
    new_centers = []
    for c in range(len(centers)):
        members = [X[i] for i in range(len(X)) if labels[i] == c]
        new_centers.append(sum(members) / len(members) if members else centers[c])
    return new_centers


def kmeans(X, centers, max_iter):
    rounds = 0
    while rounds < max_iter:
        old, centers = centers, update(X, assign(X, centers), centers)
        rounds += 1
        if np.allclose(old, centers):
            break
    return centers, assign(X, centers)
