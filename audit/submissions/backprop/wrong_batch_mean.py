"""Divides the gradients for W and b by the number of examples."""


def linear_backward(W, Z, G):
    return G.T @ Z / len(Z), G.mean(axis=0), G @ W
