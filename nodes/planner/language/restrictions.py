"""Reads diets and allergies, and their withdrawal."""

from carryon.memory.entries import Fact

from .clauses import Clause
from .cues import VOCABULARY, asking, grammar, stating, withdrawing
from .message import Message, is_request
from .reading import Action, Statement
from .wishes import read_request


def read_withdrawal(clause: Clause, message: Message) -> bool:
    """Whether the clause takes something back."""
    if (
        clause.asks
        and not clause.has(asking.COMMAND)
        and not clause.text.startswith(("can you", "could you"))
    ):
        return False
    scope = message.scope(clause)
    if clause.has(withdrawing.DIET):
        _state_diets(clause, message, scope, "withdraw")
        # "No meat" and "vegetarian" say one thing, so giving up either lifts both.
        if clause.has(withdrawing.CHANGED) and {"meat free", "vegetarian"}.intersection(clause.diets):
            message.state("diet", ["vegetarian"], scope, "withdraw")
            message.state("avoid", ["meat"], scope, "withdraw")
    elif clause.has(withdrawing.ALLERGY):
        message.state("allergy", clause.things, scope, "withdraw")
    elif clause.has(withdrawing.THE_ALLERGY):
        message.state("allergy", [""], scope, "withdraw")
    elif clause.has(withdrawing.ALL_DIETS):
        for kind in ("diet", "avoid", "only", "unclear"):
            message.state(kind, [""], "", "withdraw")
    elif clause.has(withdrawing.SUBJECT) and not clause.has(stating.BARE_REFUSAL):
        if clause.has(withdrawing.NOT_FORGETTING):
            return False
        message.state("note", clause.things, "", "forget")
    elif clause.has(withdrawing.PERMITTED) and message.foods(clause) and not clause.has(withdrawing.WAS):
        permit(clause, clause.things, message)
    elif clause.has(withdrawing.EATS_ANYTHING):
        permit(clause, ["animal product"], message)
    else:
        return False
    return True


def permit(clause: Clause, names: list[str], message: Message) -> None:
    facts = [Fact("allowed", name, "", message.person, message.scope(clause)) for name in names]
    # This may lift an allergy, for which "peanuts are back on the menu" is not plain enough.
    is_change = clause.has(withdrawing.CHANGED) and not {"i", "me"}.isdisjoint(clause.words)
    message.reading.statements += [Statement(fact, "permit", is_change) for fact in facts]


def read_diet(clause: Clause, message: Message) -> None:
    describes_food = clause.has(asking.NOUN_PHRASE) and (
        clause.has(asking.FOOD) or clause.has(asking.ANYTHING) or "% @" in clause.text
    )
    describes_food &= not clause.has(stating.CONSUMING)
    wants = is_request(clause) or describes_food
    if wants and not clause.has(grammar.LASTING) and not clause.has(stating.DIET_ADOPTED):
        read_request(clause, message)
        _state_diets(clause, message, "" if clause.has(stating.DIET_IS_OWN) else message.conversation)
    elif clause.asks and clause.has(stating.DIET_IN_GENERAL):
        _state_diets(clause, message, message.conversation)
    elif (
        clause.has(stating.DIET_OF_OTHERS)
        or clause.has(stating.DAYDREAM)
        or (clause.has(stating.FORMER_DIET) and not any("still" in other.text for other in message.clauses))
    ):
        message.clear(clause)
    elif clause.has(grammar.HEDGE) or _is_denied(clause):
        diets = message.lexicon.foods.diets
        ruled_out = (diets[n].forbids + diets[n].doubts if n in diets else (n[:-5],) for n in clause.diets)
        message.doubt(clause, [food for foods in ruled_out for food in foods])
    else:
        rest, exceptions = clause.without(grammar.EXCEPTION)
        if rest.has(grammar.NEGATION) or rest.has(stating.HARM):
            message.state("avoid", rest.things, message.scope(clause))
        _state_diets(clause, message, message.scope(clause))
        permit(clause, exceptions, message)


def _is_denied(clause: Clause) -> bool:
    """Denied once, and not twice as in "I haven't stopped being vegan"."""
    match = stating.DIET_DENIED.search(clause.text)
    if not match or clause.things or "raised" in match[0] or "born" in match[0]:
        return False
    return not stating.DIET_DENIED.search(clause.text, match.start() + 1) and " stop " not in match[0]


def _state_diets(clause: Clause, message: Message, scope: str, action: Action = "state") -> None:
    for name in clause.diets:
        message.state(
            "avoid" if name.endswith(" free") else "diet", [name.removesuffix(" free")], scope, action
        )


def read_allergy(clause: Clause, message: Message) -> None:
    """An allergy always lasts, even if it is said to be for today."""
    _state_diets(clause, message, "")
    names = clause.things
    if is_request(clause):
        rest, allergens = clause.without(stating.ALLERGY_PHRASE)
        if allergens or "my allerg" in clause.text:
            names = allergens
        read_request(
            rest if allergens or not names else rest.without(asking.ANY_THING)[0], message, certain=True
        )
    if names := names + unknown_allergens(clause, message):
        message.state("allergy", names, "")
    elif not clause.diets:
        message.doubt(clause)


def unknown_allergens(clause: Clause, message: Message) -> list[str]:
    """The allergens that the lexicon has no food for: "sulphites", "cats"."""
    found = stating.ALLERGEN.search(clause.text)
    harmless = message.lexicon.foods.not_eaten
    kept = []
    for word in (found[1] or found[2]).split() if found else []:
        if word.removesuffix("s") in harmless:
            kept.append(f",{word.removesuffix('s')},")
        else:
            kept.append("," if word in VOCABULARY or word in "@%" or len(word) < 3 else word)
    return [name.strip() for name in " ".join(kept).split(",") if name.strip()]
