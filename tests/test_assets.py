import assets


def test_a_file_that_a_windows_editor_saved_reads_the_same(tmp_path, monkeypatch):
    file = tmp_path / "own.toml"
    file.write_text('title = "Café check-in"\n', encoding="utf-8-sig", newline="\r\n")
    monkeypatch.setattr(assets, "path", tmp_path.joinpath)
    assert assets.toml(file.name) == {"title": "Café check-in"}
