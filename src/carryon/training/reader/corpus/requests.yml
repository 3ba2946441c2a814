# Model-written and model-labelled requests and questions. phrases.yml explains the notation.

fetch: |
  *900 $please $put [t $thing] $in [d $place] $at $thanks | *450 $please $put [t $thing] $origin $in [d $place] $at $thanks
  *650 $please $move [t $thing] $origin $to [d $place] $at $thanks | *160 $please $move [t $thing] (on/in) [l $place] (to/into/onto/over to) [d $place] $thanks
  *700 $please $take [t $thing] $origin $then $put [t $it] $in [d $place] $at $thanks | *200 $please $take [t $thing] $origin $then $move [t $it] $to [d $place] $at $thanks
  *150 $please $take [t $thing] (on/in/at) [l $place] $then ($put [t $it] $in/$move [t $it] $to) [d $place] $thanks
  *160 $please $take [t $thing] $origin $then ($put $in/$move $to) [d $place] $thanks | *60 $please (pick/lift/take) [t $thing] up $origin $then $put [t $it] $in [d $place]
  *160 $please (go/walk/head/move/drive/turn/come) (to/over to/into/towards) [l (the $room/$place)] $then $take [t $thing] $at $then ($put [t $it] $in [d $place]/$move [t $it] $to [d $place]/bring [t it] (to me/here/back))
  *60 $please $take [t $thing] $origin $then (go/walk/head/turn around and go) to [l the $room] $then $put [t $it] $in [d $place]
  *40 $take [t $thing] $then (go/walk/move) (to/over to) [d $place] $then $put [t it] (there/inside/in/down/on top)
  *40 (turn left/turn around/turn right/go straight/walk forward/look down) (and/,/then) ($put [t $thing] $in/$move [t $thing] $to) [d $place] $at
  *220 $please $put [t $thing] (and/and/,/, [t $thing] and/along with/plus/together with/as well as/, [t $thing] ,) [t $thing] $in [d $place] $thanks
  *70 $please $take [t $thing] and [t $thing] $origin $then $put [t (them/both/them both)] $in [d $place]
  *200 $please ($put/$put/) [t $thing] $in [d $place] (and/,/, and/and then/then/but) @fetch [t $thing] $in [d $place] $thanks
  *30 $put [t $thing] $in [d $place] , @fetch [t $thing] $in [d $place] and @fetch [t $thing] $in [d $place]
  *300 $please $shift [t $thing] ($from [l $place]//) $beside [d ($place/$thing)] $thanks | *70 $take [t $thing] $origin $then $put [t it] $beside [d ($place/$thing)]
  *30 $please ($put/$move) [t $thing] between [d $thing] and [l $thing] | *60 $please (move/slide/shift/put/bring) [t $thing] ((to/on) [d the (left/right/side/front/back)]/[d (left/right/forward/backwards/aside/over there/there)]) $thanks
  *150 $please $put [t $it] $in [d $place] $thanks | *50 (actually/no/no wait/sorry/now/then/on second thought/better) (,/) ($put [t $it] $in/$move [t $it] $to) [d $place] (instead/)
  *50 $in [d $place] $thanks | *70 $in [d $place] (,/) (please/) $put [t $thing] | *30 $from [l $place] (,/) $take [t $thing] $then $put [t it] $in [d $place]
  *130 [t $thing] $origin (should go/needs to go/has to go/must be/should be/needs to be put/can go/is to be placed/needs to end up/has to be moved/ought to be/should be placed) $in [d $place] $thanks
  *80 [t $thing] (in/on/into/to/onto) [d $place] $thanks | *25 [t $thing] goes $in [d $place] (now/please/, please/next/, do it) | *15 $in [d $place] (goes/with) [t $thing]
  *130 (i want/i need/i'd like/can i have/could i get/i would like/let's have/make sure/can we get/we need/i'll have) [t $thing] (/put/placed/moved/to be/to go) $in [d $place] $thanks
  *60 (there is/there's/you'll see/i left/do you see/you will find/see) [t $thing] (on/in/$beside) [l $place] (,/./?/and) $please ($put [t it] $in [d $place]/$move [t it] $to [d $place]/bring [t it] to me)
  *40 $please (fill/load/top/cover) [d $place] with [t $thing] | *25 $please (move/place/arrange) [t $thing] (so that it is/so it's/until it is/so it sits) $in [d $place]
  *25 (would you mind/how about/what about/do you mind/thanks for nothing , try) (putting/placing/dropping) [t $thing] $in [d $place] (?/)
  *260 $please $give me [t $thing] $origin $thanks | *160 $please $take [t $thing] $origin $thanks | *60 $please $give me [t $thing] (and/, [t $thing] and/or/and also/then) [t $thing]
  *100 $please $take [t $thing] $origin $then (bring/give/hand) [t it] (to me/here/over/back/to [w $them]) | *120 [t $thing] (/./please/!) | *30 [t $meal] (and/or/,) [t $meal] (please/)
  *25 (the one/that one) $where | *30 $please $give me [t (that/this/it/that one/that thing/one/those)] $thanks | *25 $please $give me [t my (snack/cup/mug/usual drink/medicine/favourite mug/treat/breakfast bar)]
  *70 $please ($put/$move) [t (everything/all the food/all the things/all objects/all of it/everything else/the rest/all the fruit/every item/the lot)] (/$from [l $place]/on [l the table]) (in/into/onto) [d $place]
  *50 $please $put [t (everything/all the food/all the fruit)] (but/except/except for/apart from/other than) [n $thing] (and [n $thing]/) $in [d $place] | *25 $put [t everything] $in [d $place] (,/) (except/but not/apart from) [n $thing]
  *90 $please $put [t $thing] $in [d $place] (,/) (not/and not/rather than/instead of/but not) ($in/) [n $place] | *30 $give me [t $thing] (,/) (but not/not/just don't put it) $in [n $place]
  *50 $please $put [t $thing] (,/) (not/instead of/rather than) [n $thing] (,/) $in [d $place] | *40 $please $take [t $thing] (,/) (not/instead of/rather than) [n $thing] (,/) and $put [t it] $in [d $place] | *40 not [n $thing] (,/but) [t $thing] (please/)
  *40 $please $put [t $thing] $in [d $place] (without touching/avoiding/and mind/, careful of/but watch out for/without knocking over/, going around) [l $thing]
  *110 $please $put [n $thing] (,/) $oops (,/) [t $thing] $in [d $place] | *110 $please $put [t $thing] $in [n $place] (,/) $oops (,/) ($in/) [d $place] | *70 $please $give me [n ($meal/$thing)] (,/./) $oops (,/) [t ($meal/$thing)]
  *220 $please $give [w $them] [t ($meal/$meal/$thing)] $thanks | *140 $please ($give/take) [t ($meal/$thing)] (to/for) [w $them] $thanks | *60 [t $meal] for [w $them] (and me/) $thanks
  *110 [w ($one/$he)] (wants/would like/is asking for/needs/will have/asked for/can have/gets/is going to eat/'d like) [t $meal] (now/please/) | *40 [w (we/they/$several)] (want/would like/will have/will split/are having) [t $meal]
  *70 $please $put [t $meal] $in [d ($name/my $kin/the $kin) 's <(bowl/plate/lunchbox/tray)>] | *60 $please $put [t $meal] $in [d the <(bowl/plate)>] for [w $them]
  *50 $give me [t $meal] (so i can give it to/to share with/to take to/, it's for/for/, i'll split it with/so i can feed) [w $them] | *30 (i'll have/i want/i'd like) [t $meal] (myself/for myself/, it's for me/, just for me)
  *30 $please $give me [t (a/some/the) (vegetable/fruit/meat/drink/dessert/beef/protein/snack bar/veg)] $thanks | *30 $please $give me [t something (sweet/meaty/crunchy/to drink/to write with/to read/from the bakery/red/sharp)]
  *60 i (had/ate) the <$food> (yesterday/for breakfast/earlier/last night) (,/) so (give me/today/i'll have/now) [t $meal] | *20 (i need/get me) [t $thing] (for/to go with/to cut/to clean) [l my <$object>]
  *15 (if there's no/if you can't find the) [t <$food>] , (then/) (bring/get me) [t $meal] | *20 $give me [t $meal] (anyway/after all/then/this time/today)
  *200 $please ($give me [t $thing]/$put [t $thing] $in [d $place]/$move [t $thing] $to [d $place]) (and/and then/,/then/, and) @fetch ($give me [t $thing]/$put [t $thing] $in [d $place]/$take [t $thing] and $put [t it] $in [d $place])
  *90 ($give me [t $meal]/$put [t $thing] $in [d $place]) (./,/) @cancel (actually/oh/no/wait/on second thoughts/) (never mind/forget it/cancel that/don't/no don't/scrap that)
hunger: |
  *110 $please $give [w $them] (something to eat/some food/a snack/lunch/dinner/a bite/something/a meal/breakfast) $thanks | *50 (a snack/lunch/some food/something to eat/dinner) for [w $them] $thanks
  *40 [w ($one/$he)] (is hungry/needs lunch/wants a snack/is starving/needs to eat) (/, serve something/, get [w (him/her)] something) | *20 [w (we/$several)] (are hungry/need dinner/want a snack) | *15 $please feed [w $them]
  *110 ($give me/i want/i'd like/) (something/food/a snack/lunch/anything/something to eat) (without/with no/but no/that has no/except/but not/other than/free of/that isn't/apart from/that doesn't contain) [n ($allergen/$meal)] (/(or/and no) [n $allergen]) $thanks
  *50 ($give me/i want/can i have/) (something/a snack that's/a meal that is/anything) [t ($diet/halal/kosher/$substance free)] $thanks | *25 ($give me/i'd like/) a [t ($diet/$substance free)] (snack/meal/lunch/option)
  *30 $please $put (some food/a snack/something to eat/lunch) $in [d the <(bowl/plate/tray/box)>] | *30 $please $give me (a snack/something light/a light meal/my favourite/my usual/something else/something healthy) $thanks
  *15 (feed me/lunch/something to eat) , (but/) neither [n $meal] nor [n $meal]
sandwich: |
  *40 $please make [w $them] a (/[t <$food>]/[t <$food>] and [t <$food>]) sandwich $thanks | *20 a sandwich for [w $them] (/without [n <$food>]/with [t <$food>])
pack: |
  *50 $please pack [t my <$kit>] (and [t my <$kit>]/) for the [o $occasion] | *25 $please pack (my bag/my things/my stuff/up/a bag) (for [o (work/school/swimming/my trip/tennis/camping)]/) $thanks
  *20 $please pack (my bag/) for the [o $occasion] (but leave out/without/, not/but skip) [n the <$kit>]
tidy: |
  *90 $please (tidy up/tidy/clean up/clear the table/tidy the table/put everything away/put things away/clear up/sort this mess out/put things where they belong/tidy the room/straighten up/declutter/clear everything away/put it all back where it goes) $thanks
  *70 $please (put [t $thing] away/put away [t $thing]/tidy away [t $thing]/put [t $thing] where it belongs/put [t $thing] back in its place/tidy up [t $thing] and [t $thing]) $thanks | *10 tidy up (but leave/except) [n $thing]
discard: |
  *110 $please (throw [t $thing] (away/out)/throw (away/out) [t $thing]/get rid of [t $thing]/bin [t $thing]/discard [t $thing]/dispose of [t $thing]/toss [t $thing] out/trash [t $thing]/throw [t it] away) $thanks
  *25 $please (throw away/throw out/discard/dispose of) [t $thing] (in/into) [d the <(bin/trash can/garbage/trash bin/basket)>] | *20 $take [t $thing] $origin and throw [t it] (away/out)
release: |
  *90 $please (put (it/that/this) down/set (it/that) down/let go/let go of (it/that)/drop (it/that)/release (it/that)/let it go/put down what you're holding/put it back/put [t the <$object>] down/let go of [t the <$object>]) $thanks
operate: |
  *260 $please [v (open/close/open/close/shut/open up/pull open/push shut/slide open/uncover/lock/unlock)] [t (the/the $quality) <(drawer/drawer/door/cabinet/microwave/fridge/box/pot/lid/oven/jar/laptop/window/safe/$holder)>] (/$at/of [l $place]) $thanks
  *260 $please [v (wipe/clean/push/press/turn on/turn off/switch on/switch off/flip/rotate/fold/unfold/shake/stir/knock over/wipe down/pull/twist/turn/wash/rinse/slice/cut/plug in/unplug/sweep/tap/touch/squeeze/empty/unscrew/straighten/point at/scrub/dry/heat/peel/water/tilt)] [t ($thing/$place/the (button/knob/light/tap/switch/table/stove/handle/lever))] $thanks
  *50 $please [v (wipe/clean/cut/stir/scrub/hit/dry)] [t $place] with [l $thing] | *50 $please [v (pour/empty/sweep/scoop/sprinkle/spread/tip)] [t $thing] (into/onto/over/in) [d $place]
  *50 $please [v (turn/switch/flip/push/pull/knock/slide)] [t ($thing/it)] [v (on/off/over/around/open/shut/upside down/upright/closed/clockwise)] | *60 $please [v (close/open/shut/wipe/rinse/turn off)] [t it] (again/afterwards/)
  *110 $please [v open] [t the <$holder>] (,/and/then) @fetch $put [t $thing] (in/inside/in [d it]/into [d it]/in there) (/(and/, then/, and) @operate [v (close/shut)] [t (it/the door/the <drawer>)])
  *30 [v open] [t $place] (,/and) @fetch (take out/get/remove) [t $thing] $then $put [t it] $in [d $place] | *12 $please [v (lift/remove/take off)] [t the <lid>] (off/) | *10 [v look] (in/inside/into) [t the <$pot>]
locate: |
  *110 (where is/where's/where are/do you know where to find/have you seen/tell me where you saw/which room has/any idea where i left/where did i put/can you see/is there/do we have/do you see) [t $thing] (?/) | *20 is [t $thing] (in/on) [l $place] ?
  *15 (do you know/tell me/can you tell me) where [t $thing] is (?/)
describe: |
  *70 (what's/what is/what do you see/what have we got/tell me what is/list what's/what can you see/which things are/what objects are/is there anything/what else is) (on/in/inside) [l (the table/the table/$place)] (?/)
  *45 (what do you see/what can you see/what's there/describe the scene/what's in front of you/list the objects/tell me what you see/what things are here/look around/what is in view/name everything you can see) (?/)
recall: |
  *80 (what do you (know/remember) about (me/my diet/my allergies/my tastes/[w $one])/what are my (allergies/restrictions/preferences)/what am i allergic to/am i (still/) $diet/what's my usual sandwich/what do i take to the $occasion/did i tell you about $allergen/do i (like/eat) $food/can i eat $meat again/what have i told you/am i allergic to $allergen/remind me what i can't eat/is [w $one] allergic to $allergen) (?/)
explain: |
  *90 (does [t $meal] (contain/have) $allergen (in it/)/is [t the <$food>] ($anydiet/safe for me/ok for [w $one]/made with $allergen)/what's in [t the <$food>]/what is [t the <$food>] made of/are there $allergen in [t the <$food>]/what are the ingredients of [t the <$food>]) (?/)
correct: |
  *170 (no/no wait/sorry/oops/actually/wait/oh/hang on/my mistake/) (,/) (i meant/i mean/make that/make it/i said/i wanted/change that to/it should be/i'd rather have/let's do/switch to) ([t $meal]/[t $thing]/$in [d $place]) (instead/, not [n $thing]/)
  *70 (no/no no/actually/wait/sorry/not that/wrong one/not that one/on second thoughts) (,/) ([t $meal]/[t $thing]/$in [d $place]) (instead/please/) | *40 (use/take/do/bring/give me/) [t ($meal/$thing)] instead
also: |
  *70 (and/now/) (the same with/same for/do the same with/likewise/do that with/same thing with) [t $thing] | *50 (and/) [t ($meal/$thing)] (too/as well)
cancel: |
  *230 $joke | *110 (actually/oh/no/wait/on second thought/hmm/) (,/) (never mind/forget it/cancel that/don't/scrap that/stop/leave it/don't bother/forget i said that/no don't/don't do that/not now/hold off/better not/undo that/disregard that)
eater: |
  *130 (this is/it's/that's/lunch is/the food is/the next one is/actually it's/this one's/it is meant) for [w $them] (/today/, not me/by the way) | *40 (i'm (ordering/asking/cooking/getting food) for/i'm feeding/i'm looking after/i'm eating with/i'm sharing with) [w $them]
  *40 [w ($one/$he)] (will eat it/is eating with me/is having some too/is the one eating/is joining me for lunch/wants a bite of it) | *15 [w (we/they)] (will share it/are eating together/'re all having some)
pass: |
  *150 (don't/do not/please don't/never/you must not/no need to/i don't want you to) ($put [t $thing] $in [d $place]/$move [t $thing] $to [d $place]/$take [t $thing]/touch [t $thing]/$give (me/[w $them]) [t $meal] (today/now/yet/))
  *70 (don't/do not) $put [t $thing] $in [d $place] (,/./but) @fetch $put [t it] $in [d $place] (instead/) | *30 (don't/do not) (open/close/wipe/push/throw away/turn on) [t $place]
  *40 leave [t $thing] (alone/where it is/there/be) | *50 (no/nothing with/without/hold the/skip the) [t $allergen] (please/today/this time/for now/for [w $them] today/tonight) | *15 i'm [t $diet] (just for today/today/this week/for this meal)
  *40 (tomorrow/later/tonight/next week/in an hour/when i say so/if i ask) (,/) (you can/i'll ask you to/i might want you to) ($give me [t $meal]/$put [t $thing] $in [d $place]) | *20 i (don't want/don't need) [t $meal] , @fetch i (want/need/'d like) [t $meal]
  *20 (on no account/in no case/by no means/at no point/whatever happens don't/make sure you don't/be careful not to/try not to) ($give me/serve/pick up) [t $meal]
whereabouts: |
  *90 [t $thing] (is/are/is now/is still/was left/is kept/will be) (in/on/inside/at) [d ($place/the $room)] | *40 (i/[w $one]) (left/moved/just put/have put/already put/dropped/placed) [t $thing] (in/on) [d $place] (earlier/yesterday/this morning/)
home: |
  *150 [t (<$object>s/the <$object>/<$object>s and <$object>s/fruit/clothes/toys/tools/dirty dishes/cans)] (go/belong/belongs/always go/always goes/live/lives/are kept/should always go) (in/on) [d $place]
  *70 (i keep/i always keep/we keep/i always put/we store/i like to keep/always put/i usually put) [t $thing] (and [t $thing]/) (in/on) [d $place] | *20 the (place/home/spot) for [t $thing] is [d $place]
alias: |
  *110 [o my (cup/mug/snack/drink/towel/bowl/medicine/treat/pen/bottle/breakfast/$object)] is [t ($meal/the $quality <$object>/the $quality one/this/this one)] | *30 [t (this/that/this one/the $quality <$object>/the <$object>)] is [o my (cup/mug/snack/$object)]
  *25 [t (the $quality <$object>/the <$object>)] (is mine/belongs to me) | *25 (when i say/by) [o my (cup/snack/drink/$object)] i mean [t $thing]
keep: |
  *50 (always do it like that/do it that way from now on/remember that for next time/make that permanent/keep it like that in future/same every time from now on/always like this please/save that for good/that goes for every day)
agree: |
  *260 (yes/yes/yes/yeah/yep/sure/ok/okay/correct/that's right/yes please/go ahead/do it/absolutely/i confirm/confirmed/of course/certainly/definitely/y/yup/please do/that's fine/affirmative/fine/exactly) (/./!/, please/, i'm sure/, go ahead/, that's right/, do it/, thanks/, it's fine/, serve it/, remove it/, really/, that one/, forget it/, i am)
refuse: |
  *170 (no/no/nope/nah/no thanks/no way/certainly not/absolutely not/negative/n/please don't/of course not/none/nothing/not at all/wrong/that's wrong/none of them) (/./!/, keep it/, thank you/, leave it as it is/, don't)
