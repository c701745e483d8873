import pytest
from linked_data import glossed, host, http, release, server, site  # noqa: F401

from wn_homonymy.sparql.store import open_store
from wn_homonymy.view import open_view


@pytest.fixture(scope="session")
def store(release):  # noqa: F811
    return open_store(open_view(release))
