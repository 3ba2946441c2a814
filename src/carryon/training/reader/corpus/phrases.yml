# The parts that the corpus's templates are made of. All are model-written.
#
# The other files list templates under the act that they perform, with a bar between two. In a template:
#   $name      one of the choices below, and a capital letter alone is short for one (see SLOTS in examples.py)
#   (a/b/)     one of a, b and nothing
#   [r words]  a phrase with a role: t thing, d destination, l landmark, n not wanted, w who, o occasion, v verb
#   <words>    the name of something that the scene's catalogue may hold
#   @act       a new clause with another act begins
#   *9         at the start: draw it 9 times
# A template with none of $, [ and @ is labelled only by its act and its capital letters.

food: |
  ham|cheese|lettuce|tomato|carrot|steak|apple|egg|tuna|onion|bread|peanut bar|banana|cucumber|chicken|salmon|cookie
  yogurt|orange|sausage|rice|cake|chocolate|peanut butter|bacon|muffin|pear|grapes|soup|pasta|almonds|prawns|crackers
  cereal bar|toast|tofu|salad|cashews|milk|steak|bread|carrot|peanut bar|carrots|potato|pizza|croissant|strawberries
allergen: |
  peanuts|peanuts|nuts|nuts|wheat|gluten|dairy|milk|eggs|soy|shellfish|fish|sesame|tree nuts|almonds|lactose|beef|pork
  strawberries|celery|mustard|carrots|cashews|prawns|kiwi|tomatoes|red meat|meat|cheese|bread|corn|crab|chicken|peanut
rare: sulphites|quince|msg|persimmon|aspartame|tamarind|red dye|saffron|penicillin|pollen|latex|cats|jackfruit|annatto
meat: meat|meat|meat|meat|meat|meat|$food|$allergen
diet: vegetarian|vegetarian|vegetarian|vegan|vegan|veggie
anydiet: vegetarian|vegetarian|vegan|vegan|pescatarian|coeliac|celiac|diabetic|halal|kosher|keto|paleo|$substance free|$substance free
substance: gluten|dairy|nut|peanut|meat|wheat|egg|lactose|sugar|soy
rule: |
  no [t $meat] rule|[t meat] ban|ban on [t $meat]|[t meat free] diet|[t vegetarian] diet|[t vegetarian] thing|[t veggie] life
  [t meat] boycott|no [t meat] policy|[t vegetarianism]|[t meat free] lifestyle|[t vegetarian] phase|[t $meat] restriction
shun: avoid M|skip M|leave out M|leave M out|abstain from M|refuse M|exclude M|stay away from M|cut out M|steer clear of M|say no to M|go without M|omit M|eat D|be D
shunning: avoiding M|skipping M|leaving out M|leaving the M out|abstaining from M|refusing M|excluding M|staying away from M|cutting out M|saying no to M|going without M|being D|eating D
shunned: banned|off limits|forbidden|a problem|off the menu|ruled out|excluded|a no go|taboo|an issue
kit: |
  towel|laptop|keys|helmet|wallet|goggles|water bottle|headphones|sneakers|notebook|sunscreen|sunglasses|dumbbell|charger
  racket|umbrella|hat|book|camera|phone|gloves|passport|lunch box|yoga mat
occasion: |
  gym|gym|beach|beach|office|office|pool|park|library|school|airport|lake|studio|campsite|market|stadium|church|university
  mountains|festival|picnic|hike|wedding|conference|seaside|allotment|rink|dojo|hospital|court|stables|practice
object: |
  $food|$food|$food|$food|$kit|$kit|cup|mug|sponge|can|bottle|block|cube|spoon|fork|knife|pen|pencil|remote|book|towel|bowl|plate
  box|pot|pan|lid|glass|vase|candle|pillow|watch|clock|card|credit card|cd|soap|spray bottle|tissue box|newspaper|statue|bat|ball
  tennis racket|cell phone|salt shaker|rag|cloth|toy|doll|car|brush|comb|scissors|tape|glue stick|eraser|hammer|pliers|screw|nut
  bolt|gear|peg|ring|cable|plug|mouse|keyboard|tablet|jar|tin|kettle|ladle|spatula|whisk|peeler|tongs|napkin|straw|cork|coaster
  shoe|shirt|jacket|scarf|cap|belt|blanket|cushion|plant|lamp|light bulb|folder|letter|stamp|map|painting|ticket|key|coins|pills
  coke|pepsi|soda can|juice|water|tea|coffee|chips|ketchup|mustard|butter|pepper|corn|mushroom|lime|peach|sushi|broccoli|cereal
  alphabet soup|cream cheese|orange juice|salad dressing|energy bar|rice cake|wine glass|frying pan|paper towel|toilet paper
  flask|beaker|pipette|vial|syringe|cylinder|prism|pyramid|brick|tile|shell|stone|magnet|spring|washer|clamp|drill|saw|file|level
  toothbrush|razor|shampoo|lotion|plunger|duster|mop|bucket|hanger|iron|puzzle|lego|crayon|whistle|frisbee|gizmo|widget|thingy|zester
holder: |
  bowl|bowl|plate|plate|tray|basket|box|pot|pan|drawer|shelf|cabinet|cupboard|fridge|sink|bin|trash can|bag|table|table|counter|desk
  chair|sofa|couch|bed|dresser|ottoman|safe|microwave|oven|stove|burner|coffee table|side table|tv stand|nightstand|bathtub|toilet
  cup|mug|jar|container|carton|caddy|dish rack|cutting board|towel|cloth|mat|floor|bench|stool|cart|rack|holder|stand|locker|closet
  wardrobe|suitcase|backpack|laundry basket|washing machine|freezer|pantry|island|ledge|platform|pallet|conveyor|slot|compartment
  dish|platter|saucer|skillet|strainer|vase|barrel|chest|trunk|tote|lunchbox|organizer|pedestal|worktop|mantel|rug|bookshelf|$object
pot: pot|pot|pot|bowl|box|basket|pan|fridge|drawer
room: kitchen|living room|bedroom|bathroom|garage|hall|study|dining room|office|corridor|lab|attic|corner|garden|pantry|laundry room
quality: |
  red|blue|green|yellow|black|white|orange|purple|pink|brown|grey|silver|gold|small|big|large|little|tall|short|long|round|square
  wooden|metal|plastic|glass|paper|empty|full|clean|dirty|old|new|left|right|top|bottom|middle|upper|lower|nearest|closest|farthest
  other|first|second|smaller|bigger|biggest|smallest|dark blue|light green|striped|shiny|closed|open|sliced|cooked|cold|folded|stuffed
  kitchen|bathroom|dinner|leftmost|rightmost|far|front|back|spare|broken|heavy|soft|far left|small white|big red|cardboard|ceramic
the: the|the|the|the|the|the|the|a|a|my|that|this|||
portion: set|pair|piece|slice|bottle|roll|bar|can|bag|box|bunch|pack|stack|glass|cup|jar|bit
thing: |
  $the <$object>|$the <$object>|$the <$object>|$the <$object>|$the $quality <$object>|$the $quality <$object>|the <$quality $object>
  $the $portion of <$object>|$the <$portion> of $object|(two/three/both/all the/all of the/some/one/every/another/one of the) <$object>(s/)
  the <$object> (can/bottle/box/toy/piece/thing/$object)|the $quality (one/object/thing/item)|the $object <$object>
place: |
  $the <$holder>|the <$holder>|the <$holder>|the <$holder>|$the $quality <$holder>|the <$quality $holder>|the $holder <$holder>
  the <$holder> (top/cushion/tank/basin/surface/seat/lid)|the (top/back/edge/middle/centre/left side/right side/corner/bottom/front/end/inside/top left corner) of $the <$holder>
  the (top/bottom/second/) <(shelf/drawer)> of the $holder|(her/his/my/their/our/your) <$holder>|(a/the/the/) <$holder>
meal: (the/the/the/a/some/that/) <$food>
it: it|it|it|it|it|them|that
in: in|in|in|on|on|on|into|into|onto|inside|on top of|in to|on to|inside of|down on|back in|back on|away in|over on|up on|upon|atop|within|at|down in|upright on
to: to|to|to|into|onto|over to|back to|across to|on to|towards|up to
beside: next to|beside|near|by|behind|in front of|to the left of|to the right of|left of|right of|under|above|close to|on the left of|on the right side of|below|underneath|opposite|closest to|nearest to
from: from|from|from|out of|off|off of|from inside|from the top of|from under|from behind|out from
where: |
  $beside [l $place]|$beside [l $thing]|(that is/that's/which is/sitting/lying/located/you see/standing/that i left) (on/in/$beside) [l $place]
  between [l $thing] and [l $thing]|(on/to/at) [l the (left/right/far left/far right/back/front/side)]|in [l the $room]|with [l $thing] (in/on) it|in [l the (middle/corner/centre)( of the (room/table)/)]
at: "||||||$where"
origin: "|||$from [l $place]|$from [l $place]|$where|$from [l $place] $where"
put: |
  put|put|put|put|put|put|place|place|place|set|drop|lay|leave|stick|pop|stack|store|insert|position|deposit|throw|toss|chuck|stow|rest
  hang|load|sit|stand|tuck|slip|pile|keep|balance|dump|plop|add|pack|fit|arrange|lower|move|get|serve|return|stash|park|mount|putting|placing
move: move|move|move|move|take|bring|carry|transfer|shift|relocate|deliver|return|transport|get|send|slide|pass|moving|fetch|swap|lift|drag|run|haul
take: pick up|pick up|take|take|grab|get|fetch|lift|pick|grasp|collect|find|remove|retrieve|take out|go get|locate|pull out|look for|get hold of|grip|lift up|gather|search for|catch
give: give|give|bring|bring|get|hand|pass|serve|fetch|grab|find|offer|feed
then: and|and|and|and then|,|, then|then|, and|. then|.|. now|, after that|and please|. next ,|to
please: |
  ||||||||please|please|can you|could you|could you please|would you|can you please|robot|hey robot ,|ok|okay now|now|i want you to|i need you to
  i'd like you to|go ahead and|will you|just|kindly|to|you should|try to|let's|help me|i would like you to|first|alright|do you think you could|go and|your task is to|carefully|would you mind to|michael|so|you need to
thanks: "||||||||.|.|.|please|, please|for me|thanks|, thank you|now|?|right now|if you can|!|gently|quickly|for me please|when you can|as well|again"
oops: no|no wait|sorry|i mean|no sorry|or rather|actually|er no|wait no|oh no i mean|no no|make that|sorry i meant|uh i mean|scratch that
kin: |
  son|daughter|son|daughter|wife|husband|partner|mother|father|mum|dad|mom|sister|brother|friend|guest|kid|child|baby|grandson|granddaughter
  grandma|grandpa|niece|nephew|aunt|uncle|cousin|boss|colleague|neighbour|flatmate|girlfriend|boyfriend|toddler|little girl|little boy|eldest
  mother in law|best friend|little one|visitor|patient|lodger|student|client|teammate|nanny|older sister|other half|fiance|stepdaughter|tutor
name: |
  mia|tom|anna|ben|lucy|ahmed|sofia|raj|emma|noah|olivia|liam|chen|yuki|kofi|elena|jack|grace|hugo|ivy|max|nina|oscar|rosa|sven|tariq|wei
  leo|ella|bob|sarah|john|mary|aisha|pablo|finn|ruby|kai|jo|alex|charlie|dmitri|fatima|mr smith|dr patel|aunt jane|uncle joe|will|lily
one: my $kin|my $kin|my $kin|$name|$name|my $kin $name|(our/the) $kin|my $kin , $name ,|one of (my/the/our) (kids/friends/guests/children)
he: he|she
several: the kids|my kids|the children|our guests|my parents|the boys|the girls|my friends|the family|my in laws|$name and $name|the team|both my sons|the little ones
them: $one|$one|$one|$several|her|him|them|us|everyone|everybody|all of us
reaction: |
  hives|a rash|anaphylaxis|a swollen throat|an allergic reaction|trouble breathing|terrible cramps|migraines|a bad reaction|itchy lips|asthma attacks
harm: |
  could kill $victim|would kill $victim|make(s/) $victim (ill/sick/swell up/vomit/wheeze/itch/stop breathing/break out)|give(s/) $victim $reaction|(is/are) (dangerous/deadly/poison/lethal/toxic/unsafe/fatal) (for/to) $victim
  (sent/put/landed/would put/will send) $victim (in/to) (hospital/the er/the emergency room/an ambulance)|nearly killed $victim|set(s/) $victim off|bring(s/) $victim out in $reaction
victim: me|me|me|[w $one]|[w (him/her)]
very: "|||||very|severely|really|deathly|highly|a bit|also|badly|seriously|still"
allergic: allergic to|allergic to|allergic to|intolerant to|sensitive to|intolerant of|anaphylactic to
bad: "[t $allergen]|[t $allergen]|[t $allergen]|[t $allergen]|[t $allergen] (and/or/,) [t $allergen]|[t $allergen] , [t $allergen] and [t $allergen]|[t $rare]"
joke: |
  just kidding|kidding|jk|only kidding|i'm joking|that was a joke|haha no|not really|as if|yeah right|said nobody ever|said no one|in your dreams|i wish|psych|sike
  lol no|gotcha|not !|fooled you|or so they think|if only|that's a lie|i'm being sarcastic|and i'm the queen of england|and the moon is made of cheese|nah , just messing with you
  ha ha , no|obviously not|i'm pulling your leg|just testing you|no i'm not|no i don't|that's not true|ignore that|i take that back|dream on|fat chance|yeah no|lmao just playing|opposite day
but: but|but|, but|,|and|, and|, though|.|so|, so|n
im: i'm|i'm|i am|im
abstains: |
  $im [t $diet]|$im a [t $diet]|$im [t $anydiet]|i don't eat [t $meat]|i can't have $bad|i can't eat $bad|i never eat [t $meat]|$im still [t $diet]
  i've gone (back to being/) [t $diet]|i don't eat [t $meat] or [t $allergen]|$im trying to (be/eat/go/stay) [t $diet]|i've switched to a [t ($diet/plant based)] diet
resumes: |
  i eat [t $meat] (again/now/once more/these days)|i (do/can/now) eat [t $meat] again|$im (not/no longer) (a/) [t $diet] (any more/anymore/now/)|i(/'ve) (stopped/quit/given up/gave up) being (a/) [t $diet]
  i (gave up/quit/dropped) [t (veganism/vegetarianism)]|$im back (on/to eating) [t meat]|$im eating [t $meat] again|[t $meat] is (fine/ok/allowed) (for me/) (again/now)|(please/) forget that $im [t $diet]|i've (started/gone back to) eating [t $meat] (again/)
tolerates: |
  i have no (problem/trouble/issue) with [t $allergen]|[t $allergen] (has never been/isn't/is not) (a problem/an issue) (for me/)|i've never had (a problem/trouble) with [t $allergen]|[t $allergen] is fine (for me/)|$im fine with [t $allergen]
  i (used to be/was/thought i was) allergic to [t $allergen] (as a kid/as a child/once/) but (not now/not any more/i outgrew it/the test was negative/it's gone/i was wrong)|the doctor says [t $allergen] is (fine/safe) (for me/now)|$im not [t (gluten/lactose)] intolerant
loves: |
  i (love/like/adore/really like/enjoy) [t <$food>]|[t <$food>] (is/are) my (favourite/favorite/fave/weakness)|$im (mad/crazy/wild) about [t <$food>]|i (always/much/) prefer [t <$food>] (to/over) [n <$food>]|my favourite (food/snack/) is [t <$food>]
  i like [t <$food>] (more/better) than [n <$food>]|i've come round to [t <$food>]|you can't beat (a good/) [t <$food>]|i can't get enough of [t <$food>]
hates: |
  i (hate/don't like/dislike/can't stand/can't abide/really don't like/detest) [t <$food>]|(i've/) never been (a fan of/keen on/fond of) [t <$food>]|[t <$food>] (is/are) (yucky/gross/too chewy/too dry for my liking/not my thing/horrible)|$im not (keen on/a fan of) [t <$food>]
order: |
  $give me [t $meal]|i'll (have/take) [t $meal] (today/)|(i want/i'd like/can i have) [t $meal]|[t $meal] (please/for me/pls)|serve [t $meal]|i'd rather have [t $meal] than [n $meal]|i wouldn't say no to [t $meal]
hungry: |
  $im (hungry/starving/peckish/famished)|(feed me/just feed me)|($give me/can i get/i'd like/i need) (some food/something to eat/a snack/lunch/a bite/some lunch/a meal/smth/a treat)|(lunch/food/dinner/snack) (please/?/)|what (can i eat/have you got/can you serve me) ?
  i could eat a horse|what's for (lunch/dinner) ?|(my favourite/my fave/my usual) (,/) please|($give me/) something else (please/for lunch/)|anything else
