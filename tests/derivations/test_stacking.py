from itertools import product

import numpy as np
import sympy as sp


def test_best_weight_for_two_models():
    w, first, second, shared = sp.symbols("w first second shared")
    error = w**2 * first + (1 - w) ** 2 * second + 2 * w * (1 - w) * shared
    (best,) = sp.solve(error.diff(w), w)
    assert sp.simplify(best - (second - shared) / (first + second - 2 * shared)) == 0
    example = {first: 1, second: 4, shared: 0}
    assert best.subs(example) == error.subs(w, best).subs(example) == sp.Rational(4, 5)


def test_copying_another_label_doubles_the_error_on_noise():
    assert np.mean([(own - other) ** 2 for own, other in product((-1, 1), repeat=2)]) == 2


def test_least_squares_fits_its_holdout_too_well():
    # Over every pattern of noise, with the same rows of Z for the fit and for the test.
    m, B = 7, 3
    Z = np.random.default_rng(0).standard_normal((m, B))
    noise = np.array(list(product((-1.0, 1.0), repeat=m))).T
    fitted = Z @ np.linalg.lstsq(Z, noise)[0]
    assert np.isclose(np.mean((fitted - noise) ** 2), 1 - B / m)
    assert np.isclose(np.mean((fitted[:, :, None] - noise[:, None]) ** 2), 1 + B / m)
