"""Patterns over a clause in plain words, in which `@` stands for a list of things and `%` for diets.

Patterns that add a restriction are broad. Those that remove one are narrow, and match a whole clause.
"""

import re

VOCABULARY: set[str] = set()
"""Every word of every pattern. Misspellings are corrected toward these."""


def _words(text: str) -> frozenset[str]:
    VOCABULARY.update(text.split())
    return frozenset(text.split())


def _cue(*choices: str) -> re.Pattern[str]:
    """Matches any choice as whole words. Clauses have single spaces."""
    pattern = "|".join(choices)
    VOCABULARY.update(re.findall(r"(?<![\\<a-z])[a-z]{3,}(?![\\>a-z])", pattern))
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


DETERMINERS = _words("a an the some any my our your his her their that those these this one all both another")
PORTIONS = _words("bit piece pieces slice slices little few lot lots of kind kinds more much too also even")
FILLERS = _words(
    "please pls plz kindly thanks thx actually really well oh hey hi hello robot ok okay btw fyi um uh honestly "
    "unfortunately sadly basically definitely totally absolutely very quite pretty just simply pronto asap "
    "quickly lol sorry"
)
FUNCTION_WORDS = DETERMINERS | PORTIONS | FILLERS | _words(
    "i me we us you it them he she they him myself mine is am are was were be been being do does did have has "
    "had having can could would will shall should may might must to in into inside on onto at for from with "
    "without by about and or nor but so if when whenever as than then not no up out over here there now today "
    "tonight again instead away back down off along together what which where how let because since while "
    "first next only except something anything everything time this right soon later either thank around"
)  # fmt: skip
PERSONS = _words(
    "sister brother mother father mom mum dad wife husband partner spouse son daughter kid kids child children "
    "baby toddler friend friends girlfriend boyfriend roommate flatmate housemate colleague coworker boss guest "
    "guests visitor neighbour neighbor cousin aunt uncle niece nephew grandma grandpa grandmother grandfather "
    "parents fiance fiancee dog cat he she they him them"
)
PLAIN_ADJECTIVES = _words(
    "good nice tasty delicious yummy fresh hot warm cold quick light healthy small big large whole decent proper "
    "filling simple different other usual favourite favorite suitable safe lovely raw cooked juicy crunchy "
    "hearty available best"
)

NEGATION = _cue("not|no|never|none|nothing|neither|nor|without|hardly|barely|rarely|seldom|zero|nope|unable")
HEDGE = _cue(
    "if|unless|wish|might|maybe|perhaps|may|someday|suppose|imagine|pretend|hope|hopefully|whether|probably",
    "thinking|considering|wonder|wondering|planning|tomorrow|soon|next|almost|doubt|not sure|kidding|joking",
)
ONE_OFF = _cue(
    "today|tonight|right now|for now|at the moment|for once|this (?:once|time|meal|morning|afternoon|evening|lunch)"
)
LASTING = _cue(
    "always|never|ever|usually|usual|normally|generally|typically|whenever|every|anymore|future|forward|remember",
    "from (?:now|today)|as of today|starting today|these days|nowadays|favourite|favorite|go to sandwich|default",
    "preference|preferences|habit|regular|standard|days|tend|belong|belongs",
)
_BEING = (
    r"(?:(?:a|an|the|being|be|on|following|follow|doing|do|eating|eat|keeping|keep|longer|more|anymore|strictly"
    r"|have|my|with|from|suffer|even|in fact) )*"
)
_TAIL = r"(?: (?:diet|food|thing|disease|anymore|now|after all|at all|though|recently|today|tonight|last \w+|\w+ \w+ ago))*$"
_I = r"^(?:now |today |tonight )?(?:i )?(?:(?:am|have|do|was|had|finally|now|recently|decided to) )*"
_FORGET = (
    r"^(?:you can |(?:can|could) you )?(?:forget|remove|delete|drop|erase|clear|scratch|cancel|disregard)"
    r"(?: (?:that|about|what|i|said|told|you|am|was|me|being|a|the|my|have|do|can|not|eat|no))* "
)
_NOTE = r"(?: (?:preference|restriction|rule|setting|note|part|from (?:my|your) \w+))*"
DIET_WITHDRAWN = _cue(
    rf"{_I}(?:not|no|never been|never was|stopped|stop|quit|gave up|given up|dropped|ditched|done with|finished with"
    rf"|off|used to|came off|through with|abandoned) {_BEING}%{_TAIL}",
    rf"{_FORGET}%{_NOTE}{_TAIL}",
    r"^my % (?:diet|days|phase) (?:is|are|has) (?:over|ended|finished|behind me)$",
)
_ALLERGY = (
    r"(?:(?:allergic|intolerant|sensitive) to @|(?:an? |my |the |any )?(?:@ (?:allergy|allergies|intolerance|intolerant)"
    r"|(?:allergy|intolerance) to @))"
)
ALLERGY_WITHDRAWN = _cue(
    rf"{_I}(?:not|no|outgrew|outgrown|grew out of|grown out of|got over|over|cured of) {_BEING}{_ALLERGY}{_TAIL}",
    rf"{_FORGET}{_ALLERGY}{_NOTE}{_TAIL}",
    rf"^{_ALLERGY} (?:is|has|was|went) (?:gone|away|gone away|cured|over|cleared up|a mistake|a misdiagnosis){_TAIL}",
)
FORGOTTEN = _cue(rf"{_FORGET}(?:(?:like|love|hate|dislike|prefer) )?@{_NOTE}{_TAIL}")
PERMITTED = _cue(
    rf"{_I}(?:(?:can|started|start|back to|back on|gone back to|went back to|resumed|able to|allowed to|now|still"
    rf"|happily|safely|also) )*(?:eat|eating|(?<=can )have|drink|on) @(?: again| too)?{_TAIL}",
    r"^(?:i am )?(?:a )?@ eater(?: again| now)*$",
    r"^@ (?:is|are) (?:now )?(?:fine|alright|all right|allowed|good to go|no problem|back on the menu)"
    r"(?: (?:for|with|by) me)?(?: now| again| today)*$",
    r"^(?:i am fine with|you (?:can|may) (?:give|serve) me) @(?: now| again)+$",
)
EATS_ANYTHING = _cue(rf"{_I}(?:can )?eat (?:anything|everything)(?: now| again)+$")
CHANGED = _cue("now|again|anymore|back|started|resumed")

ALLERGY = _cue(
    "allergy|allergies|allergic|allergen|allergens|intolerant|intolerance|intolerances|anaphylaxis|anaphylactic",
    "epipen|epi pen|hives|rash|sensitive|sensitivity|hypersensitive|reaction|reactions|react|swell|swells|swollen",
    "swelling|wheeze|itch|itchy|breathe|breathing|throat|deadly|lethal|fatal",
)
HARM = _cue(
    "sick|ill|unwell|nauseous|nausea|vomit|throw up|bloated|bloat|bloats|bloating|cramps|migraine|migraines",
    "headache|headaches|heartburn|upset|upsets|hurt|hurts|hospital|toxic|poison|poisonous|dangerous|unsafe|harmful",
    "bad for|kills?|die|disagree|disagrees|forbid|forbids|forbidden|prohibit|prohibits|prohibited|banned|ban|taboo",
    "against|avoid|avoids|avoiding|abstain|abstains|abstaining|refuse|refuses|refrain|steer clear|off limits|sworn off",
    r"(?:stay|stays|staying|keep|keeps|keeping) (?:\S+ ){0,2}(?:away|off|out|clear)|(?:am|is|are|went|gone) off",
    r"(?:gave|given|giving|gives|give) (?:@ )?up|(?:cut|cutting|cuts) (?:@ )?(?:out|back|down|from)",
    "stop|stopped|quit|quitting|ditched|dropped|eliminated|exclude|excludes|done with|used to eat|lay off",
)
CONSUMING = _cue(
    "eat|eats|eating|eaten|eater|ate|have|touch|touches|consume|consumes|tolerate|digest|handle|stomach|drink",
    "allowed|supposed|agree|sit|safe|do @|give|serve|feed|bring|offer|put|get|include|contain|containing|near",
)
DISLIKE = _cue(
    "hate|hates|dislike|dislikes|detest|loathe|despise|disgusting|disgusts|gross|yuck|awful|nasty|revolting",
    "horrible|terrible|(?:tired|bored|sick) of|fed up|least favou?rite|not (?:stand|bear)",
)
LIKE = _cue(
    "like|likes|love|loves|enjoy|enjoys|adore|adores|prefer|prefers|favourite|favorite|fan|fond|keen|partial",
    "care for|crazy about|my thing|delicious|the best|(?:am|not) into|liked|loved",
)
ENTHUSIASM = _cue("not (?:get enough|resist|live without|say no|stop eating|go wrong)|nothing beats")
UNWANTED = _cue(r"not (?:\S+ ){0,2}(?:want|feel like|mood|fancy|need|feeling)|rather not|had enough")
ONLY = _cue(r"only (?:ever )?(?:eat|eats|have|tolerate|digest) @|(?:eat|eats|have|tolerate) only @")
EXCLUSIVE = _cue("only|exclusively|nothing else|is all|are all|sole")
DIETARY = _cue(
    r"diet|diets|dietary|restriction|restrictions|restricted|fasting|lent|ramadan|pregnant|\w+arian|\w+vore",
    "cholesterol|sodium|gout|fodmap|fodmaps|ibs|crohn|colitis|dietitian|nutritionist|swallow|chew",
)
NO_RESTRICTION = _cue(
    r"^(?:i )?(?:have |am |do )*(?:no|not)(?: have| on)?(?: any| a)?(?: known| special| dietary| @| food| other)*"
    r" (?:allergies|allergy|restrictions|diet|allergic to anything|picky|fussy|fussy eater|picky eater)$",
)
QUALIFIED = _cue(
    r"without|free|low|no|not|except|compatible|(?:safe|suitable|fine|good|approved) (?:for|with) (?:my|a)"
)

EXCLUDING = _cue(
    r"(?:without|except|minus|excluding|not|no|nothing with|hold|skip|omit|leave out|leave off|instead of"
    r"|rather than|free of|free from|than|over)(?: (?:for|is|a|does|have|contain|made|of|from|with|in|containing))* @",
    r"leave @ (?:out|off)",
)
BARE_REFUSAL = _cue(
    r"^(?:and |with )?(?:hold|skip|omit|leave|without|minus|except|not) (?:out |off )?@(?: \S+){0,3}$"
)
_VERBS = (
    "serve|give|gimme|bring|get|fetch|grab|hand|pass|feed|put|place|move|drop|throw|toss|set|find|locate|look for"
    "|search for|pick|take|make|fix|prepare|cook|dish|plate|whip|build|assemble|add|use|pack|tidy|clean|clear|sort"
    "|store|stow|lift|remove|open|uncover|offer|surprise|send|deliver|transfer|retrieve|stick|pop|rustle|choose"
)
VERBS = frozenset(_VERBS.split("|"))
COMMAND = _cue(
    r"^(?:(?:and|now|then|first|next|also|go|today|tonight|help me|try to|you can|you could|you should|let us"
    r"|i (?:want|need|would like) you to|(?:can|could|would|will) you(?: mind| be able to| be so kind as to)?) )*"
    rf"(?:{_VERBS}|(?:mak|giv|serv|bring|gett|fetch|grabb|hand|pass|putt|prepar|pack|find)ing)"
)
WANT = _cue(
    r"(?:i|we) (?:\S+ )?(?:want|wants|wanna|need|fancy|crave|craving|feel like|would (?:like|love|prefer|rather|enjoy)"
    r"|will (?:have|take|go|eat|try)|could (?:use|go for|do with|eat|murder)|mood|looking for|hungry for|dying for)",
    r"^(?:can|could|may|might) (?:i|we) (?:have|get|eat|try|grab)|^(?:want|need|craving|would like|would love)",
    r"(?:how|what) about|let (?:us|me) (?:have|eat|try)|time for|(?:would be|sounds) (?:nice|great|good|lovely)",
    r"in the mood for|^(?:is|are) there|^do (?:you|we) have|^(?:have you )?got any|i can not find",
)
FOOD = _cue(
    "food|meal|lunch|dinner|breakfast|supper|brunch|bite|grub|eat|edible|nibble|munch|dish|feed|lunchtime"
)
HUNGRY = _cue("hungry|starving|starved|famished|peckish|ravenous|hangry|feed (?:me|us|my)")
MENU = _cue(
    r"^what (?:is for|is there|can i (?:eat|have)|should i eat|have you got|do you have|is on the menu)"
)
ANYTHING = _cue("something|anything|whatever|everything")
OTHER = _cue("(?:something|anything) (?:else|different)")
POINTING = _cue("this|that|these|picture|photo|image|shown|pictured")
PRONOUN = _cue("it|them|those|either|one|some|any")
SANDWICH = _cue("sandwich|sandwiches")
PACKING = _cue(r"pack|packing|packed|(?:get|make) .*ready|prepare .*(?:bag|things|stuff|kit|gear|@)")
TIDYING = _cue(r"tidy|tidying|declutter|(?:clean|clear) (?:up|the \w+)|(?:put|stow) .*(?:away|back|belongs?)")
UNCOVERING = _cue(r"(?:open|uncover|look in|look inside) @")
ROUTINE = _cue(
    "take|takes|bring|carry|pack|need|needs|use|kit|gear|bag|essentials|means|go|goes|going|contain|contains|want"
)
ROUTINE_WORDS = _words(
    "go goes going head heading headed take takes bring carry pack packing packed need needs use kit gear bag "
    "backpack essentials means contain contains want things stuff ready get prepare always never usually usual "
    "normally every days day remember help like make trip visit leaving leave tomorrow morning belongings items"
)
BELONGS = _cue(
    r"^(?P<what>.+?) (?:always |usually |should |must )*(?:go|goes|belong|belongs|live|lives|(?:is|are) (?:kept|stored))"
    r" (?:in|on|into|inside|under) (?P<where>.+)$",
    r"^(?:i (?:like to |prefer to |always |usually |normally )*(?:keep|store)|(?:i )?(?:always|usually|normally) (?:put|keep))"
    r" (?P<kept>.+?) (?:in|on|into|inside|under) (?P<kept_in>.+)$",
)
IS_AT = _cue(
    r"^(?:@ (?:is|are)(?: now| still| kept| probably)?|there (?:is|are|should be) @|you (?:will|can) find @"
    r"|i (?:have |had )?(?:left|put|stored|placed|moved|hid|saw) @) (?:in|inside|on|at|into|to) @",
)
HOLDS = _cue(r"^(?:in |inside )?@ (?:has|contains|holds|there is) @")
WHERE = _cue(r"^(?:do you know |tell me )?where|^have you seen")
WHAT_IS_SEEN = _cue(r"^what (?:do|can) you see|^look around")
WHAT_IS_KNOWN = _cue(r"what do you (?:know|remember)|what (?:are|is) my|^do you (?:know|remember)|^am i")
QUESTION = _cue(r"^(?:what|which|why|how|who|when|does|is|are|did|should|was|am|do (?:i|you|we|@))")
YES = _cue(
    r"^(?:yes|yeah|yep|yup|sure|correct|right|fine|alright|go ahead|of course|(?:it|that) is (?:fine|safe|right))$"
)
NO = _cue(r"^(?:no|nope|nah|not really|it is not|better not|no way|do not)$")
COURTESY = _cue("^(?:good (?:morning|afternoon|evening|night)|thank you|bye|goodbye|cheers|great|never mind)")
SAME = _cue(
    r"^(?:i (?:am|do|have|can)(?: not)? (?:too|also|as|either)|(?:so|neither|nor) (?:am|do|can|have) i|me (?:too|neither)|same(?: here| for me| with me| goes for me)|like me)$"
)
CONTRAST = _cue(r"^i (?:am|do|have|can)(?: not)?$")
KEEP_ALL = _cue(
    r"^(?:(?:always|from now on) (?:do|make) (?:it|that)(?: like)?(?: that| this)?(?: way)?|make that (?:permanent|my usual|always)"
    r"|(?:remember|keep) (?:that|this|it) for (?:good|next time|the future))$",
)
