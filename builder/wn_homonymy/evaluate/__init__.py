"""Scores for a layer or a method against gold annotations."""
