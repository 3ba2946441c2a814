import random

import pytest

from carryon.errors import CarryOnError
from carryon.memory.user_names import checked_user, user_key


@pytest.mark.parametrize(
    "spellings",
    [
        ["ben", "Ben", "ben ", " BEN", "ben\n", "\ufeffben", "b\u200ben", "\uff22\uff45\uff4e"],
        ["Mary Ann", "mary  ann", "Mary\u00a0Ann", "mary\tann"],
        ["Jos\u00e9", "Jose\u0301", "JOS\u00c9"],
        ["Strau\u00df", "STRAUSS"],
        ["O'Neil", "o\u2019neil"],
        ["\u0130lk\u0131n", "ilk\u0131n", "\u0130LKIN"],
    ],
)
def test_spellings_of_one_name_are_one_user(spellings):
    assert len(set(map(user_key, spellings))) == 1


def test_other_names_are_other_users():
    names = ["ben", "benn", "ben 2", "Jose", "Jos\u00e9", "\u674e", "\u738b"]
    assert len(set(map(user_key, names))) == len(names)


def test_a_key_is_its_own_key():
    generator = random.Random(0)
    letters = [chr(code) for code in (*range(32, 0x500), *range(0x1E00, 0x2200))]
    for _ in range(5000):
        key = user_key("".join(generator.choices(letters, k=4)))
        assert user_key(key) == key


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 257])
def test_a_blank_or_endless_name_is_refused(name):
    with pytest.raises(CarryOnError, match="user's name"):
        checked_user(name)
