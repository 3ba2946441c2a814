import io

import numpy as np
import pytest
from PIL import Image

from carryon.clients.pictures import open_picture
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


def test_a_roll_back_says_that_a_picture_is_gone(tmp_path):
    ada = UserMemory(Database(tmp_path), "ada")
    editing.add(ada, Fact("thing", "cup"), b"picture", "test")
    editing.forget(ada, 1, "test")
    with pytest.raises(CarryOnError, match="picture of 'cup' is gone"):
        editing.roll_back(ada, 1, "test")
    editing.add(ada, Fact("like", "bread"), None, "test")
    (message,) = editing.roll_back(ada, 1, "test")
    assert "is gone" in message and ada.facts() == []


@pytest.mark.parametrize("options", [{}, {"transparency": 0}])
def test_sixteen_bit_grey_reads_as_eight_bit_grey_does(options):
    ramp = np.tile(np.arange(256, dtype=np.uint8).repeat(5), (700, 1))
    pictures = []
    for pixels in (ramp, ramp * np.uint16(257)):
        Image.fromarray(pixels).save(file := io.BytesIO(), "PNG", **options)
        pictures.append(np.asarray(open_picture(file.getvalue()), dtype=int))
    assert np.abs(pictures[0] - pictures[1])[:, 8:].max() <= 1
