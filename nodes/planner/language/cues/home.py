"""Clauses about habits, belongings and where things are."""

from .patterns import cue

SANDWICH = cue("sandwich|sandwiches")
HABITUAL = cue(r"sandwiches|my (?:\w+ )?sandwich (?:is|has|to)|(?:is|as) my (?:\w+ )?sandwich")
DIET_SANDWICH = cue("% (?:@ )?sandwich|sandwich (?:that is )?%")
BETWEEN = cue("between|slices|(?:on|in|into|round|around) @|either side|filling|fillings")
INSIDE = cue("(?:in|inside|into|to) @")
FROM_NOW_ON = cue(
    "from (?:now|today|here) on(?:wards?)?|henceforth|going forward|in future|permanently|for good"
)
HAVE_IT = cue(
    "^(?:(?:can|could) you )?(?:bring|get|fetch|serve|pass|give)(?: me)? it(?: to me| for me| now)?$",
    "^i will have it$",
)
NOT_NEEDED = cue(
    r"^(?:i )?(?:do not|no need (?:to|for)|never mind|cancel) (?:\w+ ){0,4}(?:sandwich|pack)(?! (?:is"
    r"|without))",
    "^i (?:will|can) (?:make|pack) .*(?:myself|my own)|^no sandwich",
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
