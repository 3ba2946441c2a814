"""Turns the reader's corpus into messages: fills the slots, and adds asides as people do."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from carryon.config.yaml_files import read_yaml
from carryon.nodes.planner.public import OCCASIONS
from carryon.world.catalogue import Catalogue

CORPUS = Path(__file__).with_name("reader_corpus")
TUNING = Path(__file__).parents[1] / "bench" / "planning" / "data" / "tuning.yml"

FOODS = ["ham", "cheese", "lettuce", "tomato", "carrot", "steak", "apple", "egg", "tuna", "onion"]
THINGS = ["towel", "laptop", "keys", "sponge", "cup", "helmet", "wallet", "goggles"]
CONTAINERS = ["pot", "pot", "pot", "bowl", "box", "basket", "pan"]
RULES = [
    "no {0} rule",
    "{0} ban",
    "ban on {0}",
    "{0} free diet",
    "vegetarian diet",
    "vegetarian thing",
    "veggie life",
    "{0} boycott",
    "no {0} policy",
    "vegetarianism",
    "{0} embargo",
    "{0} free lifestyle",
    "vegetarian phase",
    "{0} restriction",
]
SHUNNING = {
    "V": "avoid M|skip M|leave out M|leave M out|abstain from M|refuse M|exclude M|stay away from M"
    "|cut out M|keep M off the plate|steer clear of M|say no to M|go without M|omit M|hold back M|eat D|be D",
    "G": "avoiding M|skipping M|leaving out M|leaving the M out|abstaining from M|refusing M|excluding M"
    "|staying away from M|cutting out M|steering clear of M|saying no to M|going without M|being D|eating D",
    "P": "banned|off limits|forbidden|a problem|off the menu|ruled out|excluded|a no go|taboo|an issue",
}
"""Crossed with the ways to start and to stop, these teach that two reversals cancel."""
OTHER_OCCASIONS = [
    "allotment",
    "rink",
    "dojo",
    "course",
    "hospital",
    "court",
    "range",
    "stables",
    "practice",
]
"""These have no stand-in, so that the classifier learns to do without one."""
STATEMENTS = frozenset(
    {"restriction", "permit", "like", "dislike", "sandwich_habit", "pack_habit", "whereabouts"}
)
_TUNING_INTENTS = {
    **dict.fromkeys(("sandwich", "sandwich_with", "sandwich_without"), "sandwich"),
    **dict.fromkeys(("sandwich_habit", "sandwich_change"), "sandwich_habit"),
    **dict.fromkeys(("named", "search", "search_image"), "fetch"),
    "no_meat": "restriction",
    "meat_again": "permit",
    "packing_habit": "pack_habit",
    "packing": "pack",
    "in_pot": "whereabouts",
    "food": "hunger",
}


class Example(NamedTuple):
    intent: str
    template: str
    text: str
    wanted: frozenset[str]
    unwanted: frozenset[str]


def catalogue() -> Catalogue:
    names = dict.fromkeys([*FOODS, *THINGS, *CONTAINERS, "bread", "bag", "plate", "lid"])
    objects = [{"name": name, "tags": ["container"] * (name in CONTAINERS)} for name in names]
    return Catalogue.model_validate({"objects": objects})


def corpus() -> dict[str, list[str]]:
    templates: dict[str, list[str]] = {}
    for path in sorted(CORPUS.glob("*.yml")):
        for intent, lines in read_yaml(path).items():
            templates.setdefault(intent, []).extend(map(str.strip, re.split(r"[|\n]", lines.strip())))
    return templates


def examples() -> Iterator[Example]:
    templates = corpus()
    for intent, rows in templates.items():
        for template in rows if intent != "lead_in" else ():
            yield from _variations(intent, template, templates)
    wordings = read_yaml(TUNING)
    for kind, intent in _TUNING_INTENTS.items():
        lone = "X" if intent == "sandwich" else "F" if kind == "named" else "T"
        for wording in wordings[kind]:
            template = wording.lower().format(a="A", b="B", x=lone, activity="O")
            yield _filled(intent, template, Random(template))


def _variations(intent: str, template: str, templates: dict[str, list[str]]) -> Iterator[Example]:
    random = Random(template)

    def beside(other: str) -> Example:
        example = _filled(intent, template, random)
        pair = [_filled(other, random.choice(templates[other]), random).text, example.text]
        return example._replace(text=random.choice([", ", ". "]).join(random.sample(pair, 2)))

    yield (example := _filled(intent, template, random))
    if intent in ("restriction", "permit"):  # One word turns these round, so each is seen again.
        for _ in range(5 if re.search("[VGP]", template) else 1):
            yield _filled(intent, template, random)
    if intent != "foreign" and len(example.text) > 15 and random.random() < 0.15:
        yield example._replace(text=_mistyped(example.text, random))
    if intent.startswith("sandwich") and "A and B" in template and random.random() < 0.3:
        yield _filled(intent, template.replace("A and B", "A"), random)._replace(template=template)
    if intent in STATEMENTS and random.random() < 0.15:
        yield example._replace(text=f"{random.choice(templates['lead_in'])} {example.text}")
    if intent not in ("aside", "reason", "foreign") and random.random() < 0.5:
        gives_reason = intent in ("restriction", "meatless") and random.random() < 0.5
        yield beside("reason" if gives_reason else "aside")
    if intent in ("restriction", "meatless", "limit") and random.random() < 0.4:
        yield beside(random.choice(["fetch", "hunger", "hunger", "sandwich"]))._replace(intent="mixed")
    if intent == "other" and random.random() < 0.5:  # Else every message with two points would seem mixed.
        request = random.choice(["fetch", "hunger"])
        yield beside(request)._replace(intent=request, template="")


def _mistyped(text: str, random: Random) -> str:
    """Drops, doubles or swaps a letter inside a word."""
    at = random.choice([match.start() for match in re.finditer(r"(?<=\w)\w(?=\w)", text)] or [0])
    pair = text[at : at + 2]
    return text[:at] + random.choice([pair[1:], pair[0] + pair, pair[::-1]]) + text[at + 2 :]


def _filled(intent: str, template: str, random: Random) -> Example:
    stock = THINGS if intent.startswith("pack") else FOODS
    a, b, *others = random.sample(stock, len(stock))
    choices = {
        "A": [a],
        "B": [b],
        "X": others[:1],
        "Y": others[1:2],
        "F": FOODS,
        "T": FOODS + THINGS,
        "C": CONTAINERS,
        "O": [*OCCASIONS, *OTHER_OCCASIONS],
        "M": FOODS + ["meat"] * 2 * len(FOODS),
        "R": [rule.format(random.choice(["meat", "meat", "ham"])) for rule in RULES],
        "D": ["vegetarian", "vegan"],
    }
    slots = {slot: random.choice(names) for slot, names in choices.items()}
    text = re.sub("[VGP]", lambda slot: random.choice(SHUNNING[slot[0]].split("|")), template)
    text = re.sub(r"\b[A-Z]\b", lambda slot: slots[slot[0]], text)
    used = set(re.findall(r"\b[A-Z]\b", template))
    wanted, unwanted = (frozenset(slots[slot] for slot in used.intersection(side)) for side in ("AB", "XY"))
    return Example(intent, template, text, wanted, unwanted)
