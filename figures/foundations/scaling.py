from typing import Any

import numpy as np
from sklearn.datasets import load_wine

from mlkata.figure import COLOURS, MARKERS, Canvas, figure


@figure(
    caption="Wines of three kinds. The shading gives each place the kind of the nearest wine. In "
    "the original units, proline is so much larger that alcohol hardly counts, and the regions are "
    "flat stripes. After standardisation both features count.",
    alt="The same scatter plot twice: over horizontal stripes, and over irregular regions.",
)
def draw(canvas: Canvas, code: Any) -> None:
    wines, kinds = load_wine(return_X_y=True)
    X, y = wines[::3, [0, 12]], kinds[::3]
    across, up = np.meshgrid(np.linspace(11, 15, 50), np.linspace(250, 1750, 110))
    grid = np.column_stack([across.ravel(), up.ravel()])
    views = {
        "original units": (X, grid),
        "standardised": (code.standardize(X, X), code.standardize(X, grid)),
    }
    panels = canvas.subplots(1, 2, sharey=True)
    for axes, (title, (points, places)) in zip(panels, views.items(), strict=True):
        nearest = y[((places[:, None] - points) ** 2).sum(axis=2).argmin(axis=1)]
        for kind in range(3):
            region = (nearest == kind).reshape(across.shape)
            axes.contourf(across, up, region, [0.5, 1.5], colors=[COLOURS[kind]], alpha=0.2)
            axes.plot(*X[y == kind].T, MARKERS[kind], color=COLOURS[kind], markersize=4)
        axes.set(title=f"nearest, {title}", xlabel="alcohol")
    panels[0].set(ylabel="proline")
