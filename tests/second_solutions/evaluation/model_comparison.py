import math
import statistics

from scipy import stats


def paired_z_test(a, b):
    differences = [float(b[i] - a[i]) for i in range(len(a))]
    z = statistics.mean(differences) * math.sqrt(len(a)) / statistics.stdev(differences)
    return [z, 1 - (1 + math.erf(z / math.sqrt(2))) / 2]


def paired_t_test(a, b):
    t = paired_z_test(a, b)[0]
    return t, 1 - stats.t.cdf(t, df=len(a) - 1)


def mcnemar_test(y, predicted_a, predicted_b):
    wins = tosses = 0
    for label, first, second in zip(y, predicted_a, predicted_b, strict=True):
        if first != second and label in (first, second):
            tosses += 1
            if second == label:
                wins += 1
    # Python's integers are exact at any size.
    return sum(math.comb(tosses, heads) for heads in range(wins, tosses + 1)) / 2**tosses


def corrected_t_test(a, b, n_train, n_test):
    t = paired_z_test(a, b)[0] / math.sqrt(1 + len(a) * n_test / n_train)
    return t, stats.t(len(a) - 1).sf(t)
