"""Reads an instruction's text as a sequence of steps, each of one kind."""

import re
from collections.abc import Iterable
from dataclasses import replace

from carryon.messages.planning import TaskStep
from carryon.tasks.kinds import Goal, Kinds, completed, shipped_kinds
from carryon.world.catalogue import mentioned, name_pattern, plain

_THING = r"(?:(?:the|a|an|that|this|my) )?(?:[^\W\d]+ ){0,2}?<(\d+)>"
_ASIDE = re.compile(
    rf"\b(?:between {_THING} &|(?:next|closer?|near(?:er)?|adjacent) to|near|beside|behind|in front of"
    rf"|out of|off of|(?<=> )off|(?:from|(?:that|which)(?: is|'s)) (?:in|on|inside)|from) {_THING}"
    r"|<\d+> (?=<)"
)
"""Says where a thing is, or qualifies the next name, as "pot" in "pot lid"."""
_AND_A_THING = r"(?:,|,? and) (?=(?:the|a|an|my) |<)"
_ENDS_WITH_A_THING = re.compile(r"(?:>|\bit)(?: (?:on|off|up|down|out|open|shut))?(?:,? please)?\W*$")
_NO_KIND = re.compile(r"\b(?:pour|wipe|stir|all)\b")
_AVOIDANCE = re.compile(
    r"\b(?:not|no|never|dont|\w+n['\u2019]t|without|avoid\w*|away from|clear of|except|mind)\b"
)


def handled(text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """The first thing named, if any. Later names may be landmarks, and what is to be avoided is never one."""
    return tuple(mentioned(_wanted(text), names)[:1])


def roles(text: str, names: tuple[str, ...]) -> tuple[str, str]:
    """The load and where it goes. Both are empty if the text asks for anything else, or for more."""
    match read_steps(text, names, shipped_kinds()):
        case [step] if step.carried and step.destination:
            return step.target, step.destination
    return "", ""


def read_steps(text: str, names: tuple[str, ...], kinds: Kinds) -> tuple[TaskStep, ...]:
    """None at all if any part of the text fits no kind, since the rest would then pass for the whole."""
    marked = re.sub(r"[<>&]|\bcan (?:you|we|i)\b", "", _wanted(text)).strip()
    marked = name_pattern(names).sub(lambda match: f"<{names.index(match[1])}>", marked)
    marked = re.sub(rf"(\bbetween {_THING}) and\b", r"\1 &", marked)
    verbs = _any_of(verb for kind in kinds.values() for verb in kind.verbs)
    if _NO_KIND.search(marked):
        return ()
    steps: list[TaskStep] = []
    for clause in _clauses(marked, verbs):
        found = _read_clause(clause, names, kinds, steps[-1] if steps else None)
        # With a second verb, as in "pick place wall", a lone thing may be anything to the task.
        if not found or (not found[0].destination and len(re.findall(verbs, clause)) > 1):
            return ()
        if steps and steps[-1].carried and found[0].carried and steps[-1].target == found[0].target:
            steps.pop()  # "pick it up and place it" is one step
        steps += found
    return tuple(steps)


def _wanted(text: str) -> str:
    return _AVOIDANCE.split(plain(text))[0]


def _any_of(words: Iterable[str]) -> str:
    return rf"\b(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})\b"


def _clauses(marked: str, verbs: str) -> list[str]:
    """What comes before the first verb belongs to its clause."""
    word = r"[,;.]? (?:and then|and|then) "
    joint = rf"(?:{word}|[,;.] )(?={verbs})|(?:(?<=>)|(?<=\bit)|(?<=inside))(?!{_AND_A_THING}){word}"
    clauses = [""]
    for part in re.split(joint, marked):
        if re.search(verbs, clauses[-1]):
            clauses.append("")
        clauses[-1] = f"{clauses[-1]} {part}".strip()
    return clauses


def _read_clause(
    clause: str, names: tuple[str, ...], kinds: Kinds, before: TaskStep | None
) -> list[TaskStep]:
    """A clause without a verb, such as "carrot in bowl", is of the first kind that carries."""
    verbless = re.match(r"(?:please )?(?:the|a|in|into|on|onto|<\d+>) ", clause)
    said = [name for name, kind in kinds.items() if re.search(_any_of(kind.verbs), clause)]
    for name in said or [name for name, kind in kinds.items() if verbless and kind.carries][:1]:
        kind = kinds[name]
        # "It" is the last load to a kind that carries, and else what that load went into.
        it = before and (before.target if kind.carries else before.destination or before.target)
        for goal in kind.goals:
            targets, destination = _things(clause, goal, kind.goals, names, it or "")
            if targets and destination not in targets:
                step = TaskStep(kind=name, relation=goal.relation, destination=destination)
                return [completed(replace(step, target=target), kinds) for target in targets]
    return []


def _things(
    clause: str, goal: Goal, goals: Iterable[Goal], names: tuple[str, ...], it: str
) -> tuple[list[str], str]:
    """The targets and the destination, if the clause can be read as this goal."""
    destination = ""
    if not goal.prepositions:
        if not _ENDS_WITH_A_THING.search(clause):
            return [], ""
        rest = _ASIDE.sub("", clause)
    else:
        prepositions = _any_of(word for each in goals for word in each.prepositions)
        rest = _ASIDE.sub(lambda aside: aside[0] if re.match(prepositions, aside[0]) else "", clause)
        place = re.compile(
            rf"({prepositions})(?: (?:the front of )?{_THING}|( it\b|\W*$)| the (?:table|counter|floor))"
        )
        word, number, pronoun = next(
            ((m[1], m[2], m[3]) for m in reversed([*place.finditer(rest)])), ("", "", "")
        )
        destination = names[int(number)] if number else it if pronoun is not None else ""
        if word not in goal.prepositions or not destination:
            return [], ""
        rest = place.sub("", rest)
    targets = [names[int(number)] for number in dict.fromkeys(re.findall(r"<(\d+)>", rest))]
    listed = len(re.findall(rf">{_AND_A_THING}", rest)) + 1
    unknown = re.search(r"[^>,],? and (?:the|an?|my) ", rest) or len(targets) < listed > 1
    if unknown or (goal.prepositions and len(targets) > listed) or ("both" in rest.split() and listed == 1):
        return [], ""
    return targets[:listed] or [it] * bool(it and re.search(r"\bit\b", rest)), destination
