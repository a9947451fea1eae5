"""Returns the mean of the posterior instead of its mode."""


def categorical_map(counts, a):
    return (counts + a) / (counts.sum() + len(counts) * a)
