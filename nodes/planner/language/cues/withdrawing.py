"""Clauses that take a restriction back."""

from .patterns import cue, words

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
    rf"{_I}(?:(?:added|put|brought|add) @ back|reintroduced @)(?: (?:to|into|in|on) (?:my \w+"
    rf"|the menu))?{_TAIL}",
    rf"^(?:no need|you do not (?:need|have)) to keep @ (?:away from|from|off|out of) (?:me|my \w+){_TAIL}",
    rf"{_I}not mind @ (?:anymore|now)$",
    r"^(?:feel free to|you (?:can|may)) (?:put|add|include) @ (?:in|on|to) my \w+ (?:again|now)$",
    r"^i am (?:fine|alright|good) with @$",
    r"^(?:i am )?(?:a )?@ eater(?: again| now)*$",
    r"^@ (?:is|are) (?:now )?(?:fine|alright|all right|allowed|good to go|no problem|back(?: on the menu)?)"
    r"(?: (?:for|with|by) me| now| again| today)*$",
    r"^(?:i am fine with|(?:you (?:can|may)|feel free to|it is fine to) (?:give|serve|offer|feed) me) @"
    r"(?: now| again| from now on)+$",
)
WAS = cue("^i was (?:back|eating|having)")
THIS_ONCE = cue(
    "^(?:today )?(?:i (?:am|will) |let us )?(?:make|making) an exception(?! for (?!today|once))",
    "^(?:today|it) is (?:my )?cheat day",
)
EATS_ANYTHING = cue(
    rf"{_I}(?:can )?eat (?:anything|everything)(?: now| again)+$",
    rf"{_I}(?:gone |went )?back to eating (?:anything|everything)$",
    r"^i am an? (?:omnivore(?: now| again)?|carnivore (?:now|again))$",
)
CHANGED = cue(
    "now|again|anymore|back|started|resumed|longer|quit|stopped|up|over|done|forget|remove|drop",
    "through|finished|ended|ditched|dropped|abandoned|off|behind",
)
KEPT_UP = cue(
    "still|only|(?<!not )stick|sticking|renewed|renewing|nearly|mistake|accident",
    "(?:stay|stays|stayed|staying|keeping)(?! (?:@ )?(?:away|off|out|clear))",
    "(?:through with|done with|finished with|dropped|quit|off|gave up|given up|stopped eating) @ again",
    "it is (?:back )?on again|% again",
    "(?:am|back to|back on|returned to|turned|went|gone|become|became|have been)"
    " (?:being )?(?:an? |the )?%(?! (?:no|not|anymore))",
)
"""Signs that a restriction stands, however much the message sounds like its end."""
_RESUMING = r"restart\w*|resum\w+|return\w*|revert\w*|reintroduc\w+|reinstat\w+|restored?|recommenced"
SINCE = cue(
    "again|(?<!years )(?<!while )(?<!way )back|now|nowadays|these days|lately|after all|anymore|future",
    "forward|onwards?|henceforth|since|as of|from (?:here|today)|begun|began|changed?|switched|update",
    r"decided|become|became|caved|start\w*",
    _RESUMING,
)
ACCEPTING = cue(
    r"eat\w*|(?:can|may|to|will|i|me) (?:have|take|do) @|having|taken|taking|consum\w+|partake|\w+vor\w+",
    r"fine|alright|all right|good|cool|down with|works|possible|allow\w*|permi\w+|accept\w+|welcom\w+|yes",
    r"serv\w+|give|giving|feed|enjoy\w*|includ\w+|add|added|enable|fair game|green light|peace",
    r"be on my plate|back (?:\w+ )?(?:on|onto|to|in|into) @|(?:bring|welcome) back @",
    "(?:am|started) (?:on|into) @",
    r"@ (?:\w+ ){0,3}back(?! in the| from| at)|@ is (?:on|in) again",
    "(?:on|in|to|of) (?:my|the) (?:menu|diet|meals)",
    _RESUMING,
)
NEUTRAL = words(
    "i me we us you it myself mine my our your the a an any all this that these those some whole one own am",
    "is are was were be been being do does did have has had can will shall may must to in into on onto at",
    "for from of with as by about and so then up here there what also too even like more longer once free",
    "need needs needed needing want going go gone goes went come came got get getting make made put putting",
    "take takes taken taking keep keeping leave leaving let letting bring brought turn turned switch follow",
    "following doing stick apply applies applying stands valid hold holding cut cutting stay staying say",
    "saying said told tell mention mentioned should note know remember consider count call calling treat",
    "regard regarding think thinking list mark down identify bother use trying set reset clear try diet",
    "diets thing stuff business rule policy phase days era life lifestyle ways streak experiment spell",
    "period chapter kick wagon label status setting settings preference instruction request profile record",
    "records memory notes entry flag food foods meals menu table cards sandwiches cooking eater person",
    "limits officially finally recently currently happily fully properly strictly regularly normally normal",
    "happy glad able ready willing open comfortable old previous earlier kinda sort kind way fact true",
    "today yesterday week weeks month months year years while ago time moment point mind feel fell fallen",
    "jumped thrown threw round something everything anything everybody else other work suit again included",
    "plus case choose chosen decide gradually slowly already pretty fair game green light out lot thought",
    "together ever left working before after regular two three four five six ten many few several",
)
"""The words that a withdrawal may have, besides its reversals and the signs above."""
AFTERTHOUGHT = cue("(?:after|since|last|for|because) .*|in my sandwich")
THAT_ENDED = cue(
    r"^(?:that|it|this|those)(?: \w+){0,4}? (?:over|finished|ended|done|changed|history|behind me|past)$",
    r"^(?:i (?:am|do) )?(?:not (?:anymore|now|longer|these days)|no more)$|^now (?:not|i do|yes)$|^i do now$",
    r"^(?:i (?:have )?)?(?:quit|stopped|packed it in|(?:dropped|ditched|quit) it|gave (?:it )?up"
    r"|given (?:it |that )?up|(?:scrap|forget|cancel) (?:that|it))(?: again)?$",
    r"^(?:over|finished|done)$|^(?:that|it) did not (?:last|stick|work out)$",
)
EATS_IT = cue(
    r"^(?:now )?i (?:\w+ ){0,3}?(?:eat|eating|back on|started|restarted)(?: it| everything)?(?: again| now"
    r"| from now on)*$"
)
NOT_MEANT = cue(
    "(?:not want|choose not|prefer not|decided not|chose not) to$|^i (?:will|would rather) not$",
    "^you (?:can |may )?(?:eat|have) @|^you are .*%|(?:trying|hoping) to eat|again once$",
    "(?:was not|did not use|have not been) .*%|did not avoid",
    "^(?:i )?(?:have |am )?(?:started again|back|at it again|regretted it)$",
)
"""With one of these, nothing in the message withdraws."""
DENIED_REASON = cue("not (?:a )?(?:%|allergic to @) (?:just |only )?(?:because|for|out of|by choice)")
"""In "I'm not vegan for my health", it may be the reason that is denied."""
UNREAL = cue(
    r"tempted|ought|supposed|should(?! have| (?:say|mention|tell|know))|pretended|one day|some day",
    "^(?:take|send|give) @ back|out of %|thought (?:about|of)",
    r"will .* (?:after|in \w+ (?:years?|months?|weeks?))",
    "^when i|close to|^(?:am|is|are|can|may|do|did) (?:i|@)|^yeah right|^like i|^not$",
    r"(?:want|like|love|trying|about|going|hoping|told|asked) to (?:\w+ ){0,2}?(?:go|quit|stop|drop|end"
    r"|give)",
)
NO_RESTRICTION = cue(
    r"^(?:i )?(?:have |am |do )*(?:no|not)(?: have)?(?: any| a)?(?: known| food| other)*"
    r" (?:allergies|allergy|allergic to anything|picky|fussy|fussy eater|picky eater)(?: at all"
    r"| whatsoever| here)?$",
    r"^i (?:will |can )?eat (?:anything|everything)$|^i am a (?:carnivore|@ lover)$",
    r"^whichever is .*|^i (?:have|get) hay ?fever.*|^whatever is (?:on|in|there|left).*",
    r"^(?:whatever|anything)(?: you have)? (?:is fine|will do|works)$",
)
