"""A release as a static site that any file host can serve. Nothing is uploaded. Start with `run.publish`."""
