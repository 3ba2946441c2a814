"""Word classes, negation and time."""

from .patterns import cue, words

DETERMINERS = words("a an the some any my our your his her their that those these this one all both another")
PORTIONS = words("bit piece pieces slice slices little few lot lots of kind kinds more much too also even")
FILLERS = words(
    "please pls plz kindly thanks thx actually really well oh hey hi hello robot ok okay btw fyi um uh",
    "honestly unfortunately sadly basically definitely totally absolutely very quite pretty just simply",
    "pronto asap quickly lol sorry anyway obviously seriously literally truly completely buddy",
    "def mate dear darling ta yo",
)
FUNCTION_WORDS = (DETERMINERS | PORTIONS | FILLERS) | words(
    "i me we us you it them he she they him myself mine is am are was were be been being do does did have",
    "has had having can could would will shall should may might must to in into inside on onto at for from",
    "with without by about and or nor but so if when whenever as than then not no up out over here there",
    "now today tonight again instead away back down off along together what which where how let because",
    "since while first next only except something anything everything time right soon later either thank",
    "around somewhere anywhere who under",
)
PERSONS = words(
    "sister brother mother father mom mum dad wife husband partner spouse son daughter kid kids child",
    "children baby toddler friend friends girlfriend boyfriend roommate flatmate housemate colleague",
    "colleagues coworker boss guest guests visitor neighbour neighbor cousin aunt uncle niece nephew",
    "grandson granddaughter grandchild grandkids stepson stepdaughter twin flatmates roommates lodger nan",
    "grandma grandpa grandmother grandfather parents fiance fiancee guy man woman lady someone",
    "somebody dog cat he she they him",
)
PLAIN_ADJECTIVES = words(
    "good nice tasty delicious yummy fresh hot warm cold quick light healthy small big large whole decent",
    "proper filling simple different other usual suitable safe lovely raw cooked juicy crunchy hearty",
    "available best little real actual",
)
# These are in no cue, but must not be taken for an unknown object, occasion or allergen.
words(
    "allergist backpack bad carry certain change changed come comes contains day doctor ethical exact head",
    "headed heading health important item items kind leaving look looks many match matches matching mild",
    "mind minutes morning need news object orders packed reasons religion religious same see sent serious",
    "session several severe shows slight terrible thing tomorrow trip visit",
)

NEGATION = cue("not|no|never|none|nothing|neither|nor|without|hardly|barely|rarely|seldom|zero|nope|unable")
HEDGE = cue(
    "if|unless|wish|wishes|might|maybe|perhaps|someday|suppose|imagine|pretend|pretending|hope|hopefully",
    "whether|probably|thinking|considering|wonder|wondering|planning|tomorrow|soon|next|almost|doubt",
    "not sure|dream|dreamt|dreamed|(?<!you )may (?!i|we)\\w+",
)
DISOWNED = cue(
    "kidding|joking|joke|jk|lie|lied|lying|not true|untrue|false|psych|hypothetically|rumour|rumor",
    r"(?<!i )(?<!of )(?<!some )(?<!much )(?:say|says|said|think|thinks|thought|claim|claims|assume|assumes"
    r"|believe|believes|told \w+) i",
    "i (?:told|said|say) \\w+ i|never (?:say|said)|not (?:like|that)$|substitutes?|alternatives?",
)
ONE_OFF = cue(
    "today|tonight|right now|for now|at the moment|for once",
    "this (?:once|time|meal|morning|afternoon|evening|lunch|lunchtime|one time)",
)
LASTING = cue(
    "always|never|ever|usually|usual|normally|generally|typically|whenever|every|anymore|future|forward",
    "remember|from (?:now|today|here)|as of today|starting today|these days|nowadays|favourite|favorite",
    "default|preference|preferences|habit|regular|standard|days|tend|any time|anytime|each time|routine",
    "(?:ends|starts|begins|beginning|effective) today|henceforth|permanently|for good",
    r"most (?:of the time|days)|mostly|often|as a rule|habitually|daily|each \w+day|(?:from|starting) \w+day",
)
SAME = cue(
    "^(?:i (?:am|do|have|can)(?: not)? (?:too|also|as|either)|(?:so|neither|nor) (?:am|do|can|have) i)$",
    "^(?:me (?:too|neither)|same(?: here| for me| with me| goes for me)|like me)$",
)
CONTRAST = cue(
    "^i (?:never )?(?:am|do|have|can|will|would)(?: not| never)?(?: anymore| now| longer)?$|^not anymore$"
)
FRAGMENT = cue(
    "^(?:(?:and|or|either|also|especially|even|nor|including|to|same for|same with|like|i am to) )*@"
    "(?: (?:too|either|also|now|instead))*$"
)
NEGATED_FRAGMENT = cue("^(?:not (?:to )?@|except (?:for )?@|@ not(?: so much)?)$")
EXCEPTION = cue("except (?:for )?@")
PLACE = cue("^(?:in|on|into) @$")
PRONOUNS = words("it them those they either")
YES = cue(
    "^(?:yes|yeah|yep|yup|sure|correct|right|fine|alright|go ahead|of course|go for it|do it)$",
    "^(?:yes )?(?:it|that) is (?:fine|safe|right)(?: for me)?$|^yes (?:serve it|go ahead|do)$",
)
NO = cue("^(?:no|nope|nah|none|it is not|better not|no way|do not|no do not|no thank you)$")
COURTESY = cue(
    "^(?:good (?:morning|afternoon|evening|night)|thank you|bye|goodbye|cheers|great|never mind)"
    r"(?: \w+){0,2}$|^thank you for @$"
)
