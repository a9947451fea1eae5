from functools import partial
from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure


def fit_polynomial(X: np.ndarray, y: np.ndarray, degree: int) -> Any:
    polynomial = np.polynomial.Polynomial.fit(X[:, 0], y, degree)
    return lambda X_new: polynomial(X_new[:, 0])


@figure(
    caption="Left: each of 20 rows is held out (a square) in exactly one fold. Right: polynomials "
    "fitted to a noisy sine wave. The training error only falls with the degree, but the "
    "cross-validated error turns up once the fit follows the noise.",
    alt="Left: a grid of five folds by twenty rows with one square in each column. Right: a "
    "falling training curve below a U-shaped cross-validation curve.",
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(4)
    X = rng.uniform(-1, 1, (20, 1))
    y = np.sin(3 * X[:, 0]) + 0.25 * rng.standard_normal(20)
    folds = code.kfold_indices(20, 5, rng)
    left, right = canvas.subplots(1, 2)
    for number, (train, validation) in enumerate(folds, 1):
        left.plot(train, np.full(len(train), number), ".", color=GREY)
        left.plot(validation, np.full(len(validation), number), "s", color=ORANGE, markersize=7)
    left.set(xlabel="row", ylabel="fold", xticks=range(0, 20, 5), yticks=range(1, 6))
    fits = [partial(fit_polynomial, degree=degree) for degree in range(10)]
    right.semilogy(
        [np.mean((fit(X, y)(X) - y) ** 2) for fit in fits], "o--", color=BLUE, label="training"
    )
    errors = [code.cross_validate(fit, X, y, folds) for fit in fits]
    right.semilogy(errors, "s-", color=ORANGE, label="cross-validated")
    right.set(xlabel="degree", ylabel="mean squared error", xticks=range(0, 10, 3))
    right.legend()
