"""The claims about each exercise, and its catalogue of mistakes."""
