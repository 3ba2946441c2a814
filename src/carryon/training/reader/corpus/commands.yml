# Model-written and model-labelled commands as people speak them: with errands, chains of landmarks, reasons and repairs.
# phrases.yml explains the notation.

fetch: |
  *700 $please $seize [t $thing] $around $thanks | *450 $please $seize [t $thing] ($around/$from [l $place]) $around $thanks | *60 $please $seize [t $thing] $around $around $around
  *600 $please $shift [t $thing] $in [d $place] $around $thanks | *200 $please $move [t $thing] $to [d $place] $around $thanks | *70 $please $shift [t $thing] $in [d $place] $around $around
  *150 $please $seize [t $thing] $around $around $then ($put [t $it] $in/$move [t $it] $to) [d $place] (/$around) | *120 $please ($move/$put) [t $thing] $around (into/onto/to/over to) [d $place] (/$around)
  *150 $please ($shift/take) [t $thing] (that is/that's/which is/that are/you find/lying/sitting/from) $upon [l $place] $in [d $place] | *80 $please $put [t $thing] $in [d $place] (which is/that is/that's/located/sitting) $upon [l $place]
  *380 $please $travel $then $seize [t $thing] (/$around/$around $around/$from [l $place]) (/for me/$then (bring/give/take) [t it] (to me/here/back/back to me)) $thanks
  *260 $please $travel $then $take [t $thing] (/$around) $then ($put [t $it] $in/$move [t $it] $to) [d $place] (/$around) | *130 $please $travel $then ($shift [t $thing] $in/$move [t $thing] $to) [d $place]
  *130 $please $take [t $thing] $origin $then (go/walk/head/move/carry it/take it/bring it/turn around and go) (to/over to) [d $place] $then $put [t $it] (there/inside/in/down/on top/down there/on it/in it/in there/on top of it)
  *70 $please (go to/find/look at/walk to/locate/approach) [d $place] $then $put [t $thing] (on/in/inside/on top of/into) [d (it/there)] | *60 $please $take [t $thing] , (lift/raise/hold/pick) [t it] (up/) $then (carefully/gently/) $put [t it] $in [d $place]
  *260 $please $seize [t $thing] (,/./) (it is/it's/they are/they're/you can find it/you'll find it/you will find them/i left it/i think it's/it should be/it must be/i saw it/it's probably/i put them) $around (/$around) $thanks
  *110 $please ($shift [t $thing] $in/$move [t $thing] $to) [d $place] (,/./) (it is/it's/they're/you can find it/you'll find it/i left it/i think it's/it should be) (now/currently/) $upon [l $place]
  *220 (there is/there's/there are/i left/i forgot/you'll find/i can see/i think there's/we have) [t $thing] $around (/$around) (,/./) $please ($seize [t (it/them/one)] (/and bring [t it] here)/bring [t (it/them)] (here/to me)/$move [t $it] $to [d $place]/$put [t $it] $in [d $place])
  *200 @whereabouts [t ($thing/<$object>)] (is/are/should be/is still/'s) (in/on/at/inside) [d $place] (,/./and/) @fetch $please ($move [t $it] $to [d $place]/$put [t $it] $in [d $place]/bring [t it] (here/to me)/go and get [t it])
  *110 (i'm (done/finished) with/i don't need/i've just washed/we're through with/i found/here is/look at/you see/you know/see/about/as for) [t $thing] (/yeah/right/there) (,/?/./) $please ($put [t $it] $in/$move [t $it] $to) [d $place]
  *90 [t $thing] (/$where) (,/) $please ($put [t $it] $in/$move [t $it] $to) [d $place] $thanks | *50 [t $thing] (/$where) (,/) [t (it/that/that one)] (goes/should go/needs to go/can go/has to go) $in [d $place]
  *90 (i (want/would like/need/feel like)/i'd like) [t some <$food>] (,/./) $please $seize [t (one/some/it)] (/$from [l $place]) (/and bring [t it] here)
  *170 $please (pick up and/grab and/take and/lift and/find and/go and) ($put [t $thing] $in/$move [t $thing] $to) [d $place] | *130 $please (take/get/remove/pull/lift/pick/fish/grab) [t ($thing/<$object>)] (off/out of/off of/from/out from) [l ($place/<$holder>)] $thanks
  *330 ($put/put/put/move) [t (<$object>/$quality <$object>)] (/from [l <$holder>]/from anywhere) (in/on/into/onto/to/inside/on top of) [d (<$holder>/$quality <$holder>)] (///(in/on/which is in/near) [l <$holder>]/and @fetch (put/) [t <$object>] (in/on) [d <$holder>])
  *170 $please $put [t $thing] $in [d $place] or (in/on///) [d ($place/<$holder>)] (//$around) | *50 $put [t <$object>] or [t <$object>] $in [d <$holder>] | *50 $put [t $thing] $in [d <$holder>] and @fetch [t <$object>] $in [d <$holder>] or [d <$holder>] (/on [l <$holder>])
  *200 $please ($shift [t $thing] $in/$move [t $thing] $to) [d (the/the/) (top/bottom/upper/lower/front/back/far/near/middle/) (left/right/) (hand/) (corner/side/edge/part/end/half/centre) of (the/the/) (/$quality) <$holder>]
  *110 $please $put [t $thing] (,/) [l the $quality (one/ones)] (,/) $in [d $place] | *50 $please $take [l the $quality (thing/one/object)] (,/) [t the <$object>] $then $put [t it] $in [d $place] | *50 $please $put [t $thing] $in [d the <$holder>] (,/) [l the $quality one]
  *90 $please $put [t $thing] $in [d $place] with [l ($thing/water/the others/the rest)] | *40 $please (move/carry/put/place) [t the <$object>] [d the <$holder>]
  *110 $please $put [t $thing] $in [n $place] (,/uh/er/um/) ($in/) [d $place] (rather/i mean/instead/sorry/i meant) | *90 $please $put [n $thing] (,/uh/er/um/) [t $thing] (rather/i mean/sorry) (,/) $in [d $place]
  *130 $please $put [t $thing] $in [n $place] (,/./) $oops (,/) ($put [t it]/) $in [d $place] (instead/) | *110 $please $take [n $thing] (,/) $oops (,/) [t $thing] $then $put [t it] $in [d $place] | *90 $please $move [n $thing] $oops [t $thing] $to [d $place]
  *70 $please $move [t $thing] $to [n $place] (,/) $oops (,/) ($to/) [d $place] | *70 (no/no no/wait/) not ($in/) [n $place] (,/./) $put [t $thing] $in [d $place] | *40 $please $put [t $thing] not $in [n $place] but $in [d $place]
  *140 (leave/ignore/skip/forget/don't touch/never mind/don't take) [n $thing] (/alone/where it is/there) (and/,/but/and just/just/, only/.) $put [t $thing] $in [d $place] | *60 $put [t $thing] $in [d $place] (and/but/,) (leave/ignore/don't touch/don't move) [n $thing] (/alone/where it is/there)
  *110 (i'd appreciate it/it would be great/i'd be grateful/it would help/i'd love it/would it be ok) if [t $thing] (ended up/were/was put/could go/went/could be moved/got put) $in [d $place] | *90 [d $place] is (where/the place) [t $thing] (should go/needs to go/has to be/should end up)
  *110 (could/can/would it be possible to have/i'd like to have/please have/let/i want to see/see that/see to it that) [t $thing] (be/) (put/placed/moved/taken/left/dropped/returned/brought) (in/on/into/onto/to) [d $place]
  *110 (would you mind/do you mind/how about/what about/mind/try/start by/finish by/i need help/help me with/you could try) (putting/moving/placing/bringing/taking/carrying/sticking/dropping) [t $thing] (in/on/into/onto/to/over to) [d $place] $thanks
  *70 $please $put (in/on/into/onto) [d $place] (,/) [t $thing] | *70 (after you/once you've/first/when you) $put [t $thing] $in [d $place] (,/then/, then/) @fetch $put [t $thing] $in [d $place]
  *70 $please $put [t $thing] $in [d $place] (and/, and/,) @also ([t $thing] (too/as well/also)/(do/) the same (with/for) [t $thing]) | *60 $please $put (both/) [t $thing] and [t $thing] (both/together/) $in [d $place]
  *70 $please (clear/take/get/move/sweep) [t $thing] (off/out of) [l $place] (and/) (into/onto/over to/to) [d $place] | *90 $please ($move/give/hand/deliver) [t $thing] to [w ($name/$them)] (/$around) | *50 $please (put away/put back/tidy/store away) [t $thing] (in/on/into) [d $place]
  *260 @chat $situation (,/./so/) @fetch $please ($seize [t $thing] (/$around)/$put [t $thing] $in [d $place]/$move [t $thing] $to [d $place]) | *150 $please ($seize [t $thing]/$put [t $thing] $in [d $place]) (,/./because/) @chat $situation
  *110 $surely ($put [t $thing] $in [d $place]/$give me [t $meal]/$move [t $thing] $to [d $place]) | *50 (i'd kill for/i could murder/i'm dying for/i wouldn't mind/i can't wait for/i can't resist/nothing but/there's nothing i want more than) [t $meal]
  *50 $seize [t a (drink/soda/fruit/snack/tool/$object)] (that is not/that isn't/other than/but not/except) [n $thing] | *90 $please $take [t $thing] (/$around) (and/and then/then) @operate [v (turn on/turn off/open/close/switch on/check/inspect/clean/wash)] [t ($place/it)]
  *260 $please (take/take/bring/carry/move/deliver) [t $thing] (to/to/to/into/in) [d the <$room>] $thanks | *200 (i want/i need/i'd like/we need/we want/i would like/can i have) [t $thing] (in/on/inside/back in/on top of) [d $place] $thanks
  *200 (we have to/we need to/you have to/we must/we should/we've got to/i have to ask you to/wait , before that/before that/before you go/hang on/sorry/no/oh and/after that/while you're there) $put [t $thing] $in [d $place] (//with [l $thing])
  *110 $please ($shift/take) [t $thing] (that has/which has/with/that holds/containing/holding/full of) [l ($object/crumbs/water/a label/stripes/holes)] (/on it/in it) (to/into/onto/in/on) [d $place]
  *150 $please $put [t $thing] (under/behind/beside/next to/near/by/in front of) [l ($thing/$place)] (into/onto/in/inside) [d $place]
  *90 $please $put [t $thing] $in (the/uh/the um/) (what's it called/what do you call it/you know/let me see/how do you say/let's see) (,/) [d $place] | *60 $please $put [t (that thing/this/the thing/that)] (,/) [t the <$object>] (,/) $in [d $place]
  *70 $please $put [t $thing] (in/on/in the/on the) (uh/um/) (in/on) [d $place] | *60 [t <$object>] (/./,) [d <$holder>] (/please) | *50 $in [d $place] with [t $thing]
  *110 (ok/now/next/sorry/so/and/then/right) (,/) [t ($thing/<$object>)] (goes/go) $in [d $place] (/and @fetch [t $thing] (goes/) $in [d $place]) | *50 [t $thing] (belongs/goes/lives) (in/on) [d $place] (,/./so/) $put [t it] (there/back)
  *120 [n $meal] (/please) (./,) (or no/or not/no/wait no/hmm no/actually no/or rather/scratch that/er no) (./,) [t $meal] (/please/instead)
  *90 $please (balance/stand/lay/rest/lean/put) [t $thing] (on its (side/end/handle/back)/upside down/face down/flat/upright/vertically/at an angle) (in/on) [d $place]
release: |
  *160 $please ((put/set/lay) [t ($thing/$meal)] down/(put/set) down [t $thing]/(release/drop/let go of) [t $thing]) (//please/now/./gently)
chat: |
  *330 $please ($travel/$travel/follow (me/$name/that man) (to the $room/)/(wait/stay/stop/park/stand) (at/by/in/near) the <$holder>/go to the <$holder> and the <$holder>) $thanks | *140 $situation
operate: |
  *140 $please ($travel $then/) [v (inspect/check/examine/control/turn on/switch off/start/stop/open/close/connect/disconnect/attach/charge/flip/topple/press/wipe/fold)] [t ($place/<$object>/<$holder>)] (//$around)
locate: |
  *50 (is/are) [t $thing] (still/already/) $around (/?) | *40 $please (check/see/tell me) (if/whether) [t $thing] is $around
home: |
  *60 [t (<$object>s/fruit/toys/clothes)] (go/belong/live) (in/on) [d $place] (and/,) @home [t (<$object>s/tools/cans)] (go/belong/) (in/on) [d $place]
whereabouts: |
  *90 (i/we/someone/$name) (put/left/moved/placed/have put/already moved/dropped/stored/saw/took) [t $thing] (in/on/to/into) [d $place] (/earlier/yesterday/this morning/an hour ago/for you/myself)
