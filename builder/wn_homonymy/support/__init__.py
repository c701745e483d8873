"""Plumbing that knows nothing of wordnets."""
