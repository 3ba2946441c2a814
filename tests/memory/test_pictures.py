import pytest

from carryon.errors import CarryOnError
from carryon.memory import editing
from carryon.memory.database import Database
from carryon.memory.entries import Fact
from carryon.memory.users import UserMemory


def test_a_roll_back_never_deletes_a_picture(tmp_path):
    ada, cup = UserMemory(Database(tmp_path), "ada"), Fact("thing", "cup", "blue mug")
    editing.add(ada, cup, b"picture", "test")
    editing.edit(ada, ada.entries()[0]["id"], None, "red mug", "test")
    editing.roll_back(ada, 1, "test")
    assert (ada.facts(), ada.image(cup)) == ([cup], b"picture")
    with pytest.raises(CarryOnError, match="picture of 'cup'"):
        editing.roll_back(ada, 0, "test")
    assert ada.image(cup) == b"picture"
