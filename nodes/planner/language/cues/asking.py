"""Clauses that ask for something."""

from .patterns import cue, words
from .stating import NOT_EATING

VERBS = words(
    "serve give gimme bring get fetch grab hand pass feed put place move drop throw toss set",
    "find locate pick",
    "take make fix prepare cook dish plate whip build assemble add use pack tidy clean clear sort store stow",
    "lift remove open uncover offer surprise send deliver transfer retrieve stick pop rustle choose fill",
    "snag nab slide scoop load gather collect hit hook sling chuck",
)
_POLITE = (
    "do(?= bring| fetch| get)|and|now|then|first|next|also|go|today|tonight|help me|try to|you can"
    "|you could|you should|let us|mind"
    "|i (?:want|need|would like) you to|(?:can|could|would|will)(?: not)? you(?: mind| be able to)?"
    "|be so kind as to|why (?:do not you|not)|do you mind|(?:is|would) it (?:be )?possible (?:for you )?to"
    "|(?:any chance|do you think|i wonder if|see if) you (?:can|could)|feel free to|come|run|possibly|maybe"
)
_GERUNDS = "(?:mak|giv|serv|bring|gett|fetch|grabb|hand|pass|putt|prepar|pack|find|fix)ing"
COMMAND = cue(rf"^(?:(?:{_POLITE}) )*(?:{'|'.join(sorted(VERBS))}|{_GERUNDS})")
WANT = cue(
    r"(?:i|we) (?:\S+ )?(?:want|wants|wanna|need|fancy|crave|craving|feel like|mood|hungry for|dying for"
    r"|would (?:like|love|prefer|rather|enjoy|kill for|appreciate)|will (?:have|take|go|eat|try)"
    r"|could (?:use|go for|do with|eat|murder))",
    r"^(?:can|could|may|might)(?: not)? (?:i|we) (?:possibly |maybe )?(?:have|get|eat|try|grab|trouble)",
    r"^(?:can|could) you do",
    r"^(?:want|need|craving|would like|would love|any chance)|possible to have|(?:how|what) about",
    r"let (?:us|me) (?:have|eat|try)|time for|(?:would be|sounds) (?:nice|great|good|lovely)",
    r"in the mood for|^(?:is|are) there|^do (?:you|we) have|^(?:have you )?got any",
)
FINDING = cue(
    r"(?:look|looking|search|searching|hunt|hunting) (?:\w+ ){0,3}?(?:for|down)",
    r"where (?:@|my \w+) (?:is|went|has gone)|^seen @|@ somewhere|check around|check (?:\w+ ){1,3}for @",
    "to find|vanished|disappeared|@ (?:is|are) not (?:here|there|anywhere)|not seen @|where i (?:left|put) @",
    r"(?:track|dig|seek|scout|sniff) (?:\S+ )?(?:down|up|out)|(?:lost|misplaced) (?:@|my)|(?:is|are"
    r"|gone|went) missing",
)
NEVER_FINDING = cue("(?:not|never) (?:want|like|expect) to find|do not (?:look|search|hunt)|my (?:diet|menu)")
NEGATED_ASKING = cue(r"^(?!(?:can|will|would|could|why do|why) not (?:i|you|we)\b).*\b(?:not|never|no)")
THEN_NOT = cue("^(?:to |you to )?(?:not|never)")
NOT_ASKING = cue(
    "i (?:will|can) .* myself|will eat .*(?:from now on|in future)|wish i|make sure|note|to know|take back",
    "i (?:need|want) to (?:tell|mention|say)|profile|down as|to remember",
    "set my|my (?:diet|preferences?) to",
)
CAVEAT = cue("unless|allergic|instead of eating|away from")
FOR_EVER = cue("ever|never|anymore|from now|always|in future")
LATER = cue(
    r"tomorrow|next \w+|later|someday|^i will .* in (?:an hour|a bit|a while)", "^i (?:may want|will ask)"
)
FOOD = cue(
    "food|meal|lunch|dinner|breakfast|supper|brunch|bite|grub|eat|edible|nibble|munch|dish|feed|lunchtime",
    "eatables|victuals|option|options|protein|nourishment|sustenance|dinnertime|snack",
)
HUNGRY = cue(
    "hungry|starving|starved|famished|peckish|ravenous|hangry|feed (?:me|us|my)|hunger|fed$"
    "|(?:belly|stomach|tummy) is empty|rumbling|growling|munchies",
    r"have not eaten (?:all|since|yet|today|anything)|^fill @$|^it is (?:lunchtime|dinnertime)$",
    "have not had (?:lunch|dinner|breakfast|anything)",
)
MENU = cue(
    r"^what (?:else )?(?:is for|is there|(?:can|could|should) (?:i|we|an? %) (?:eat|have)|have you got"
    r"|do you have|is on the menu|is cooking|is to eat|(?:can|do) you (?:offer|serve|recommend|suggest))"
)
ANYTHING = cue("something|anything|whatever|everything")
USUAL = cue("(?:my|the) (?:favourite|favorite|usual)(?: (?:food|one|thing))?$|^whichever.*|bring whichever.*")
TO_EAT = cue("to (?:chew|munch|nibble|snack|fill|tide)")
CORRECTION = cue(
    "^(?:correction|(?:no )?never mind(?: that)?|forget (?:it|that)|cancel(?: it)?|do not bother|leave it)$",
    "^i (?:do not want (?:anything|it)|am not hungry)(?: after all| anymore)?$",
)
CALLING_OFF = cue(
    "^correction|^forget it$|never ?mind$|no need to|^do not (?:bring|serve|give|get|fetch|feed|want)",
    "i (?:will|can) .* myself|not want (?:anything|any|it|@)|not hungry|neither",
    NOT_EATING,
)
_EATEN = "^(?:i|we) (?:have |already )*(?:ate|eaten|had|bought|cooked|finished) @"
EATEN = cue(_EATEN)
TELLING = cue(_EATEN, "^@ (?:is|are)")
ENQUIRING = cue("^(?:how (?:long|old|much|many|big|was)|when|whose|why is|did)")
FOR_ME = cue(
    "^something (?:with|without) (?:no )?@",
    "^(?:serve|give|get|bring|make|can i (?:have|get)|i (?:will have|want|need|would like)) (?:me )?"
    "(?:something|anything|whatever|(?:an?|the) % (?:option|meal|lunch|dinner|dish|snack))",
)
TOOL_FOR = cue(r"an? (\w+) for @")
UNABLE = cue("^i (?:can not|must not|dare not|am not allowed)(?: to)?$")
LIGHT = cue("light|healthy|small")
OTHER = cue("(?:something|anything) (?:else|different)|without (?:it|them)")
NOUN_PHRASE = cue(
    r"^(?:now )?(?:(?:an?|some|any|one) )?(?:something|anything|food|lunch|dinner|meal|@|%|(?:my"
    r"|the) (?:favourite|favorite|usual))"
    r"(?: (?!is|are|makes?|gives?|was|has|only|do|can|will)\S+| that is| which is){0,6}$"
)
BARE_WISH = cue(
    r"^(?:now |only |with |something |for me )?@(?: (?:for me|in it|on it|for (?:lunch|dinner)|today"
    r"|tonight|(?:in|on|into|onto) @))*$"
)
QUALIFIED_NOUN = cue(
    r"^(?:(?:an?|some|any|one) )?(?:something|anything|food|lunch|dinner|meal|the one|@)(?: to eat)?"
    r" (?:with|with no|without|minus|that is not|instead of|rather than|except) @(?: (?:in it|today|now"
    r"|tonight|(?:for|this) \w+))*$"
)
QUALIFIED = cue(
    "without|free|low|no|not|except|compatible|(?:safe|suitable|fine|good|approved) (?:for|with) (?:my|a)"
)
EXCLUDING = cue(
    "(?:without|except|minus|sans|excluding|not|no|non|nothing with|hold|skip|omit|omitting"
    "|skipping|leaving out|lose|leave out|leave off"
    "|instead of|rather than|free of|free from|than|drop|ditch|forget|easy on|hold off on|pass on"
    "|in place of)"
    "(?: (?:for|is|a|does|have|contain|made|of|from|with|in|containing|put|add|want|use|include|any))* @",
    "(?:leave|keep) @ (?:out|off)|@ (?:left out|left off|can stay|removed|omitted)",
    "(?:neither|save for|nix|bar|barring|scrap|axe|forget about|spare me|ignore|ignoring) @",
)
DESTINATION = cue(r"(?:in|into|inside|on|onto|to|on top of) (?:to )?(?:@|the \w+(?: \w+)?$)")
SOURCE = cue("(?:from|out of|off|off of|(?:that|which|what|whatever) is (?:in|on)) @")
DISCARDING = cue(r"(?:throw|toss|chuck) (?:\S+ )?(?:away|out)|get rid|dispose")
_PICTURE = "this|these|picture|photo|photograph|image|shown|pictured|pic|snapshot|attached|showing|screenshot"
PICTURE = cue(_PICTURE)
POINTING = cue(_PICTURE, "that")
PRONOUN = cue("it|them|those|one|some")
FETCH_IT = cue("(?:bring|get|fetch|grab|find|serve|dish|pass|hand) (?:it|them)")
TOGETHER = cue("(?<!let )us|we|both|everyone")
WHERE = cue("^(?:do you know |tell me |any idea )?where|^have you seen")
IS_THERE = cue("^(?:(?:is|are) there|do we have) @$")
WHAT_IS_SEEN = cue("^what (?:do|can) you see|^look around$")
ABOUT_ME = cue(r"^what am i \w+ to$|^do i (?:eat|like) @$|^do you (?:know|remember) (?:if|whether) i")
WHAT_IS_KNOWN = cue(
    "what do you (?:know|remember)|what (?:are|is) my|^do you (?:know|remember) (?:my|what)|^am i"
)
QUESTION = cue(
    r"^(?:what|which|why|how|who|does|is|are|did|should|was|do (?:you|we|@))(?!.* i (?:am|have|do|can)\b)"
)
ANY_THING = cue("@")
