from .test_scale import double


@double.mistake("task")
def two_added(x):
    """You add 2. Multiply by it."""
    return x + 2
