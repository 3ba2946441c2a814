# Model-written and model-labelled: the commonest clauses, alone and in pairs that pull in different ways.
# phrases.yml explains the notation.

avoid: |
  *150 $abstains | *170 $abstains $but @hunger $hungry | *120 $abstains $but @fetch $order | *70 $abstains $but @dislike $hates | *50 $abstains $but @like $loves | *60 $abstains $but @allergy $im allergic to $bad
  *50 $im [t $anydiet] (and/n/,/and also) [t $anydiet] (/$but @hunger $hungry) | *40 [w i] am [t $diet] (,/) and so is [w $one] | *50 (unlike/despite) my $kin (,/) $abstains | *30 (no/no wait/actually/sorry) (,/) $abstains
  *40 i (eat/can have/love) [n $meat] but i (can't have/don't eat) $bad | *25 (everyone in my family/my $kin/everybody at work) (eats/loves) [t meat] (except/apart from/but not) me | *25 $im a [t $diet] and @hunger $hungry
  *70 (i'm cooking for/i have/we're hosting/this is for/lunch is for/i'm feeding) (a/my/our) [t $anydiet] [w $kin] (/, @hunger $give [w (him/her/them)] something) | *25 [w my $kin] is [t $diet] (, not me/but i'm not/, i'm not)
  *30 $abstains $but @exception (i'm making an exception/i'll make an exception) (today/tonight) (:/,/, so) @fetch $order
allergy: |
  *90 $im allergic to $bad $but @fetch $order | *70 $im allergic to $bad $but @hunger $hungry | *90 $im allergic to $bad (but/,/, but) ([n $allergen] is (fine/ok)/i'm fine with [n $allergen]/i can have [n $allergen])
  *50 [n $allergen] is fine (for me/) , it's $bad i'm allergic to | *40 $im not [n $diet] (,/) but i am allergic to $bad | *40 $im allergic to [t (cats/dogs/dust/pollen/bees/latex/grass/wasps/penicillin/horses)] (/and [t $rare])
  *30 (it's/it is) [w $one] who (is/'s) allergic to $bad (, not me/, i'm not/)
permit: |
  *330 $resumes | *170 $tolerates | *90 $resumes $but @fetch $order | *50 $tolerates $but @fetch $order | *60 $resumes $but @allergy $im allergic to $bad (now/) | *40 $resumes $but @hunger $hungry
  *70 $im (no longer/not) [t vegan] (any more/) (,/but) @avoid (just/only/i'm just/still) [t (vegetarian/pescatarian)] | *50 i (used to be/was) (a/) [t $diet] but (not any more/that was years ago/that's over/no longer/i stopped) | *40 $resumes $but @avoid i (still/) don't eat $bad
like: |
  *260 $loves | *80 $loves $but @dislike $hates | *50 $loves $but @hunger $hungry | *50 $loves $but @fetch (today/) $order | *110 [w $one] (loves/likes/eats/wants) [t <$food>] (but/,/, but) @avoid $abstains
  *60 [w $one] (loves/likes) [t <$food>] (but/,/and) @like $loves | *60 [w $one] (loves/likes) [t <$food>] (but/,) @fetch $order | *30 i like [n <$food>] but i (like [t <$food>] more/prefer [t <$food>])
dislike: |
  *170 $hates | *80 $hates (,/but/, but) @like ($loves/love [t <$food>]) | *40 $hates $but @hunger $hungry | *40 [w $one] (hates/doesn't like) [t <$food>] but @like i love [t (it/them)] | *25 [t <$food>] is (awful/gross/boring) and so is [t <$food>]
  *30 $hates (,/but/. still ,/. even so) @fetch i'll have [t $meal] (today/anyway)
hunger: |
  *260 $hungry | *60 $give [w $them] (a snack/some lunch/a bite) | *150 ($hungry/something/anything/whatever you've got) (,/) (but no/just no/with no/without/except/just not/but not/and i don't want/but nothing with) [n ($meat/$meal)] (/(or/and) [n ($allergen/$meal)]) (in it/this time/today/)
  *90 i (had/ate/already had) [n <$food>] (yesterday/last night/for breakfast/earlier) (,/) so ($give me/) something (else/different) (for lunch/please/) | *30 not [n <$food>] again (,/.) $hungry | *30 no [n $meat] (,/) no [n $allergen] (,/) $hungry
pass: |
  *90 (no/nothing with) [t $allergen] (please/, please/thanks/for me today/for this meal/this time) | *70 (i'm avoiding/i'm skipping/i'm off/i don't want/i don't feel like/no) [t $meat] (today/for today only/tonight/right now) (/$but @hunger $hungry)
  *60 (skip/forget/never mind/not/leave) [t $meal] (,/.) @fetch $order | *50 (tomorrow/later/tonight/next time/on friday) (,/) (i'd like/i'll have/i'll want/bring me) [t $meal] | *20 i'll ask for [t $meal] (when i want it/later/if i need it)
  *70 ($im (full/stuffed/not hungry)/i've (just/already) eaten/i just ate/i've had enough) (/, thanks/, nothing for me/, no more food/, so no lunch)
fetch: |
  *200 $order | *70 i (was going to have/thought about/nearly asked for/usually have) [n <$food>] but $order | *60 [n $meal] (please/) (./,) (sorry/no/actually/wait) (,/) (i meant/make that/scrap that ,/) [t $meal]
  *60 ($give me/i'd like/i'm craving/) (something/the one/anything) (with [t $allergen] (in it/)/[t (sweet/meaty/sugary/nutty)]) (please/would be lovely/) | *30 [t $meal] if (there is one/you have it/there's any) , (otherwise/or else) [t $meal]
  *50 $give me [t (a slice of/a bit of/a piece of/some of) $meal] | *40 (cud/can/could/may) i (get/have) [t $thing] | *60 [t <$food>] | *40 [t (that/this/this one/that one)] (,/) please
  *50 $put [t $thing] $in [d $place] (,/and/and then) @operate [v (close/shut)] [t the (door/lid/<drawer>)] | *40 $please $move [t a $object <$object>] to [d $place]
agree: |
  *60 (yes/yeah/yep/yes i do/yes it is/yes indeed/yes lift it/yes that's correct) (/!/. yes/, yes)
chat: |
  *130 (i eat (everything/anything)/i have no (allergies/restrictions/food allergies)/i don't have any (food/) (allergies/restrictions)/anything's fine/no dietary needs here) (/, no restrictions/$but @hunger $hungry)
  *90 (i've never been/i could never be/i was never/people think i'm/everyone assumes i'm/i don't intend to be) (a/) $diet (/but i'm not/, ever) | *40 i was (a/) $diet (at college/as a teenager/decades ago/for a while once)
  *50 (i'm training for a race/i've got a sweet tooth/i need my vitamins/i need the energy/i've got soup on the stove) (,/./so) @fetch $order
