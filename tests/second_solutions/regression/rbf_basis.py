import math

import numpy as np


def bump(a, b, sigma):
    return math.exp(-((math.dist(a, b) / sigma) ** 2) / 2)


def rbf_features(X, centers, sigma):
    return [[bump(row, center, sigma) for center in centers] for row in X]


def fit_rbf(X, y, sigma, lam):
    # The penalty is n more rows of a least-squares problem.
    rows = np.vstack([rbf_features(X, X, sigma), math.sqrt(lam) * np.eye(len(X))])
    return np.linalg.lstsq(rows, list(y) + [0] * len(X))[0]


def predict_rbf(X, w, X_new, sigma):
    predictions = []
    for row in X_new:
        predictions.append(sum(w[j] * bump(row, X[j], sigma) for j in range(len(X))))
    return predictions
