import sys

import pytest

from desktop import menu_entry


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has desktop entries")
def test_the_entry_starts_the_app_from_a_folder_with_an_awkward_name(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/opt/100% $ure/thoughtline")
    menu_entry.add_to_menu()
    entry = (tmp_path / "applications" / "thoughtline.desktop").read_text()
    assert r'Exec="/opt/100%% \\$ure/thoughtline"' in entry.splitlines()
