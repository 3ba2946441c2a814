"""Foods as people type them, on the command line, on the page and in a catalogue's tags."""

import json

import pytest
import yaml
from typer.testing import CliRunner

from carryon.cli.memory import app
from carryon.errors import CarryOnError
from carryon.memory import editing
from carryon.memory.database import Database
from carryon.memory.entries import Fact
from carryon.memory.foods import edible, read_foods, spellings
from carryon.memory.lexicon import Lexicon
from carryon.memory.suitability import Suitability
from carryon.memory.users import UserMemory
from carryon.world.catalogue import load_catalogue


def added(*arguments):
    result = CliRunner().invoke(app, ["add", *arguments, "--user", "ada", "--json"], catch_exceptions=False)
    return [(entry["subject"], entry["value"]) for entry in json.loads(result.stdout)["entries"]]


@pytest.mark.parametrize(
    ("typed", "subjects"),
    [
        (["allergy", "wheat", "peanut"], ["wheat", "peanut"]),
        (["allergy", "allergic to peanuts"], ["peanut"]),
        (["allergy", "peanuts, shellfish"], ["peanut", "shellfish"]),
        (["allergy", "Peanuts."], ["peanut"]),
        (["allergy", "Severe tree-nut allergy; prawns & EGGS"], ["tree nut", "shrimp", "egg"]),
        (["allergy", "\ufeffsoya\uff0csulphites and cats"], ["soy", "sulphite", "cat"]),
        (["allergy", "other: Durian"], ["durian"]),
        (["avoid", "Peanut bars"], ["peanut bar"]),
        (["avoid", "gluten-free"], ["gluten"]),
        (["only", "vegetables, bread"], ["vegetable, bread"]),
        (["diet", "Vegetarian and halal", "celiac"], ["vegetarian", "halal", "coeliac"]),
        (["like", "carrots/bread"], ["carrot", "bread"]),
        (["like", "Red socks"], ["red socks"]),
    ],
)
def test_typed_foods_are_understood(typed, subjects):
    assert added(*typed) == [(subject, "") for subject in subjects]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (["allergy", "penuts"], "nearest are 'peanut'"),
        (["allergy", "wheat, shelfish"], "nearest are 'shellfish'"),
        (["allergy", "wheat peanut"], "commas"),
        (["allergy", "wheat", "since childhood"], "no known food"),
        (["allergy", "vegan"], "no known food"),
        (["allergy", "?"], "needs a name"),
        (["only", "no meat"], "no known food"),
        (["allowed", "gluten free"], "no known food"),
    ],
)
def test_what_is_not_understood_is_refused_whole(typed, words):
    with pytest.raises(CarryOnError, match=words):
        added(*typed)
    assert added("like", "bread") == [("bread", "")]


def test_every_known_spelling_is_read_as_its_food():
    for spelling, name in spellings().items():
        if name in edible():
            assert read_foods(f"{spelling.upper()}.") == [name]


def test_a_note_is_stored_as_typed():
    note = ("Prawns_2", "Give 0,3 mg; call Dr. McKay\n  at once")
    assert added("note", *note) == [note]


def test_an_edit_overwrites_no_other_entry(tmp_path):
    ada = UserMemory(Database(tmp_path), "ada")
    for subject in ("a", "b"):
        editing.add(ada, Fact("note", subject, subject), None, "test")
    with pytest.raises(CarryOnError, match="already"):
        editing.edit(ada, 2, "a", None, "test")
    assert len(ada.facts()) == 2


def verdict(folder, tags, allergy="peanut", name="bar"):
    scene = folder / "scene.yml"
    scene.write_text(yaml.safe_dump({"catalogue": {"objects": [{"name": name, "tags": tags}]}}))
    return Suitability(Lexicon(load_catalogue(str(scene))), [Fact("allergy", allergy)]).of(name).answer


@pytest.mark.parametrize(
    "tag",
    ["peanut/soy", "soy+peanuts", "Peanuts.", "contains:peanut", "peanut, gluten free", "peanut gluten-free"],
)
def test_a_tag_declares_every_food_in_it(tmp_path, tag):
    assert verdict(tmp_path, [tag]) == "forbidden"


@pytest.mark.parametrize(("tag", "food"), [("penut", "peanut"), ("soy/mlik", "milk"), ("glutten", "gluten")])
def test_a_misspelt_tag_is_refused_when_the_scene_is_loaded(tmp_path, tag, food):
    with pytest.raises(CarryOnError, match=f"tags.1.*Did you mean '{food}'"):
        verdict(tmp_path, ["food", tag])


def test_words_that_only_resemble_foods_are_plain_tags(tmp_path):
    assert verdict(tmp_path, ["beach", "floor", "dish", "daily", "drinkware"], "flour") == "fine"
    assert verdict(tmp_path, ["bread", "diary"], "dairy") == "forbidden"


def test_an_untagged_thing_that_is_named_after_an_allergen_is_asked_about(tmp_path):
    assert verdict(tmp_path, [], name="peanut bar") == "unknown"
    assert verdict(tmp_path, ["container"], name="peanut jar") == "fine"


@pytest.mark.parametrize("stored", ["allergic to peanuts", "shellfish, peanuts", "peanuts.", "penuts"])
def test_an_allergy_that_was_stored_unread_still_forbids(tmp_path, stored):
    assert verdict(tmp_path, ["peanut"], stored) == "forbidden"
