import json
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from p2pliar.games.decks import OwnDeck, Pair
from tests.p2pliar.standings.evenings import KEYS, VECTORS, evening, save, table
from tools.record_vectors.decks import deck_table
from ui.cli.main import main

HOSTILE = ("<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "{0}&amp;</title></style>")


@pytest.fixture
def run(tmp_path, capsys, one_core):
    def run(*words):
        code = main([*map(str, words), "--data-dir", str(tmp_path / ".data")])
        return code, *capsys.readouterr()

    return run


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(dict(attributes))

    def handle_data(self, data):
        self.text += data


def test_standings_print_json_and_note_other_files_apart(run, tmp_path):
    evening(tmp_path)
    (tmp_path / "photo.jpg").touch()
    code, out, err = run("standings", tmp_path, "--json")
    players = json.loads(out)["players"]
    assert (code, sum(row["points"] for row in players)) == (0, 3 * 18) and "photo.jpg" in err
    assert {(row["fingerprint"], row["played"]) for row in players} == {(key, 3) for key in KEYS[:3]}
    assert run("standings", tmp_path)[1].splitlines()[1].split()[:2] == ["1", players[0]["name"]]


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["missing"], 2, "no file or folder"),
        (["records/expected.json"], 2, "not a p2pliar match record"),
        (["records/dice.p2pliar", "records/damaged-bit.p2pliar"], 2, "altered"),
        (["records-2/dice-not-corroborated.p2pliar"], 3, "--uncorroborated"),
        (["records", "--since", "1/2/26"], 2, "2026-01-31"),
        (["records", "--game", "dive"], 2, "dice"),
    ],
)
def test_bad_input_is_explained(run, monkeypatch, words, code, said):
    monkeypatch.chdir(VECTORS)
    outcome = run("standings", *words)
    assert outcome[0] == code and said in outcome[2]


def test_a_record_is_never_written_over(run, tmp_path):
    first, last = evening(tmp_path, 2)
    before = last.read_bytes()
    for suffix in ("html", "csv"):
        (tmp_path / f"renamed.{suffix}").write_bytes(before)
    assert run("recap", first, last)[0] == run("recap", first, tmp_path / "renamed.html")[0] == 2
    assert run("standings", "--csv", last, first)[0] == 2
    assert run("standings", "--csv", tmp_path / "renamed.csv", first)[0] == 2
    assert {path.read_bytes() for path in (last, *tmp_path.glob("renamed.*"))} == {before}


def test_the_recap_keeps_players_text_as_text_and_loads_nothing(run, tmp_path):
    evening(tmp_path, 2, names=HOSTILE, title=HOSTILE[2])
    pairs = tuple(Pair(f"<img src={n}> is here.", f"<img src={n}> is not here.") for n in range(11))
    lair = deck_table(OwnDeck("Ours", pairs))
    lair.play()
    save(tmp_path, "2026-03-06-1900-lair", lair)
    assert run("recap", tmp_path, tmp_path / "recap.html")[0] == 0
    page = Page(tmp_path / "recap.html")
    assert "polyline" in page.tags and page.tags.isdisjoint({"script", "img", "link", "a"})
    assert page.attributes.isdisjoint({"src", "href", "onerror"}) and "url(" not in page.text
    wanted = (*HOSTILE, *KEYS[:3], "laid “<img src=", "p2pliar audit")
    assert [each for each in wanted if each not in page.text] == []
    assert str(tmp_path) not in page.text


def test_the_recap_of_one_match_names_its_winner_or_says_why_it_has_none(run, tmp_path):
    page, (winner,) = tmp_path / "recap.html", table(0).players[0].end.winners
    assert run("recap", save(tmp_path, "one", table(0)), page)[0] == 0
    assert f"{table(0).charter.names[winner]} wins" in Page(page).text
    assert run("recap", VECTORS / "records-2/dice-not-corroborated.p2pliar", page)[0] == 3
    assert "rests on a minority" in Page(page).text and " wins" not in Page(page).text


def test_nothing_that_a_phone_starts_loads_the_ratings():
    script = (
        "import pkgutil, sys, ui.present, ui.web.app.phone\n"
        "for each in pkgutil.walk_packages(ui.present.__path__, 'ui.present.'): __import__(each.name)\n"
        "sys.exit(any(name.startswith(('openskill', 'p2pliar.standings')) for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=VECTORS.parents[1]).returncode == 0
