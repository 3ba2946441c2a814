"""Clauses that take a restriction back."""

from carryon.nodes.planner.language.cues.patterns import cue

_I = "^(?:now |today |tonight )?(?:i )?(?:(?:am|have|do|was|had|finally|now|recently|decided to|also) )*"
_BEING = (
    "(?:(?:a|an|the|being|be|on|following|follow|doing|do|eating|eat|keeping|keep|longer|more|anymore"
    "|strictly|have|my|with|from|suffer|even|in fact|go|become|to|need) )*"
)
_TAIL = (
    "(?: (?:diet|food|thing|disease|lifestyle|anymore|now|after all|at all|though|recently|today|tonight"
    r"|or anything|these days|nowadays|for good|in fact|once|before|as of \w+|(?:last|this) \w+"
    r"|\w+ \w+ ago|yesterday))*$"
)
_FORGET = (
    "^(?:you can |(?:can|could) you )?"
    "(?:forget|remove|delete|drop|erase|clear|scratch|cancel|disregard|lift|(?:i )?take back|(?:i )?retract)"
    "(?: (?:that|about|what|i|said|told|you|am|was|me|being|a|the|my|have|do|can|not|eat|no|all|eating))* "
)
_NOTE = (
    "(?: (?:preference|restriction|rule|setting|note|part|label|status"
    "|from (?:my|your) (?:profile|memory|notes|records)))*"
)
_CEASED = (
    "not|no|never been|never was|stopped|stop|quit|gave up|given up|dropped|ditched|done|finished|off|hardly"
    "|used to|came off|through with|abandoned|(?:could|would) never|far from|ended"
)
_ALLERGY = (
    "(?:(?:allergic|intolerant|sensitive) to @|(?:an? |my |the |any )?"
    "(?:@ (?:allergy|allergies|intolerance|intolerant)|(?:allergy|intolerance) to @))"
)
_OUTGROWN = "not|no|outgrew|outgrown|grew out of|grown out of|got over|over|cured of|never had|never was"

DIET = cue(
    rf"{_I}(?:{_CEASED}) {_BEING}%{_TAIL}",
    rf"{_FORGET}%{_NOTE}{_TAIL}",
    rf"^take (?:the )?%{_NOTE} (?:off|out of) my (?:profile|memory)$",
    r"^(?:my|the) % (?:diet|days|phase|thing) (?:is|are|has) (?:over|ended|finished|behind me|done)$",
)
ALLERGY = cue(
    rf"{_I}(?:{_OUTGROWN}) {_BEING}{_ALLERGY}{_TAIL}",
    rf"{_FORGET}{_ALLERGY}{_NOTE}{_TAIL}",
    rf"^{_ALLERGY} (?:is|has|was|went) (?:gone|away|gone away|cured|over|cleared up|a mistake"
    rf"|a misdiagnosis|disappeared){_TAIL}",
)
THE_ALLERGY = cue(
    r"^i am not (?:longer allergic|allergic (?:anymore|after all))$|^(?:forget|remove"
    r"|delete) (?:about )?my allergy$"
)
ALL_DIETS = cue(
    rf"{_I}(?:no|not)(?: longer)?(?: have| on)?(?: any| a| anymore)?(?: special| dietary"
    rf"| food)* (?:restrictions|diet){_TAIL}",
    rf"{_FORGET}(?:diet|(?:dietary|diet|food) (?:restrictions?|rules|preferences?)){_TAIL}",
)
SUBJECT = cue(rf"{_FORGET}(?:(?:like|love|hate|dislike|prefer) )?@{_NOTE}{_TAIL}")
NOT_FORGETTING = cue("^(?:drop|remove|clear|lift) @$")
PERMITTED = cue(
    rf"{_I}(?:(?:can|taken|started|start|begun|began|back|gone|went|returned|resumed|able|allowed|now"
    r"|still|to"
    rf"|happy|glad|happily|safely) )*(?:eat|eating|having|reintroduced|(?<=can )have|drink"
    rf"|(?<=back )on|(?<=back )to|allowed) @"
    rf"(?: again| too)?{_TAIL}",
    rf"{_I}(?:not|not longer|used to|stopped|no need to|you do not (?:need|have) to) (?:avoiding"
    rf"|avoid|off) @{_TAIL}",
    rf"{_I}(?:(?:added|put|brought|add) @ back|reintroduced @)(?: (?:to|into|in|on) (?:my|the) \w+)?{_TAIL}",
    rf"^(?:no need|you do not (?:need|have)) to keep @ (?:away from|from|off|out of) (?:me|my \w+){_TAIL}",
    rf"{_I}not mind @ (?:anymore|now)$",
    r"^(?:feel free to|you (?:can|may)) (?:put|add|include) @ (?:in|on|to) my \w+ (?:again|now)$",
    r"^i am (?:fine|alright|good) with @$",
    r"^(?:i am )?(?:a )?@ eater(?: again| now)*$",
    r"^@ (?:is|are) (?:now )?(?:fine|alright|all right|allowed|good to go|no problem|back(?: on the menu)?)"
    r"(?: (?:for|with|by) me)?(?: now| again| today)*$",
    r"^(?:i am fine with|(?:you (?:can|may)|feel free to|it is fine to) (?:give|serve|offer|feed) me) @"
    r"(?: now| again| from now on)+$",
)
EATS_ANYTHING = cue(
    rf"{_I}(?:can )?eat (?:anything|everything)(?: now| again)+$",
    r"^i am an? (?:omnivore(?: now| again)?|carnivore (?:now|again))$",
)
CHANGED = cue(
    "now|again|anymore|back|started|resumed|longer|quit|stopped|up|over|done|forget|remove|drop",
    "through|finished|ended|ditched|dropped|abandoned|off|behind",
)
KEPT_UP = cue(
    "still|only|stick|sticking|stay|stays|staying|keeping|renewed|renewing|nearly|mistake|accident",
    "(?:through with|done with|finished with|dropped|quit|off|gave up|given up|stopped eating) @ again",
    "% again|(?:am|back to|back on|returned to) (?:being )?(?:an? |the )?%(?! (?:no|anymore))",
)
"""Signs that a restriction stands, however much the message sounds like its end."""
_SINCE = (
    "(?: (?:again|now|anymore|these days|after all|for good|from now on|from here on|officially|too|together"
    r"|(?:for|by|with|to) me|(?:on|in|into|to) my (?:diet|life|meals|plate|menu|list|food|sandwiches"
    r"|good \w+)"
    r"|on the (?:menu|cards|table)|as of \w+|in(?: play| business| favour| the (?:mix|picture|rotation))?))*$"
)
_RULE = (
    r"(?:%|no @|@ (?:ban|embargo|boycott|strike|restriction|veto|hiatus|break|moratorium|fast)"
    r"|(?:ban|embargo|restriction|veto) on @|break from @)"
)
_DROPPING = (
    "quit|quitting|drop|dropped|dropping|ditch|ditched|scrap|scrapped|scrub|scratch|strike|bin|binned|cancel"
    "|cancelled|lift|lifted|forget|ignore|disregard|remove|delete|erase|wipe|undo|retract|retire"
    "|retired|end|ended"
    "|ending|abandoned|left|stop|stopped|call off|called off|tear up|torn up|(?:gave|given"
    "|giving) up|packed in"
    "|(?:done|through|finished) with|(?:am|fell|fallen|jumped|came|come|stepped) off|am over"
    "|hung up|handed in"
    "|called (?:time on|it quits with)|towel on|so much for|goodbye to|not longer|end of|broken|kicked"
    "|stop treating me (?:like|as)|am a (?:lapsed|former|recovering)|given up on|gave up on|bailed on"
)
_ENDED = (
    "over|done|finished|ended|lifted|history|dead|gone|behind me|cancelled|closed|kaput|toast|no more|broken"
    "|revoked|overturned|expired|lapsed|fizzled|run (?:its|it is) course|come to an end|wrapped up"
    "|out the window|can go"
    "|(?:a )?thing of the past|did not (?:last|stick|work)|was not for me|not longer (?:applies|stands)|ends"
)
_WHICH = "(?:(?:the|my|that|this|an?|whole|being|doing|eating|keeping|following|about|old) )*"
_SUBJECT = (
    "^(?:i |we )?(?:(?:am|have|do|can|will|now|gone|went|come|came|got|started|begun|decided to|to|happily"
    "|finally|officially|switched|drifted|wandered|crawled|crossed|slipped|moved|caved|cracked) )*"
)
LOOSELY = cue(
    rf"{_SUBJECT}(?:back|returned|reverted|(?:back )?round|back over) (?:on|onto|to) (?:eating "
    rf"|having )?@{_SINCE}",
    r"@ (?:is|are|has been|have been) (?:now |officially |once again )?(?:back|fine|alright|all right|allowed"
    r"|welcome|acceptable|permitted|fair game|on(?= again| the menu)|good to go|reinstated"
    rf"|let back)(?: the menu)?{_SINCE}",
    r"@ is not longer (?:off limits|banned|forbidden|taboo|a problem|an issue|off the (?:menu|table))",
    rf"{_SUBJECT}(?:eat|eating|having|taken up|reintroduced|welcomed) @(?= again| now| these| back"
    rf"| from){_SINCE}",
    rf"(?:bring|put|let|letting|welcome|welcomed|add|added|brought|taken) (?:@ back|back @){_SINCE}",
    r"(?:you (?:can|may)|are free to|feel free to|go ahead|^) ?(?:start )?(?:give|giving|serve"
    r"|serving|include"
    r"|including) (?:me )?@ (?:again|now|from now on)",
    r"made (?:my )?(?:peace|up) with @$|green light (?:on|for|to) @|take @ off the banned list",
    r"(?:not longer|stop|stopped|no need to|no more|not (?:have|need) to) (?:avoid|avoiding|skip|skipping|off"
    r"|saying no to|holding back|leaving out|leave out) @",
    r"(?:am|being|me) an? (?:@ eater|omnivore|carnivore)|^(?:omnivore|carnivore) again",
    rf"(?:{_DROPPING}) {_WHICH}{_RULE}",
    rf"(?:packed|given|gave|knocked|put) {_WHICH}{_RULE}(?: \w+)? (?:in|up|the boot|on the head|behind me)$",
    rf"{_RULE}(?: \w+){{0,2}}? (?:(?:is|are|has|have|been|now|officially|well) )*(?:{_ENDED})(?: out"
    rf"| with)?{_SINCE}",
    "^% not longer$",
)
"""The ways to lift a diet, anywhere in a clause. They count only where the classifier agrees."""
DENIAL = cue("(?:not|never)(?! longer| have to| need to| last| stick| work| for me)|without")
NO_RESTRICTION = cue(
    r"^(?:i )?(?:have |am |do )*(?:no|not)(?: have)?(?: any| a)?(?: known| food| other)*"
    r" (?:allergies|allergy|allergic to anything|picky|fussy|fussy eater|picky eater)$",
    r"^i (?:will |can )?eat (?:anything|everything)$|^i am a (?:carnivore|@ lover)$",
    r"^whichever is .*|^i (?:have|get) hay ?fever.*|^whatever is (?:on|in|there|left).*",
    r"^(?:whatever|anything)(?: you have)? (?:is fine|will do|works)$",
)
