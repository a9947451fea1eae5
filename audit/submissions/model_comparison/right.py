import math
import statistics

from scipy.special import betainc


def statistic(a, b, extra):
    gains = [float(v) - float(u) for u, v in zip(a, b, strict=True)]
    return statistics.fmean(gains) / statistics.stdev(gains) / math.sqrt(1 / len(a) + extra)


def paired_z_test(a, b):
    z = statistic(a, b, 0)
    return z, 1 - statistics.NormalDist().cdf(z)


def corrected_t_test(a, b, n_train, n_test):
    t, df = statistic(a, b, n_test / n_train), len(a) - 1
    tail = betainc(df / 2, 0.5, df / (df + t * t)) / 2
    return t, tail if t > 0 else 1 - tail


def paired_t_test(a, b):
    return corrected_t_test(a, b, 1, 0)


def mcnemar_test(y, predicted_a, predicted_b):
    rows = list(zip(y.tolist(), predicted_a.tolist(), predicted_b.tolist(), strict=True))
    wins = sum(b == label != a for label, a, b in rows)
    losses = sum(a == label != b for label, a, b in rows)
    ways, total = 1, 0
    for tails in range(losses + 1):
        total += ways
        ways = ways * (wins + losses - tails) // (tails + 1)
    return total / 2 ** (wins + losses)
