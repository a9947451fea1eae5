import numpy as np


def convolve_1d(signal, kernel):
    return convolve_2d(signal[None], kernel[None])[0]


def full(A, B):
    shape = tuple(np.add(A.shape, B.shape) - 1)
    return np.fft.irfft2(np.fft.rfft2(A, shape) * np.fft.rfft2(B, shape), shape)


def convolve_2d(image, kernel):
    (h, w), (p, q) = image.shape, kernel.shape
    return full(image, kernel)[p - 1 : h, q - 1 : w]


def convolve_2d_gradients(image, kernel, upstream):
    return full(upstream, np.flip(kernel)), convolve_2d(np.flip(image), upstream)


def max_pool(image, size):
    h, w = (length - length % size for length in image.shape)
    rows = np.maximum.reduceat(image[:h, :w], np.arange(0, h, size), axis=0)
    return np.maximum.reduceat(rows, np.arange(0, w, size), axis=1)


def max_pool_gradient(image, size, upstream):
    out = np.zeros(image.shape)
    for (i, j), value in np.ndenumerate(upstream):
        block = np.s_[i * size : (i + 1) * size, j * size : (j + 1) * size]
        winners = image[block] == image[block].max()
        shares = winners * np.arange(1, size**2 + 1).reshape(size, size)
        out[block] = value * shares / shares.sum()
    return out
