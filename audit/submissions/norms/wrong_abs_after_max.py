"""Takes the absolute value after the maximum."""


def linf_norm(v):
    return abs(max(v))
