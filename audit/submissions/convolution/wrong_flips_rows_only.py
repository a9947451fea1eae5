"""Flips the kernel along its first axis only."""

import numpy as np


def convolve_2d(image, kernel):
    windows = np.lib.stride_tricks.sliding_window_view(image, kernel.shape)
    return (windows * kernel[::-1]).sum(axis=(2, 3))
