import math


def l1_norm(v):
    total = 0
    for entry in v:
        total += entry if entry > 0 else -entry
    return total


def l2_norm(v):
    length = 0
    for entry in v:
        length = math.hypot(length, entry)
    return length


def linf_norm(v):
    return max(max(v), -min(v))


def l0_norm(v):
    return float(len(v) - list(v).count(0))


def frobenius_norm(A):
    return l2_norm([l2_norm(row) for row in A])


def best_l2_constant(y):
    mean = 0
    for count, value in enumerate(y, start=1):
        mean += (value - mean) / count
    return mean


def best_l1_constant(y):
    return min(y, key=lambda c: l1_norm([value - c for value in y]))


def best_linf_constant(y):
    ordered = sorted(y)
    return ordered[0] + (ordered[-1] - ordered[0]) / 2
