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
  slippers|trousers|glasses|reading glasses|wristwatch|lanyard|cigarettes|aspirin|mobile|computer|cover|case|magazine|catalogue|envelope|parcel|mail
  dishes|cutlery|laundry|socks|sweater|coat|tie|purse|handbag|wrench|screwdriver|torch|battery|marker|highlighter|stapler|ruler|binder|dice|teddy bear|duck
  eggplant|squash|lemon|radish|noodles|jam|sugar|salt|flour|oil|vinegar|beer|wine|milk carton|tea bag|coffee cup|soup can|bath towel|dish soap|lettuce slice
  measuring cup|hand cream|water jug|test tube|circuit board|paint brush|rubber band|tape measure|shopping list|leftovers|wrapper|rubbish|garbage|detergent
holder: |
  bowl|bowl|plate|plate|tray|basket|box|pot|pan|drawer|shelf|cabinet|cupboard|fridge|sink|bin|trash can|bag|table|table|counter|desk
  chair|sofa|couch|bed|dresser|ottoman|safe|microwave|oven|stove|burner|coffee table|side table|tv stand|nightstand|bathtub|toilet
  cup|mug|jar|container|carton|caddy|dish rack|cutting board|towel|cloth|mat|floor|bench|stool|cart|rack|holder|stand|locker|closet
  wardrobe|suitcase|backpack|laundry basket|washing machine|freezer|pantry|island|ledge|platform|pallet|conveyor|slot|compartment
  dish|platter|saucer|skillet|strainer|vase|barrel|chest|trunk|tote|lunchbox|organizer|pedestal|worktop|mantel|rug|bookshelf|$object
  dishwasher|dryer|hamper|armchair|windowsill|hook|hanger|hob|colander|vessel|wok|toolbox|crate|tub|bucket|sideboard|workbench|trolley|doormat|napkin
  dining table|kitchen table|bedside table|drying rack|shoe rack|coat rack|recycling bin|pencil case|toy box|fruit bowl|charger|scale|tv|piano|radiator|seat|$room
pot: pot|pot|pot|bowl|box|basket|pan|fridge|drawer
room: |
  kitchen|living room|bedroom|bathroom|garage|hall|study|dining room|office|corridor|lab|attic|corner|garden|pantry|laundry room
  kitchen|bathroom|bedroom|living room|restroom|studio|lounge|hallway|basement|workshop|entrance|balcony|guest room|utility room
quality: |
  red|blue|green|yellow|black|white|orange|purple|pink|brown|grey|silver|gold|small|big|large|little|tall|short|long|round|square
  wooden|metal|plastic|glass|paper|empty|full|clean|dirty|old|new|left|right|top|bottom|middle|upper|lower|nearest|closest|farthest
  other|first|second|smaller|bigger|biggest|smallest|dark blue|light green|striped|shiny|closed|open|sliced|cooked|cold|folded|stuffed
  kitchen|bathroom|dinner|leftmost|rightmost|far|front|back|spare|broken|heavy|soft|far left|small white|big red|cardboard|ceramic
  $colour and $colour|$colour and $colour|light $colour|upper left|lower right|top right|bottom left|transparent|rectangular|spotted|half empty|used|wet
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
it: |
  it|it|it|it|it|them|that
  it|it|em|this|that one|those
in: in|in|in|on|on|on|into|into|onto|inside|on top of|in to|on to|inside of|down on|back in|back on|away in|over on|up on|upon|atop|within|at|down in|upright on
to: to|to|to|into|onto|over to|back to|across to|on to|towards|up to
beside: next to|beside|near|by|behind|in front of|to the left of|to the right of|left of|right of|under|above|close to|on the left of|on the right side of|below|underneath|opposite|closest to|nearest to
from: from|from|from|out of|off|off of|from inside|from the top of|from under|from behind|out from
where: |
  $beside [l $place]|$beside [l $thing]|(that is/that's/which is/sitting/lying/located/you see/standing/that i left) (on/in/$beside) [l $place]
  between [l $thing] and [l $thing]|(on/to/at) [l the (left/right/far left/far right/back/front/side)]|in [l the $room]|with [l $thing] (in/on) it|in [l the (middle/corner/centre)( of the (room/table)/)]
  (on/at/to) the (left/right) of [l $place]|(at/on) the (left/right) (side/) of [l $thing]|with [l (the/a) $quality (handle/lid/label/cap/top/logo/stripes/cover)]
  (that/which) (is/are/you find/you'll find/lies/i put/was) (on/in/at) [l $place]|(in/of) [l the $room]|on [l (your/my/its) (left/right)]|(over there/right there/up there/here)
at: "||||||$where"
origin: "|||$from [l $place]|$from [l $place]|$where|$from [l $place] $where"
put: |
  put|put|put|put|put|put|place|place|place|set|drop|lay|leave|stick|pop|stack|store|insert|position|deposit|throw|toss|chuck|stow|rest
  hang|load|sit|stand|tuck|slip|pile|keep|balance|dump|plop|add|pack|fit|arrange|lower|move|release|serve|return|stash|park|mount|putting|placing
move: move|move|move|move|take|bring|carry|transfer|shift|relocate|deliver|return|transport|get|send|slide|pass|moving|fetch|swap|lift|drag|run|haul
take: |
  pick up|pick up|take|take|grab|get|fetch|lift|pick|grasp|collect|find|remove|retrieve|take out|go get|locate|pull out|look for|get hold of|grip|lift up|gather|search for|catch
  reach for|hold|seize|take hold of|go and get|go grab|pick out|select|take up|bring me
give: give|give|bring|bring|get|hand|pass|serve|fetch|grab|find|offer|feed
then: and|and|and|and then|,|, then|then|, and|. then|.|. now|, after that|and please|. next ,|to
please: |
  ||||||||please|please|can you|could you|could you please|would you|can you please|robot|hey robot ,|ok|okay now|now|i want you to|i need you to
  i'd like you to|go ahead and|will you|just|kindly|to|you should|try to|let's|help me|i would like you to|first|alright|do you think you could|go and|your task is to|carefully|would you mind to|michael|so|you need to
  hi robot|hello|hey|sorry ,|excuse me|robot please|please robot|robot can you|$name|$name can you|may you|(so/ok/alright/and/yeah/right/well/great) (now/then/next/so/)
  i was (wondering/hoping) (if/) you could|would you be (so kind as/kind enough/able) to|do me a favou(/)r and|(we/you) (have/need/are going/'ll want) to|is it possible (for you/) to
  what (i want/i need/i'd like/we want) (you/) to do is|the (next/first/last) (step/thing/task/job) is to|(today/now/next/finally/lastly/afterwards) (we/you) (need/have) to|$surely|$surely
  when you (have a moment/get a chance/are done/can) (,/)|if (you don't mind/it's not too much trouble/possible/you can) (,/)|(wait/hold on/oh/hang on) (,/) (first/before that/also)
  i (really/just/) need you to|it would (be great/help/be nice) if you could|time to|you (can/could/may/must/might want to)|sorry to (bother/trouble) you but|how would you|any chance you could
thanks: |
  ||||||||.|.|.|please|, please|for me|thanks|, thank you|now|?|right now|if you can|!|gently|quickly|for me please|when you can|as well|again
  (thank you very much/thanks a lot/cheers/ta/pls/please thank you/okay/ok/alright/yeah)|(would you/will you/could you/if you would/if you don't mind/won't you)
  (so it doesn't get (lost/wet/broken)/before (it melts/i forget/we leave/it falls)/so i can (find/reach/use) it/because i need it/so nobody trips)|||.|.|.|||
oops: |
  no|no wait|sorry|i mean|no sorry|or rather|actually|er no|wait no|oh no i mean|no no|make that|sorry i meant|uh i mean|scratch that
  no not that|oh sorry|oops|i meant|well actually|hang on|no i meant|or no|correction|or better|wait
kin: |
  son|daughter|son|daughter|wife|husband|partner|mother|father|mum|dad|mom|sister|brother|friend|guest|kid|child|baby|grandson|granddaughter
  grandma|grandpa|niece|nephew|aunt|uncle|cousin|boss|colleague|neighbour|flatmate|girlfriend|boyfriend|toddler|little girl|little boy|eldest
  mother in law|best friend|little one|visitor|patient|lodger|student|client|teammate|nanny|older sister|other half|fiance|stepdaughter|tutor
  roommate|coworker|neighbor|granny|grandad|stepson|foster child|goddaughter|classmate|youngest|teenager|twin|little brother|big sister|spouse|father in law|carer|customer
name: |
  mia|tom|anna|ben|lucy|ahmed|sofia|raj|emma|noah|olivia|liam|chen|yuki|kofi|elena|jack|grace|hugo|ivy|max|nina|oscar|rosa|sven|tariq|wei
  leo|ella|bob|sarah|john|mary|aisha|pablo|finn|ruby|kai|jo|alex|charlie|dmitri|fatima|mr smith|dr patel|aunt jane|uncle joe|will|lily
one: the $role|my $kin|my $kin|my $kin|$name|$name|my $kin $name|(our/the) $kin|my $kin , $name ,|one of (my/the/our) (kids/friends/guests/children)
he: he|she
several: the kids|my kids|the children|our guests|my parents|the boys|the girls|my friends|the family|my in laws|$name and $name|the team|both my sons|the little ones
them: |
  $one|$one|$one|$several|her|him|them|us|everyone|everybody|all of us
  the (birthday girl/little guy/little one/lady/gentleman/new guy/person/man/woman/boy/girl)|$name
reaction: |
  hives|a rash|anaphylaxis|a swollen throat|an allergic reaction|trouble breathing|terrible cramps|migraines|a bad reaction|itchy lips|asthma attacks
harm: |
  could kill $victim|would kill $victim|make(s/) $victim (ill/sick/swell up/vomit/wheeze/itch/stop breathing/break out)|give(s/) $victim $reaction|(is/are) (dangerous/deadly/poison/lethal/toxic/unsafe/fatal) (for/to) $victim
  (sent/put/landed/would put/will send) $victim (in/to) (hospital/the er/the emergency room/an ambulance)|nearly killed $victim|set(s/) $victim off|bring(s/) $victim out in $reaction
  (close/closes/shut/shuts) [w my] throat|(is/are) (a no go/off limits/bad news/a big no/out of the question/a serious risk) for $victim|(do/does) (terrible/awful/nasty) things to $victim
  (don't/doesn't) agree with $victim|could (hospitalise/finish/seriously hurt/poison) $victim|(is/are) (my kryptonite/the death of me/not safe for me/my allergy/what i react to)|mean(s/) an ambulance for $victim
victim: me|me|me|[w $one]|[w (him/her)]
very: "|||||very|severely|really|deathly|highly|a bit|also|badly|seriously|still"
allergic: allergic to|allergic to|allergic to|intolerant to|sensitive to|intolerant of|anaphylactic to
bad: "[t $allergen]|[t $allergen]|[t $allergen]|[t $allergen]|[t $allergen] (and/or/,) [t $allergen]|[t $allergen] , [t $allergen] and [t $allergen]|[t $rare]"
joke: |
  just kidding|kidding|jk|only kidding|i'm joking|that was a joke|haha no|not really|as if|yeah right|said nobody ever|said no one|in your dreams|i wish|psych|sike
  lol no|gotcha|not !|fooled you|or so they think|if only|that's a lie|i'm being sarcastic|and i'm the queen of england|and the moon is made of cheese|nah , just messing with you
  ha ha , no|obviously not|i'm pulling your leg|just testing you|no i'm not|no i don't|that's not true|ignore that|i take that back|dream on|fat chance|yeah no|lmao just playing|opposite day
  april fools|april fool|$retraction|$retraction|$retraction|$retraction|$retraction|$retraction|$retraction|$retraction|$retraction|$retraction|(and/oh and/also/) $absurd|(and/) $absurd|and $absurd|and $absurd|and $absurd|and $absurd|and pigs (fly/can fly)|when pigs fly|yeah , right|yeah right|oh sure|sure , sure|ha , good one|lol|lmao|haha|hahaha|ha ha ha|rofl|wink wink|sarcasm|that was sarcasm
  (you didn't/did you really/you don't actually/don't tell me you) (believe/buy/fall for/believed) (that/it/me)|had you going there|got you|fooled ya|i was (joking/kidding/teasing/lying/being silly/winding you up)
  i lied|it was a (joke/prank/lie/test/dare/typo)|that was (my $kin typing/meant for someone else/a mistake/autocorrect/not me)|wrong (chat/person/window)|i didn't mean (it/that)|don't take that seriously
  (wait/no/actually/hang on) (,/) (no/) i (still am/still don't/am still/take it back)|not in a million years|over my dead body|never gonna happen|in another life|in a parallel universe|bazinga|nope|not
  and i (can fly/own the moon/am batman/am the pope)|and (cows bark/the earth is flat/water is dry)|you wish|like that would ever happen|that'll be the day|kidding , obviously|of course not|just a joke|j k|teasing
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
role: |
  au pair|babysitter|cleaner|gardener|plumber|driver|lodger|new intern|exchange student|delivery man|lady upstairs|man next door|girl from school|boy next door|vicar|decorator|nurse|teacher|coach|bride|groom|host|tall guy
  old man|little lady|birthday boy|missus|in laws|person beside me|woman in red|chap at the end|newcomer|landlord|patient in bed two|resident|youngster|customer at table four|one in the blue shirt
symptom: |
  (my/his/her) (throat closes/lips swell/face puffs up/skin itches/stomach cramps/chest tightens/eyes swell shut/tongue tingles)|(i/he/she) (can't breathe/turn blue/go red/get hives/vomit/faint/wheeze/swell up/get very ill/need a doctor)|bad things happen|it ends badly
absurd: |
  (i'm/i am/i'm also/i've become/i was just made/i've been elected/call me) (the pope/a unicorn/king of spain/president of the moon/an astronaut/a dragon/elvis/napoleon/ten feet tall/a billionaire/santa/a tiger/a t rex/invisible/a wizard)
  i (also/) (have wings/breathe fire/live on mars/won the lottery twice/ride a dinosaur/can walk on water/wrestle bears/have three heads/fly to work/hunt mammoths)|(hell has frozen over/the sky is green/fish ride bicycles/it's snowing in the desert/the sun rises in the west/two and two make five)
retraction: |
  (ignore/disregard/forget/delete/undo/scrap/cancel/strike/never mind) (my last (message/sentence/remark)/what i (just/) (said/wrote/typed)/the last (bit/one/thing)/that last part/all that/the above)
  (my $kin/$name/the cat/someone else/a friend) (wrote/typed/said/sent) (that/it/this)|(my $kin/$name/somebody) (had/took/grabbed) my phone|that wasn't (me/true/serious/meant for you/right)|(i misspoke/i got that wrong/i take it back/my bad , not true/i spoke too soon/i changed my mind again)
  (wait/no/sorry/oops/actually/hmm/hang on) (,/) (no/) (,/) (i still am/i am/i still don't/i'm not sure about that/keep it/keep the old one/put it back as it was/i can't do it/that's wrong/the opposite/other way round)
  (oops/sorry) (,/) (drop/ignore/remove/i didn't mean/i missed) the (" not "/not)|(oh/) come on (,/) (you know me/i'd never/as if i would/of course i don't)|(you fell for it/pranked/that was a prank/don't be so gullible/it's april first/you believed that ?)
colour: red|blue|green|yellow|black|white|orange|purple|pink|brown|grey
seize: take|take|take|get|get|grab|grab|fetch|pick up|pick up|pick|catch|lift|find|collect|bring me|bring me|get me|give me|hand me|pass me|fetch me|bring us|go get|retrieve
shift: move|move|bring|bring|carry|transfer|shift|relocate|slide|put|put|place|place|set|leave|drop|lay|position
upon: on|on|on|in|in|in|inside|at|on top of
around: $upon [l $place]|$upon [l $place]|(in/in/of) [l the $room]|$where|$where|$beside [l $place]
situation: |
  i want to (watch tv/read/take a shower/cook/go out/sleep/call my $kin/work/clean up/write a note/listen to music)|i'm (cold/tired/late/thirsty/busy/bored/cooking/leaving/in the $room/on the phone/in a rush/about to start/sitting down)
  i (can't see/can't reach it/have a headache/spilled something/have guests/hurt my back/need to go/have my hands full/made a mess/can't get up)|it's (raining/late/dark in here/getting cold/in the way/a mess in here/time to go/dirty/urgent)
  we're (leaving/having dinner/done here/moving house)|(good job/well done/that's great/perfect/nice/hello there/good morning)|the $room is (a mess/cold/locked)|my <(phone/laptop/hands)> (is dying/are wet/is flat)
travel: |
  (go/walk/head/move/drive/come/run/navigate/proceed/get/return/go back/go over) (to/to/to/into/towards/in/near/up to) [l (the $room/the $room/$place)] (/$around)
  (reach/enter/visit/approach/face/look at/check/search/turn to/cross/leave/exit) [l (the $room/the $room/$place)] (//from [l the $room]/through [l the door]/$around)
  turn (left/right/around) (,/and) (go/walk) to [l $place]|(look/search/check) (in/on/under/behind) [l $place]
surely: |
  don't forget to|do not forget to|why don't you|why not|can't you (just/)|couldn't you|won't you|wouldn't you like to|don't hesitate to|remember to|be sure to|make sure (to/you)|i don't suppose you could
never: |
  don't|do not|don't ever|never|never ever|please don't|please do not|don't you dare|don't even try to|don't bother to|don't go and|you mustn't|you must never|you shouldn't|you can't|you may not
  you'd better not|you are not (allowed/supposed/meant) to|you're forbidden to|i forbid you to|i (told/asked/begged/warned) you (not/never) to|i didn't (ask/tell) you to|i never (asked/told) you to|nobody asked you to
  (whatever you do/no matter what/for heaven's sake/seriously/for the last time/even if i beg/even if $name asks) (,/) (don't/do not/never)|(remember/be sure/take care/promise/try/be careful) (not/never) to
  (under no circumstances/on no account/in no case/at no time/no way/not under any circumstances/never again) (should you/must you/are you to/can you/do you/)|(make sure/see that/mind/promise me) you (don't/never/won't)
  (i'd rather/i'd prefer/i hope/it's best/it's vital that) you (didn't/don't/never)|it would be (a mistake/dangerous/a bad idea/wrong/crazy/a disaster/cruel) to|there's no (need/reason/call) to|how dare you|i don't need you to
  (can/could/would) you (please/) not|let's not|you don't (have/need) to|refuse to|it's not (ok/safe/time) to|you weren't supposed to|only a fool would|why on earth would you|i'll be furious if you|i'll unplug you if you
ceasing: stop|quit|please stop|avoid|refrain from|don't even think (about/of)|no more|i'm (sick/tired) of you|enough with|hold off on|you have to stop|forget about|keep from|don't keep
loathed: |
  (is/are) the last thing i (want/need/would eat)|(is/are) (off limits/out of the question/forbidden/banned/a no/a hard no/not an option/off the table/not for me/not what i (want/asked for/ordered))
  (must/should/can/is to) (not/never) (be served/come near me/end up (on/in) my (plate/bowl)/be touched/go in the bowl/reach me)|(stays/can stay/should stay) (where it is/put/away from me)|? (no thanks/no way/never/absolutely not/not a chance/you must be joking/ugh , no)
ailing: |
  allergy|allergies|$allergen allergy|$allergen intolerance|epipen|anaphylaxis|reaction
topic: |
  $anydiet (food/cooking/products/diets/recipes/meals/options/restaurants/baking/snacks/labels/menus/culture/fashion)|$anydiet $food|$anydiet $food|$anydiet $object|vegans|vegetarians|veganism|vegetarianism|pescatarians|coeliacs
  (the/a) $anydiet (diet/lifestyle/movement/trend/market/industry/label/community)|(a/the/) $allergen (allergy/intolerance)|$allergen allergies|food allergies|(coeliac/celiac) disease|diabetes|lactose intolerance|anaphylaxis|(going/being/eating) $anydiet
remark: |
  (is/are) (getting/becoming/) (more/less/very/quite/so/) (popular/common/rare/expensive/cheap/trendy/controversial/mainstream/complicated/widespread/fascinating/overrated/profitable/misunderstood/healthy/tricky/old/new)
  (has/have) (improved a lot/changed over the years/a long history/taken off/a bad reputation/doubled since 2010/many fans/gone mainstream/been in the news/its own aisle/been studied a lot/got better)
  (can/may/often/usually/sometimes/rarely/tends to/is said to) (start in childhood/appear late in life/run in families/cost more/go unnoticed/need planning/be inherited/lack protein/fade with age/sell out/crumble/melt badly/divide people)
  (affects/attracts/interests/confuses/employs) (millions/one in ten people/many children/young people/a lot of adults/doctors)|(tastes/looks/smells/sounds/seems) (like the real thing/odd/fine/different/better than it used to/like hard work) (/, they say/, apparently/, i hear)
  (was/were) (invented/discovered/first described/banned/unknown/on sale/discussed/mentioned) (in india/in the seventies/by the greeks/on the radio/at the meeting/last week/in class)|(comes/originated) from (asia/england/california)|(uses/needs/saves) (less water/more land/money)
venue: |
  restaurant|cafe|bakery|festival|market|shop|canteen|clinic|club|fair|stall|cookbook|podcast|blog|course|society|section|menu|conference|charity|brand|magazine|hotel|pizzeria|butcher|food bank|study|exhibition|challenge|forum|factory|campaign|poster|sticker|quiz
somewhere: |
  (our/my/the/this) (town/street/city/village/office/school/campus/building/company/library/hospital/gym/airport/mall/neighbourhood/country/church/supermarket)|berlin|india|london|the council|netflix|the newspaper
