"""Scores submissions, one at a time or a class at once, and makes assignments."""
