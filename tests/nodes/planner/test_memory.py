import json
import sqlite3
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from carryon.cli.memory import app
from carryon.errors import CarryOnError
from carryon.memory import editing
from carryon.memory.database import FILE_NAME, Database
from carryon.memory.entries import Change, Fact, Turn
from carryon.memory.places import SceneMemory
from carryon.memory.users import UserMemory

VEGAN = Change(Fact("diet", "vegan"))
WRITER = """
import itertools, sys
from pathlib import Path
from carryon.memory import editing
from carryon.memory.database import Database
from carryon.memory.entries import Change, Fact
from carryon.memory.users import UserMemory
memory = UserMemory(Database(Path(sys.argv[1])), sys.argv[2])
for i in itertools.count():
    memory.apply([Change(Fact("note", f"{i} {part}", "x" * 2000)) for part in range(20)], "", "said")
    print(i, flush=True)
"""


def test_a_kill_loses_nothing_acknowledged_and_leaves_no_half_write(tmp_path):
    for count in (3, 11, 20):
        user = f"user {count}"
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, tmp_path, user], stdout=subprocess.PIPE
        ) as writer:
            for _ in range(count):
                writer.stdout.readline()
            writer.kill()
            acknowledged = count + len(writer.stdout.readlines())
        database = Database(tmp_path)
        kept = len(UserMemory(database, user).facts())
        assert kept in (20 * acknowledged, 20 * acknowledged + 20)
        assert database.run("PRAGMA integrity_check").fetchone() == ("ok",)


def test_names_are_just_names(tmp_path):
    database = Database(tmp_path)
    awkward = st.sampled_from(["../../etc", "a/b", "小明", "عائشة", "%", "_", "' OR 1=1 --", "Ada", "a\0b"])

    @settings(max_examples=40)
    @given(awkward | st.text(min_size=1, max_size=30).filter(str.strip))
    def check(name):
        memory, other = UserMemory(database, name), UserMemory(database, f"{name}x")
        memory.apply([VEGAN], "", "said")
        memory.add_turn("shared id", Turn("secret", "reply"))
        assert other.export() == {"user": other.user, "entries": [], "history": [], "turns": []}
        assert other.erase() == 0
        assert memory.erase() == 1

    check()
    assert all(path.name.startswith(FILE_NAME) for path in tmp_path.iterdir())


def test_an_entry_id_is_no_way_into_another_users_memory(tmp_path):
    database = Database(tmp_path)
    UserMemory(database, "ada").apply([VEGAN], "", "said")
    with pytest.raises(CarryOnError, match="no memory entry"):
        UserMemory(database, "bob").fact(1)


def test_erasing_leaves_no_trace_in_the_file(tmp_path):
    memory = UserMemory(Database(tmp_path), "wilhelmina")
    memory.apply([Change(Fact("allergy", "zanzibar"))], "zanzibar makes me ill", "said")
    memory.add_turn("c", Turn("zanzibar", "noted"))

    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    assert b"zanzibar" in on_disk()
    memory.erase()
    assert b"zanzibar" not in on_disk() and b"wilhelmina" not in on_disk()


def test_a_new_place_replaces_the_old_and_a_look_outweighs_the_catalogue(tmp_path):
    scene, usual = SceneMemory(Database(tmp_path)), {"carrot": "pot"}
    scene.record({"garage": ["cup", "can"]})
    scene.record({"kitchen": ["cup"]})
    assert scene.whereabouts(usual) == {"cup": "kitchen", "can": "garage", "carrot": "pot"}
    scene.record({"pot": [], "garage": []})
    assert scene.whereabouts(usual) == {"cup": "kitchen"}


def test_a_damaged_or_newer_file_is_refused_and_kept(tmp_path):
    path = tmp_path / FILE_NAME
    sqlite3.connect(path).execute("PRAGMA user_version = 99")
    with pytest.raises(CarryOnError, match="newer"):
        Database(tmp_path)
    (tmp_path / "other").mkdir()
    path = tmp_path / "other" / FILE_NAME
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(CarryOnError, match="Cannot use the memory"):
        Database(path.parent)
    assert path.read_bytes() == b"not a database" * 100


def memory_command(*arguments):
    result = CliRunner().invoke(app, [*arguments, "--user", "ada", "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def test_what_the_command_line_changes_the_planner_obeys(lunch):
    lunch.say("I don't eat meat")
    (entry,) = memory_command("list")["entries"]
    assert (entry["subject"], entry["source"]) == ("meat", "I don't eat meat")

    (entry,) = memory_command("edit", str(entry["id"]), "--subject", "Carrots")["entries"]
    assert lunch.say("Give me the carrot").plan.decision == "decline"
    assert lunch.say("Give me the steak").targets == ["steak"]
    memory_command("forget", str(entry["id"]))
    memory_command("add", "allergy", "Groundnuts")
    assert lunch.say("Give me the peanut bar").plan.decision == "decline"

    actions = [row["action"] for row in memory_command("history")["history"]]
    assert actions == ["added", "forgotten", "added", "forgotten", "added"]
    assert memory_command("export")["turns"][0]["said"] == "I don't eat meat"
    assert memory_command("erase", "--yes")["erased"] == 1
    assert lunch.say("Give me the peanut bar").targets == ["peanut bar"]


def test_a_diet_that_nothing_would_enforce_is_refused():
    with pytest.raises(CarryOnError, match="Did you mean 'vegetarian'"):
        memory_command("add", "diet", "vegeterian")


def test_a_roll_back_restores_a_version_and_can_itself_be_undone(tmp_path):
    database = Database(tmp_path)
    ada, bob = UserMemory(database, "ada"), UserMemory(database, "bob")
    editing.add(bob, Fact("like", "bread"), None, "test")
    editing.add(ada, Fact("allergy", "Groundnuts"), None, "test")
    editing.add(ada, Fact("habit", "gym", "towel"), None, "test")
    early = ada.facts()
    editing.add(ada, Fact("habit", "gym", "keys"), None, "test")
    editing.forget(ada, ada.entries()[0]["id"], "test")
    editing.add(ada, Fact("diet", "vegan"), None, "test")
    late, version = ada.facts(), len(ada.history())

    editing.roll_back(ada, 2, "test")
    assert ada.facts() == early == [Fact("allergy", "peanut"), Fact("habit", "gym", "towel")]
    editing.roll_back(ada, version, "test")
    assert ada.facts() == late and len(bob.facts()) == 1 and editing.users(database) == ["ada", "bob"]
    with pytest.raises(CarryOnError, match="versions 0 to"):
        editing.roll_back(ada, -1, "test")
