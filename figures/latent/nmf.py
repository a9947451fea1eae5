from typing import Any

import numpy as np
from sklearn.datasets import load_digits

from mlkata.figure import Canvas, figure


@figure(
    caption="Eight factors of images of digits. Red is positive, blue is negative and white is "
    "zero. Those of PCA mix both signs all over the image. Those of NMF are strokes on an empty "
    "background, which add up to digits.",
    alt="Two rows of eight small images. The upper ones are mottled red and blue. The lower ones "
    "each show a few red strokes.",
    size=(6.6, 2.4),
)
def draw(canvas: Canvas, code: Any) -> None:
    X = load_digits().data[:300]
    factors = {
        "PCA": np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[2][:8],
        "NMF": code.fit_nmf(X, 8, np.random.default_rng(0))[1],
    }
    for axes, (name, W) in zip(canvas.subplots(2, 1), factors.items(), strict=True):
        images = (W / np.abs(W).max(axis=1, keepdims=True)).reshape(8, 8, 8)
        strip = np.hstack(list(np.pad(images, [(0, 0), (0, 0), (0, 1)], constant_values=np.nan)))
        axes.imshow(strip[:, :-1], cmap="RdBu_r", vmin=-1, vmax=1, interpolation="nearest")
        axes.set(ylabel=name, xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
    axes.set_xticks(9 * np.arange(8) + 3.5, labels=range(1, 9))
    axes.set_xlabel("factor")
