from linked_data import glossed, host, http, release, server, site  # noqa: F401
