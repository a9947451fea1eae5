from typing import Any

import numpy as np

from mlkata.figure import Canvas, figure


@figure(
    caption="A ring, convolved with a kernel that takes right minus left. The output is bright "
    "where the image brightens from left to right and dark where it darkens. Pooling keeps the "
    "bright edges, at half the resolution.",
    alt="Three images: a ring, its bright and dark vertical edges, and a coarser copy of those.",
    size=(6.6, 2.6),
)
def draw(canvas: Canvas, code: Any) -> None:
    radius = np.hypot(*(np.indices((18, 18)) - 8.5))
    image = 1.0 * ((radius > 3) & (radius < 7))
    edges = np.asarray(code.convolve_2d(image, np.outer([1.0, 2, 1], [1, 0, -1])))
    panels = {"image": image, "convolved": edges, "pooled": code.max_pool(edges, 2)}
    for axes, (title, pixels) in zip(canvas.subplots(1, 3), panels.items(), strict=True):
        low, high = (0, 1) if title == "image" else (-4, 4)
        axes.imshow(pixels, vmin=low, vmax=high, interpolation="nearest")
        axes.set(title=title, xlabel="column", ylabel="row", xticks=[], yticks=[])
