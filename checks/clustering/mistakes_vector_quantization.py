import numpy as np

from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import samples

from .mistakes_kmeans import negated, summed_first
from .test_kmeans import is_nearest
from .test_vector_quantization import (
    bits_for,
    byte_images,
    cluster_features,
    compression_ratio,
    decode,
    distortion,
    encode,
    images,
    inertia,
    ratio,
    to_codewords,
    triangle,
)


def codes_by(distance, image, codebook):
    return to_codewords(image, codebook, distance).argmin(axis=1).reshape(image.shape[:2])


def is_nearest_by(distance, image, codebook):
    codes = encode(image, codebook).ravel()
    return is_nearest(to_codewords(image, codebook, distance), codes).all()


def nearest_by(distance):
    """A symptom, because ties may break either way."""
    return lambda: all(is_nearest_by(distance, **case) for case in samples(images, 30))


@encode.mistake("encoding-and-decoding", symptom=nearest_by(negated))
def farthest_codeword(image, codebook):
    """Each pixel gets its farthest codeword. You want the smallest distance."""
    return codes_by(negated, image, codebook)


@encode.mistake("encoding-and-decoding", symptom=nearest_by(manhattan))
def manhattan_distance(image, codebook):
    """You add up absolute differences, which is the Manhattan distance. Add up their squares."""
    return codes_by(manhattan, image, codebook)


@encode.mistake("encoding-and-decoding", symptom=nearest_by(summed_first))
def channels_summed_first(image, codebook):
    """You compare only the total of the channels. Square each channel's difference, then add."""
    return codes_by(summed_first, image, codebook)


def is_flat(image, codebook):
    return np.shape(encode.unchecked(image, codebook)) == (image.shape[0] * image.shape[1],)


@encode.mistake("encoding-and-decoding", symptom=is_flat)
def codes_left_flat(image, codebook):
    """The codes are in one long row. Reshape them to the height and width of the image."""
    return codes_by(squared_euclidean, image, codebook).ravel()


def right_only_as_floats(is_right):
    def symptom():
        cases = [tuple(case.values()) for case in samples(byte_images)]
        as_floats = all(is_right(image / 1, codebook / 1) for image, codebook in cases)
        return as_floats and not all(is_right(*case) for case in cases)

    return symptom


@encode.mistake(
    "bytes-wrap-round",
    symptom=right_only_as_floats(lambda *case: is_nearest_by(squared_euclidean, *case)),
)
def bytes_wrap_round(image, codebook):
    """The arithmetic wraps round, as in uint8, where 3 - 5 is 254. Convert to float first."""
    return ((image[:, :, None] - codebook) ** 2).sum(axis=3).argmin(axis=2)


@encode.mistake("bytes-wrap-round")
def codebook_made_bytes(image, codebook):
    """The codewords take the image's type, and so lose their fractions. Convert both to float."""
    return codes_by(squared_euclidean, image, codebook.astype(image.dtype))


def code_256_is_0():
    codebook = np.arange(258.0)[:, None]
    return encode(codebook[None, 255:], codebook).tolist() == [[255, 0, 1]]


@encode.mistake("bytes-wrap-round", symptom=code_256_is_0)
def codes_stored_in_bytes(image, codebook):
    """The codes are stored as uint8, which stops at 255. Keep them as ordinary integers."""
    return codes_by(squared_euclidean, image, codebook).astype(np.uint8)


@decode.mistake("encoding-and-decoding")
def pixels_left_flat(codes, codebook):
    """The pixels are in one long list. Keep the height and width that the codes have."""
    return codebook[codes.ravel()]


@decode.mistake("encoding-and-decoding")
def codewords_made_whole(codes, codebook):
    """The codewords lose their fractions. Do not round them, or store them in an integer array."""
    return codebook[codes].astype(int)


codewords_made_whole.also(lambda codes, codebook: codebook[codes].round())
codewords_made_whole.also(lambda codes, codebook: codebook[codes].astype(np.uint8))


@decode.mistake("encoding-and-decoding")
def codes_counted_from_one(codes, codebook):
    """You subtract 1 from the codes. They already count from 0."""
    return codebook[codes - 1]


def errors(image, codebook):
    return image - codebook[codes_by(squared_euclidean, image, codebook)]


@distortion.mistake("distortion-is-inertia")
def error_averaged(image, codebook):
    """You take a mean, over the pixels or over all entries. The distortion here is the sum."""
    return inertia(image, codebook) / image.size


error_averaged.also(lambda image, codebook: inertia(image, codebook) / image[..., 0].size)


@distortion.mistake("distortion-is-inertia")
def error_not_squared(image, codebook):
    """You add up distances or absolute errors. Add up the squared errors."""
    return np.linalg.norm(errors(image, codebook), axis=2).sum()


error_not_squared.also(lambda image, codebook: np.abs(errors(image, codebook)).sum())


@distortion.mistake("distortion-is-inertia")
def every_codeword_counted(image, codebook):
    """You add up the distances to all the codewords. Only each pixel's nearest one counts."""
    return to_codewords(image, codebook).sum()


@distortion.mistake("bytes-wrap-round")
def decoded_into_bytes(image, codebook):
    """The codewords take the image's type, and so lose their fractions. Keep them as floats."""
    decoded = codebook[codes_by(squared_euclidean, image, codebook)].astype(image.dtype)
    return np.sum((image / 1 - decoded) ** 2)


decoded_into_bytes.also(lambda image, codebook: inertia(image, codebook.astype(image.dtype)))


@distortion.mistake(
    "bytes-wrap-round",
    symptom=right_only_as_floats(lambda *case: np.isclose(distortion(*case), inertia(*case))),
)
def errors_wrap_round(image, codebook):
    """The errors are computed in uint8, where 20 squared is 144. Convert to float first."""
    return np.sum(errors(image, codebook) ** 2)


def with_code_bits(code_bits, n, d, k, bits):
    return n * d * bits / (n * code_bits + k * d * bits)


@compression_ratio.mistake("counting-bits")
def codebook_not_counted(n, d, k, bits):
    """The codebook is left out. The codes mean nothing without it, so it must be stored too."""
    return d * bits / bits_for(k)


@compression_ratio.mistake("counting-bits")
def codebook_too_small(n, d, k, bits):
    """The size of the codebook lacks a factor. It has k codewords of d channels of `bits` bits."""
    return n * d * bits / (n * bits_for(k) + k * bits)


codebook_too_small.also(lambda n, d, k, bits: n * d * bits / (n * bits_for(k) + k * d))


@compression_ratio.mistake("counting-bits")
def bits_not_rounded_up(n, d, k, bits):
    """The length of a code is not rounded up. Five codewords need 3 bits, not 2 or 2.32."""
    return with_code_bits(np.log2(k), n, d, k, bits)


bits_not_rounded_up.also(lambda n, d, k, bits: with_code_bits(int(np.log2(k)), n, d, k, bits))
bits_not_rounded_up.also(lambda n, d, k, bits: with_code_bits(round(np.log2(k)), n, d, k, bits))


@compression_ratio.mistake("counting-bits")
def one_bit_too_many(n, d, k, bits):
    """The codes have a bit too many when k is 1, 2, 4, 8 and so on. The largest code is k - 1."""
    return with_code_bits(k.bit_length(), n, d, k, bits)


one_bit_too_many.also(lambda n, d, k, bits: with_code_bits(max(bits_for(k), 1), n, d, k, bits))


@compression_ratio.mistake("counting-bits")
def natural_logarithm(n, d, k, bits):
    """You take the natural logarithm of k. Bits are counted with np.log2."""
    return with_code_bits(np.ceil(np.log(k)), n, d, k, bits)


@compression_ratio.mistake("counting-bits")
def ratio_upside_down(n, d, k, bits):
    """The ratio is upside down. The original size goes on top, so that larger is better."""
    return 1 / ratio(n, d, k, bits)


def distances(X, codebook):
    return np.sqrt(squared_euclidean(X, codebook))


@cluster_features.mistake("clusters-as-features")
def squared_distances_used(X, codebook):
    """You use squared distances. Take their square roots before you average them."""
    return triangle(squared_euclidean(X, codebook))


@cluster_features.mistake("clusters-as-features")
def mean_over_wrong_axis(X, codebook):
    """The mean takes in other rows. Average each row's own distances: axis=1, keepdims=True."""
    return triangle(distances(X, codebook).T).T


mean_over_wrong_axis.also(lambda *case: (distances(*case).mean() - distances(*case)).clip(min=0))


@cluster_features.mistake("clusters-as-features")
def far_codewords_rewarded(X, codebook):
    """The subtraction is the wrong way round, so far codewords get the large features."""
    return triangle(-distances(X, codebook))


@cluster_features.mistake("clusters-as-features")
def negative_features_kept(X, codebook):
    """The negative features are kept. np.maximum(features, 0) turns them into 0."""
    return distances(X, codebook).mean(axis=1)[:, None] - distances(X, codebook)


def is_nan_only_on_codewords(X, codebook):
    missing = np.isnan(np.asarray(cluster_features.unchecked(X, codebook), dtype=float)).any(axis=1)
    on_codeword = squared_euclidean(X, codebook).min(axis=1) == 0
    return on_codeword[missing].all() if missing.any() else None


@cluster_features.mistake("clusters-as-features", symptom=is_nan_only_on_codewords)
def root_of_negative_rounding(X, codebook):
    """Rounding makes a squared distance just negative, and its root is NaN. Clip it at 0 first."""
    expanded = (X**2).sum(axis=1)[:, None] - 2 * X @ codebook.T + (codebook**2).sum(axis=1)
    return triangle(np.sqrt(expanded))
