"""The built-in policy's target and destination, read as the executive reads them."""

from carryon.clients.vision.encoding import ITEMS, NAMES, VESSELS
from carryon.errors import CarryOnError
from carryon.messages.control import Directive
from carryon.tasks.instructions import roles


def ground(instruction: str) -> tuple[str, str]:
    target, destination = roles(instruction, NAMES)
    if target in ITEMS.names and destination in VESSELS.names:
        return target, destination
    raise CarryOnError(
        f"The built-in policy cannot follow {instruction[:200]!r}. It only puts exactly one of "
        f"{', '.join(ITEMS.names)} in or on one of {', '.join(VESSELS.names)}. "
        "An example: 'put the carrot in the bowl'."
    )


def restated(directive: Directive) -> str:
    """The directive's names prevail over its text, since the shield and the judge go by them."""
    read_target, read_destination = roles(directive.instruction, NAMES)
    target, destination = directive.target or read_target, directive.destination or read_destination
    return f"put the {target} in the {destination}" if target and destination else directive.instruction
