"""Using a release: looking words up, and annotating files."""
