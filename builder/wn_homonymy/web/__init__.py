"""The dataset as pages and linked data. `serve` and `publish` both show a `Site`."""
