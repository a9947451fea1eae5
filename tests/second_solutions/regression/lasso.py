import numpy as np


def soft_threshold(z, t):
    result = []
    for value in z.flatten():
        if value > t:
            result.append(value - t)
        elif value < -t:
            result.append(value + t)
        else:
            result.append(0)
    return np.array(result).reshape(z.shape)


def lambda_max(X, y):
    return max(abs(sum(X[:, j] * y)) for j in range(X.shape[1]))


def fit_lasso(X, y, lam):
    # Proximal gradient descent, with the budget that the docstring promises is enough.
    step = 1 / max(np.linalg.eigvalsh(X.T @ X))
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        old = w
        w = soft_threshold(w - step * X.T @ (X @ w - y), step * lam)
        if max(abs(w - old)) < 1e-9:
            break
    return w
