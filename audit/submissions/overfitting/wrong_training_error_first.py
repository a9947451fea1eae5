"""A model with a high training error underfits, even if its validation error is acceptable."""


def diagnose(training_error, validation_error, target):
    if training_error > target:
        return "underfitting"
    return "overfitting" if validation_error > target else "good"
