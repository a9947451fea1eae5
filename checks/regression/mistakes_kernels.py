from itertools import combinations

import numpy as np

from checks.shared.bumps import bump_mistakes, bumps
from mlkata.kit import close

from .test_kernels import (
    by_eigenvectors,
    fit_kernel_ridge,
    polynomial_kernel,
    predict_kernel_ridge,
    quadratic_features,
    rbf_kernel,
)


@polynomial_kernel.mistake("the-polynomial-kernel")
def one_left_out(A, B, degree):
    """The 1 is missing, so only the terms of the highest degree are left."""
    return (A @ B.T) ** degree


@polynomial_kernel.mistake("the-polynomial-kernel")
def one_outside_the_power(A, B, degree):
    """You add the 1 after taking the power. It belongs inside the brackets."""
    return 1 + (A @ B.T) ** degree


@polynomial_kernel.mistake("the-polynomial-kernel")
def matrix_power(A, B, degree):
    """You multiply the matrix by itself. Raise each entry to the power, with **."""
    return np.linalg.matrix_power(1 + A @ B.T, degree)


@polynomial_kernel.mistake("in-scikit-learn")
def inner_product_averaged(A, B, degree):
    """You divide the inner product by d, as scikit-learn does by default. Here it is not scaled."""
    return (1 + A @ B.T / A.shape[1]) ** degree


@polynomial_kernel.mistake("the-polynomial-kernel")
def degree_ignored(A, B, degree):
    """The answer does not depend on the degree."""
    return (1 + A @ B.T) ** 2


degree_ignored.also(lambda A, B, degree: 1 + A @ B.T)


def monomials(A, constant=1, linear=2**0.5, cross=2**0.5, square=1):
    products = [cross * first * second for first, second in combinations(A.T, 2)]
    return np.column_stack([np.full(len(A), constant), linear * A, square * A**2, *products])


@quadratic_features.mistake("the-polynomial-kernel")
def basis_not_rescaled(A):
    """A term that occurs twice in the expanded square counts only once. Multiply its feature by
    the square root of 2.
    """
    return monomials(A, linear=1, cross=1)


basis_not_rescaled.also(lambda A: monomials(A, linear=1))
basis_not_rescaled.also(lambda A: monomials(A, cross=1))


@quadratic_features.mistake("the-polynomial-kernel")
def factor_not_shared(A):
    """You multiply features by 2. Both rows bring their factor, so each needs only sqrt(2)."""
    return monomials(A, linear=2, cross=2)


@quadratic_features.mistake("the-polynomial-kernel")
def cross_terms_counted_twice(A):
    """The products of two different columns count double. Take each pair once with sqrt(2), or in
    both orders without it.
    """
    return monomials(A, cross=2)


@quadratic_features.mistake("the-polynomial-kernel")
def squares_rescaled(A):
    """The squares count double. Each occurs once in the expanded kernel, so it needs no factor."""
    return monomials(A, square=2**0.5)


@quadratic_features.mistake("the-polynomial-kernel")
def cross_terms_missing(A):
    """The products of two different columns are missing."""
    return monomials(A, cross=0)


@quadratic_features.mistake("the-polynomial-kernel")
def constant_feature_missing(A):
    """The column of ones is missing, so every inner product is too small by 1."""
    return monomials(A, constant=0)


bump_mistakes(rbf_kernel, "the-rbf-kernel")


@rbf_kernel.mistake("the-rbf-kernel")
def cross_term_wrong(A, B, sigma):
    """The middle term of your squared distance is wrong. It is a.a - 2 * a.b + b.b."""
    return bumps(A, -B, sigma)


cross_term_wrong.also(lambda A, B, sigma: bumps(A, B, sigma) * np.exp(-A @ B.T / (2 * sigma**2)))


@rbf_kernel.mistake("the-rbf-kernel")
def squares_averaged(A, B, sigma):
    """You average the squared differences over the columns. The squared distance is their sum."""
    return bumps(A, B, sigma * np.sqrt(A.shape[1]))


@rbf_kernel.mistake("the-rbf-kernel")
def diagonal_set_to_one(A, B, sigma):
    """You put ones on the diagonal, but A and B may hold different rows even if equally many."""
    return np.where(np.eye(len(A), len(B)) * (len(A) == len(B)), 1, bumps(A, B, sigma))


def too_wide_in_tiny_units():
    A, B = np.array([[1.0, 2.0]]), np.array([[3.0, 1.0]])
    usual, tiny = (rbf_kernel(unit * A, unit * B, unit * 2).item() for unit in (1, 1e-9))
    return close(usual, bumps(A, B, 2).item(), 1e-4) and tiny > usual + 1e-3


@rbf_kernel.mistake("the-rbf-kernel", symptom=too_wide_in_tiny_units)
def small_number_in_width(A, B, sigma):
    """You add a small number to the denominator, which swamps a width in tiny units. sigma is
    positive, so use it as it is.
    """
    return bumps(A, B, np.sqrt(sigma**2 + 1e-12))


@fit_kernel_ridge.mistake("the-kernel-trick")
def lam_added_to_every_entry(K, y, lam):
    """You add lam to every entry of K. It belongs on the diagonal only."""
    return np.linalg.solve(K + lam, y)


lam_added_to_every_entry.also(lambda K, y, lam: np.linalg.lstsq(K + lam, y)[0])


@fit_kernel_ridge.mistake("the-kernel-trick")
def kernel_used_as_features(K, y, lam):
    """You run ridge regression with K as the features. K already holds their inner products."""
    return np.linalg.solve(K.T @ K + lam * np.eye(len(K)), K.T @ y)


@fit_kernel_ridge.mistake("the-kernel-trick")
def fitted_values_returned(K, y, lam):
    """You return K @ u, the fitted values. The right side is plain y, and the result is u."""
    return K @ by_eigenvectors(K, y, lam)


@fit_kernel_ridge.mistake("the-kernel-trick")
def lam_times_n(K, y, lam):
    """The penalty is n times too strong, as if the squared error were a mean. It is a sum."""
    return by_eigenvectors(K, y, len(y) * lam)


@fit_kernel_ridge.mistake("the-kernel-trick")
def lam_off_by_two(K, y, lam):
    """The penalty is off by a factor of 2. Both halves cancel in the gradient, which leaves lam."""
    return by_eigenvectors(K, y, 2 * lam)


lam_off_by_two.also(lambda K, y, lam: by_eigenvectors(K, y, lam / 2))


@fit_kernel_ridge.mistake("the-kernel-trick")
def lam_ignored(K, y, lam):
    """The answer does not depend on lam."""
    return np.linalg.lstsq(K, y)[0]


lam_ignored.also(lambda K, y, lam: np.linalg.solve(K, y))
lam_ignored.also(lambda K, y, lam: by_eigenvectors(K, y, 1))


def penalty_slightly_larger():
    K, y = np.zeros((1, 1)), np.ones(1)
    extra = [1 / fit_kernel_ridge(K, y, lam).item() - lam for lam in (0.01, 0.5)]
    return 1e-9 < extra[0] < 2e-3 and close(extra[1], extra[0], 1e-3, extra[0])


@fit_kernel_ridge.mistake("the-kernel-trick", symptom=penalty_slightly_larger)
def small_number_on_the_diagonal(K, y, lam):
    """You add a small number to lam, which changes the weights. lam alone makes the system safe."""
    return by_eigenvectors(K, y, lam + 1e-6)


@fit_kernel_ridge.mistake("the-kernel-trick")
def targets_centred(K, y, lam):
    """You subtract the mean of y. There is no intercept to add it back, so use y as it is."""
    return by_eigenvectors(K, y - y.mean(), lam)


@fit_kernel_ridge.mistake("the-kernel-trick")
def one_cholesky_factor(K, y, lam):
    """You solve with the Cholesky factor L alone. The matrix is L @ L.T, so solve with L and then
    with L.T.
    """
    return np.linalg.solve(np.linalg.cholesky(K + lam * np.eye(len(K))), y)


@fit_kernel_ridge.mistake("the-kernel-trick")
def zero_eigenvalues_dropped(K, y, lam):
    """You drop the directions in which K has the eigenvalue 0. There K + lam * I has the
    eigenvalue lam, so they count too.
    """
    return by_eigenvectors(K, K @ np.linalg.lstsq(K, y, rcond=1e-12)[0], lam)


@fit_kernel_ridge.mistake("the-kernel-trick")
def not_inverted(K, y, lam):
    """You multiply y by K + lam * I. Solve the system instead."""
    return K @ y + lam * y


@predict_kernel_ridge.mistake("predicting")
def kernel_transposed(kernel, X, u, X_new):
    """The kernel's arguments are swapped. You need one row for each row of X_new."""
    return kernel(X, X_new) @ u


@predict_kernel_ridge.mistake("predicting")
def new_rows_against_themselves(kernel, X, u, X_new):
    """You compare the new rows with each other. Compare them with the training rows."""
    return kernel(X_new, X_new) @ u


@predict_kernel_ridge.mistake("predicting")
def training_rows_predicted(kernel, X, u, X_new):
    """You predict the training rows. The kernel's first argument should be X_new."""
    return kernel(X, X) @ u


@predict_kernel_ridge.mistake("predicting")
def kernel_ignored(kernel, X, u, X_new):
    """You use plain inner products, which is right only for the linear kernel. Call kernel."""
    return X_new @ X.T @ u


@predict_kernel_ridge.mistake("predicting")
def terms_not_added(kernel, X, u, X_new):
    """You multiply entry by entry, but do not add up over the training rows. Use @, not *."""
    return kernel(X_new, X) * u


@predict_kernel_ridge.mistake("predicting")
def terms_averaged(kernel, X, u, X_new):
    """You take an average over the training rows. The prediction is a plain sum: do not divide."""
    return kernel(X_new, X) @ u / kernel(X_new, X).sum(axis=1)


terms_averaged.also(lambda kernel, X, u, X_new: kernel(X_new, X) @ u / len(X))


@predict_kernel_ridge.mistake("predicting")
def negative_weights_dropped(kernel, X, u, X_new):
    """You keep only the rows with positive weights. Here weights of either sign count."""
    return kernel(X_new, X) @ np.maximum(u, 0)
