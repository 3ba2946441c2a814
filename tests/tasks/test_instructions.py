import pytest

from carryon.sim.objects import GRASPABLE, RECEPTACLES
from carryon.sim.scenarios import instruction_for
from carryon.tasks.instructions import handled, roles

NAMES = (*GRASPABLE, *RECEPTACLES, "drawer", "stove", "ramekin")


def test_every_nominal_instruction_is_a_pick_and_place():
    for target in GRASPABLE:
        for destination in RECEPTACLES:
            assert roles(instruction_for(target, destination), NAMES) == (target, destination)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pick up the Peanut_Bar and place it in the BOWL.", ("peanut bar", "bowl")),
        ("take the carrot out of the pot and put it in the bowl", ("carrot", "bowl")),
        ("put the carrot on the plate from the pot", ("carrot", "plate")),
        ("into the blue bowl, put the apple", ("apple", "bowl")),
        ("put onto the tray the steak that is in the pot", ("steak", "tray")),
        ("move the cup on the tray to the plate", ("cup", "plate")),
        ("put the pot lid on the tray", ("lid", "tray")),
        ("can you put the can in the bowl", ("can", "bowl")),
        ("put the carrot in the bowl without touching the cup", ("carrot", "bowl")),
        ("carrot in bowl", ("carrot", "bowl")),
        ("grab the carrot, then put it in the bowl", ("carrot", "bowl")),
        ("put the <3> carrot in the bowl", ("carrot", "bowl")),
        (
            "pick up the black bowl between the plate and the ramekin and place it on the plate",
            ("bowl", "plate"),
        ),
    ],
)
def test_wording_and_order_do_not_matter(text, expected):
    assert roles(text, NAMES) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "open the top drawer",
        "move the sponge closer to the bowl",
        "pour the cup into the bowl",
        "sprinkle the bread on the plate",
        "turn on the stove and put the pot on it",
        "put the cup in the drawer and close it",
        "put the carrot and the steak in the bowl",
        "put the carrot next to the bowl",
        "pick up the carrot in the bowl and put it on the table",
        "don't put the steak in the bowl",
    ],
)
def test_anything_else_is_not_mistaken_for_one(text):
    assert roles(text, NAMES) == ("", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("open the drawer next to the cup", ("drawer",)),
        ("wipe the table, and do not touch the cup", ()),
        ("without touching the cup, open the drawer", ()),
    ],
)
def test_a_landmark_or_a_thing_to_avoid_is_never_taken_for_a_contact(text, expected):
    assert handled(text, NAMES) == expected
