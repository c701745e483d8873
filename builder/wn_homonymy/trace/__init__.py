"""Say where each lemma came from, and how it sounds. docs/descent.md explains the method."""
