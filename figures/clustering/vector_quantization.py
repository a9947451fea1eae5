from functools import cache
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import load_sample_image

from mlkata.figure import GREY, INK, Canvas, Slider, figure

SIZES = (2, 4, 8, 16, 32, 64)


@cache
def photograph() -> tuple[np.ndarray, list[np.ndarray]]:
    image = load_sample_image("china.jpg")[::6, ::6].copy()
    sample = image.reshape(-1, 3)[::5].astype(float)
    return image, [KMeans(k, n_init=1, random_state=0).fit(sample).cluster_centers_ for k in SIZES]


@figure(
    caption="A photograph in k colours chosen by k-means. More colours mean less error, and less "
    "compression. The photograph is by danielbuechele (CC BY 2.0), and comes with scikit-learn.",
    alt="Left: a small picture of a pagoda by a lake, in few colours. Right: the error rising with "
    "the compression ratio, with a point for each size of codebook.",
    slider=Slider("k", SIZES, start=8),
    size=(6.6, 2.8),
)
def draw(canvas: Canvas, code: Any, k: int) -> None:
    image, codebooks = photograph()
    codebook = codebooks[SIZES.index(k)]
    left, right = canvas.subplots(1, 2, width_ratios=[3, 2])
    decoded = code.decode(code.encode(image, codebook), codebook)
    left.imshow(np.round(decoded).astype(np.uint8), interpolation="none")
    left.set_axis_off()
    ratios = [code.compression_ratio(image.size // 3, 3, size, 8) for size in SIZES]
    errors = [np.sqrt(code.distortion(image, each) / image.size) for each in codebooks]
    right.plot(ratios, errors, ".-", color=GREY)
    right.plot(ratios[SIZES.index(k)], errors[SIZES.index(k)], "o", color=INK, markersize=8)
    right.set(xlabel="compression ratio", ylabel="root mean squared error", ylim=(0, None))
