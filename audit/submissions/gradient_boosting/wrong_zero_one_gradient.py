"""The logistic gradient is the one for labels 0 and 1."""

from scipy.special import expit


def negative_gradient(y, scores, loss):
    return y - scores if loss == "squared" else y - expit(scores)
