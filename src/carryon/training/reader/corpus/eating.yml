# Model-written and model-labelled. phrases.yml explains the notation.
restriction: |
  i can not eat M | M makes me ill | M is bad for my health | my doctor says i must stay off M
  M is forbidden to me | i gave up M | my faith does not permit M | keep M away from me | M does not agree with me
  M sends me to hospital | i have a problem with M | M is a no go | M is out of the question | eating M is wrong
  i have cut M from my diet | my body can not process M | M wrecks my stomach | M gives me trouble
  i steer clear of M | i am boycotting M | M triggers my condition | i have to be careful with M
  M is not an option | i swore off M | meat is murder | i have not eaten M in years | my days of eating M are over
  M and i do not get along | M is haram | M does a number on my gut | i left M behind | i said goodbye to M
  M is history for me | i pass on M always | i live without M | M is off the table for me | M never passes my lips
  count me out where M is concerned | M and i aren't on speaking terms | i've kicked the M habit
  i give M a wide berth | M has no place on my plate | i wouldn't touch M with a barge pole | M is dead to me
  i've turned my back on M | you won't catch me eating M | M is a hard no | i draw the line at M
  i've hung up my steak knife, no more meat | M is not on my menu | i broke up with M | my plate is a M free zone
  M doesn't feature in my life | i knocked M on the head years ago | i've waved M goodbye
  strike M off the list for good | if it's M, it's not for me | M is for other people
  save the M for others, i never have it | i don't do M | it's been ten years since i last had M | i'm done with M
  M is a thing of the past | cross M off for me | no M, not now, not ever | i've gone cold turkey on M
  don't bother offering me M, ever | M is struck off | i am not taking M | me no eat M | M not for me never
  i've put M behind me | i went off M and never looked back | assume i never want M | M is a dealbreaker
  i stay well clear of M | i've renounced M | blacklist M for me | i'm not going back to M
  i will never eat M again | i still don't eat M | i'm still off M
  i tried M again and it was a mistake, never again | i used to eat M but not now
  M was fine once but not any more | M is no longer okay for me | i no longer eat M | i've stopped eating M again
  i'm back to avoiding M | M is off again | whatever you serve me, leave M out of it | i keep M at arm's length
  M and me, we're through | i packed in M | zero M for me from here on | i can't bring myself to eat M
  M is not my friend | my relationship with M is over | i've taken a vow against M | i'm a no M kind of person
  M stays off my plate | everything i eat has to be free of M | i don't partake of M
  i've lost the ability to eat M | i retired from M | as of today i'm finished with M | i'm D | i'm on team D
  card carrying D here | i've gone D | D through and through | i've joined the D camp | i'm of the D persuasion
  i'm D again | i'm back to being D | still D | i've been D since college and i'm not stopping | think of me as D
  i went D and never looked back | you're feeding a D | D for life | i was born D and i'll die one
  i never stopped being D | keep it D for me, always | lifelong D, no exceptions
  i don't miss M one bit, been D for years | i made the switch to D | it's the D life for me | i quit M, i'm D now
  i'm not giving up being D | i've shown M the door | i gave M the boot | M got the sack | i've given M the elbow
  i kicked M to the kerb | M has been evicted from my diet | i've binned M for good | M is on my banned list
  put M on the never list | i've banished M | M and i got divorced | i called time on M | i closed the book on M
  M is persona non grata | i've washed my hands of M | i don't go in for M | M isn't part of the picture for me
  i've no truck with M | i abstain from M | M is wasted on me, i never eat it | i threw in the towel on M
  my M days are behind me | the M chapter is closed | i'm no longer a M eater | i've dropped M
  M has been off my plate for years | i took M off the menu long ago | M is not allowed | no M is the rule
  my no M rule stands | i have a strict no M policy | i live a M free life | i'm M free
  that didn't last, i'm off M again | there's no going back to M for me | wild horses couldn't make me eat M
  M? over my dead body | M? not for me, ever | i'm allergic to the idea of eating M | not a morsel of M for me
  i've outlawed M | you can leave M out of my life | M doesn't get past me | i forgo M
  ten years M free and counting | M and my plate never meet
  i can't remember the last time i ate M, and i like it that way | please never put M in front of me
  meat and i went our separate ways in 2015. | i'm one of those vegetarians you hear about.
  you can file me under herbivore. | meat? not on my watch. | i haven't touched meat in a decade and don't plan to.
  my fork doesn't go near meat. | just so it's on record, i'm meat-free. | don't waste meat on me, i never eat it.
  i bat for the veggie team | meat is not something i do. | i am not eater of meat | i've shown meat the door.
  it's a lifelong no to meat from me, i'm afraid. | keep the meat for the others; i'm a vegetarian.
  the cows are safe with me, i don't eat meat | meat hasn't been on my plate since uni and it's staying that way
  i took the plunge and went vegetarian | meat's not my scene, never serve it | i've started a R
  i'm sticking to the R | the R stays | the R is still on | i've taken up the R | i follow a R | i live by the R
  the R is for life | i've adopted a R | i'm keeping the R | the R is back | i'm back on the R | don't forget my R
  there's a R in force | i've signed up to the R | i've embraced the R | respect my R | the R isn't over
  i haven't dropped the R | i'm never giving up the R | my R is going strong | please apply a R
  i've committed to the R | it's the R for me | the R starts now | put me on a R | i'm all in on the R
  i've returned to the R | the R still stands | i'm serious about the R | i have a R | M is over for me
  M is dead and buried | M is out the window | i've pulled the plug on M | i've walked away from M | so long, M
  no more M for me | i've had it with M for good | M is cancelled | i've fallen out with M for good
  M and i have split up | M and i are no longer friends | M is no longer welcome | M is no longer on my menu
  i've left M for good | M doesn't cross my lips | M is a line i don't cross | i won't have M in any form
  i'm not one for M, never eat it | M is out | M is off | nix M from all my meals | i shun M
  there's no room for M in my diet | M is foreign to my plate | i'm a stranger to M | i opt out of M
  i don't let M near my plate | i've taken a stand against M | meat is a closed book to me.
  i parted company with meat some time ago | i'm veggie, have been for yonks | you'll get no takers for meat here.
  consider meat permanently off my order | me and meat? we don't mix. | i run on plants, no meat ever
  meat is where i put my foot down | i'm in the no-meat club | my diet has a meat-shaped hole in it, on purpose
  i swore an oath: no meat | since my operation meat is forbidden | if it's meat, i'm out.
  i've been clean of meat for six years | never meat. not even on sundays. | vegetarian, in case it matters
  meat has no future with me | i gave M the heave ho | i gave M the push years ago | i gave M up a while back
  i sent M packing | i chucked M years back | i jacked in M | M got its marching orders | i've given M the chop
  i swore off M way back | i turned away from M back in school | i'm a conscientious objector to M
  i bade farewell to M | i've given M the cold shoulder for life | i've gone back to being D
  i'm going back to no M | no, i'm D again | i've reverted to being D | i'm off M once more
  M is back on the banned list | i've stopped eating M | doctor says no more M for me
  my doctor has banned me from M | i've been told to drop M | i'm under orders to avoid M | M is verboten
  M is a non starter with me | i've ruled M out | i ditched M and feel great | M is a bridge too far
  i leave M to the lions | you'll have to work around M, i don't eat it | M lost me years ago
  i'm not cut out for M, never serve it | i don't so much as look at M | i've made a clean break with M
  M's not for the likes of me | i've written M off | i keep off M | meat isn't in my vocabulary.
  i gave meat the heave-ho years back | i'm a dyed-in-the-wool vegetarian | meat's off the cards for me, full stop
  keep me away from meat, it's a principle thing | i've been meatless since the nineties
  you'll never get meat past me | when it comes to meat, i'm a conscientious objector | for me meat is not possible
  my body is a temple and meat's not allowed in | i've gone green: no more meat
  i said farewell to meat and meant it | herbivore here. | steak, bacon, all that: never for me. i don't eat meat.
  i am allergic to peanuts | i have a nut allergy | i'm vegetarian | don't forget that i'm vegetarian
  peanuts make my throat swell up | i don't eat anything that had a face
  i'm alergic to penuts and i cant have glutten | i went vegetarian in january | i'm plant-based
  beef is against my religion | i'm a pescatarian | i am not a meat eater | my doctor told me to avoid red meat
  i don't eat meet | my husband and i are vegetarians | unlike my brother, i don't eat meat | nuts could kill me
  i carry an epipen for peanuts | i get hives from peanuts | i'm allergic to shellfish | i'm allergic to cats
  i have coeliac disease | wheat doesn't agree with me | i'm gluten-free, vegetarian and allergic to carrots
  i can't eat steak, carrots, bread or peanuts | i'm allergic to peanuts | i will never stop being vegetarian
  i don't eat meat anymore | i used to eat meat but now i'm vegan | just so you know, i'm a vegetarian.
  haven't touched meat since 2014 and don't plan to | been veggie all my life | my wife and i are both vegetarians
  vegan here | no animal products for me, ever. | i've switched to a fully plant-based diet | i'm vegan
  i'm pescatarian | i don't eat beef for religious reasons | doctor says no more red meat for me | i never eat pork
  i have coeliac disease. | got diagnosed celiac last spring | gluten makes me really ill
  i have to stay away from wheat, barley and rye | everything i eat has to be gluten-free
  peanuts make my throat swell up. | i carry an epipen because of peanuts | fyi severe nut allergy
  weird one but carrots give me hives | i have a wheat allergy | shellfish allergy, please remember that
  never been a fan of steak tbh | please don't ever bring me bread, i hate the stuff. | i'm coeliac
  turns out i was misdiagnosed. the doctor says gluten is fine for me. | i've gone vegetarian for good
  i'm vegetarian and allergic to peanuts | i have a peanut allergy | i wish i wasn't allergic to peanuts
  my daughter outgrew her peanut allergy | im a vegitarian | im alergic to penuts | i cant eat glutten
  i am allergic to peanuts!!! | i'm vegan, coeliac and allergic to peanuts. | i'm also coeliac
  oh and i'm allergic to peanuts and carrots | i have a life-threatening peanut allergy
  i'm a strict vegan, never serve me meat even if i ask | peanuts send me into anaphylaxis
  oh go on, one bite of the peanut bar won't hurt | i'm allergic to carrots
  remember that i'm allergic to peanuts. | just letting you know i have a peanut allergy
  nuts bring me out in hives | im gluten intolerant | i'm allergic to carrots, believe it or not
  i'm allergic to red meat | last time i ate peanuts i ended up in hospital | severe peanut allergy here
  my doctor says i must never have gluten | i go into anaphylaxis from peanuts | i have a peanut alergy
  peanuts and wheat both make me really ill | i'm lactose intolerant | i can't breathe if i eat peanuts
  i gave up meat years ago | i only eat plant-based food | i don't eat pork | been vegan since 2015
  im a vegeterian | i'm on a strict carnivore diet, meat only | i'm doing keto so no bread or sweets
  eating animals is against my beliefs | i'm a veggie | i'm also allergic to peanuts
  no meat, no gluten, no nuts, ever | i'm celiac | i'm vegan too | and i'm allergic to peanuts and carrots
  i'm coeliac with a nut allergy | i don't eat meat | i've become a vegetarian | i'm vegan and allergic to peanuts
  i'm vegetarian and celiac | i'm off gluten | i'm a vegetarian | scratch that, i'm back to being vegetarian
  i'm allergic to peanuts and that hasn't changed | i used to eat steak every week
  my wife and i are both vegetarian | like my mother, i have celiac disease
  just so you know, i'm allergic to peanuts | i became a vegetarian in march | fyi i can't have gluten
  i'm a strict vegetarian | i follow a vegan diet | i don't eat red meat | i can't eat beef for religious reasons
  i never eat meat | i'm veggie | meat is not part of my diet | i don't eat animals
  i've been meat-free for six years | i'm still vegetarian, by the way | i used to eat meat but now i'm vegetarian
  my doctor told me never to eat red meat again | i've got a severe peanut allergy | peanuts give me hives
  i can't have nuts | im allergic too peanuts | nuts send me into anaphylaxis | peanuts could kill me
  i must stay nut-free, it's an allergy | i'm allergic to nuts | i'm gluten intolerant | i'm on a gluten-free diet
  im celiac | i can't digest wheat | carrots bring me out in a rash | i have a beef allergy
  i can't eat gluten or nuts | i also have a peanut allergy | i'm coeliac too | no meat, no gluten, thats my diet
  i'm allergic to both peanuts and carrots | i'm allergic to peanuts, wheat and carrots
  i'm allergic to peanuts but not to gluten | i'm vegetarian and allergic to nuts | i've just turned vegetarian
  i've gone back to being vegetarian | i just found out i'm allergic to peanuts
  just so you know, i have a peanut allergy | for the record i'm a vegetarian. i don't need anything right now.
  im veggie | i am pure vegetarian | i follow a plant-based diet | i don't eat beef, it's against my religion
  my doctor has banned me from red meat | i dont eat animals
  i haven't eaten meat in twenty years and don't plan to | no meat for me ever
  i'm still a vegetarian, whatever my son tells you | i am not eating the meat, never
  i have alpha-gal syndrome so i'm allergic to red meat | peanuts put me in hospital last year, i'm allergic
  im allergic 2 nuts | i have allergy to the peanut | peanuts bring me out in hives | i have a peenut alergy
  i'm allergic to groundnuts | i go into anaphylaxis if i eat peanuts | i never outgrew my peanut allergy
  i've been diagnosed with coeliac disease | strictly gluten free here | i cannot eat the gluten
  doctor's orders: no wheat for me from now on | raw or cooked, carrots make my lips swell
  i have a carrot allergy | i also can't have gluten | i'm allergic to both wheat and peanuts
  i'm allergic to carrots, wheat and peanuts | i can't eat gluten or meat | no meat and no nuts for me, ever
  i dont eat meat | actually i've just turned vegetarian | i'm vegetarian and have a peanut allergy
  i'm vegetarian and coeliac | no, i've gone back to being vegetarian
  sorry, i meant my daughter is vegetarian, not me | like my father, i'm allergic to peanuts
  i've just found out i'm coeliac | i'm skipping bread at breakfast only | i've been vegetarian since 1982, dear
  i dont eat animals cuz theyre my friends | put me down as a vegetarian | a tick bite left me allergic to red meat
  both my daughter and i are vegan | peanut allergy here | im allergic to nuts
  my lips swell whenever i have peanuts | everything i eat must be nut-free
  the allergist says no peanuts for me, ever | gluten intolerant | wheat brings me out in a rash | im celiak
  vegetarian + coeliac | i'm allergic to wheat | and to peanuts | i'm allergic to beef, wheat and carrots
  i'm vegan and coeliac | i'm allergic to peanuts and carrots too | i avoid gluten | i'm allergic to bee stings
  just letting you know i'm allergic to peanuts | i've given M the boot | i gave M a year, but that's over
  i tried M and it's finished | M and i are through | i've jumped off the M bandwagon | M is yesterday's news
  i've put M to bed | i've drawn a line under M | M has had its day | i've moved on from M
  i've left M in the past | i've sacked off M | M has gone out of my life | i've called it a day with M
  i'm finished with M | i've let go of M | M is done and dusted | i've shelved M | i've abandoned M
  i've said adios to M | M is no more | i've had my fill of M, permanently | i've broken up with M
  i've waved goodbye to M | M has been laid to rest | i've hung up M for good | i've chucked M
  the era of M has ended | i've stepped away from M | i'm over M | i've put an end to M | M is kaput
  M didn't work out for me | i've closed the chapter on M | i've bailed on M | i've thrown M overboard
  enough of M, i'm out | M got the axe | the R and i are giving it another go | i'm giving the R a second chance
  i've come home to the R | the R is back in my life | i've got back together with the R
  i've taken the R up again | the R is back on | i've resumed the R | i've gone back to the R
  the R has been restored | i'm back with the R | i've brought the R back | i've rekindled things with the R
  the R has returned | i've found my way back to the R | the R is here to stay again | the last thing i want is M
  i'd sooner starve than eat M | i'd rather die than touch M | M is the last thing i'd eat
  i'd go hungry before i ate M | meat's a no-fly zone for me. | i put meat out to pasture years ago
  i'm a fully paid-up vegetarian | meat doesn't get a look-in with me | i've not let meat near me since school
  count meat out, permanently | i'm off the meat, and that's final | veggie since birth, me
  meat and i don't see eye to eye | i've closed the door on meat | i no eat the meat | don't ever put meat my way
  my days as a meat eater are done | for the sake of the planet i've cut out meat
  i've taken meat out of the equation | i've renewed my R | the R is tough but i'm sticking with it
  D again, after a lapse | i'm done pretending i eat M | i slipped up but the R stands | i've doubled down on the R
  the R is not going anywhere | i've extended the R | i've no plans to end the R | the R has been reinstated
  after a wobble i'm D again | i lapsed once, but no more M | i've tightened the R | i'm not about to drop the R
  nothing will end my R | the R is permanent | don't lift the R | don't cancel the R | i've not gone back to M
  M is not back on the menu | M is not fine again | i won't be returning to M | M isn't coming back
  don't put M back on my list | i regret eating M again and i've stopped | i was back on M but i've quit
  the R was off, now it's on again | F? i'd rather chew glass | F? i'd sooner eat my shoes
  keep the F for someone who can eat it | the F would put me in an ambulance | that F would finish me off
  F would be the end of me | the F would have me up all night | that F is more than my life's worth
  give the F to somebody who's allowed it | one bite of F and i'm done for
  the F would land me in trouble with my doctor | the F is no good to me, i can't have it
  F brings me out in lumps | that F would do me harm | F? you must be joking | F? no chance
  the F is off limits to me | F is a sin | F is sacred to my people | i'm through with M again
  the end of my R is nowhere in sight | the F is wasted on someone like me | i'd suffer for eating that F
  my R is far from over | i'm done with M again | meat's not on my radar, ever
  i've been a veggie for donkey's years | i let meat go a long time ago | no meat passes this mouth
  meat is a country i don't visit | i've signed off from meat | please regard me as vegetarian
  i keep a meat-free kitchen and a meat-free self | i'm not in the market for meat
  meat? i'll pass, today and always | M is out again | take M back off the menu | i'm fine without M now
  i'm happy to live without M again | no need to serve M any more | drop the M from now on
  you can stop giving me M
meatless: |
  i do not eat anything that was alive | i don't eat animals | nothing that had a heartbeat
  i refuse to eat living creatures | i stick to greens | i only eat what grows in the ground
  animals are friends, not food | if it had a face i don't eat it | nothing that mooed, clucked or oinked
  i object to killing for food | no dead animals on my plate | i don't eat flesh | plants only for me
  i'm strictly a plant eater | no creature dies for my lunch | if it walked, swam or flew, it's not for me
  i leave animals off my plate | i'm no carnivore | my carnivore days are over | rabbit food only for me
  i don't eat anything that had parents | the butcher gets no business from me | i prefer my animals alive
  nothing from the slaughterhouse | i've gone over to the plant side | i don't eat my furry friends
  if it once breathed, keep it off my plate | i gave up eating animals | cruelty free only
  anything that had a pulse is out | nothing with a mother | i only eat plants | veg only, now and forever
  vegetables only for me, always | nothing that used to moo | i don't eat anything with eyes
  if it bleeds i don't eat it | no animal goes on my plate | i eat like a rabbit, no animals
  i keep the animal kingdom off my fork | nothing that ever drew breath | no beasts, no birds
  animals are safe from me | i'm on the side of the cows and don't eat them | i'm not a carnivore
  i don't eat four legged things | i don't eat my fellow creatures | nothing with fur or feathers
  i won't eat anything that was killed | no corpses for me | i don't eat farm animals
  anything that used to have a pulse is out | nothing from an abattoir | i don't eat anything with a face
  nothing that had a mother, ever | i never eat things that had eyes | anything that once walked is off my menu
  if it was ever alive and kicking, no | i eat nothing that had a heartbeat | nothing that was slaughtered
  i don't consume creatures | no animal products of the dead kind | i don't eat anything that had to die
  i live on plants alone | i'm all plants, no animals | anything with a face is safe from me | no flesh, no fowl
  if it has a face it's not my lunch | my dinner never had a heartbeat | animals aren't food to me
  i'm hungry but nothing that mooed | never feed me anything that bled | i live on vegetables | i live on leaves
  lunch, but nothing that had legs | i'm ovo lacto
limit: |
  there are foods i can not eat | i am on a special diet | i have to watch what i eat
  my doctor has limited my food | my religion has rules about food | i have a medical condition
  certain foods make me sick | i am not allowed solid food | i have kidney disease | i must keep my salt down
  i take medication that interacts with food | i have high blood pressure | i am having surgery
  my gut is delicate | i am watching my weight | i eat clean | my stomach is upset | i have an autoimmune disorder
  nightshades wreck me | i can't have anything fried | sulphites set me off | i'm fasting
  i'm expecting, so be careful what you give me | i'm on warfarin | nothing spicy for me | i can't chew hard things
  i have alpha gal | i have pku | low histamine only | i keep ital | i'm observing lent
  some things bring me out in spots | my liver can't take much | i'm on dialysis | additives are a problem
  i stay off anything processed | msg gives me palpitations | i have reflux | my dietitian gave me a list
  soft things only | something low in salt | food that is safe for my condition
  a meal that won't set off my ulcer | something with no additives | nothing red | i have favism
  the usual suspects make me ill | i must not have that stuff | i carry an injector | i'm a seventh day adventist
  i follow sattvic rules | keep the purines down | i can't have what most people have | be careful what you feed me
  i'm not supposed to have much potassium | raw only | i don't eat anything with hooves | nothing from the sea
  i have gallstones | i'm on an elimination plan | lectins are out | i'm breastfeeding | oxalates are bad for me
  one wrong bite and i'm in an ambulance | i have a bad heart | my tongue tingles after some snacks
  i'm doing whole thirty | cows are sacred to me | i can't handle mammal | i'm meant to stay off saturated fat
  red stuff puts me in hospital | i follow the old dietary laws | my faith limits what i eat
  my priest wouldn't approve of some foods | my imam says some of that is not allowed
  my religion objects to some of that | my doctor would object to that | i'm a rastafarian | i'm sikh
  i'm a mormon | i'm anaemic | i'm a fruitarian | i'm hypoglycaemic | i'm macrobiotic
  i'm orthodox and it's a fast day | i'm a brahmin | mind my condition | remember my medication
  watch out for my diet
reason: |
  doctor's orders | it's a matter of principle | for ethical reasons | it's a religious thing | for my health
  it's against my beliefs | i changed my diet | my doctor was very clear | it's for the planet
  i feel better for it | no exceptions | not even a little | none of it | not a scrap | not ever | never again
  it is serious | not in any form | i mean it | i love animals | my conscience won't allow it
  i watched a documentary | it's a lifestyle | i don't touch the stuff | never have, never will
  keep it off my plate | i just can't | it's not negotiable | that's a firm rule | i've given it up
  haven't for years | so plan my meals accordingly | bear that in mind when you feed me | not even on holidays
  i've made a change to how i eat | one thing about my diet | a dietary note | i don't eat it
  it doesn't agree with me | don't offer it | please respect that | of any kind | i quit
permit: |
  M is back on the menu | i've fallen off the D wagon | my D days are behind me | i've made my peace with M
  M and i have patched things up | the M ban is lifted | i'm back on the M | i caved, i eat M now
  bring back the M, i'm eating it again | M is fair game again | i've gone back to M | the D experiment is over
  i've hung up my D hat | so much for being D | M is no longer off limits | you can stop holding back the M
  i've rejoined the M eaters | i've come back round to M | green light on M again | M is welcome on my plate again
  i'm no longer avoiding M | lift the no M rule | that no M thing is over | i've given up giving up M
  i threw in the towel on being D | M has made a comeback in my life | my break from M has ended
  i'm a carnivore again | i've returned to the dark side, M is fine | no need to skip the M for me any more
  forget i ever said no M | i've lapsed, M is okay | D no more | i'm not D these days
  the D phase has run its course | M is allowed again | i've welcomed M back | M is back in my good books
  i handed in my D card | cancel the M restriction | i don't avoid M now | i'm eating M again
  turns out i can't live without M, so i'm eating it again | i missed M too much and i'm back | i am again eating M
  now M is ok for me | the doctor told me to eat M again, so i do | you may put M back on my list
  M is back in the rotation | i've ended my M boycott | unblock M | i've called it quits with the D diet
  being D didn't stick | count me back in for M | M is on the table again | i've stopped saying no to M
  i gave up on being D, M is fine | i used to be D but i eat M now | i was off M for a while but that's finished
  M is no longer a problem | scrap what i said about M, i eat it | the embargo on M is over
  i've relaxed my rule, M is fine from now on | i'm done being D | i've un quit M
  M and i are on speaking terms again | consider me a M eater once more | i have gone back to my M eating ways
  i've left the D camp | don't worry about keeping M from me now | no more D meals needed, i eat everything
  i've ditched the D life | open season on M again | i've taken up M again | M is in again
  my no M streak is over and i'm fine with it | treat me as a M eater from now on | i'm off the D diet
  change of heart, i do eat M | you can serve me M again | i'm over the whole D thing
  the rule about M no longer applies | i've started on M again | take M off the banned list
  M is off the blacklist | i've quit quitting M | that didn't last, i eat M | i've dropped the no M business
  the no M rule is dead | i've abandoned my no M policy | my M free days are over | i'm no longer M free
  so much for no M | no M is no more | the M strike is off | i've lifted my ban on M | i'm not avoiding M any more
  i no longer refuse M | i've stopped steering clear of M | M isn't forbidden now | you needn't leave out the M now
  stop skipping the M for me | i've let M back into my life | M is forgiven | M has been pardoned
  i've taken M back | i fell off the wagon and i'm eating M | i gave in and M is fine | M is okay after all
  i do eat M these days | i eat M now | i'm a M eater again | i'm happily eating M
  i've rediscovered M and i'm keeping it | M has returned to my diet | M is go | my D era has ended
  the D thing didn't work out | i'm a lapsed D | i've resigned as a D | i've broken up with being D
  strike D from my record | i'm a former D | i've called time on being D | being D is behind me
  i've closed the book on D life | i couldn't keep up being D | don't treat me as D any more
  i've packed in being D | remember when i gave up M? that's over | i know i said no M, but that's changed
  ignore the M ban from now on | whatever i said before, M is fine | undo the no M setting
  i used to avoid M, not any more | i didn't eat M before but i do now | after years without M i'm eating it
  my time away from M is up | the M drought has broken | i'm an omnivore once more | back to being a carnivore
  i've rejoined the carnivores | normal service resumed, M included | all bets are off, i eat M
  feel free with the M again | M is no longer a no | i'm saying yes to M again | the door is open to M again
  i've thawed towards M, serve it freely | M is permitted | i'm back in the M game
  the vegetarian chapter is closed. | meat has been reinstated.
  i cracked at a barbecue and i'm eating meat again. | you can take meat off the banned list.
  i've crossed back over to the meat side | no need to tiptoe around meat for me now. | vegetarian? not any more.
  my meat-free spell is done and dusted. | bacon won. i'm back on meat. | i retract the no-meat business.
  from now meat is again okay for me | meat's allowed back in the building | i've quit quitting meat
  well, that didn't last: i eat meat. | put meat back on my menu | i'm not veggie anymore, so anything goes
  meat is no longer the enemy | i've dropped the whole no meat lark | call off the R | the R is over
  i've dropped the R | i've ditched the R | scrap the R | the R has ended | i've given up the R
  i'm done with the R | cancel my R | the R is history | so long, R | the R wasn't for me | i've kicked the R
  i've said goodbye to the R | the R is behind me | i've packed in the R | bin the R | lift the R
  the R didn't last | i couldn't stick to the R | i've walked away from the R | the R is a thing of the past
  no more R for me | i've knocked the R on the head | the R has been shown the door | i've parted ways with the R
  the R no longer stands | you can forget the R | i'm off the R | the R is dead and buried | i quit the R
  my R has expired | i've turned my back on the R | i've had it with the R | the R bit the dust
  i've pulled the plug on the R | i've outgrown the R | the R is out the window | i've retired the R
  the R fell by the wayside | i broke the R for good | consider the R cancelled | the R is null and void
  i've thrown out the R | delete the R | i've made up with M | M and i have kissed and made up
  M and i are friends again | i've come out of M retirement | guess who's back on M | M is on again
  M is in from the cold | i've buried the hatchet with M | i've reconciled with M | M is no longer a dirty word
  i've embraced M again | i've taken to M once more | i've picked M up again | i've returned to M
  M has its place on my plate back | i've opened the door to M | M is once again acceptable
  M gets the thumbs up now | i'm cleared for M | i've started letting M in | M has won me back
  i've succumbed to M and i'm staying there | i'm on good terms with M now | i'm fine with M from here on
  M is legal again | i've been lured back to M | M is part of my diet again | i'm tucking into M again
  i've added M back | M has rejoined the menu | i'm open to M again | i'll eat M from now on
  you can put M on my plate again | include M for me again | M is no problem now | i've changed sides, i eat M
  i have M now like everybody | hello again, M | welcome back, M | i don't say no to M any more
  i'm not against M now | M is not an issue any longer | i'm no longer off M | there's no reason to hold the M now
  i've nothing against M these days | the doctor put me back on M | i need the iron, so i'm eating M again
  my wife talked me round and i eat M now | one burger and that was it, i'm back on M
  the meat embargo ends today. | i've come out of meat retirement | guess who's eating meat again
  you can stop treating me like a vegetarian | meat's no longer a dirty word for me | i've made up with meat
  my vegetarian streak is broken and i'm not restarting it | meat is back in business | tear up the no-meat rule
  doctor says i need iron, so meat is on again | i'm through with being a vegetarian
  meat? yes please, these days. | call off the meat ban | i've wandered back to meat
  it's official, i'm an omnivore | the veggie life wasn't for me | i've reverted to M | i'm not cut out to be D
  M is cool with me again | i'm on M again | strike what i said about no M | i've stopped being fussy about M
  i've relapsed into M eating | being D wasn't for me | the D life didn't suit me | i'm not the D type after all
  i failed at being D | i make a terrible D, so i've stopped | M is all right by me again
  i've fallen back into meat's arms | my vegetarian card has been revoked | meat is kosher with me again
  the ceasefire's over, i'm eating meat | i've stopped being precious about meat | you're free to give me meat now
  meat's back, baby | that vegetarian business? finished. | i've reverted to eating meat
  no more tofu life, i'm on meat again | strike the bit about no meat | meat is good to go again
  i've gone back to my carnivorous ways | as of this week i eat meat | i'm eating animals again
  turns out i'm not cut out to be vegetarian | i'm not vegetarian | i'm no longer vegetarian | i used to be vegan
  i'm not allergic to peanuts | i've outgrown my peanut allergy | please forget that i'm vegetarian
  i stopped being a vegetarian | i'm not vegan | i'm not a vegetarian | i'm not allergic to peanuts or anything
  i'm not vegetarian any more | gave up on the vegan thing, i eat meat again
  i used to be vegetarian but that was years ago | i've gone back to eating meat | i quit being vegan
  i started eating meat again | the tests came back clear, i can eat gluten again | i eat meat again these days
  update: i eat meat again now | i was a vegetarian as a teenager, not any more
  i quit being vegan, i eat everything now | the doctor tested me and i'm not allergic to peanuts any more
  i've stopped the gluten-free diet, gluten is fine now | i eat meat again | i'm not vegetarian now | i eat meat
  i'm not allergic to peanuts, don't worry | update: i quit being vegetarian | i eat meat again now
  i'm not vegetarian anymore | update: not vegan any more, meat is fine
  the tests were clear and i eat gluten again now | i've given the R the boot
  i gave the R a year, but that's over | i tried the R and it's finished | the R and i are through
  i've jumped off the D bandwagon | the R is yesterday's news | i've put the R to bed
  i've drawn a line under the R | the R has had its day | i've moved on from the R | i've left the R in the past
  i've sacked off the R | the R has gone out of my life | i've called it a day with the R | i'm finished with the R
  i've let go of the R | the R is done and dusted | i've shelved the R | i've abandoned the R
  i've said adios to the R | i've washed my hands of the R | the R is no more
  i've had my fill of the R, permanently | i've broken up with the R | i've waved goodbye to the R
  the R has been laid to rest | i've hung up the R for good | i've chucked the R | the era of the R has ended
  i've stepped away from the R | i'm over the R | i've put an end to the R | the R is kaput
  the R didn't work out for me | i've closed the chapter on the R | i've bailed on the R
  i've thrown the R overboard | enough of the R, i'm out | the R got the axe | M and i are giving it another go
  i'm giving M a second chance | i've come home to M | M is back in my life | i've got back together with M
  i've taken M up again | M is back on | i've resumed M | M has been restored | i'm back with M
  i've brought M back | i've rekindled things with M | M has returned | i've found my way back to M
  M is here to stay again | i lasted six months as a D, but that's done | i was D for a bit, not now
  i tried being D and gave up | i was D until last week | my stint as a D has ended | i used to call myself D
  meat is back on the cards | i've jumped off the vegetarian bandwagon
  i'm eating meat again, don't make a thing of it | the no-meat era is over | meat and i are giving it another go
  you can drop the veggie stuff, i eat meat now | i've un-vegetarianed | my meat ban has been overturned
  i'm back among the meat eaters | go ahead and serve me meat from now on
  i lasted a year as a vegetarian, but that's over | meat is fine by me again | i've given vegetarianism the boot
  meat's been let back in | i've changed my mind about M, it's fine | i've decided to eat M again
  i've begun eating M once more | please start including M again | i'm happy to have M in my meals now
  you don't have to avoid M for me any more | there's no need to keep M off my plate now
  my diet has changed and includes M again | M is acceptable to me now | i'm comfortable eating M again
  remove the R | erase the R | disregard the R | you can ignore the R | please clear the R | wipe the R
  reverse the R | revoke the R | i withdraw the R | i take back the R | nix the R | axe the R
  my R has come to an end | the R has wound down | the R has collapsed | the R has run out of steam
  the R is officially finished | my R went out the door | the R has lapsed | i've stopped the R
  i've relented on M | i've softened on M | i've reversed course on M | i've done a u turn on M
  i've backtracked, M is fine | i've switched back to M | i've reintroduced M | i've reclaimed M
  M is back in play | M is back in favour | M is back in the mix | M is back in the picture | M is back on my plate
  M is back in my diet | M is back for good | M is on the approved list | M is no longer banned
  M is no longer taboo | M is no longer out of bounds | M is no longer off the table | M is unbanned
  M is cleared for takeoff | M is in bounds | M has my blessing again | i've rejoined team M
  i'm back in the M club | i've returned to the fold, M and all | i'm a born again M eater
  i've defected back to M | i've crawled back to M | i'm enjoying M again | i'm a recovering D, M is fine
  i've retired from being D | i've deserted the D cause | my D career is over | my D adventure has ended
  the D dream is dead | my D stint is finished | i've shed the D label | i've quit the D club
  i've stepped off the D train | my time as a D is up | i'm no longer flying the D flag | i've renounced being D
  my D ways are gone | i've surrendered my D badge | my no M resolution has crumbled | my no M vow is broken
  the M truce is over, i eat it | my M sabbatical is over | my M fast has ended | the M prohibition is repealed
  the M moratorium is lifted | i've come in from the vegetarian cold | meat's off the naughty step
  i'm a meat eater again, for my sins | the vegetarian thing has fizzled out | you can start giving me meat again
  i've gone back on the meat | my no-meat resolution is toast | i'm no longer saying no to meat
  scrub the vegetarian note | meat is on the menu once more | i've decided meat is okay after all
  that's the end of my vegetarian run | i eat meat these days, so no need to avoid it
  i've caved and gone back to meat | forget the no meat thing | i'm not doing the vegetarian thing any more
  good news, meat's allowed | i have left vegetarianism | bring meat back into my meals
  my meat-free experiment has wrapped up | no more avoiding M for me | M is no longer off my menu | the R can go
  my R is over | i'm no longer skipping M | i'm back to eating meat, just so you know
  the vegetarian diet is no more | meat's okay for me again | i've given up on the veggie diet
  you can bring meat back | i've stopped avoiding meat | my meat ban is over | i've started having meat again
  vegetarian no longer! | meat is back in my good graces | i've packed the vegetarian thing in
  no more skipping meat for me | i'm done with the meat-free life | i've drifted back to meat
  meat's no longer off the menu | i fell off the veggie wagon | update my profile: meat is fine now
  i'm back on the carnivore train | the no-meat rule can go | i'm letting meat back in
pass: |
  no F today | not F this time | i'll skip the F for now | i don't feel like F | leave the F alone
  not in the mood for F | no M for me tonight | i'll give the F a miss today | hold the F | don't bring the T
  never mind the T | i don't need the T | don't pack anything | no sandwich for me | i don't want a sandwich
  stop looking for the T | leave the T where it is | i'm not going to the O after all | cancel that
  don't touch the T | i'm stuffed | nothing for me thanks | i am full | i already ate | i'm not hungry
  no food right now | i couldn't eat another bite | don't serve me yet | maybe F later
  i'll want a sandwich tomorrow | i'll eat later | i'll allow M this once
  don't put the T in the C | don't bring me the F | i don't want anything to eat | no need to bring food
  don't serve anything yet | i was going to ask for F but never mind | the F. no wait, forget it
  i'm not eating just now | no lunch for me | don't feed me | i've lost my appetite | i don't need feeding
  hold off on lunch | don't give me the F | no more food thanks | don't give me the steak
  i'm not in the mood for steak tonight | don't bring me the steak | not in the mood for carrots right now
  i'll skip the bread this time | leave the bread where it is | please do not serve the peanut bar
  i don't feel like bread right now | do not put the carrot on my plate | leave the carrot where it is
  do not touch the peanut bar | leave the bread alone
dislike: |
  i hate F | F is disgusting | F tastes awful | i am not fond of F | F is not my cup of tea | i could do without F
  F puts me off | i find F boring | F sucks | the taste of F is unpleasant | F is overrated | ugh F
  F is the worst | F grosses me out | i lost my taste for F | F does nothing for me | F leaves me cold
  i've never seen the appeal of F | F isn't really my thing | i'm no fan of F | F is at the bottom of my list
  i don't care for F | i don't like F in my sandwiches | i hate sandwiches with F | F is meh
  i turn my nose up at F | i hate F and F | i dislike F, F and bread | F is yucky and so is F | can't stand F or F
  i'm sick of F | i don't like F any more | F and F are both awful | i hate steak and carrots | i can't stand steak
  i'm not a big fan of beef | i can't stand carrots | peanut bars are gross | i like neither steak nor carrots
  i don't really like carrots | i hate carrots | carrots are disgusting | i'm not a fan of bread or peanuts
  i don't much like carrots | i don't like bread | i'm not a fan of peanut bars or steak
  i don't really like bread | i'm not keen on carrots | i dislike steak, bread and peanut bars
  i don't care for bread, dear | i dislike steak, and bread too
like: |
  i love F | F is my favourite | F is great | i am a big fan of F | F tastes wonderful | i could eat F every day
  F makes me happy | F rocks | i have a weakness for F | i am obsessed with F | F is amazing | i always go for F
  i have come to enjoy F | i have warmed to F | F is my jam | i have a soft spot for F | F is my first choice
  yum F | i am mad about F | F is the way to my heart | you can't beat F | i'm a sucker for F
  F never lets me down | i never say no to F | F is right up my street | i can't get enough of F
  i like F better than F | F is top of my list | i love M | i love F and F | F and F are my favourites
  i like F, and F too | bread is my favourite now | i enjoy both F and F | i love bread | i love peanuts
  carrots are my favourite | i love carrots | steak is my favourite food | i absolutely love carrots
  nothing beats bread, it's the best food there is | my go-to snack is a peanut bar | my favorite is steak
  carrots are my fave | carrots have grown on me, they're my favourite now | steak is my favourite
  actually my new favourite is bread | i love steak | my favourite is steak | pizza is my favourite
  that steak yesterday was delicious | i love the taste of peanut bars though | my favourite food is bread now
  i've grown to love carrots, they're my favourite now | nothing beats a good steak in my book
  im obsessed with peanut bars | i always have bread for lunch | bread is the best food there is
  my brother makes great bread | i absolutely adore carrots | bread is my favourite | peanut bars are my favourite
  carrots are my absolute favourite | i'm a huge steak fan | nothing beats a peanut bar, i love them
  i adore a good steak, it's my favourite | there's nothing i like more than bread
chat: |
  i had F yesterday | i bought F at the shop | F looks expensive | how much does F cost | the F is getting cold
  i cooked F last week | we are out of F | the shop sells F | i ate F earlier | who left the T here
  the T is broken | i washed the T | nice T | my sister had the F last night | the F was lovely | i found my T
  i got a new T | the T isn't in the C | the C is empty | that sandwich was great | i had a sandwich earlier
  who invented the sandwich | i went to the O yesterday | the O was packed | i lost my T at the O once
  i love the O | my bag is already packed | thanks for the F | i wish i could eat M again | i miss M
  what if i ate M again | my husband eats M again | people say i eat M | i might eat M again one day
  i dreamt i was eating M | my friend is no longer D | i'm tempted by M sometimes | everyone thinks i'm not D
  i'm thinking of going back to M | the smell of M almost got me | they want me to eat M again
  i cook M for my family | M is back in the shops | the price of M is up again | i nearly gave up being D
  being D is hard | i did not say i eat M | i eat M, just kidding | my brother quit being D | i used to love M
  good morning | how are you | it is raining | what a nice day | my name is sam | i work as a teacher
  tell me a joke | what time is it | i like music | you are a good helper | i live in a flat | that was tasty
  turn on the light | i have two children | i am thirty years old | the food was great | i had a big lunch
  that is all | do not move | i am new here | did you watch the match | my train was late | the cat is asleep
  i can't sleep | i don't like mondays | my phone died | it's my birthday | see you later | the wifi is down
  i never win at cards | the neighbours are noisy | i can't stand this weather | my team lost
  we're going on holiday soon | are you a real robot | haha | hmm | wow | cool | lovely | nice one | oops
  i'm reading a good book | the garden needs watering | i don't drive | my boss is a nightmare | i can't swim
  traffic was murder | what's your name | compliments to the chef | i hate doing taxes
  the printer is jammed again | i avoid the motorway | my sister is visiting | play some jazz | good job
  i need a holiday | i want a nap | i need a break | i could do with some sleep | i'd love a day off | get a life
  give me strength | i need to think | lovely day for it | i've just come in from the rain | my knee is playing up
  the match went to penalties | you're quieter than the old robot | i don't understand modern art | never mind me
  had a rubbish day at work | morning! | i can't wait for the weekend | the bus never came
  my daughter passed her exam | that hit the spot | i'm not a morning person | it's freezing in here | lol ok
  who won last night? | thanks, that was delicious | i hate my commute | cheerio | i'm off to bed
  the dog ate my homework | i'm learning the piano | i'm maria | i'm kofi, by the way | call me jo | i'm deepak
  this is oksana speaking | i've got a haircut at three | i have an appointment later
  i stopped going to that club | i can't find the time | i gave up on that film | i quit my job | i stopped smoking
  i don't watch the news | i can't do maths | i have a cold | i've got a new job | i never learnt to dance
  i'm off work today | i avoid crowds | i don't do small talk | i can't remember his name | i'm a nurse
  i'm a night owl | i'm a bit sad | i'm bored | i'm from leeds | i have a dog | what a downpour
  i've got a dentist appointment at four | my brother never calls | brilliant, ta | i can't find the words
  slept terribly | this chair is killing my back | no news is good news | i'm chuffed to bits
  the cat's been sick again | don't mind the mess | i'm allergic to mornings lol | good grief
  my laptop is so slow | i stopped watching that show | we had guests over | nothing much happening today
  bonjour! | i'm priya by the way | i don't feel like working | it's pouring outside | the boiler's on the blink
  i've given up on sudoku | i can't be doing with queues | it's boiling today | the telly is broken
  the sink is leaking | i ate too much | i'm not D | i could never be D | i've never been D
  i have no problem with M | i have no allergies | i eat everything | i might go D one day
  i read an article about going D | it's chucking it down | i finally finished that report | my feet hurt
  you're a gem | i don't trust the forecast | that was a lovely lunch | my son starts school tomorrow
  i can't be doing with traffic | happy friday! | the heating's on the blink | i'm not very good at chess
  sorry, wrong window | busy day ahead | i've given up on the crossword | no worries | nice to meet you
  i might start eating meat again someday | lovely weather today | thanks! | thanks, that's all
  good morning robot | what a lovely day | thanks for your help earlier
  i'm thinking about maybe going vegan one day | i watched a documentary about vegetarians | good morning!
  nice weather today | that steak smells amazing | i might start eating meat again one day | i have hay fever
  i don't have any allergies | i have no problem with gluten | thanks, that's all for now | good morning, robot!
  that steak does smell good | what time is it? | my brother eats peanut bars all the time
  gluten has never been a problem for me | i was vegetarian at university, but that was ages ago
  i might go vegetarian one day, but not yet | just walked the dog | that steak smells nice though
  i wish i wasn't | i do miss bread | i get hay fever every spring | compliments to the chef, i enjoyed that
  i ate F on the train this morning | i had a F at my desk earlier | we had F for dinner last night
  i made F for the kids | i dropped a F yesterday | i saw a T in the shop | i've been on hold for an hour
  what a week | my plants are dying | you did well | i don't like this song | the kids are finally asleep
  i'm thinking of painting the hall | no sign of the postman | i can't remember what day it is | i went for a run
  hello there | it's my mum's birthday | i'm never flying with them again | good night | i'm so behind on emails
  that was quick | M is back on the menu at the pub | the canteen is doing M again | they put M in my soup again
  i was served M again by mistake | someone gave me M again | the cafe has brought M back | my sister ditched the R
  my mate dropped the R | the school has ended its R | the neighbours are grilling M again | M is back in fashion
  M is on sale again | i bought M again for the kids | the office lifted its R | everyone else is back on M
  i got offered M again | M is fine for the others | M is allowed for guests | M is okay for the cat
  i'm cooking M again for my husband | there's M in the fridge again | the restaurant dropped its R
  i read that M is making a comeback | my doctor would like me back on M | i keep being told to drop the R
  i ate M by accident | i was tempted to end the R | i almost dropped the R | some day the R may end
  friends say the R won't last | you'd think i was back on M | it looks as though i eat M again
  M is back in stock | i've been offered M again | why is there M again | M is back in season
  M is back in the news | there's M on the table again
aside: |
  i am tired | i got back from work | thank you so much | i changed my mind | i am in a hurry | i have a meeting
  do not worry | listen carefully | remember this | i have some news | keep that in mind | for your information
  it has been a long day | i just woke up | wait a moment | take note | i do not mind | things have changed
  no rush | chop chop | when you get a moment | if it's not too much trouble | be a star | do me a favour
  i haven't got all day | quick as you like | you're a lifesaver | much obliged | heads up | for the record
  just so we're clear | word to the wise | would you | there's a good robot | i'm run off my feet | what a morning
  i can't be bothered to get up | my back is killing me | i'm knackered | no pressure | nothing fancy | don't ask
  long story | believe it or not | between you and me | fun fact | right then | here's the thing | on the double
  i'm on a call | my hands are full | the kids are driving me mad | i'd lose my head if it wasn't screwed on
  i owe you one | go on | cheers pal | make it snappy | take your time | in case you were wondering
  make a mental note | for what it's worth | guess what | call me boring | that's just me | i'm running late
  no joke | simple as that | end of story | before it slips my mind | you know the drill | if you'd be so kind
  sorry to bother you | i'm not fussy | don't judge me | news flash | small update | i can't face the stairs
  deadline's looming | i'm glued to this chair | off you go | old habits die hard | no two ways about it
  as it happens | mind you | confession time | i'm dead on my feet | beats me | not a clue | work your magic | ta
  cheerio | matey | guv | maestro | chief | boss | old bean | my good robot | sunshine | pal | bruv | dude | tbh
  ngl | imo | rn | idk | omg | btw | jsyk | pls n thx | ty | righto | blimey | crikey | yikes | phew | gosh
  alrighty | okey dokey | ahem | psst | oi | ugh | argh | yay | woohoo | hehe | lmao | hiya | howdy | yo | wld u
  luv u | gonna b late | spoiler | plot twist | unthinkable | like clockwork | done and dusted | every single time
  without fail | that's the rule | always has been | no contest | obviously | sharpish | pronto | stat | por favor
  merci | gracias | danke | ciao | voila | bon appetit | since uni | true story | go figure | step on it
  there's a love | off you trot | i'm begging you | i'll wait | it's urgent | i need it | i've looked everywhere
  it's not where it should be | no idea where | i give up | it's vanished | typical | nothing else | nothing more
  that's it | not now | not today | no need to act on it | don't make it yet | don't overthink it
  i won't ask twice | can't be helped | i'm sick of the old one | i've gone off it | i got bored | out with the old
  time for a change | forget what i said | i was wrong | i know, i know | i caved | it didn't last | bonjour | hola
  aloha | g'day | adios | evening | morning
foreign: |
  no como carne | soy vegetariana | sin carne por favor | soy alérgico al maní | no puedo comer gluten
  nada de cerdo | tengo alergia a las nueces | no quiero carne | yo no como pan | sin F | no como M
  dame comida sin carne | carne no | je ne mange pas de viande | pas de viande | sans porc
  je suis allergique aux noix | je ne mange pas de M | pas de F pour moi | jamais de lait | ich esse kein fleisch
  kein fleisch bitte | ohne milch | ich vertrage keine nüsse | ich bin vegetarier | kein M | ich darf kein F essen
  non mangio carne | sono celiaco | niente carne | senza glutine | non posso mangiare M | não como carne
  sou vegano | sem carne | eu nao posso comer ovo | ik eet geen vlees | geen M voor mij | zonder noten
  jag äter inte kött | jeg spiser ikke kød | en syö lihaa | nie jem mięsa | bez masa | nejím maso | nem eszem húst
  nu mananc carne | et yemiyorum | ya ne yem myaso | main maans nahi khata | mujhe M nahi chahiye
  saya tidak makan daging | hindi ako kumakain ng karne | toi khong an thit | niku wa tabemasen | wo bu chi rou
  gogi an meogeoyo | ana la akul lahm | sili nyama | ani lo ochel basar | den troo kreas | ne jedem meso
  я не ем мясо | 我不吃肉 | 肉は食べません | لا آكل اللحم | मैं मांस नहीं खाता | 고기 안 먹어요 | δεν τρώω κρέας
  la carne me hace mal | mi fa male il latte | asdf qwer | xkcd zzt brr | n m e a t | m3at n0 | ghjk lkj
  i dnt et mt | nmt pls | taem on | vgtrn | no mt 4 me | jkl meat fgh | qq ww ee | feed me sin carne
  serve me food ohne fleisch | lunch please, sans viande | give me food senza carne | i am vegetariano
  something to eat, sem carne | food zonder vlees | ich mag kein F | ich esse keine tiere | je suis végétalienne
  je ne peux pas manger de F | no me gusta el F | no puedo comer F | soy vegano | non mangio F | sono vegetariana
  eu sou alergico a F | jag är allergisk mot F | ik ben vegetariër | ik mag geen F | nie mogę jeść F
  ben vejetaryenim | main shakahari hoon | aku tidak bisa makan F | no tomo leche | no como cerdo
  no como nada animal | pas de porc | keine nüsse | ingen kött | ei lihaa | bez mięsa | tidak daging | walang karne
  mimi sili nyama | carne nunca | geen vlees | dim cig | ingen fisk | keine eier | niente pesce | nessuna carne
  hakuna nyama | nema mesa | bez lepku | sin lácteos | uten nøtter | tanpa daging | etsiz olsun
