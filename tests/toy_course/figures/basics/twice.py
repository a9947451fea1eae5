import numpy as np

from mlkata.figure import figure


@figure("A line.", "A line.")
def draw(canvas, code):
    canvas.subplots().plot(code.quadruple(np.arange(3.0)))
