"""A message while it is being read: what has been understood, who is meant, and what "it" is."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from re import Pattern

from carryon.memory.entries import Fact, Kind
from carryon.memory.lexicon import Lexicon

from .clauses import Clause
from .cues import asking, grammar, stating
from .intents import Intent, Intents
from .reading import Action, Reading, Statement
from .words import Token, Words


@dataclass(kw_only=True)
class Message:
    lexicon: Lexicon
    places: Collection[str]
    words: Words
    intents: Intents
    conversation: str
    others: list[str]
    """The people of whom the user has spoken, the latest last."""
    tokens: tuple[Token, ...]
    clauses: list[Clause]
    gist: Intent
    """What the message is for as a whole."""
    resolved: list[tuple[str, Clause]] = field(default_factory=list)
    """Each clause with whom it is about, and with what it leaves out filled in."""
    stating: list[Clause] = field(default_factory=list)
    """The clauses from which a statement was read."""
    cleared: list[Clause] = field(default_factory=list)
    """The clauses that an exact cue found to ask and restrict nothing, such as "I have no allergies"."""
    reading: Reading = field(default_factory=Reading)
    person: str = ""
    """Whom the present clause is about."""
    topic: list[str] = field(default_factory=list)
    stance: Kind | None = None
    """The kind of fact that the clause before gave."""

    @property
    def whole(self) -> Clause:
        return joined(self.clauses)

    @property
    def own_clauses(self) -> list[Clause]:
        """Those that are not about someone else."""
        return [clause for person, clause in self.resolved if not person]

    @property
    def own(self) -> Clause:
        return joined(self.own_clauses)

    @property
    def only_lists(self) -> bool:
        """It names things or places and no more, as an answer does."""
        return all(clause.has(grammar.FRAGMENT) or clause.has(grammar.PLACE) for clause in self.clauses)

    def scope(self, clause: Clause) -> str:
        """This conversation for a clause that says "today", and otherwise none: it lasts."""
        return self.conversation if clause.has(grammar.ONE_OFF) and not clause.has(grammar.LASTING) else ""

    def state(self, kind: Kind, names: Iterable[str], scope: str, action: Action = "state") -> None:
        for name in parts(names):
            self.reading.statements.append(Statement(Fact(kind, name, "", self.person, scope), action))

    def doubt(self, clause: Clause, names: Iterable[str] = (), scope: str | None = None) -> None:
        """Keeps a clause that may state a restriction. Without `names`, it puts all food in doubt."""
        scope = self.scope(clause) if scope is None else scope
        fact = Fact("unclear", clause.spoken, ", ".join(parts(names)), self.person, scope)
        self.reading.statements.append(Statement(fact))

    def drop(self, *kinds: Kind) -> None:
        self.reading.statements = [s for s in self.reading.statements if s.fact.kind not in kinds]

    def clear(self, clause: Clause) -> None:
        self.cleared.append(clause)
        self.reading.understood = True

    def foods(self, clause: Clause) -> list[str]:
        return [name for name in parts(clause.things) if self.lexicon.is_food(name)]

    def is_place(self, name: str) -> bool:
        return name in self.places or self.lexicon.is_container(name)

    def says(self, cue: Pattern[str]) -> bool:
        return any(clause.has(cue) for clause in self.clauses)


def joined(clauses: Iterable[Clause]) -> Clause:
    return Clause(tuple(token for clause in clauses for token in clause.tokens))


def parts(names: Iterable[str]) -> list[str]:
    """The names, with those that stood side by side ("nut+snack") taken apart."""
    return [part for name in names for part in name.split("+")]


def is_request(clause: Clause) -> bool:
    if any(map(clause.has, (asking.WHERE, asking.MENU, asking.FINDING))):
        return not any(map(clause.has, (stating.HARM, stating.DISLIKE, asking.NEVER_FINDING)))
    asked = asking.COMMAND.search(clause.text) or asking.WANT.search(clause.text)
    if not asked or any(map(clause.has, (stating.HARM, stating.BARE_REFUSAL, asking.NOT_ASKING))):
        return False
    before, after = clause.part(0, asked.end()), clause.part(asked.end())
    return not (before.has(asking.NEGATED_ASKING) or after.has(asking.THEN_NOT))
