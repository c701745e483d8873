"""From evidence to lemmas."""
