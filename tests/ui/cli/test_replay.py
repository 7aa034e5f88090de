import pytest

from ui.cli.main import main


@pytest.mark.parametrize("content", [None, b"", b"not a record"])
def test_what_is_no_record_is_one_sentence_and_no_window(tmp_path, capsys, content):
    path = tmp_path / "match.p2pliar"
    if content is not None:
        path.write_bytes(content)
    assert main(["replay", str(path), "--data-dir", str(tmp_path)]) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert "match.p2pliar" in sentence
