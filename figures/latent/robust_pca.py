from typing import Any

import numpy as np

from mlkata.figure import Canvas, Slider, figure


@figure(
    caption="A smooth table of rank 2, in which 3% of the entries are corrupted, and two fits of "
    "rank 2. As the corruption grows, least squares smears it along whole rows and columns. The "
    "robust fit hardly changes. Each error is the root mean square distance from the clean table.",
    alt="Three images: a smooth pattern with scattered spots, a streaky copy, and a clean copy.",
    slider=Slider("size of the corruption", [0, 2, 4, 6, 8, 10], 8),
    size=(6.6, 2.9),
)
def draw(canvas: Canvas, code: Any, size: float) -> None:
    rng, t = np.random.default_rng(0), np.linspace(0, 2 * np.pi, 30)
    clean = np.outer(np.cos(t), np.sin(t + 1)) * 1.5 + np.outer(np.sin(t), np.cos(2 * t)) * 1.2
    X = clean.copy()
    X.flat[rng.choice(X.size, 27, replace=False)] += size * rng.choice([-1, 1], 27)
    U, s, Vt = np.linalg.svd(X)
    Z, W = code.fit_robust_pca(X, 2, 0.1, rng)
    tables = {"data": X, "least squares": U[:, :2] * s[:2] @ Vt[:2], "robust": Z @ W}
    panels = canvas.subplots(1, 3)
    for axes, (name, table) in zip(panels, tables.items(), strict=True):
        axes.imshow(table, vmin=-2.5, vmax=2.5, interpolation="nearest")
        error = np.sqrt(np.mean((table - clean) ** 2))
        axes.set(title=f"{name}\nerror {error:.2f}", xlabel="column", xticks=[], yticks=[])
    panels[0].set_ylabel("row")
