"""The plans that move nothing: questions and refusals."""

from collections.abc import Iterable

from carryon.memory.entries import Fact, Question
from carryon.memory.suitability import FINE, DietVerdict

from ..backends.schema import MAX_REPLY, PlanProposal
from ..situation import Situation


class NoMotion(Exception):
    """Ends the search for a plan with a question or a refusal."""

    def __init__(self, reply: str, question: Question | None = None) -> None:
        shortened = reply if len(reply) <= MAX_REPLY else f"{reply[:200]}… {reply[-200:]}"
        self.proposal = PlanProposal(
            decision="ask" if reply.endswith("?") else "decline", reply=shortened, question=question
        )


def listed(names: Iterable[str], joint: str = "and") -> str:
    *most, last = [f"the {name}" for name in names] or ["nothing"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def not_served(item: str, verdict: DietVerdict, situation: Situation) -> NoMotion:
    if verdict.answer == "forbidden":
        is_unsaid = "" in situation.eaters and situation.suitability.of(item) == FINE
        hint = " If it is for you alone, ask for it “for me”." * is_unsaid
        return NoMotion(f"I won't serve the {item} ({verdict.reason}).{hint}")
    doubted = (
        eater for eater in situation.persons() if situation.suitability.for_person(item, eater) != FINE
    )
    question = Question("suitable", item, next(doubted, ""), situation.request)
    return NoMotion(
        f"I can't tell whether the {item} is suitable ({verdict.reason}). Shall I serve it?", question
    )


def about_doubt(doubt: Fact, situation: Situation) -> NoMotion:
    ask = (
        f"Should I stop serving {' and '.join(doubt.values)}?"
        if doubt.values
        else "Which foods, if any, must I avoid?"
    )
    question = Question("restriction", doubt.subject, doubt.person, situation.request)
    return NoMotion(f"I didn't fully understand “{doubt.subject}”. {ask}", question)


def about_lifting(facts: list[Fact], situation: Situation) -> NoMotion:
    question = Question("lift", request=situation.request)
    return NoMotion(f"I still have: {'; '.join(map(str, facts))}. Shall I lift that for good?", question)
