from datetime import date

import pytest

from core.domain.dates import with_date


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Tribunal on Friday", "Tribunal on Friday (5 Sep 2025)"),
        ("Tribunal on 5 September", "Tribunal on 5 September (2025)"),
        ("Tribunal on 5 Sep 2025", "Tribunal on 5 Sep 2025"),
        ("Tribunal, moved from 15 Sep", "Tribunal, moved from 15 Sep (5 Sep 2025)"),
    ],
)
def test_words_gain_only_the_part_of_the_date_that_they_lack(words, shown):
    assert with_date(words, date(2025, 9, 5)) == shown
