"""It uses np.var, which centres again, so it is right only when mean is the mean of X."""


def variance_remaining(X, mean, W):
    Xc = X - mean
    return float(1 - (Xc @ W.T).var(axis=0).sum() / Xc.var(axis=0).sum())
