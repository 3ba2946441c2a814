import pytest

from carryon.sim.objects import GRASPABLE, RECEPTACLES
from carryon.sim.scenarios import instruction_for
from carryon.tasks.instructions import handled, read_steps, roles
from carryon.tasks.kinds import shipped_kinds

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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("put the carrot in the bowl", "pick-and-place: carrot in bowl"),
        ("stack the cup on the plate", "stack: cup on plate"),
        ("pick up the carrot", "lift: carrot lifted"),
        ("push the plate to the front of the stove", "push: plate near stove"),
        ("slide the cup next to the bowl", "push: cup near bowl"),
        ("push the cup", "push: cup moved"),
        ("Open the top drawer next to the cup, please.", "open: drawer open"),
        ("press the lid", "press: lid pressed"),
        ("turn off the stove", "turn: stove turned"),
        ("turn on the stove and put the pot on it", "turn: stove turned; pick-and-place: pot on stove"),
        ("open the drawer and put the bowl inside", "open: drawer open; pick-and-place: bowl in drawer"),
        ("put the cup in the drawer, then close it", "pick-and-place: cup in drawer; close: drawer closed"),
        (
            "put both the carrot and the steak in the bowl",
            "pick-and-place: carrot in bowl; pick-and-place: steak in bowl",
        ),
        ("open the drawer and dance", ""),
        ("open the drawer halfway", ""),
        ("put the red and white cup on the tray", "pick-and-place: cup on tray"),
        ("put the carrot and the pear in the bowl", ""),
        ("put the pear and the carrot in the bowl", ""),
        ("turn the cup upside down", ""),
        ("put both cups on the tray", ""),
        ("wipe the plate", ""),
        ("pick place tray", ""),
        ("open the window", ""),
    ],
)
def test_an_instruction_is_a_sequence_of_kinds_or_fits_none(text, expected):
    steps = read_steps(text, NAMES, shipped_kinds())
    assert "; ".join(f"{s.kind}: {s.target} {s.relation} {s.destination}".strip() for s in steps) == expected
