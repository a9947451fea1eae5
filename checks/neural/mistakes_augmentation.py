import numpy as np

from mlkata.kit import close, generator

from .test_augmentation import (
    augment,
    augmented,
    by_matrices,
    flip_images,
    moved_by,
    noise_in_sigmas,
    noisy_copies,
    shift_images,
    stacked,
    symmetric_copies,
)


@shift_images.mistake("shifts-and-flips")
def wraps_round(images, down, right):
    """What leaves one side comes back on the other, as with np.roll or a negative index. Fill the
    gap with 0.
    """
    return np.roll(images, (down, right), axis=(1, 2))


@wraps_round.also
def negative_indices_wrap(images, down, right):
    wrapped = np.roll(images, (max(down, 0), max(right, 0)), axis=(1, 2))
    return by_matrices(wrapped, min(down, 0), min(right, 0))


@wraps_round.also
def negative_targets_wrap(images, down, right):
    wrapped = np.roll(images, (min(down, 0), min(right, 0)), axis=(1, 2))
    return by_matrices(wrapped, max(down, 0), max(right, 0))


@shift_images.mistake("shifts-and-flips")
def direction_reversed(images, down, right):
    """The content moves the wrong way. Pixel [r, c] goes to [r + down, c + right]."""
    return by_matrices(images, -down, -right)


direction_reversed.also(lambda images, down, right: by_matrices(images, -down, right))
direction_reversed.also(lambda images, down, right: by_matrices(images, down, -right))


@shift_images.mistake("shifts-and-flips")
def axes_swapped(images, down, right):
    """The two shifts are swapped. `down` acts on axis 1, and `right` on axis 2."""
    return by_matrices(images, right, down)


@shift_images.mistake("shifts-and-flips")
def gap_not_cleared(images, down, right):
    """The gap keeps its old pixels. Start from zeros, not from a copy of the images."""
    covered = by_matrices(np.ones_like(images), down, right)
    return by_matrices(images, down, right) + (1 - covered) * images


def fails_on(*moves):
    images = np.arange(1.0, 13).reshape(1, 3, 4)
    try:
        return not all(close(shift_images(images, *m), by_matrices(images, *m)) for m in moves)
    except AssertionError:
        return True


DIAGONAL = (1, 2), (-2, -1), (1, -1)
STRAIGHT = (0, 1), (1, 0), (0, 0)


@shift_images.mistake(
    "shifts-and-flips", symptom=lambda: not fails_on(*DIAGONAL) and fails_on(*STRAIGHT)
)
def zero_shift_mishandled(images, down, right):
    """A shift of 0 goes wrong. The slice [:-0] is empty, and [-0:] is everything."""
    return by_matrices(images, down, right) * (down != 0 and right != 0)


@shift_images.mistake(
    "shifts-and-flips",
    symptom=lambda: (
        not fails_on(*DIAGONAL, *STRAIGHT) and fails_on((4, 1), (-4, 1), (1, 5), (1, -5))
    ),
)
def long_shift_mishandled(images, down, right):
    """A shift past the edge goes wrong. A negative end of a slice counts from the far side, so
    keep the ends at 0 or more.
    """
    _, height, width = images.shape
    return by_matrices(images, int(np.fmod(down, height)), int(np.fmod(right, width)))


@flip_images.mistake("shifts-and-flips")
def upside_down(images):
    """You turn the images upside down. Left and right run along the last axis, but np.fliplr
    always reverses axis 1.
    """
    return images[:, ::-1]


@flip_images.mistake("shifts-and-flips")
def image_order_reversed(images):
    """You reverse the order of the images, which parts them from their labels. Reverse only the
    last axis.
    """
    return images[::-1]


image_order_reversed.also(lambda images: np.flip(images))


@flip_images.mistake("shifts-and-flips")
def rotated(images):
    """You reverse both rows and columns, which is a half turn. Reverse only the columns."""
    return images[:, ::-1, ::-1]


@flip_images.mistake("shifts-and-flips")
def middle_column_lost(images):
    """With an odd width the middle column has no partner, and you lose it. Copy it too."""
    width = images.shape[2]
    return images[..., ::-1] * (2 * np.arange(width) != width - 1)


@augment.mistake("labels-follow-rows")
def labels_in_another_order(transforms, X, y):
    """The labels do not follow the examples. Whole copies of X go with np.tile, and copies of one
    row side by side with np.repeat.
    """
    return augmented(transforms, X, y)[0], np.repeat(y, len(transforms) + 1)


@labels_in_another_order.also
def rows_interleaved(transforms, X, y):
    X_more, y_more = augmented(transforms, X, y)
    return X_more.reshape(-1, *X.shape).swapaxes(0, 1).reshape(X_more.shape), y_more


def returns_lengths(rows, labels):
    def symptom():
        found = augment.unchecked([np.negative, np.abs, np.sign], np.ones((2, 3)), np.arange(2))
        return [len(part) for part in found] == [rows, labels]

    return symptom


@augment.mistake("labels-follow-rows", symptom=returns_lengths(6, 6))
def originals_dropped(transforms, X, y):
    """The original examples are missing. Keep them beside the transformed copies."""
    return stacked([transform(X) for transform in transforms], y)


@augment.mistake("labels-follow-rows", symptom=returns_lengths(8, 2))
def labels_not_copied(transforms, X, y):
    """The labels are not copied. Each new example needs one."""
    return augmented(transforms, X, y)[0], y


@augment.mistake("labels-follow-rows", symptom=returns_lengths(16, 16))
def copies_transformed_again(transforms, X, y):
    """Each transform is applied to everything so far, which doubles the data every time. Apply it
    to the originals only.
    """
    for transform in transforms:
        X, y = augmented([transform], X, y)
    return X, y


@augment.mistake("labels-follow-rows")
def transforms_chained(transforms, X, y):
    """Each transform is applied to the result of the one before. Apply each to the originals."""
    blocks = [X]
    for transform in transforms:
        blocks.append(transform(blocks[-1]))
    return stacked(blocks, y)


@augment.mistake("labels-follow-rows")
def examples_transformed_singly(transforms, X, y):
    """You give a transform one example at a time. It takes a whole array of them, such as X."""
    return stacked([X] + [np.array([transform(x) for x in X]) for transform in transforms], y)


@augment.mistake("labels-follow-rows")
def result_keeps_integer_type(transforms, X, y):
    """The result has the type of X, so integers lose their fractions. np.concatenate picks a type
    that holds them.
    """
    X_more, y_more = augmented(transforms, X, y)
    return X_more.astype(X.dtype), y_more


def drops_equal_copies():
    def rows(transform):
        return len(augment.unchecked([transform], np.eye(2) + 1, np.arange(2))[0])

    return (rows(np.negative), rows(np.abs)) == (4, 2)


@augment.mistake("labels-follow-rows", symptom=drops_equal_copies)
def equal_copies_dropped(transforms, X, y):
    """You drop copies that equal their originals. Keep them, so that all examples count alike."""
    return augmented([each for each in transforms if (each(X) != X).any()], X, y)


def with_noise(noise, X, y):
    """`noise` has the shape (copies, n, d)."""
    return stacked(list(X + noise), y)


def deviation_is(*sizes):
    """A symptom: at sigma = 0.2 the noise has one of these standard deviations, and mean 0."""

    def symptom():
        noise = 0.2 * noise_in_sigmas()
        is_centred = abs(noise.mean()) < 0.1 * noise.std()
        return is_centred and any(abs(noise.std() / size - 1) < 0.06 for size in sizes)

    return symptom


@noisy_copies.mistake("noise-is-ridge", symptom=deviation_is(0.2**2, 0.2**0.5))
def sigma_taken_for_variance(X, y, copies, sigma, rng):
    """The noise is scaled by the square or the root of sigma. Multiply by sigma itself."""
    return with_noise(sigma**2 * rng.standard_normal((copies, *X.shape)), X, y)


sigma_taken_for_variance.also(
    lambda X, y, copies, sigma, rng: with_noise(rng.normal(0, sigma**0.5, (copies, *X.shape)), X, y)
)


@noisy_copies.mistake("noise-is-ridge", symptom=deviation_is(1))
def sigma_ignored(X, y, copies, sigma, rng):
    """The noise has standard deviation 1, whatever sigma is."""
    return with_noise(rng.standard_normal((copies, *X.shape)), X, y)


def is_flat():
    noise = noise_in_sigmas()
    return noise.std() > 0 and abs(np.ptp(noise) / noise.std() / 12**0.5 - 1) < 0.05


@noisy_copies.mistake("noise-is-ridge", symptom=lambda: is_flat() and not shares_noise())
def uniform_noise(X, y, copies, sigma, rng):
    """The noise is uniform, as from rng.random. Gaussian noise comes from rng.normal."""
    return with_noise(sigma * rng.random((copies, *X.shape)), X, y)


uniform_noise.also(
    lambda X, y, copies, sigma, rng: with_noise(
        rng.uniform(-sigma, sigma, (copies, *X.shape)), X, y
    )
)


def shares_noise():
    noise = noise_in_sigmas()
    return 0 < np.abs(noise).max() < 9 and len(np.unique(noise.round(8))) <= noise.size / 2


@noisy_copies.mistake("noise-is-ridge", symptom=shares_noise)
def noise_shared(X, y, copies, sigma, rng):
    """One draw is reused across rows, copies or features. Ask for noise in the result's shape."""
    return with_noise(np.tile(rng.normal(0, sigma, X.shape), (copies, 1, 1)), X, y)


noise_shared.also(
    lambda X, y, copies, sigma, rng: with_noise(rng.normal(0, sigma, (copies, len(X), 1)), X, y)
)
noise_shared.also(
    lambda X, y, copies, sigma, rng: with_noise(rng.normal(0, sigma, (copies, 1, X.shape[1])), X, y)
)


def spreads_with_more_copies():
    one, many = (noise_in_sigmas(copies=copies) for copies in (1, 400))
    return np.abs(one).max() < 6 and many.std() > 5 and np.diff(many, axis=1).std() < 1.2


@noisy_copies.mistake("noise-is-ridge", symptom=spreads_with_more_copies)
def noise_accumulates(X, y, copies, sigma, rng):
    """Each copy adds noise to the copy before it. Start every copy from X."""
    return with_noise(rng.normal(0, sigma, (copies, *X.shape)).cumsum(axis=0), X, y)


def rows_and_labels(sigma):
    X_more, y_more = noisy_copies(
        100 * np.arange(3.0)[:, None], np.arange(3.0), 2, sigma, generator(0)
    )
    return (X_more[:, 0] / 100).round(), y_more


def labels_astray():
    rows, labels = rows_and_labels(0.1)
    return sorted(rows) == sorted(labels) and (rows != labels).any()


@noisy_copies.mistake("labels-follow-rows", symptom=labels_astray)
def noisy_labels_in_another_order(X, y, copies, sigma, rng):
    """The labels do not follow the rows. Use np.tile for both X and y, or np.repeat for both."""
    return with_noise(rng.normal(0, sigma, (copies, *X.shape)), X, y)[0], np.repeat(y, copies)


@noisy_copies.mistake("labels-follow-rows", symptom=lambda: (rows_and_labels(0.1)[1] % 1).any())
def labels_given_noise(X, y, copies, sigma, rng):
    """The labels get noise too. Only the inputs should change."""
    X_more, y_more = with_noise(rng.normal(0, sigma, (copies, *X.shape)), X, y)
    return X_more, rng.normal(y_more, sigma)


def keeps_originals():
    X_more, _ = noisy_copies.unchecked(np.ones((2, 1)), np.arange(2), 3, 0.5, generator(0))
    return len(X_more) == 8 and np.sum(np.equal(X_more, 1)) == 2


@noisy_copies.mistake("labels-follow-rows", symptom=keeps_originals)
def originals_kept(X, y, copies, sigma, rng):
    """The original rows are there too. Unlike augment, this returns only the copies."""
    return stacked([X, *rng.normal(X, sigma, (copies, *X.shape))], y)


@symmetric_copies.mistake("exact-noise")
def root_d_missing(X, y, sigma):
    """The features move by sigma. Each moves in only one copy in d, so it needs sigma * sqrt(d)."""
    return moved_by(sigma, X, y)


@symmetric_copies.mistake("exact-noise")
def wrong_distance(X, y, sigma):
    """The features move by the wrong distance. It is sigma * sqrt(d), for d columns."""
    return moved_by(sigma * X.shape[1], X, y)


wrong_distance.also(lambda X, y, sigma: moved_by(sigma * len(X) ** 0.5, X, y))
wrong_distance.also(lambda X, y, sigma: moved_by((sigma * X.shape[1]) ** 0.5, X, y))


@symmetric_copies.mistake("exact-noise")
def all_features_moved(X, y, sigma):
    """Every feature moves at once. Each copy changes only one."""
    d = X.shape[1]
    return stacked([X + sigma * d**0.5, X - sigma * d**0.5] * d, y)


def symmetric_labels_astray():
    X_more, labels = symmetric_copies(100 * np.eye(3) * [1, 2, 3], np.arange(3.0), 0.1)
    rows = X_more.argmax(axis=1)
    return sorted(rows) == sorted(labels) and (rows != labels).any()


@symmetric_copies.mistake("labels-follow-rows", symptom=symmetric_labels_astray)
def symmetric_labels_in_another_order(X, y, sigma):
    """The labels do not follow the rows. Whole copies of X go with np.tile, and copies of one row
    side by side with np.repeat.
    """
    return moved_by(sigma * X.shape[1] ** 0.5, X, y)[0], np.repeat(y, 2 * X.shape[1])


@symmetric_copies.mistake("exact-noise")
def copies_keep_integer_type(X, y, sigma):
    """A copy of integer rows cannot hold fractions. Convert X to floats first."""
    X_more, y_more = moved_by(sigma * X.shape[1] ** 0.5, X, y)
    return X_more.astype(X.dtype), y_more


@symmetric_copies.mistake("labels-follow-rows")
def labels_made_integers(X, y, sigma):
    """You store the labels as integers. They may be any numbers, so copy them as they are."""
    return moved_by(sigma * X.shape[1] ** 0.5, X, y.astype(int))
