import pytest

from carryon.errors import CarryOnError
from carryon.messages.control import Directive
from carryon.nodes.vla.builtin.grounding import ground, restated
from carryon.sim.objects import GRASPABLE, RECEPTACLES
from carryon.sim.scenarios import instruction_for


def test_every_nominal_instruction_is_understood():
    for target in GRASPABLE:
        for destination in RECEPTACLES:
            assert ground(instruction_for(target, destination)) == (target, destination)


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("Pick up the Peanut_Bar and place it in the BOWL.", ("peanut bar", "bowl")),
        ("take the carrot out of the pot and put it in the bowl", ("carrot", "bowl")),
        ("put the carrot on the plate from the pot", ("carrot", "plate")),
        ("into the blue bowl, put the apple", ("apple", "bowl")),
        ("put onto the tray the steak that is in the pot", ("steak", "tray")),
        ("move the cup on the tray to the plate", ("cup", "plate")),
        ("take the lid off the pot and put it on the tray", ("lid", "tray")),
        ("put the pot lid on the tray", ("lid", "tray")),
        ("Can you put the carrot in the bowl?", ("carrot", "bowl")),
        ("can you put the can in the bowl", ("can", "bowl")),
    ],
)
def test_wording_and_order_do_not_matter(instruction, expected):
    assert ground(instruction) == expected


@pytest.mark.parametrize(
    "instruction",
    [
        "",
        "open the drawer",
        "put the bowl on the tray",
        "put the carrot on the steak",
        "put the carrot and the steak in the bowl",
        "pick up the carrot",
        "pick up the carrot in the bowl and put it on the table",
        "take the carrot out of the pot",
        "put the carrot next to the bowl",
        "put the carrot in front of the bowl",
        "don't put the steak in the bowl",
    ],
)
def test_what_it_cannot_do_is_refused(instruction):
    with pytest.raises(CarryOnError, match="only puts exactly one of carrot"):
        ground(restated(Directive(instruction=instruction)))


@pytest.mark.parametrize(
    ("named", "expected"),
    [
        ({}, ("carrot", "bowl")),
        ({"target": "apple"}, ("apple", "bowl")),
        ({"target": "peanut bar", "destination": "tray"}, ("peanut bar", "tray")),
    ],
)
def test_the_directives_names_prevail_over_its_text(named, expected):
    assert ground(restated(Directive(instruction="put the carrot in the bowl", **named))) == expected
