"""Updates both factors from the old values."""


def update_factors(Z, W, X):
    P = Z @ W
    return Z * (X @ W.T) / (P @ W.T + 1e-10), W * (Z.T @ X) / (Z.T @ P + 1e-10)
