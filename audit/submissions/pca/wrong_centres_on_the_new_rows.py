"""The rows are centred on their own mean, not on the model's."""


def project(X, mean, W):
    return (X - X.mean(axis=0)) @ W.T
