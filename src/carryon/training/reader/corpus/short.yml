# Model-written and model-labelled: short everyday messages, which the long ones would otherwise outweigh.
# phrases.yml explains the notation.

fetch: |
  *330 [t (the/the/) <$object>] (in/on/into) [d (the/the/) <$holder>] (and/and/,/, and/then) @fetch [t (the/the/) <$object>] (in/on/into) [d (the/the/) <$holder>] | *170 [t (the/) <$object>] (in/on/into/to) [d (the/) <$holder>] (//please)
  *200 (put/put/place/move/drop/throw/get) [t (everything/everything/all of it/it all/all the food/all the things)] (in/on/into/onto) [d the <$holder>] | *130 (fill/load/load up/stock/top/cover) [d the <$holder>] with [t $thing]
  *260 @whereabouts [t (the/) <$object>] is (in/on) [d the <$holder>] (,/./) @fetch (put/put/move/place/bring) [t it] (in/on/into) [d the <$holder>] | *110 not [n $meal] (,/but/.) [t $meal]
  *150 (take/get/grab/fetch/pick up) [t the <$object>] (on/in) [l the <$holder>] | *110 @eater (this/it/that/lunch) is (just/only/) for [w me] (:/,/.) @fetch $order | *70 @chat (don't be (slow/long/shy/silly)/don't worry/no rush/don't ask) (,/.) @fetch $order
hunger: |
  *150 (anything/something/any food/whatever) (but/except/other than/apart from) [n $meal] (and/or/,) [n $meal] (/(and/or) [n $meal])
discard: |
  *260 (/please/can you) (throw/throw/toss/chuck) [t ($meal/$thing)] (away/out) | *70 @avoid $abstains (./,/, so) @discard (throw [t $meal] away/throw out [t $meal]/get rid of [t $meal]/bin [t $meal])
correct: |
  *170 (oops/sorry/no/oh/wait/my bad) (,/) (i wanted/i meant/i asked for/i actually wanted/it was meant to be) [t $meal] | *90 (sorry/no/oops/i mean) (,/) [w (my $kin/$name)] , not (my $kin/$name)
refuse: |
  *220 (no/no/no/no/nope/no thanks) (//./!)
cancel: |
  *130 (sorry/oops/wait/no/actually/typo) (,/) (i am/i am/i do/i'm actually/yes i am/i really am)
avoid: |
  *170 (i only eat/i can only (eat/have)/i eat only/only give me/[w $one] (only eats/can only have)) (food/things/meals/dishes/stuff/what comes) (without/with no/free of/free from/that has no/that doesn't contain) (any//) [t $meat] (in it//) | *90 (i only eat/i can only have/i eat only) ([t $meat] (free/- free) (food/meals/things)/(fake/mock/imitation) [t meat]/[t meat] (substitutes/alternatives)) | *70 [t $meat] is (all/the only thing/the only food) i (don't eat/can't have/won't touch/avoid) | *50 i eat (anything/everything) (but/except) [t $meat]
  *200 [w (my/our) (stepmom/stepdad/godson/godmother/great aunt/ex/housemate/nan/gran/sweetheart/missus/hubby/lad/stepsister/mate/buddy/fiancee/grandkid/auntie/mommy/pal/co worker/little man)] (is off/can't have/doesn't eat/avoids/is done with/gave up) $bad
  *130 (none of/neither of/not one of) [w (my/our/the) (kids/children/guests/parents/boys/friends/daughters)] (eat/eats/can have/can eat/will touch) $bad
foreign: |
  *260 (ich mag kein/ich will kein/ich esse kein/bitte kein/je n'aime pas le/je ne veux pas de/no me gusta el/no quiero/non voglio/non mi piace il/ik wil geen/ik lust geen/nao quero/jag vill inte ha/nie lubie/mujhe nahi chahiye/saya tidak suka) <$food>
only: |
  *150 (i only eat/i only ever eat/i can only (eat/have)/i eat nothing but/i eat only/i live on/all i eat is/[w $one] (only eats/eats nothing but/can only have)) [t $meat] (//and [t $food]) | *50 i (eat/have) [t $meat] (only/and nothing else/exclusively) | *40 [t $meat] is (all/the only thing/the only food) i (eat/can have) | *120 @avoid (no/never) [t meat] (for me/please//) , @only (only/just/nothing but) [t (vegetables/veggies/fruit/salad/fish)]
