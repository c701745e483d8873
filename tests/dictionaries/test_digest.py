import gzip
from hashlib import sha256

import pytest

from wn_homonymy.dictionaries import dictionary_digest
from wn_homonymy.pipeline.recipe import DictionarySource
from wn_homonymy.pipeline.sources import locate_dictionary
from wn_homonymy.support.errors import InputError

DEBIAN_12, DEBIAN_13 = "Tue Feb 15 10:31:36 2022", "Wed Jan 1 06:29:01 2025"


def gcide(time, body="Bank"):
    header = "00-database-info\n   This file was converted from the original database on:\n"
    return f"{header}             {time}\n\n{body}\n".encode()


def version_1_checksum(content):
    return sha256(sha256(content).hexdigest().encode()).hexdigest()


@pytest.fixture
def write(tmp_path_factory):
    def write(content):
        (path := tmp_path_factory.mktemp("dictd") / "gcide.dict.dz").write_bytes(gzip.compress(content))
        return path

    return write


def test_gcides_checksum_covers_its_text_and_not_the_time_of_its_build(write):
    old, new, other = (
        dictionary_digest("gcide", write(gcide(*x))) for x in ([DEBIAN_12], [DEBIAN_13], [DEBIAN_13, "Bark"])
    )
    assert version_1_checksum(gcide(DEBIAN_12)) == old == new != other


@pytest.mark.parametrize("pinned", [DEBIAN_12, DEBIAN_13])
def test_a_version_1_recipe_still_finds_its_gcide(write, pinned):
    checksum = version_1_checksum(gcide(pinned))
    assert locate_dictionary(DictionarySource(kind="gcide", path=write(gcide(DEBIAN_13)), checksum=checksum))
    with pytest.raises(InputError, match="wrong checksum"):
        locate_dictionary(
            DictionarySource(kind="gcide", path=write(gcide(pinned, "Bark")), checksum=checksum)
        )
