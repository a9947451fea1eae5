"""Only the classes that occur are fitted, and the others keep weights of 0."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp


def fit_softmax(X, y, k, lam):
    classes = np.unique(y)
    Y = y[:, None] == classes

    def f(v):
        V = v.reshape(len(classes), -1)
        log_p = X @ V.T - logsumexp(X @ V.T, axis=1, keepdims=True)
        return -log_p[Y].sum() + lam / 2 * v @ v, ((np.exp(log_p) - Y).T @ X + lam * V).ravel()

    W = np.zeros((k, X.shape[1]))
    W[classes] = minimize(f, W[classes].ravel(), jac=True).x.reshape(len(classes), -1)
    return W
