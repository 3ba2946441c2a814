"""Whether words are for a food or against it, by counting reversals: two of them cancel.

"I avoid meat" has one, "I no longer avoid meat" two, and "I haven't stopped being vegan" three, as a diet
is itself against a food. A linear classifier can't count like this.
"""

from collections.abc import Iterable

from .cues.patterns import cue

_REVERSAL = cue(
    # Phrases that reverse once, though two of their words would.
    r"%(?: restrictions?| ban)?|(?:not|never)(?: \w+){1,3} no(?: [@%] no(?= more)|(?= [@%]| more| longer))",
    "(?:strike|scratch|scrub|wipe|drop|dropped|skip|skipping|chucked|closed|passed|fizzled|phased|ruled"
    "|done|finished)(?: @)? (?:off|out)",
    r"not (?:last|stick|work out|cut out)|out of date|ends? up",
    # Denying
    "not|no|never|none|nothing|neither|nor|without|zero|non|nope|hardly|unable|far from|nowhere",
    "anything except|un|ex|former|formerly|lapsed|recovering|less(?= %)",
    # Ceasing
    r"stop|stops|stopped|stopping|quit\w*|ceased?|drop|dropped|dropping|ditch\w*|abandon\w*|renounced",
    "done|finished|finish|through with|ends?(?! of (?!my|%|the %))|ended|ending|concluded|closed|behind",
    r"(?<!back )over(?! (?:the|a) \w+(?: [^%]|$))|thing of the past|in the past$|has passed",
    "dead|expired|obsolete|broke|broken|collapsed|fizzled|failed|resigned|history$|used to|void|shelved",
    "goodbye|farewell|so much for|so long|left(?= (?:the )?%| being)(?!.* behind)",
    "until(?! i| the day| death)",
    "called (?:time|it quits|it a day)|run it is course|(?:is|are) (?:up|gone)$|can go$|towel",
    r"(?:give|gave|given|giving|hung|tear|torn|wrapped)(?=(?: \S+){0,3} up\b)",
    r"(?:pack|jack|hand)ed(?=(?: \S+){0,3} in\b)",
    # Cancelling
    r"scrap\w*|scrub|scratch|strike|binned|chucked|nix|axed?|cancel\w*|lift|lifted|forget|ignore|disregard",
    r"remov\w+|delet\w+|erase|wipe|undo|undone|retract\w*|retired?|revoked?|rescind\w*|repealed|overturned",
    "withdrawn?|disable|deactivate|unmark|untick|unban|unblock|rid|let go|clear(?= %| my| the)",
    r"(?:take|taking) back(?= [\w%])",
    # Shunning
    r"avoid\w*|abstain\w*|abstinence|skip\w*|refus\w+|refrain\w*|exclud\w+|omit\w*|withhold\w*|shun\w*",
    "(?:steer|stay)(?:ing)? clear|hold(?:ing)?(?= (?:back|@))|my back on|(?:gave|given) @ the|enemy",
    r"(?<!here on )out(?! that| of (?!my|the)\w)|off|away|against|worry",
    "(?:rule|note|thing|bit) (?:about|on) @|@ rule",
    r"ban|banned|block|boycott\w*|embargo|moratorium|hiatus|veto|blacklist|prohibit\w+|forbidden|taboo",
    r"restrictions?|problem|issue|object|objection|mind(?= [@%]| \w+ing)|regret|struggle",
)


def reversals(words: Iterable[str]) -> int:
    return len(_REVERSAL.findall(" ".join(words)))


def without_reversals(text: str) -> str:
    return _REVERSAL.sub("-", text)
