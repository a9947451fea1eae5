"""Returns half the range, not its midpoint."""


def best_linf_constant(y):
    return (y.max() - y.min()) / 2
