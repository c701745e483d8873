"""Decisions about single wordforms that outlive a rebuild."""
