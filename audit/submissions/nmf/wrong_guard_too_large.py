"""It adds 1e-6 to each denominator, which costs digits when they are small."""


def update_factors(Z, W, X):
    Z = Z * (X @ W.T) / (Z @ W @ W.T + 1e-6)
    W = W * (Z.T @ X) / (Z.T @ Z @ W + 1e-6)
    return Z, W
