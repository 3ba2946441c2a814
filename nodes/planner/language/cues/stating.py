"""Clauses that state a restriction or a taste."""

from .patterns import cue

NOT_EATING = (
    "am full|have eaten$|already (?:ate|eaten|had)|do not feed"
    "|(?:am not (?:having|eating)|am skipping|hold off on) (?:breakfast|lunch|dinner|supper)"
)
ALLERGY = cue(
    "allergy|allergies|allergic|allergen|allergens|intolerant|intolerance|intolerances|anaphylaxis",
    "anaphylactic|epipen|epi pen|hives|rash|sensitive|sensitivity|hypersensitive|reaction|reactions|react",
    "reacting|swell|swells|swollen|swelling|wheeze|itch|itchy|breathe|breathing|throat|deadly|lethal|fatal",
)
ALLERGEN = cue(r"(?:allerg\w+|intoleran\w+|sensitive|reactions?) to (.+)|(\w+) (?:allergy|intoleran\w+)")
ALLERGY_PHRASE = cue(r"(?:@ )?(?:allerg|intoleran)\w+(?: to @)?")
HARM = cue(
    "sick(?! of)|ill|unwell|nauseous|nausea|vomit|gag|throw up|bloated|bloat|bloats|bloating|cramps|migraine",
    "migraines|headache|headaches|heartburn|ache|pain|upset|upsets|hurt|hurts|hospital|toxic|poison",
    "poisonous|dangerous|danger|risky|unsafe|harmful|bad for|kills?(?! for)|die(?! for)|disagree|disagrees",
    "forbid|forbids",
    "forbidden|prohibit|prohibits|prohibited|banned|ban|taboo|against|avoid|avoids|avoiding|abstain|abstains",
    "abstaining|refuse|refuses|refrain|steer clear|off limits|sworn off|skipping|(?:am|is|are|went|gone) off",
    r"(?:stay|stays|staying|keep|keeps|keeping) (?:\S+ ){0,2}(?:away|off|out|clear)",
    "(?:gave|given|giving|gives|give) (?:@ |it |them )?up|(?:cut|cutting|cuts) (?:@ |it "
    "|them )?(?:out|back|down|from)",
    "than (?:eat|have|touch) @|last thing|too much to|not like me",
    "leave @ out of|parted ways",
    "stop|stopped|quit|quitting|ditched|dropped(?! @ (?:in|on))|eliminated|exclude|excludes"
    "|done with|used to eat|lay off",
    r"@ (?:off|out of|from) (?:my|the) (?:menu|diet|meals|food|list)",
)
CONSUMING = cue(
    "eat|eats|eating|eaten|eater|ate|have|touch|touches|consume|consumes|tolerate|digest|handle|stomach",
    "drink|allowed|supposed|agree|sit|safe|do @|give|serve|feed|bring|offer|put|get|include|contain",
    "containing|near|diet|menu",
)
EATING = cue("eat|eats|eating|eaten|eater|touch|consume|tolerate|digest|allowed|can not have|never|ever")
NOT_EATEN = cue(
    r"(?<!did )(?:not|no) .*(?:eat|eating|touch|consume|tolerate|digest|allowed|ever)|never|can not(?! get)"
)
DISLIKE = cue(
    "hate|hates|dislike|dislikes|detest|loathe|despise|disgusting|disgusts|gross|yuck|awful|nasty|revolting",
    "horrible|terrible|(?:tired|bored|sick) of|fed up|least favou?rite|not (?:stand|bear)|not a @ person",
)
LIKE = cue(
    "like|likes|love|loves|enjoy|enjoys|adore|adores|prefer(?! not)|prefers|favourite|favorite|fan|fond|keen",
    "grown on me|partial|care for|crazy about|my thing|delicious|the best|(?:am|not) into|liked"
    "|loved|lover|ideal",
)
ENTHUSIASM = cue(
    "not (?:get enough|resist|live without|say no|stop eating|go wrong|beat)|nothing beats",
    r"nothing (?:i \w+ more|better) than|never (?:get )?(?:tired|tire|bored|sick) of",
)
TOLERANT = cue(
    "^i (?:do )?miss @$",
    "not (?:mind|hate|dislike|against)|no (?:problem|issue|trouble)|nothing (?:against|wrong)",
    "not have (?:a|any) (?:problem|issue)|(?:not|never been|never had) an? (?:problem|issue)",
)
UNWANTED = cue(
    r"not (?:\S+ ){0,2}(?:want|feel like|mood|fancy|need|feeling)|rather not|had enough|will (?:skip|pass on)"
)
PASSING = cue("will|mood|feel like|feeling|fancy|hold|enough")
REFUSAL = cue(r"^(?:no|nothing|never|zero|none)|not for me|(?:no|never|not|nope)$|never want")
BARE_REFUSAL = cue(
    r"^(?:with )?(?:hold|skip|omit|leave|without|minus|except|not|forget) (?:out |off )?@(?: \S+){0,3}$"
)
COMPARISON = cue("(?:to|over|than|instead of) @")
ONLY = cue("only (?:ever )?(?:eat|eats|have|tolerate|digest) @|(?:eat|eats|have|tolerate) only @")
EXCLUSIVE = cue("only|exclusively|nothing else|is all|are all|sole|stick to|live on")
CONDITION = cue(
    r"fasting|lent|ramadan|pregnant|\w+tarian|\w+vore|cholesterol|sodium|gout|fodmap|fodmaps|ibs",
    "my condition|crohn|colitis|swallow|chew|other|more|also|too|low",
)
DIETARY = cue(
    r"diet|diets|dietary|restriction|restrictions|restricted|fasting|lent|ramadan|pregnant|\w+tarian|\w+vore",
    "my condition|cholesterol|sodium|gout|fodmap|fodmaps|ibs|crohn|colitis|swallow|chew",
)
RULE = cue(
    "%|ban|banned|embargo|boycott|strike|rule|policy|restriction|veto|blacklist|vow|pledge|oath|abstinence",
    "no @|avoid|avoiding|skipping|(?:longer|more) off|banned list|quitting|giving up|limits"
    "|forbidden|taboo|retirement|hiatus|break from|moratorium",
)
CREATURE = cue(
    "an? (?:face|pulse|heartbeat|mother)|animals?|creatures?(?! of habit)|flesh|slaughtered|abattoir"
)
RULING_OUT = cue("nothing (?:that|which|with|from)|(?:never|not|no) .*anything (?:that|which|with|from)")
MEAT_EATER = cue("carnivore|carnivorous|omnivore|omnivorous")
FOOD_TALK = cue("eat|eats|eating|consume|digest|tolerate|food|foods")
DIET_DENIED = cue(
    r"(?:not|never|no|stopped|quit|gave up|given up|used to|was|ex|former|formerly) (?:\S+ ){0,3}%"
)
DIET_IS_OWN = cue("i am|as an?|being|my %|^% here|need|require|have to")
DIET_ADOPTED = cue("(?:go|be|become|eat|try|turn) %")
DAYDREAM = cue("thinking|considering|someday|one day|might .*again")
HABITUAL = cue("^i (?:always|usually|normally|often|mostly) (?:have|eat|take|pick|choose|go for) @")
FORMER_DIET = cue(
    "^i (?:was|tried being|tried going) (?:an? )?% (?:at|as|in|when|for|back|during|once|years)"
)
DIET_IN_GENERAL = cue("^(?!.*\\b(?:i|me|my|we)\\b)(?:can|do|what|which|why|how) .*%")
DIET_OF_OTHERS = cue(
    "^% are|(?:documentary|article|book|film|show|video|podcast) (?:about|on) %|^i (?:cook for|know|met) %"
)
SENSED = cue(
    "^(?:that )?@ (?:does )?(?:smells?|looks?|sounds?|seems?) (?:so )?(?:amazing|good|great|nice"
    "|tasty|lovely|wonderful)$"
)
NOT_HUNGRY = cue(r"not (?:\w+ )?(?:hungry|want|need)(?! to eat \w+ \w)", NOT_EATING)
