"""The margin itself is squared, not its distance from 1."""


def squared_loss(m):
    return 0.5 * m**2
