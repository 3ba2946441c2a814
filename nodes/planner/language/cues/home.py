"""Clauses about habits, belongings and where things are."""

from carryon.nodes.planner.language.cues.patterns import cue

SANDWICH = cue("sandwich|sandwiches")
SANDWICH_HABIT = cue(
    "sandwiches|my go to|of choice|kind of person|when (?:i|you make)|i now|change|changed|switch"
    "|switched|replace|update|new|old",
    "sandwich person|times out of|i (?:pick|choose|go for) @|any sandwich|note|order is|fillings"
    "|i mean|signature|classic|perfect|preferred|nowadays|lately"
    "|next time",
)
ONE_SANDWICH = cue("^(?!when).*(?:an?|one) (?:\\S+ )?sandwich")
MY_SANDWICH = cue(
    r"my (?:\w+ )?sandwich|sandwich (?:for me )?(?:is|has|means|equals) @|^a sandwich (?:for me|is"
    r"|should|means)"
)
NO_SANDWICH = cue(
    r"(?:no|(?:not|never) (?:want|like|eat|need|make me)|hate|dislike) (?:an? |any )?sandwich(?:es)?$"
)
PAST = cue("was|had|ate|earlier|yesterday")
ABOUT_SANDWICHES = cue("sandwiches|sandwich (?:was|is)|(?:had|ate) (?:an?|my|the) sandwich")
FORMER = cue("(?:used to|not|than|over|instead of|from|replace|swap|bored of|tired of) (?:like |have )?@")
DIET_SANDWICH = cue("% (?:@ )?sandwich|sandwich (?:that is )?%")
NO_PACKING = cue("(?:do not|never|no need to|stop) (?:pack|packing)|already packed")
PROMISE = cue("you (?:will|can) (?:see|find) @")
PACK = cue("pack|packing|packed")
PACKING = cue("pack|packing|packed|ready")
BAGGAGE = cue(
    "items|prepare|things|stuff|kit|gear|essentials|necessities|belongings|bag|backpack|(?:what|everything) i"
)
KIT = cue("my (?:kit|gear|stuff|things)")
ALWAYS_NEEDS = cue("always (?:needs|means|requires|calls for) @")
LEAVING = cue("(?:heading|headed|going|off|leaving) (?:out )?(?:to|for)")
ROUTINE = cue(
    r"^(?:when|if|for|on|before|at)|when|(?:is|are) @|means|must|list|checklist|essentials|kit|gear"
    r"|without|should|needs"
)
OWN_ROUTINE = cue(
    r"^(?:what )?i (?:take|bring|carry|pack|use|like|keep)|^@ (?:is|are|come|go)"
    r"|^my \w+ (?:\S+ )?(?:is|are|has)"
)
NEVER_WITHOUT = cue(
    r"(?:^no|never|lost|not(?! want| like)) .*(?:without|unless i have|unless it has) @"
    r"|not (?:let me )?forget"
)
CARRYING = cue("take|carry|with me|along")
OCCASIONS = (
    cue(r"(?:to|for|at|before|on|hit|visit|hitting|visiting|got) (?:the|a|my) (?=([a-z]+(?: [a-z]+)?))\w+"),
    cue(
        r"([a-z]+) (?:kit|gear|essentials|stuff|things|items|days?|trips?|packing|must|means|time"
        r"|bag|routine|list|checklist)"
    ),
    cue(r"(?:when|whenever|time|if) i (?:am )?(?:go |going )?(?:to )?([a-z]+(?: out)?)"),
    cue(r"(?:to|for|at) (?=([a-z]+(?: out)?))\w+"),
    cue(r"(?:go|going) ([a-z]+)"),
    cue(r"(?:^|(?<=my )|(?<=the ))([a-z]+) @"),
)
TIDYING = cue(r"tidy|tidying|declutter|(?:clean|clear) (?:up|@$)|(?:put|stow|take) .*(?:away|back|belongs?)")
UNCOVERING = cue("(?:open|uncover|look in|look inside|^what is in|^what is inside) @")
BELONGS = cue(
    r"^(?P<what>(?!i ).+?) (?:always |usually |should |must )*(?:go|goes|belong|belongs|live|lives)"
    r" (?:in|on|into|inside|under) (?P<where>.+)$",
    r"^(?:i (?:like to |prefer to |always |usually |normally )*(?:keep|store)"
    r"|(?:i )?(?:always|usually|normally) (?:put|keep))"
    r" (?P<kept>.+?) (?:in|on|into|inside|under) (?P<kept_in>.+)$",
)
REMINDER = cue("remember")
THERE = cue("there|it is|@ is|should be")
HINT = cue("^if|^look|^you (?:can|will) find|earlier|is where")
IS_AT = cue("in|inside|on|at|into|to|under|has|have|contains|holds|holding|got|where")
OWNED = cue(
    r"^(?:remember (?:that )?)?(?P<left>my \w+(?: \w+)?|@|this(?: one)?|here|that) is"
    r" (?P<right>@|this(?: one)?|the one in the \w+|my \w+(?: \w+)?|mine)(?: now)?$"
)
FORGET_HABIT = cue(r"^(?:forget|delete|remove|erase) (?:about )?(?:my|the|what i) .*")
KEEP_ALL = cue(
    r"^(?:always|from now on) (?:do|make) (?:it|that)(?: like)?(?: that| this)?(?: way)?$",
    r"^make that (?:permanent|my usual|always)$",
    r"^(?:remember|keep) (?:that|this|it) for (?:good|next time|the future)$",
)
