"""The p-value is the chance of more than `wins` heads, and not of at least that many."""

import numpy as np
from scipy.stats import binom


def mcnemar_test(y, predicted_a, predicted_b):
    wins = np.sum((predicted_b == y) & (predicted_a != y))
    losses = np.sum((predicted_a == y) & (predicted_b != y))
    return float(binom.sf(wins, wins + losses, 0.5)) if wins + losses else 1.0
