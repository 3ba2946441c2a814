"""Turns the reader's corpus into messages: fills the slots, and adds asides as people do."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from carryon.catalogue import Catalogue
from carryon.nodes.planner.language.features import OCCASIONS
from carryon.yaml_files import read_yaml

CORPUS = Path(__file__).with_name("reader_corpus")
TUNING = Path(__file__).parents[1] / "bench" / "planning_data" / "tuning.yml"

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
    return Catalogue.model_validate({"objects": [{"name": name} for name in names]})


def corpus() -> dict[str, list[str]]:
    templates: dict[str, list[str]] = {}
    for path in sorted(CORPUS.glob("*.yml")):
        for intent, lines in read_yaml(path).items():
            templates.setdefault(intent, []).extend(map(str.strip, re.split(r"[|\n]", lines.strip())))
    return templates


def examples() -> Iterator[Example]:
    templates = corpus()
    asides = templates["aside"]
    for intent, rows in templates.items():
        for template in rows:
            random = Random(template)
            yield (example := _filled(intent, template, random))
            if intent in ("restriction", "permit"):  # One word turns these round, so each is seen again.
                yield _filled(intent, template, random)
            if intent not in ("aside", "reason", "foreign", "other") and random.random() < 0.5:
                gives_reason = intent in ("restriction", "meatless") and random.random() < 0.5
                aside = random.choice(templates["reason"] if gives_reason else asides)
                example = _filled(intent, template, random)
                pair = random.sample([aside, example.text], 2)
                yield example._replace(text=random.choice([", ", ". "]).join(pair))
    wordings = read_yaml(TUNING)
    for kind, intent in _TUNING_INTENTS.items():
        lone = "X" if intent == "sandwich" else "F" if kind == "named" else "T"
        for wording in wordings[kind]:
            template = wording.lower().format(a="A", b="B", x=lone, activity="O")
            yield _filled(intent, template, Random(template))


def _filled(intent: str, template: str, random: Random) -> Example:
    stock = THINGS if intent.startswith("pack") else FOODS
    a, b, *others = random.sample(stock, len(stock))
    choices = {
        "A": [a],
        "B": [b],
        "X": others[:1],
        "F": FOODS,
        "T": FOODS + THINGS,
        "C": CONTAINERS,
        "O": [*OCCASIONS, *OTHER_OCCASIONS],
        "M": FOODS + ["meat"] * 2 * len(FOODS),
        "R": [rule.format(random.choice(["meat", "meat", "ham"])) for rule in RULES],
        "D": ["vegetarian", "vegan"],
    }
    slots = {slot: random.choice(names) for slot, names in choices.items()}
    text = re.sub(r"\b[A-Z]\b", lambda slot: slots[slot[0]], template)
    used = set(re.findall(r"\b[A-Z]\b", template))
    wanted, unwanted = (frozenset(slots[slot] for slot in used.intersection(side)) for side in ("AB", "X"))
    return Example(intent, template, text, wanted, unwanted)
