import math


def gaussian_nll(w, X, y, sigma):
    total = 0
    for row, target in zip(X, y, strict=True):
        total += math.log(2 * math.pi * sigma**2) / 2 + ((target - row.dot(w)) / sigma) ** 2 / 2
    return total


def laplace_nll(w, X, y, b):
    total = 0
    for row, target in zip(X, y, strict=True):
        total += math.log(2) + math.log(b) + abs(target - row.dot(w)) / b
    return total


def gaussian_log_prior(w, tau):
    return sum(-math.log(tau) - math.log(2 * math.pi) / 2 - (each / tau) ** 2 / 2 for each in w)


def laplace_log_prior(w, b):
    return sum(math.log(0.5 / b) - abs(each) / b for each in w)


def categorical_map(counts, a):
    n, k = sum(counts), len(counts)
    return [(count + a - 1) / (n + k * a - k) for count in counts]
