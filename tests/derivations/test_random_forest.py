from itertools import combinations, product
from math import comb

import numpy as np
import sympy as sp


def test_chance_that_a_feature_is_offered_and_wins():
    for d, k in [(4, 2), (7, 3), (5, 1)]:
        sets = list(combinations(range(d), k))
        assert np.isclose(np.mean([0 in s for s in sets]), k / d)
        wins = [sum(min(s) == j - 1 for s in sets) for j in range(1, d + 1)]
        assert wins == [comb(d - j, k - 1) for j in range(1, d + 1)]


def test_table_of_stumps():
    X, w = np.array(list(product((-1, 1), repeat=4))), np.array([4, 3, 2, 1])
    agreement, single, forest = [], [], []
    for k in (4, 3, 2, 1):
        stumps = np.array([w[min(s)] * X[:, min(s)] for s in combinations(range(4), k)])
        agreement.append(np.corrcoef(stumps).mean())
        single.append(np.mean((stumps - X @ w) ** 2))
        forest.append(np.mean((stumps.mean(axis=0) - X @ w) ** 2))
    assert np.allclose(agreement, [1, 0.625, 0.389, 0.25], atol=5e-4)
    assert np.allclose(single, [14, 15.75, 18.33, 22.5], atol=5e-3)
    assert np.allclose(forest, [14, 11.06, 11.78, 16.88], atol=6e-3)


def test_chance_of_missing_every_useful_feature():
    assert round(float(sp.binomial(98, 10) / sp.binomial(100, 10)), 2) == 0.81
