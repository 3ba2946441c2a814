import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from carryon.cli.main import app
from carryon.errors import CarryOnError
from carryon.skills.library import BASE, Library, Revision
from carryon.skills.schema import Skill, admit


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "home")


def skills(*arguments):
    result = CliRunner().invoke(app, ["skills", *map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def test_the_base_skill_is_the_papers_and_sets_every_value(library):
    base = library.version(BASE)
    assert base.rules == {"all": Skill().model_dump()}
    skill = base.skill("anything", "long")
    assert (skill.attempts, skill.max_tilt, skill.max_offset, skill.search_views) == (1, 0, 0, 0)


def test_the_shipped_library_was_made_by_reflection_alone_and_reading_it_writes_nothing(library):
    _, *learned = library.versions()
    assert learned and all(version.origin == "reflection" and version.replays for version in learned)
    assert not library.folder.exists()


def test_an_objects_values_prevail_over_its_shapes_and_those_over_the_rest(library):
    library.edit("object:Soup_Can", {"grasp_depth": 0.01}, "ada")
    library.edit("shape:tall", {"grasp_depth": 0.04, "carry_height": 0.3}, "ada")
    version = library.edit("all", {"grasp_depth": 0.02}, "ada")
    seen = [version.skill(*key) for key in [("soup can", "tall"), ("bottle", "tall"), ("bar", "long")]]
    assert [(s.grasp_depth, s.carry_height) for s in seen] == [(0.01, 0.3), (0.04, 0.3), (0.02, 0.2)]


def test_a_rollback_restores_the_values_and_changes_no_earlier_file(library):
    shipped, edited = library.current(), library.edit("all", {"travel_speed": 0.1}, "ada")
    files = {path: path.read_bytes() for path in library.folder.iterdir()}
    assert library.roll_back(shipped.number).rules == shipped.rules == library.current().rules
    assert library.version(edited.number) == edited
    assert all(path.read_bytes() == content for path, content in files.items())


@pytest.mark.parametrize(
    ("scope", "changes", "cause"),
    [
        ("all", {}, "changes nothing"),
        ("all", {"code": "import os"}, "unknown key"),
        ("all", {"travel_speed": 5}, "less than or equal to 0.5"),
        ("all", {"travel_speed": float("nan")}, "travel_speed"),
        ("all", {"attempts": True}, "integer"),
        ("all", {"attempts": "3"}, "integer"),
        ("all", {"hand_back": "never"}, "above destination"),
        ("shape:round", {"attempts": 2}, "Unknown shape"),
        ("can", {"attempts": 2}, "object:NAME"),
    ],
)
def test_admission_refuses_with_the_cause_and_keeps_nothing(library, scope, changes, cause):
    with pytest.raises(CarryOnError, match=cause):
        library.edit(scope, changes, "ada")
    assert not library.folder.exists()


@given(st.sampled_from(["grasp_depth", "max_tilt", "travel_speed", "carry_height"]), st.floats(-1, 1))
def test_a_number_is_admitted_exactly_if_it_is_within_its_bounds(name, value):
    low, high = (Skill.model_json_schema()["properties"][name][end] for end in ("minimum", "maximum"))
    if low <= value <= high:
        assert admit({name: value}) == {name: value}
    else:
        with pytest.raises(CarryOnError):
            admit({name: value})


def test_a_proposal_is_not_in_use_until_a_person_accepts_it_and_then_keeps_later_edits(library):
    revision = Revision(scope="shape:long", changes={"attempts": 2})
    proposal = library.add([revision], origin="reflection", standing="pending")
    assert library.current().skill("bar", "long").attempts != 2
    with pytest.raises(CarryOnError, match="never in use"):
        library.roll_back(proposal.number)
    library.edit("all", {"travel_speed": 0.1}, "ada")
    accepted = library.accept(proposal.number, "bob")
    assert (accepted.skill("bar", "long").attempts, accepted.skill().travel_speed) == (2, 0.1)
    with pytest.raises(CarryOnError, match="waits for nobody"):
        library.accept(proposal.number, "bob")


def test_edits_at_the_same_time_all_last(library):
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda i: library.edit(f"object:{i}", {"attempts": 2}, "ada"), range(12)))
    assert {f"object:{i}" for i in range(12)} <= library.current().rules.keys()


def test_a_file_that_was_edited_out_of_bounds_is_named_and_never_used(library):
    path = library.folder / f"{library.edit('all', {'travel_speed': 0.125}, 'ada').number}.json"
    path.chmod(0o644)
    path.write_text(path.read_text().replace("0.125", "9.0"))
    with pytest.raises(CarryOnError, match=f"{path.name}.*travel_speed"):
        library.current()


def test_the_commands_edit_compare_and_roll_back():
    before = skills("list")["current"]
    edited = skills("edit", "grasp_depth=0.03", "hand_back=after lift", "--scope", "object:can")["current"]
    assert skills("show")["revisions"][0]["changes"] == {"grasp_depth": 0.03, "hand_back": "after lift"}
    assert [d["new"] for d in skills("compare", before, edited)["differences"]] == [0.03, "after lift"]
    skills("rollback", before)
    assert skills("compare", before)["differences"] == []
    with pytest.raises(CarryOnError, match="no version 99"):
        skills("show", 99)
