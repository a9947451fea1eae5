"""The features are drawn with replacement."""


def sample_features(d, k, rng):
    return rng.choice(d, k)
