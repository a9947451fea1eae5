from fractions import Fraction

import numpy as np
from numpy.polynomial import Legendre, Polynomial

from checks.shared import datasets
from mlkata.kit import Floats, expect_at_most, expect_close, learner, oracle


def bases(draw):
    return {"x": draw.array(draw.size(1, 7)), "degree": draw.size(1, 6)}


def bases_with_zero(draw):
    x = draw.rng.permutation(np.append(draw.array(draw.size(0, 3)), 0))
    return {"x": x * draw.choice(1, 1e-5), "degree": draw.choice(0, 0, 3, 25)}


def large_integers(draw):
    """The highest power of each entry is past 2^63."""
    x = draw.rng.choice([1000, 2000, -1000, 2024], draw.size(1, 3))
    return {"x": x, "degree": draw.size(7, 9)}


def places(draw, n):
    """n distinct values in any order, far enough apart to keep a low degree well conditioned."""
    return draw.rng.choice(np.arange(-6, 8), n, replace=False) / draw.choice(2, 4)


def problems(draw):
    degree = draw.size(1, 4)
    n = degree + draw.size(2, 8)
    return {"x": places(draw, n), "y": draw.array(n), "degree": degree}


def interpolations(draw):
    n = draw.size(2, 6)
    return {"x": places(draw, n), "y": draw.array(n), "degree": n - 1}


def repeated_integers(draw):
    degree = draw.size(0, 3)
    x = np.append(np.arange(-1, degree + 1), draw.rng.integers(-1, degree + 1, draw.size(1, 5)))
    return {"x": draw.rng.permutation(x), "y": draw.array(len(x)), "degree": degree}


def ill_conditioned_problems(draw):
    """A cubic far from 0, or a high degree. The condition number is from 1e7 to a few 1e9."""
    start, spacing, degree = draw.choice((10, 0.05, 3), (-10, 0.05, 3), (0, 0.08, 10))
    n = degree + draw.size(3, 4)
    x = (start + spacing * np.arange(n)).round(2)
    return {"x": x, "y": draw.array(n), "degree": degree}


def polynomials(draw):
    return {"w": draw.array(draw.size(2, 7)), "x_new": draw.array(draw.size(1, 7))}


def constants(draw):
    return {"w": draw.array(1), "x_new": np.append(draw.array(draw.size(0, 4)), 0)}


def polynomials_at_integers(draw):
    """The constant makes every prediction end in a half."""
    w = np.append(0.5, draw.grid(draw.size(1, 3), low=-3))
    return {"w": w, "x_new": draw.rng.integers(-3, 4, draw.size(2, 5))}


def polynomials_at_large_integers(draw):
    basis = large_integers(draw)
    return {"w": np.append(draw.array(basis["degree"]), 0.5), "x_new": basis["x"]}


def exact_powers(x, degree):
    """Fractions neither round nor overflow."""
    return np.array([[float(Fraction(a) ** j) for j in range(degree + 1)] for a in x.tolist()])


def values(w, x):
    return Polynomial(w)(x.astype(float))


@oracle
def best_fit(x, y, degree):
    """Legendre polynomials span the same curves as the powers, and are well conditioned."""
    return Legendre.fit(x, y, degree)


@oracle
def sklearn_fit(x, y, degree):
    """The basis, the weights and the fitted values."""
    from sklearn.linear_model import LinearRegression
    from sklearn.preprocessing import PolynomialFeatures

    Z = PolynomialFeatures(degree, include_bias=True).fit_transform(x[:, None])
    model = LinearRegression(fit_intercept=False, tol=0).fit(Z, y)
    return Z, model.coef_, model.predict(Z)


def body_mass_and_progress():
    X, y = datasets.regression(rows=150)
    return X[:, 2], y


@learner(inputs=bases, examples=20)
def polynomial_basis(x, degree):
    return Floats(len(x), degree + 1)


@learner(inputs=problems, examples=20)
def fit_polynomial(x, y, degree):
    return Floats(degree + 1)


@learner(inputs=polynomials, examples=20)
def predict_polynomial(w, x_new):
    return Floats(len(x_new))


def expect_powers(x, degree):
    Z = exact_powers(x, degree)
    expect_close(polynomial_basis(x, degree), Z, "your basis", scale=np.abs(Z).max(axis=0))


def expect_best_fit(x, y, degree):
    w, best = fit_polynomial(x, y, degree), best_fit(x, y, degree)(x)
    scale = np.abs(y).max(initial=1)
    expect_close(values(w, x), best, "your polynomial at x", "the best one at x", scale=scale)


@polynomial_basis.claim("change-of-basis")
def test_columns_are_powers(x, degree):
    """Column j holds the j-th power of x, starting from a column of ones."""
    expect_powers(x, degree)


@polynomial_basis.claim("in-scikit-learn")
def test_basis_matches_sklearn():
    """On real data the basis is that of scikit-learn's PolynomialFeatures."""
    x, y = body_mass_and_progress()
    expect_close(polynomial_basis(x, 5), sklearn_fit(x, y, 5)[0], "your basis", "scikit-learn's")


@polynomial_basis.claim("change-of-basis", inputs=bases_with_zero, examples=15, edge=True)
def test_zero_and_extreme_degrees(x, degree):
    """It is right for x = 0, for tiny x, for degree 0 and for a high degree."""
    expect_powers(x, degree)


@polynomial_basis.claim("large-powers", inputs=large_integers, examples=5, edge=True)
def test_integers_do_not_overflow(x, degree):
    """The powers of integers do not overflow."""
    expect_powers(x, degree)


@fit_polynomial.claim("fitting")
def test_smallest_squared_error(x, y, degree):
    """The polynomial is the one of its degree with the smallest squared error."""
    expect_best_fit(x, y, degree)


@fit_polynomial.claim("interpolation", inputs=interpolations, examples=10)
def test_interpolates_at_highest_degree(x, y, degree):
    """At degree n - 1 the polynomial passes through all n points."""
    fitted = values(fit_polynomial(x, y, degree), x)
    expect_close(fitted, y, "your polynomial at x", "y", tolerance=1e-5)


@fit_polynomial.claim("the-choice-of-degree", examples=8)
def test_training_error_never_rises(x, y, degree):
    """One more degree never raises the training error."""
    lower, higher = (values(fit_polynomial(x, y, p), x) - y for p in (degree - 1, degree))
    expect_at_most(
        "The higher degree fits worse, although it includes every curve of the lower.",
        error_at_higher_degree=higher @ higher,
        error_at_lower_degree=lower @ lower,
    )


@fit_polynomial.claim("in-scikit-learn")
def test_fit_matches_sklearn():
    """On real data the fitted values are scikit-learn's."""
    x, y = body_mass_and_progress()
    fitted = values(fit_polynomial(x, y, 5), x)
    expect_close(fitted, sklearn_fit(x, y, 5)[2], "your polynomial at x", "scikit-learn's", 1e-5)


@fit_polynomial.claim("fitting", inputs=repeated_integers, examples=12, edge=True)
def test_repeated_integers(x, y, degree):
    """It is right for integer x with repeated values, and for degree 0."""
    expect_best_fit(x, y, degree)


@fit_polynomial.claim("large-powers", inputs=ill_conditioned_problems, examples=8, edge=True)
def test_nearly_parallel_columns(x, y, degree):
    """It stays accurate at a high degree, and for x far from 0."""
    expect_best_fit(x, y, degree)


@predict_polynomial.claim("change-of-basis")
def test_evaluates_polynomial(w, x_new):
    """Each prediction is w[0] + w[1] * x + w[2] * x^2 and so on."""
    expect_close(predict_polynomial(w, x_new), values(w, x_new), "your predictions")


@predict_polynomial.claim("in-scikit-learn")
def test_predictions_match_sklearn():
    """With scikit-learn's weights for real data, it gives scikit-learn's predictions."""
    x, y = body_mass_and_progress()
    _, w, fitted = sklearn_fit(x, y, 5)
    expect_close(predict_polynomial(w, x), fitted, "your predictions", "scikit-learn's")


@predict_polynomial.claim("change-of-basis", inputs=constants, examples=5, edge=True)
def test_single_weight_is_a_constant(w, x_new):
    """A single weight gives the same prediction everywhere."""
    expect_close(predict_polynomial(w, x_new), w[0], "your predictions")


@predict_polynomial.claim("change-of-basis", inputs=polynomials_at_integers, examples=5, edge=True)
def test_integers_give_floats(w, x_new):
    """Predictions at integers keep their fractions."""
    expect_close(predict_polynomial(w, x_new), values(w, x_new), "your predictions")


@predict_polynomial.claim(
    "large-powers", inputs=polynomials_at_large_integers, examples=5, edge=True
)
def test_predictions_do_not_overflow(w, x_new):
    """Predictions at large integers do not overflow."""
    expected = exact_powers(x_new, len(w) - 1) @ w
    expect_close(predict_polynomial(w, x_new), expected, "your predictions", scale=abs(expected))
