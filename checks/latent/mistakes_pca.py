import numpy as np

from mlkata.kit import samples

from .test_pca import (
    coordinates,
    fit_pca,
    project,
    share_missed,
    spreads,
    tables,
    variance_remaining,
    wide_tables,
)


def directions(X):
    """The eigenvectors of X.T @ X as rows, by falling eigenvalue."""
    return np.linalg.eigh(X.T @ X)[1].T[::-1]


def centred(X):
    return X - X.mean(axis=0)


def has_variances(expected):
    """A symptom, because signs and directions without variance are not unique."""

    def symptom(X, k):
        along = (centred(X) @ fit_pca(X, k)[1].T) ** 2
        return np.allclose(along.sum(axis=0), expected(spreads(X), k), atol=1e-6)

    return symptom


@fit_pca.mistake("centring")
def not_centred(X, k):
    """The directions come from X itself. Subtract the mean first."""
    return X.mean(axis=0), directions(X)[:k]


not_centred.also(lambda X, k: (np.zeros(X.shape[1]), directions(X)[:k]))


@fit_pca.mistake("centring")
def columns_standardised(X, k):
    """You divide the columns by their deviations, which changes the directions. Only centre."""
    return X.mean(axis=0), directions(centred(X) / X.std(axis=0))[:k]


@fit_pca.mistake("from-the-svd", symptom=has_variances(lambda values, k: values[::-1][:k]))
def smallest_variances_first(X, k):
    """You keep the directions of least variance. np.linalg.eigh and np.argsort go from small to
    large, so reverse the order.
    """
    return X.mean(axis=0), directions(centred(X))[::-1][:k]


@fit_pca.mistake("from-the-svd", symptom=has_variances(lambda values, k: values[:k][::-1]))
def rows_in_rising_order(X, k):
    """The directions are right, but their order is reversed. The largest variance comes first."""
    return X.mean(axis=0), directions(centred(X))[:k][::-1]


def holds_entries_across_eigenvectors(X, k):
    """Each row holds, in some order, the entries of one column of the true directions."""
    if len(X) <= X.shape[1] or spreads(X)[-1] < 1e-6:
        return None
    rows, columns = (
        np.sort(np.abs(W), axis=1) for W in (fit_pca(X, k)[1], directions(centred(X)).T)
    )
    if not np.isclose(rows[:, None], columns, atol=1e-6).all(axis=2).any(axis=1).all():
        return False
    return X.shape[1] > 2 or None


@fit_pca.mistake("from-the-svd", symptom=holds_entries_across_eigenvectors)
def eigenvectors_read_across(X, k):
    """Rows and columns are mixed up. eig and eigh give each direction as a column, and svd's third
    result gives each as a row.
    """
    return X.mean(axis=0), directions(centred(X)).T[:k]


def scrambles_entries(X, k):
    """Each row is a true direction with its entries in another order."""
    if len(X) <= X.shape[1] or spreads(X)[-1] < 1e-6:
        return None
    W, true = np.abs(fit_pca(X, k)[1]), np.abs(directions(centred(X)))
    if not np.isclose(np.sort(W)[:, None], np.sort(true), atol=1e-6).all(axis=2).any(axis=1).all():
        return False
    return not np.isclose(W[:, None], true, atol=1e-6).all(axis=2).any(axis=1).all() or None


@fit_pca.mistake("from-the-svd", symptom=scrambles_entries)
def sorted_along_wrong_axis(X, k):
    """The sort reorders the entries within each eigenvector. Reorder the columns: V[:, order]."""
    values, vectors = np.linalg.eigh(centred(X).T @ centred(X))
    return X.mean(axis=0), vectors[np.argsort(-values)].T[:k]


@fit_pca.mistake("from-the-svd")
def rows_scaled_by_singular_values(X, k):
    """The rows are scaled by their singular values. Each must have length 1."""
    return X.mean(axis=0), directions(centred(X))[:k] * np.sqrt(spreads(X)[:k, None])


@fit_pca.mistake("what-is-not-unique")
def entries_made_positive(X, k):
    """You take the absolute value of each entry, which changes the direction. Only the sign of a
    whole row is free.
    """
    return X.mean(axis=0), np.abs(directions(centred(X))[:k])


def direction_errors():
    """How far each row is from its true direction, whatever its sign."""
    for case in samples(tables, 30):
        W, true = fit_pca(**case)[1], directions(centred(case["X"]))[: case["k"]]
        yield from np.minimum(*(np.abs(W + sign * true).max(axis=1) for sign in (1, -1)))


def nearly_converges():
    """Some rows are exact and some are slightly off. A row in the wrong place is far off."""
    errors = np.array(list(direction_errors()))
    is_near = (errors > 1e-7) & (errors < 1e-2)
    return errors.min() < 1e-9 and np.median(errors) < 1e-3 and is_near.any()


@fit_pca.mistake("from-the-svd", symptom=nearly_converges)
def iteration_stops_early(X, k):
    """The directions are only roughly right. If you iterate, go on until they stop changing, which
    takes longer when two variances are close. The SVD needs no loop.
    """
    start = np.random.default_rng(0).standard_normal((X.shape[1], k))
    for _ in range(10):
        start = np.linalg.qr(centred(X).T @ centred(X) @ start)[0]
    return X.mean(axis=0), start.T


def repeats_first_direction(X, k):
    overlaps = np.abs(fit_pca(X, k)[1] @ directions(centred(X))[0])
    return np.allclose(overlaps, 1) if k > 1 else None


@fit_pca.mistake("the-best-directions", symptom=repeats_first_direction)
def first_direction_repeated(X, k):
    """Every row is the first direction. Remove each direction from the data before you look for
    the next.
    """
    return X.mean(axis=0), directions(centred(X))[[0] * k]


def eig(X, k, sort=True):
    values, vectors = np.linalg.eig(np.cov(X.T).reshape(X.shape[1], -1))
    return X.mean(axis=0), vectors.T[np.argsort(-values.real) if sort else slice(None)][:k]


def right_directions_in_no_order():
    is_sorted = []
    for case in samples(tables, 30):
        X, W = centred(case["X"]), fit_pca(**case)[1]
        along = ((X @ W.T) ** 2).sum(axis=0)
        if not np.allclose(W @ X.T @ X, along[:, None] * W, atol=1e-6):
            return False
        is_sorted.append((np.allclose(along, spreads(X)[: len(W)]), len(W) > 1))
    return (True, True) in is_sorted and not all(right for right, _ in is_sorted)


@fit_pca.mistake("from-the-svd", symptom=right_directions_in_no_order)
def eigenvalues_not_sorted(X, k):
    """The eigenvectors are not sorted. np.linalg.eig returns them in no particular order."""
    return X.mean(axis=0), eig(X, k, sort=False)[1].real


def fails_where_eig_does():
    """Exact on ordinary data, but complex on wide data or not orthogonal where variances tie."""
    if max(direction_errors()) > 1e-9:
        return False
    if any(np.imag(fit_pca.unchecked(**case)[1]).any() for case in samples(wide_tables, 20)):
        return True
    tied = [fit_pca(np.eye(d), d - 1)[1] for d in (3, 4, 5)]
    if not all(np.allclose(W.sum(axis=1), 0) for W in tied):  # Even skewed, they are eigenvectors.
        return False
    products = [W @ W.T for W in tied]
    return any(np.allclose(np.diag(p), 1) and not np.allclose(p, np.eye(len(p))) for p in products)


@fit_pca.mistake("from-the-svd", symptom=fails_where_eig_does)
def general_eigensolver(X, k):
    """np.linalg.eig does not know that the matrix is symmetric, so equal eigenvalues can give
    complex or skewed vectors. Use np.linalg.eigh or the SVD.
    """
    return eig(X, k)


general_eigensolver.also(lambda X, k: (X.mean(axis=0), eig(X, k)[1].real))


def gives_one_mean(X, k):
    mean = fit_pca.unchecked(X, k)[0]
    return np.ndim(mean) == 0 and np.isclose(mean, X.mean())


@fit_pca.mistake("centring", symptom=gives_one_mean)
def mean_of_all_entries(X, k):
    """You average all the entries into one number. Average each column: axis=0."""
    return X.mean(), directions(X - X.mean())[:k]


@project.mistake("projection")
def mean_not_subtracted(X, mean, W):
    """The mean is not subtracted before projecting."""
    return coordinates(X, 0, W)


@project.mistake("projection")
def centred_on_new_rows(X, mean, W):
    """You subtract the mean of these rows. Subtract the mean that you were given."""
    return coordinates(X, X.mean(axis=0), W)


@project.mistake("projection")
def directions_not_transposed(X, mean, W):
    """You multiply by W. The directions are its rows, so multiply by W.T."""
    return (X - mean) @ W


@project.mistake("projection")
def reconstruction_returned(X, mean, W):
    """You return the reconstruction ZW. Return the coordinates Z."""
    return coordinates(X, mean, W) @ W


reconstruction_returned.also(lambda X, mean, W: coordinates(X, mean, W) @ W + mean)


@variance_remaining.mistake("variance-remaining")
def variance_explained(X, mean, W):
    """This is the share that is explained. The share that remains is 1 minus it."""
    return 1 - share_missed(X, mean, W)


@variance_remaining.mistake("variance-remaining")
def norms_not_squared(X, mean, W):
    """The two norms are not squared."""
    return np.sqrt(max(share_missed(X, mean, W), 0))


@variance_remaining.mistake("variance-remaining")
def divided_by_uncentred_norm(X, mean, W):
    """You divide by the squared norm of X. Divide by that of X - mean."""
    return share_missed(X, mean, W) * np.sum((X - mean) ** 2) / np.sum(X**2)


@variance_remaining.mistake("variance-remaining")
def not_a_share(X, mean, W):
    """This is the squared error itself. Divide it by the squared norm of X - mean."""
    return share_missed(X, mean, W) * np.sum((X - mean) ** 2)


@variance_remaining.mistake("variance-remaining")
def centred_twice(X, mean, W):
    """The mean is subtracted twice. project subtracts it itself, so give it X and not X - mean."""
    return np.sum((coordinates(X - mean, mean, W) @ W - (X - mean)) ** 2) / np.sum((X - mean) ** 2)


@variance_remaining.mistake("variance-remaining")
def mean_on_one_side(X, mean, W):
    """You compare centred rows with uncentred ones. Compare ZW with X - mean."""
    return np.sum((coordinates(X, mean, W) @ W - X) ** 2) / np.sum((X - mean) ** 2)


@mean_on_one_side.also
def added_to_the_reconstruction(X, mean, W):
    return np.sum((coordinates(X, mean, W) @ W + 2 * mean - X) ** 2) / np.sum((X - mean) ** 2)


@variance_remaining.mistake("variance-remaining")
def shares_of_rows_averaged(X, mean, W):
    """You average each row's own share. Add up over all the rows first, and then divide once."""
    return np.mean([share_missed(row[None], mean, W) for row in X])


@variance_remaining.mistake("variance-remaining")
def directions_ignored(X, mean, W):
    """You use the singular values of the data, which tell what the best directions miss. W may
    hold others, so project onto it.
    """
    return share_missed(X, mean, directions(X - mean)[: len(W)])


@variance_remaining.mistake("variance-remaining")
def spectral_norm(X, mean, W):
    """For a matrix, np.linalg.norm(A, 2) is the largest singular value. Leave out the 2, or add up
    the squares of the entries.
    """
    missed = coordinates(X, mean, W) @ W - (X - mean)
    return (np.linalg.norm(missed, 2) / np.linalg.norm(X - mean, 2)) ** 2


def wrong_only_for_small_data():
    X, mean, W = np.array([[3.0, 4], [-3, -4]]), np.zeros(2), np.array([[1.0, 0]])
    large, tiny = (variance_remaining(unit * X, mean, W) for unit in (100, 1e-8))
    return np.isclose(large, 0.64) and not np.isclose(tiny, 0.64)


@variance_remaining.mistake("variance-remaining", symptom=wrong_only_for_small_data)
def small_number_in_denominator(X, mean, W):
    """The constant that guards your division is large enough to change the result. Leave it out:
    X - mean is never all zero.
    """
    total = np.sum((X - mean) ** 2)
    return share_missed(X, mean, W) * total / (total + 1e-3)


def measures_from_own_mean():
    X, W = np.array([[1.0, 2], [4, 0], [-2, 7]]), np.array([[0.6, 0.8]])
    return np.isclose(variance_remaining(X, np.array([5.0, -1]), W), share_missed(X, X.mean(0), W))


@variance_remaining.mistake("variance-remaining", symptom=measures_from_own_mean)
def spread_around_own_mean(X, mean, W):
    """You measure the spread around these rows' own mean, as np.var does. Add up the squares of
    X - mean, with the mean that you were given.
    """
    return 1 - (X @ W.T).var(axis=0).sum() / X.var(axis=0).sum()
