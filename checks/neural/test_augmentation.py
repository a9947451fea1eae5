from itertools import pairwise
from statistics import NormalDist

import numpy as np

from checks.shared import datasets
from checks.shared.resampling import expect_chance, expect_frequencies
from mlkata.kit import (
    Floats,
    Parts,
    expect,
    expect_at_most,
    expect_close,
    expect_equal,
    generator,
    learner,
    oracle,
)


def pictures(draw):
    return {"images": draw.array(draw.size(1, 3), draw.size(2, 4), draw.size(2, 5))}


def shifts(draw):
    """Some of the image stays in the frame."""
    images = pictures(draw)["images"]
    down, right = (draw.size(1, size - 1) * draw.choice(1, -1) for size in images.shape[1:])
    return {"images": images, "down": down, "right": right}


def straight_shifts(draw):
    return {**shifts(draw), **draw.choice({"down": 0}, {"right": 0}, {"down": 0, "right": 0})}


def long_shifts(draw):
    shift, (name, axis) = shifts(draw), draw.choice(("down", 1), ("right", 2))
    distance = shift["images"].shape[axis] + draw.choice(1, 0, 1, 9)
    return {**shift, name: distance * draw.choice(1, -1)}


def thin_pictures(draw):
    return {"images": draw.array(*draw.choice((1, 1, 3), (2, 3, 1), (3, 1, 2), (1, 1, 1)))}


def doubled(X):
    return 2 * X


def plus_one(X):
    return X + 1


def mirrored(X):
    return X[..., ::-1]


def halved(X):
    return X / 2


def reversed_along_axis_1(X):
    return X[:, ::-1]


def collections(draw):
    n, shape = draw.size(2, 5), draw.choice((2,), (3,), (2, 3))
    transforms = [plus_one, reversed_along_axis_1, doubled][: draw.size(1, 3)]
    return {"transforms": transforms, "X": draw.array(n, *shape), "y": draw.labels(n, 2) + 4}


def no_transforms(draw):
    return {**collections(draw), "transforms": []}


def tables(draw):
    """The labels all differ, so each copy can be traced to its row."""
    n, d = draw.size(1, 5), draw.size(1, 4)
    y = draw.rng.permutation(n) + draw.choice(1, 0.5)
    return {"X": draw.array(n, d), "y": y, "sigma": draw.positive(0.1, 5)}


def integer_tables(draw):
    table = tables(draw)
    X = draw.rng.integers(0, 9, table["X"].shape)
    return {"X": X, "y": draw.labels(len(X), 2, every_class=False), "sigma": 0.3}


def noisy_tables(draw):
    return {**tables(draw), "copies": draw.size(1, 4), "rng": draw.generator()}


def noiseless_tables(draw):
    return {**noisy_tables(draw), **integer_tables(draw), "sigma": 0.0}


def by_matrices(images, down, right):
    """A shift is a product with an identity matrix whose diagonal has been moved."""
    _, height, width = images.shape
    return np.eye(height, k=-down) @ images @ np.eye(width, k=right)


def digits():
    return datasets.load("digits", rows=6, standardise=False)[0].reshape(-1, 8, 8)


@oracle
def scipy_shift(images, down, right):
    from scipy.ndimage import shift

    return shift(images, (0, down, right), order=0, mode="constant", cval=0)


@oracle
def sklearn_ridge(X, y, lam):
    from sklearn.linear_model import Ridge

    return Ridge(alpha=lam, solver="cholesky", fit_intercept=False).fit(X, y).coef_


def table_of(result):
    """One example to a row, with its label last, in an order that rounding does not disturb."""
    X, y = (np.asarray(part, dtype=float) for part in result)
    table = np.column_stack([X.reshape(len(X), -1), y])
    return table[np.argsort(table @ np.cos(np.arange(table.shape[1]) + 0.5))]


def stacked(blocks, y):
    return np.concatenate(blocks), np.concatenate([y] * len(blocks))


def augmented(transforms, X, y):
    return stacked([X] + [transform(X) for transform in transforms], y)


def moved_by(distance, X, y):
    """Each feature in turn, both ways."""
    return stacked([X + sign * distance * e for e in np.eye(X.shape[1]) for sign in (1, -1)], y)


def expect_examples(found, wanted):
    summary = "Each row shows one example, and then its label. Their order does not matter."
    expect_close(table_of(found), table_of(wanted), "your examples", summary=summary)


@learner(inputs=shifts)
def shift_images(images, down, right):
    return Floats(*images.shape)


@learner(inputs=pictures, examples=15)
def flip_images(images):
    return Floats(*images.shape)


def more(X, times):
    return Parts(X_more=Floats(times * len(X), *X.shape[1:]), y_more=Floats(times * len(X)))


@learner(inputs=collections, examples=20, canonical=table_of)
def augment(transforms, X, y):
    return more(X, len(transforms) + 1)


@learner(inputs=noisy_tables, examples=15)
def noisy_copies(X, y, copies, sigma, rng):
    return more(X, copies)


@learner(inputs=tables, examples=20, canonical=table_of)
def symmetric_copies(X, y, sigma):
    return more(X, 2 * X.shape[1])


def expect_shift(*arguments):
    expect_close(shift_images(*arguments), by_matrices(*arguments), "your images")


@shift_images.claim("shifts-and-flips")
def test_content_moves(images, down, right):
    """Each pixel moves down and right by the given amounts, and the gap is filled with 0."""
    expect_shift(images, down, right)


@shift_images.claim("shifts-and-flips", inputs=straight_shifts, examples=15)
def test_shift_of_zero(images, down, right):
    """A shift of 0 leaves that axis as it is."""
    expect_shift(images, down, right)


@shift_images.claim("in-scikit-learn")
def test_matches_scipy_on_digits():
    """On real digits the result is that of scipy.ndimage.shift."""
    for move in [(1, -2), (-5, 3)]:
        expect_close(shift_images(digits(), *move), scipy_shift(digits(), *move), "your images")


@shift_images.claim("shifts-and-flips", inputs=long_shifts, examples=20, edge=True)
def test_shift_out_of_the_frame(images, down, right):
    """A shift as large as the image, or larger, leaves only zeros."""
    expect_shift(images, down, right)


def expect_mirror(images):
    reversal = np.eye(images.shape[2])[::-1]
    expect_close(flip_images(images), images @ reversal, "your images")


@flip_images.claim("shifts-and-flips")
def test_columns_are_reversed(images):
    """Each image's columns are reversed, while its rows and the order of the images are kept."""
    expect_mirror(images)


@flip_images.claim("shifts-and-flips")
def test_two_flips_cancel():
    """On real digits, one flip mirrors them and a second restores them."""
    expect_mirror(digits())
    expect_close(flip_images(flip_images(digits())), digits(), "after two flips", "the images")


@flip_images.claim("shifts-and-flips", inputs=thin_pictures, examples=8, edge=True)
def test_one_row_or_column(images):
    """It is right for images of a single row or column."""
    expect_mirror(images)


@augment.claim("labels-follow-rows")
def test_labels_follow_rows(transforms, X, y):
    """It holds each example once as it was and once under each transform, with its own label."""
    expect_examples(augment(transforms, X, y), augmented(transforms, X, y))


@augment.claim("invariance")
def test_mirrored_data_gives_symmetric_model():
    """Ridge regression on digits and their mirror images has mirror-symmetric weights."""
    X, y = augment([mirrored], digits(), np.arange(6.0))
    expect_examples((X, y), augmented([mirrored], digits(), np.arange(6.0)))
    X = X.reshape(-1, 64)
    w = np.linalg.solve(X.T @ X + np.eye(64), X.T @ y).reshape(8, 8)
    expect_close(w, mirrored(w), "the weights", "their mirror image")


@augment.claim("labels-follow-rows", inputs=no_transforms, examples=3, edge=True)
def test_no_transforms(transforms, X, y):
    """With no transforms it returns the originals."""
    expect_examples(augment(transforms, X, y), (X, y))


@augment.claim("labels-follow-rows", edge=True)
def test_integer_examples():
    """A transform may turn integers into fractions."""
    arguments = [halved], np.array([[1, 2], [5, 3]]), np.array([0, 1])
    expect_examples(augment(*arguments), augmented(*arguments))


@augment.claim("labels-follow-rows", edge=True)
def test_equal_copies_are_kept():
    """An example that a transform leaves unchanged appears twice."""
    arguments = [mirrored], np.array([[1.0, 1.0], [5.0, 5.0]]), np.array([0, 1])
    expect_examples(augment(*arguments), augmented(*arguments))


def offsets(X, y, X_more, y_more):
    """What was added to each copy, grouped by the row that its label names: (n, copies, d)."""
    return np.array([X_more[y_more == label] - row for row, label in zip(X, y, strict=True)])


def noise_in_sigmas(sigma=0.2, copies=400):
    """The rows and columns differ in size, so noise that depends on them stands out."""
    X, y = (
        np.array([[0.0, 50, -7], [9, -30, -5], [3, 0, 20], [-6, 90, 1]]),
        np.array([2.0, 0, 3, 1]),
    )
    X_more, y_more = noisy_copies(X, y, copies, sigma, generator("noise", sigma))
    expect_equal(np.sort(y_more), np.repeat(np.sort(y), copies), "your labels, sorted")
    return offsets(X, y, X_more, y_more) / sigma


@noisy_copies.claim("labels-follow-rows")
def test_copies_stay_near_their_rows(X, y, copies, sigma, rng):
    """Each label appears once for each copy, beside a row that is close to its own."""
    for width in (sigma, 0.001):
        X_more, y_more = noisy_copies(X, y, copies, width, rng)
        expect_equal(np.sort(y_more), np.repeat(np.sort(y), copies), "your labels, sorted")
        # Gaussian noise passes 9 sigma with probability under 1e-18.
        farthest = np.abs(offsets(X, y, X_more, y_more)).max()
        summary = "A copy is too far from the row whose label it has."
        expect_at_most(summary, largest_difference=farthest, nine_sigma=9 * width)


@noisy_copies.claim("noise-is-ridge")
def test_noise_is_gaussian():
    """The noise is Gaussian, with mean 0 and standard deviation sigma."""
    edges = [-np.inf, -3, -2, -1, 0, 1, 2, 3, np.inf]
    names = [f"between {low} and {high} sigma" for low, high in pairwise(edges)]
    law = dict(zip(names, np.diff([NormalDist().cdf(edge) for edge in edges]), strict=True))
    for sigma in (0.2, 3.0):
        noise = noise_in_sigmas(sigma).ravel()
        expect_frequencies([names[i] for i in np.digitize(noise, edges[1:-1])], law, "the noise")
        # Laurent and Massart's bound on a chi-squared sum, for a false alarm under 2 exp(-26).
        variance, margin = np.mean(noise**2), 2 * np.sqrt(26 / noise.size) + 52 / noise.size
        summary = "The noise has the wrong size."
        expect(
            abs(variance - 1) < margin, summary, your_deviation=sigma * variance**0.5, sigma=sigma
        )


@noisy_copies.claim("noise-is-ridge")
def test_every_entry_has_its_own_noise():
    """No noise is shared between rows, copies or features, or between generators."""
    noise = noise_in_sigmas()
    sizes = np.abs([noise, noise_in_sigmas(3.0)]).round(10)
    distinct = len(np.unique(sizes))
    summary = "The same noise is used more than once."
    expect(distinct > 0.9 * sizes.size, summary, entries=sizes.size, different_sizes=distinct)
    agree = (noise[..., 0] * noise[..., 1] > 0).ravel().tolist()
    expect_chance(agree, 0.5, "two features move the same way")


@noisy_copies.claim("noise-is-ridge", edge=True)
def test_integer_rows_get_fractional_noise():
    """Noise added to integer rows is not rounded."""
    X_more, _ = noisy_copies(np.array([[3, 0], [1, 5]]), np.array([0, 1]), 2, 0.3, generator(0))
    expect((X_more % 1 != 0).any(), "The copies are whole numbers.", your_rows=X_more)


@noisy_copies.claim("labels-follow-rows", inputs=noiseless_tables, examples=6, edge=True)
def test_no_noise(X, y, copies, sigma, rng):
    """With sigma = 0 the copies are exact, also when labels repeat."""
    expect_examples(noisy_copies(X, y, copies, sigma, rng), stacked([X] * copies, y))


def expect_symmetric_copies(X, y, sigma):
    expect_examples(symmetric_copies(X, y, sigma), moved_by(sigma * X.shape[1] ** 0.5, X, y))


@symmetric_copies.claim("exact-noise")
def test_each_feature_moves_both_ways(X, y, sigma):
    """Each row has one copy for each feature and sign, moved by sigma sqrt(d), with its label."""
    expect_symmetric_copies(X, y, sigma)


@symmetric_copies.claim("noise-is-ridge")
def test_least_squares_on_copies_is_ridge():
    """On real data, least squares on the copies is scikit-learn's ridge with lam = n sigma^2."""
    X, y = datasets.regression(rows=30)
    for sigma in (0.2, 1.5):
        w = np.linalg.lstsq(*symmetric_copies(X, y, sigma))[0]
        wanted = sklearn_ridge(X, y, len(y) * sigma**2)
        expect_close(w, wanted, "least squares on your copies", "ridge")


@symmetric_copies.claim("exact-noise", inputs=integer_tables, examples=6, edge=True)
def test_integer_rows(X, y, sigma):
    """Integer rows move by fractions too."""
    expect_symmetric_copies(X, y, sigma)
