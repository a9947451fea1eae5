"""The error is computed in the image's own type, which may be 8-bit integers."""

import numpy as np
from scipy.spatial.distance import cdist


def distortion(image, codebook):
    pixels = image.reshape(-1, image.shape[2])
    return float(np.sum((pixels - codebook[cdist(pixels, codebook).argmin(axis=1)]) ** 2))
