import numpy as np
import scipy.linalg


def fit_pca(X, k):
    mean = sum(X) / len(X)
    Xc = X - mean
    _, U = scipy.linalg.eigh(Xc @ Xc.T, subset_by_index=[len(X) - k, len(X) - 1])
    Q, _ = np.linalg.qr(Xc.T @ U[:, ::-1])
    return mean, np.array([q * (-1) ** i for i, q in enumerate(Q.T)])


def project(X, mean, W):
    return np.linalg.lstsq(W.T, (X - mean).T, rcond=None)[0].T


def variance_remaining(X, mean, W):
    kept = sum(float(w @ (x - mean)) ** 2 for x in X for w in W)
    return 1 - kept / sum(float((x - mean) @ (x - mean)) for x in X)
