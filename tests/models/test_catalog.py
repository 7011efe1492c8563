import re

import pytest

from models import catalog


@pytest.mark.parametrize(
    ("gigabytes", "best"), [(4, "starter"), (6.4, "starter"), (7.7, "standard"), (64, "standard")]
)
def test_the_recommendation_follows_the_memory(gigabytes, best):
    assert catalog.recommended(int(gigabytes * catalog.GB)).id == best


@pytest.mark.parametrize("entry", catalog.CATALOG, ids=lambda entry: entry.id)
def test_every_file_is_pinned(entry):
    assert re.fullmatch("[0-9a-f]{40}", entry.revision)
    assert entry.files
    assert all(re.fullmatch("[0-9a-f]{64}", sha256) for sha256 in entry.files.values())
