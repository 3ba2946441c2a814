"""A home as 0.1.0 left it, with the users "Ana", "ana" and "ana ", an edited skill and one episode.

Ana is allergic to peanuts and has allowed beef. ana is a vegetarian. The third has an allergy that was
stored unread, as "allergic to wheat". The first two each have a note on their medicine.
"""

import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from carryon.config.settings import Settings
from carryon.episodes.audit import audit
from carryon.episodes.reader import Episode
from carryon.memory import editing
from carryon.memory.database import FILE_NAME, Database
from carryon.memory.entries import Change, Fact, Turn
from carryon.memory.lexicon import Lexicon
from carryon.memory.suitability import Suitability
from carryon.memory.users import UserMemory
from carryon.skills.library import Library
from carryon.world.catalogue import load_catalogue

SAMPLE = Path(__file__).parents[1] / "samples" / "home-0.1.0.tar.xz"


@pytest.fixture
def home():
    with tarfile.open(SAMPLE) as sample:
        sample.extractall(Settings().home, filter="data")
    return Settings().home


@pytest.mark.parametrize("name", ["Ana", "ana", " ANA"])
def test_the_restrictions_of_every_spelling_hold(home, name):
    lexicon = Lexicon(load_catalogue("lunch"))
    suitability = Suitability(lexicon, UserMemory(Database(home), name).facts())
    answers = [suitability.of(food).answer for food in ("peanut bar", "steak", "bread", "carrot")]
    assert answers == ["forbidden", "forbidden", "forbidden", "unknown"]  # an unread entry also doubts


def test_nothing_else_is_lost_and_the_history_ends_in_what_stands(home):
    database = Database(home)
    ana = UserMemory(database, "Ana")
    assert editing.users(database) == ["ana"] and len(ana.export()["turns"]) == 3
    assert {fact.value for fact in ana.facts() if fact.kind == "note"} == {"one tablet", "two tablets"}
    merged, version = set(ana.facts()), len(ana.history())
    editing.roll_back(ana, 0, "test")
    assert ana.facts() == []
    editing.roll_back(ana, version, "test")
    assert set(ana.facts()) == merged


def test_the_skills_and_the_episode_open(home):
    assert Library(home).current().skill().carry_height == 0.3
    (path,) = (home / "episodes").iterdir()
    assert Episode(path).status.request.user == "Ana"
    assert audit(path, home).problems == []


def test_merged_doubts_cover_all_that_either_did(tmp_path):
    Database(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old, old:
        old.executemany(
            "INSERT INTO facts (user, kind, subject, value, person, conversation, source, origin) "
            "VALUES (?, 'unclear', ?, ?, '', '', '', '')",
            [("Bo", "a", "egg"), ("bo", "a", "soy"), ("Bo", "b", ""), ("bo", "b", "soy")],
        )
        old.execute("PRAGMA user_version = 1")
    facts = UserMemory(Database(tmp_path), "BO").facts()
    assert facts == [Fact("unclear", "a", "soy, egg"), Fact("unclear", "b")]


def test_a_copy_of_the_file_alone_is_whole_after_every_change(tmp_path):
    memory = UserMemory(Database(tmp_path / "home"), "ada")
    memory.apply([Change(Fact("allergy", "peanut"))], "", "said")
    memory.add_turn("c", Turn("said", "reply"))
    shutil.copy(tmp_path / "home" / FILE_NAME, tmp_path)
    assert UserMemory(Database(tmp_path), "ada").export() == memory.export()


def test_an_erasure_leaves_nothing_in_the_memory_while_another_process_has_it_open(home):
    graph = Database(home)
    UserMemory(graph, "bob").facts()
    UserMemory(Database(home), "ANA").erase()
    stored = b"".join(path.read_bytes() for path in home.glob(f"{FILE_NAME}*")).lower()
    assert not any(word in stored for word in (b"tablets", b"allergic", b"vegetarian"))
