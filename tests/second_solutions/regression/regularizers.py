import math


def prox_l0(z, t):
    return [entry if abs(entry) >= math.sqrt(2 * t) else 0 for entry in z]


def prox_l1(z, t):
    w = []
    for entry in z:
        if entry > t:
            w.append(entry - t)
        elif entry < -t:
            w.append(entry + t)
        else:
            w.append(0)
    return w


def prox_l2(z, t):
    return [entry - entry * t / (t + 1) for entry in z]


def prox_linf(z, t):
    low, high = 0, max(abs(entry) for entry in z)
    for _ in range(40):
        middle = (low + high) / 2
        if sum(max(abs(entry) - middle, 0) for entry in z) > t:
            low = middle
        else:
            high = middle
    return [math.copysign(min(abs(entry), low), entry) for entry in z]
