"""np.fliplr reverses axis 1, which in a stack of images is top to bottom."""

import numpy as np


def flip_images(images):
    return np.fliplr(images)
