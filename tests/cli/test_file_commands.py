"""`rangeband check`, `inspect`, `odds` and `play`, and how `build` reads scenarios."""

import io
import json
import re
from pathlib import Path

import pytest

from rangeband.cli.main import main
from rangeband.cli.site.scenarios import scenario_files
from rangeband.formats.files import read_file
from rangeband.formats.save import check_history, save_text
from support.duel import DUEL, TALON, changed, duel_journal
from support.random_battles import SCENARIOS, played, scenario_path


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that has duel.json, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    write("duel.json", DUEL)
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


def write(name, *values):
    Path(name).write_text("".join(json.dumps(value) + "\n" for value in values))


def saved(name="out.json"):
    return read_file(Path(name)).journal


def test_check_reports_on_every_file_before_it_fails(run):
    write("ship.json", {**TALON["model"], "armour": 2})
    Path("cut.json").write_text(json.dumps(DUEL)[:50])
    status, out, err = run("check", "cut.json", "missing.json", ".", "duel.json", "ship.json")
    assert status == 2
    assert re.findall(r"(\S+): OK", out) == ["duel.json", "ship.json"]
    cut, missing, folder, warning = err.splitlines()
    assert re.search(r"cut\.json: line 1, column \d+: .*cut off", cut)
    assert ("missing.json" in missing, "folder" in folder, '"armor"' in warning) == (True, True, True)
    assert run("check", "duel.json", "ship.json")[0] == 0


def test_check_finds_a_checkpoint_that_the_journal_does_not_lead_to(run):
    write("save.json", changed(json.loads(save_text(duel_journal())), ("checkpoint", "title"), "Other"))
    status, _, err = run("check", "save.json")
    assert (status, "save.json: checkpoint" in err) == (2, True)


def test_inspect_gives_footprints_moves_bands_and_contacts_from_both_ends(run):
    write("duel.json", {**DUEL, "colour": "red"})
    status, out, err = run("inspect", "duel.json", "--json")
    talon, barge = json.loads(out)["ships"].values()
    assert (status, "warning" in err) == (0, True)
    assert (talon["footprint"], talon["move"], barge["footprint"], barge["move"]) == ([1, 1], 9, [4, 2], 3)
    assert talon["bands"] == {"close": 3, "short": 9, "medium": 18, "long": 36, "extreme": 60}
    assert talon["contacts"] == {"barge": {"distance": 10, "band": "medium", "arcs": ["fore"]}}
    assert barge["contacts"] == {"talon": {"distance": 10, "band": "short", "arcs": ["port"]}}


def test_past_extreme_a_contact_has_no_band(run):
    write("duel.json", changed(DUEL, ("ships", 1, "at"), [71, 10]))
    talon = json.loads(run("inspect", "duel.json", "--json")[1])["ships"]["talon"]
    assert talon["contacts"]["barge"] == {"distance": 61, "band": None, "arcs": ["fore"]}


@pytest.mark.parametrize("commands", [0, 1, 2, 3])
def test_play_takes_each_command_that_inspect_lists(run, commands):
    Path("save.json").write_text(save_text(played("first-flight", 0, commands)[0]))
    rows = [row for row in run("inspect", "save.json")[1].splitlines() if "{" in row and "(add " not in row]
    assert rows
    for row in rows:
        Path("moves").write_text(row[row.index("{") :], encoding="utf-8")
        assert run("play", "save.json", "--commands", "moves", "--save", "out.json")[::2] == (0, "")


def test_control_characters_in_names_do_not_reach_the_terminal(run):
    write("duel.json", changed({**DUEL, "title": "\x1b[2J"}, ("ships", 0, "name"), "A\x1b]0;\x07\x9b\u202e"))
    write("moves", {"do": "place", "ship": "talon", "at": [1, 1]})
    write("off.json", changed(json.loads(Path("duel.json").read_text()), ("ships", 0, "at"), [99, 0]))
    play = ("play", "duel.json", "--commands", "moves", "--save", "out.json")
    for words in (("check", "duel.json"), ("check", "off.json"), ("inspect", "duel.json"), play):
        text = "".join(run(*words)[1:])
        assert "\\x1b" in text
        assert text.replace("\n", "").isprintable()


def test_odds_are_exact(run):
    assert json.loads(run("odds", "yygpp", "--json")[1])["success"] == pytest.approx(6455 / 9216, abs=1e-12)
    assert re.search(r"Success +34\.38%", run("odds", "1g", "1p")[1])


@pytest.mark.parametrize(("pool", "words"), [("yyq", "q"), ("g" * 101, "100")])
def test_a_bad_pool_is_refused(run, pool, words):
    status, out, err = run("odds", pool, "--json")
    assert (status, out, words in err) == (2, "", True)


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize(
    "line", [lambda entry: entry["command"], lambda entry: entry], ids=["command", "entry"]
)
def test_replaying_a_journal_gives_the_same_save(run, name, line):
    journal, _ = played(name, seed=7, commands=50)
    write("moves", *map(line, journal.entries))
    assert run("play", scenario_path(name), "--commands", "moves", "--seed", 7, "--save", "out.json")[0] == 0
    assert Path("out.json").read_text() == save_text(journal)


def test_a_save_plays_on_with_its_own_dice(run):
    journal, _ = played("convoy", seed=7, commands=40)
    write("moves", *journal.entries[1:])
    Path("out.json").write_text(save_text(played("convoy", seed=7, commands=1)[0]))
    assert run("play", "out.json", "--commands", "moves", "--save", "out.json")[0] == 0
    assert vars(saved()) == vars(journal)


def test_a_new_seed_for_a_save_is_one_more_entry_of_its_history(run):
    journal, _ = played("convoy", seed=7, commands=10)
    Path("save.json").write_text(save_text(journal))
    write("moves")
    assert run("play", "save.json", "--commands", "moves", "--seed", 8, "--save", "out.json")[0] == 0
    reseeded = saved()
    check_history(reseeded)
    assert reseeded.battle.seed == 8
    reseeded.undo()
    assert reseeded.battle == journal.battle


def test_play_reads_standard_input_and_prints_the_log(run, monkeypatch):
    lines = '\ufeff# A comment\r\n\r\n{"do": "note", "text": "Olá"}\r\n'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    assert run("play", "duel.json", "--commands", "-", "--save", "out.json") == (0, "Note: Olá\n", "")
    assert saved().battle.seed == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"do": "place", "ship": "nobody"}', 'moves: line 3: There is no ship "nobody"'),
        ('{"do": "plase"}', '"place"'),
        ('{"do": "note", "txt": "x"}', "moves: line 3: unknown key"),
        ('{"do": note}', "moves: line 3, column 8"),
        ("5", "moves: line 3: expected an object"),
        ('[\n{"do": "roll_all"}\n]', "moves: line 3: expected an object, whole and alone on its line"),
    ],
)
def test_a_bad_command_is_named_by_its_line_and_nothing_is_written(run, line, words):
    Path("moves").write_text(f'{{"do": "start"}}\n\n{line}\n')
    Path("out.json").write_text("earlier")
    status, out, err = run("play", "duel.json", "--commands", "moves", "--save", "out.json")
    assert (status, out, words in err) == (2, "", True)
    assert Path("out.json").read_text() == "earlier"


@pytest.mark.parametrize("out", ["duel.json", "no/folder.json", "."])
def test_a_save_that_cannot_or_must_not_be_written_is_refused(run, out):
    write("moves")
    status, _, err = run("play", "duel.json", "--commands", "moves", "--save", out)
    assert (status, err.startswith(f"rangeband: {out}: ")) == (2, True)
    assert json.loads(Path("duel.json").read_text()) == DUEL
    assert sorted(path.name for path in Path().iterdir()) == ["duel.json", "moves"]


@pytest.mark.parametrize(
    ("more", "held"),
    [({}, "1 crew member"), ({"models": {"talon": TALON["model"]}}, "1 model and 1 crew member")],
)
def test_check_counts_what_a_ship_file_holds(run, more, held):
    write("crew.json", {"format": "rangeband-ships", "version": 1, "crews": {"ace": {"name": "Ace"}}, **more})
    assert f"a ship file with {held}" in run("check", "crew.json")[1]


def test_a_ship_file_is_no_battle(run):
    write("ship.json", TALON["model"])
    status, _, err = run("inspect", "ship.json")
    assert (status, "ship file" in err) == (2, True)


def test_build_refuses_a_scenario_that_would_not_open(run):
    write("duel.json", changed(DUEL, ("ships", 0, "side"), "green"))
    status, _, err = run("build", "site", "--scenarios", ".")
    assert (status, "duel.json: ships[0].side" in err, Path("site").exists()) == (2, True, False)


def test_the_site_has_the_schema_and_each_scenario_as_strict_json(tmp_path):
    (tmp_path / "duel.json").write_text("// Mine\n" + json.dumps(DUEL), encoding="utf-16")
    files = scenario_files(tmp_path)
    assert json.loads(files["scenarios/duel.json"].decode("utf-8")) == DUEL
    assert json.loads(files["scenario.schema.json"])["required"] == ["format", "version"]
