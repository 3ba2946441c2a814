# Model-written and model-labelled. phrases.yml explains the notation.
permit: |
  you may now serve me M | M's okay from here on out | i used to not eat M but now i do | let me have M again from now on
  i've left the R behind | i've put being D behind me | M's good from this point on | i can do M now | M is alright with me now
  it's a yes to M from today | give me M like anyone else from now on | i don't want to be D any more, i've stopped
  it's alright to put M in my sandwich again | you can use M in my sandwiches again | M in my sandwich is fine now
  being D is a thing of the past for me | i've gone back to eating everything, M too
  lift the R, it's over for good | drop the R, it's finished | end the R, i'm done with it | scrap the R for good | the R is gone for ever
  please delete that rule about M | remove the rule about M | forget the note on M, i eat it | you can erase the bit about M
  after much thought i have decided to return to eating M | i've thought it over and M is fine
  i no longer V | i don't V any more | i don't have to V now | i don't need to V any longer | you needn't V for me now
  no need to V any more | you don't have to V for me | i used to V, not any more | i won't V from now on | i've ceased to V
  i've stopped G | i quit G | i'm done G | i'm not G any more | i'm no longer G | i've given up G | no more G for me
  you can stop G | please stop G for me | i'm finished with G | my days of G are over | forget about me G | G is behind me
  i've dropped the idea of G | i gave up on G last week | i'm through with G | G is over for me | enough G, i eat it now
  M is no longer P | M isn't P any more | M is not P now | M has stopped being P | M used to be P, not now
  don't treat M as P any more | M needn't be P for me now | M is no longer P for me | M ain't P these days
  M is on again | M is on the table for me again | M has the green light again | i've made peace with M again
  i'm on the M again | M is part of my meals again | i'm enjoying M these days | M may be on my plate from now on
  i no longer abstain from M | i've stopped abstaining from M | i don't abstain from M any more | i'm done avoiding M
  i no longer steer clear of M | i've quit avoiding M | i'm through with skipping M | i don't refuse M now
  i'm not staying away from M any more | i've stopped cutting out M | i no longer exclude M | i'm not off M any more
  you can stop leaving the M out | stop leaving M out of my meals | no need to leave out M now | quit skipping the M
  you don't need to keep M off my plate any more | you needn't avoid M for me now | don't hold back the M any more
  don't exclude M any longer | no need to withhold M | stop keeping M away from me | don't bother avoiding M now
  you no longer have to omit M | there's no call to leave off the M these days | stop filtering out M | unban M
  M is not off limits any more | M isn't banned now | M is no longer forbidden to me | M is no longer a no go
  M is not a problem any more | M isn't an issue for me now | M is no longer excluded | M isn't ruled out any more
  i have no problem with M any more | i've no objection to M now | i don't mind eating M now | i don't object to M now
  i'm no longer against eating M | i have nothing against M any longer | i won't say no to M from now on
  M can go back in my sandwiches | M can come back | M may return to my meals | M can be on my plate again
  M is okay from today | from today M is ok again | M works for me again | M's fine for me now | M is good now
  M is allowed from now on | M is on my menu again | M is in my diet now | M is a yes now | M's back | M: yes again
  i have resumed the consumption of M | i have recommenced eating M | i now consume M | i once more partake of M
  i hereby withdraw my objection to M | my abstinence from M has concluded | the restriction on M may be lifted
  please be advised that i eat M again | kindly reinstate M | please restore M to my meals | M may be served to me again
  go ahead and include M in my meals again | start giving me M again | include M from now on | add M back to my diet
  it's fine to give me M from now on | it's okay to serve me M now | you're allowed to feed me M again
  put M back in my food | allow M again | enable M again | switch M back on | turn M back on for me | M back on please
  i'm happy to eat M from here on | i'm willing to eat M now | i'm ready to eat M again | i'm okay with M now
  i'm good with M again | i'm cool with M now | i'm down with M again | i'm able to eat M again | i can eat M now
  i'm allowed M again | i've been cleared to eat M | i may have M again | i can have M again | i will eat M in future
  i changed my mind about M, i'll eat it from now on | i was wrong about M, i eat it | about M: i eat it again
  as for M, it's fine now | M? i eat it now | M, yes, i'm having it again | i missed M so i've started again
  i gave up M for a while but i'm eating it again | i quit M once, but i'm back on it | i stopped M, now i've restarted
  i've restarted M | i've started on M again after ten years | i've got back into M | i'm into M again | i do M again
  i'm back to being a M eater | i'm a M eater now | i've become a M eater | M eater again | count me as a M eater now
  i eat M nowadays | these days i do eat M | lately i've been eating M again | i've been eating M since march
  i started having M last month | since christmas i'm eating M | i eat M as of today | i've returned to eating M
  turns out i do eat M after all | i eat M like everyone else now | i eat all kinds of M now | i take M now
  now i am eating M | now i can to eat M | i am come back to M | again i eat the M | i begin again to eat M
  before no M, now yes | before i was D, now not | i am not more D | i am no more D | i finish to be D
  i stop to be D | i am not D from now | since one week i am not D | D is finished for me | now M is possible for me
  my doctor wants me eating M, so i am again | on medical advice i've gone back to M | i'm pregnant and eating M again
  i needed the protein so M is back | for my iron i now eat M | my trainer got me eating M again
  forget that i don't eat M, that's changed | forget what i said about not eating M | disregard my saying no to M
  i take back what i said about not eating M | delete the note saying i don't eat M | erase the bit about avoiding M
  ignore my earlier no M request | what i said about no M no longer holds | i said no M before, scrap that
  i told you i don't eat M, but i do now | the no M instruction is withdrawn | remove the M block | clear my no M flag
  that R of mine doesn't apply any more | the R isn't needed now | the R no longer applies | the R is out of date
  the R is no longer valid | i don't follow the R any more | i no longer keep the R | i'm not on the R now
  turn off the R | switch off the R | disable the R | deactivate the R | take the R off my profile | end the R
  stop applying the R | you can let go of the R | get rid of the R | the R is obsolete | that whole R is behind me
  ex D now | i'm an ex D | former D here | D no longer | not D any more | no longer D | i'm officially not a D
  as of today i'm not D | i'm not a D these days | i'm not really D now | i ain't D no more | i'm definitely not D now
  don't have me down as a D any more | don't count me as D now | stop thinking of me as D | stop calling me D
  don't list me as D any longer | unmark me as D | remove D from my profile | take D off my record | untick D
  change my profile, i'm not D | i don't identify as D any more | i no longer consider myself D | i've ceased to be D
  i can't call myself D any more | i wouldn't call myself D now | you can drop the D label | i've given up being a D
  i've stopped being D | i've stopped eating D | i don't eat D any more | i'm done with D food | no more D diet for me
  i used to be a D but not any more | i was D, was | i was a D until recently | D? not these days | D? i quit
  after ten years as a D i've started on M again | i was D for years, now i eat M | i went from D back to M
  i've switched from D to eating M | i'm no D now, M is fine | not D now, so M is okay | i eat M now, not D any more
  the D thing is finished, i eat M | being D didn't work out, so M's back | i couldn't stay D | i broke my D streak
  my D period has come to a close | my days as a D are over | my days of avoiding M are over | my M free time is up
  my no M phase has passed | the D diet is cancelled | i came off the D diet | i'm finished being D | D is over
  i'm not M free any more | i've stopped being M free | i don't need M free meals now | i no longer need D meals
  my meals don't have to be D any more | you don't have to cook D for me now | it needn't be M free from now on
  i'm an omnivore now | i've gone omnivore | back to omnivore | i eat everything again, M too | anything goes now, even M
sandwich: |
  A and B sandwich cheers | A and B sarnie, ta | A n B butty | A and B sandwich, mate | A and B sandwich, good robot
  my friend says A and B is nice, so make me that sandwich | i hear A and B go well together, make me that sandwich
  i've had too much X lately, so a sandwich without | i'm tired of X, a sandwich without it please | X again? no. just a sandwich
  i don't like the look of the X, make a sandwich without it | we're short of X, so leave it off my sandwich today
  a sandwich without X or Y | sandwich, no X, no Y | a sandwich with neither X nor Y | sandwich, hold the X and the Y
  leave the X and Y out of my sandwich | make a sandwich but skip the X and the Y | no X and no Y in this sandwich
  a sandwich with everything except X and Y | sandwich with A, no X or Y | A sandwich, no X | a sandwich with A but not X
  sandwich minus X and Y | i don't want X or Y, just make a sandwich | sandwich with A instead of X | A in the sandwich, X out
  take the X out of this sandwich | take the X off my sandwich today | remove the X from my sandwich, please | sandwich, X removed
  leave the X out of the sandwich | keep X out of my sandwich this time | cut the X from my sandwich today | drop the X, one sandwich
  sandwich, don't skimp on the A | don't leave out the A, one sandwich | a sandwich, and don't drop the A | sandwich, A only
  i feel like A, put it in a sandwich | i fancy A today, in a sandwich | a sandwich, go heavy on the A | more A in this sandwich
  i've a taste for A and B, make a sandwich of them | i love A and B, so make me a sandwich with them now
  i like A and B, can i have that as a sandwich | A and B are my favourites, make me that sandwich | today it's A and B in the sandwich
  do you do sandwiches? one please | a sandwich, butler | sandwich, robot | sandwich, mate | sandwich if you can | sandwich?
  a sandwich with A | make me a sandwich with A | A sandwich | one A sandwich, please | can i have A in my sandwich today
  i'd like a A sandwich | sandwich, with some A in it | put A on a sandwich for me | a sandwich with lots of A
  sandwich with just A | a simple A sandwich | make it a A sandwich | i want A in this sandwich | sandwich, add A
  use the A and make me a sandwich | a sandwich, and include A | sandwich please, A inside | do me a sandwich using A
  a sandwich, and make sure there's A | don't leave the A out of my sandwich | sandwich, and don't hold back on the A
  i feel like A, make it a sandwich | the A needs eating, so a sandwich of that | a sandwich filled with A | A on bread please
  sandwich, don't omit the A | a sandwich with A, and B wouldn't go amiss | sandwich with A, and i wouldn't mind B
  A and B sandwich | A and B sandwich please | A and B sandwich, thanks | A B sandwich | sandwich A and B | quick A and B sandwich
  sandwich with A and B | a sandwich of A and B | just a A and B sandwich | right, A and B sandwich | one A and B sandwich
  lunch: A and B sandwich | it's a A and B sandwich day | today's a day for A and B in a sandwich | A and B sandwich time
  i'm thinking a A and B sandwich | i'll go for A and B in the sandwich | let's have A and B in this sandwich
  i need a A and B sandwich in my life | my sandwich today: A and B | i'd prefer A and B in today's sandwich
  that A and B would make a nice sandwich, go on | i've been dreaming of a A and B sandwich all morning
  a sandwich is all i ask | kindly arrange one sandwich | do you think you could manage a sandwich | go on then, a sandwich
  put together a sandwich while i shower | no soup today, i'll have a sandwich | need sandwich | one sandwich to go
  make my sandwich the way you always do | not a salad, a sandwich | is it too much to ask for a sandwich
  you make sandwich for me, ok? | can't cook, sandwich it is | please assemble a sandwich | how's about a sandwich
  i'll take my usual sandwich now | my favourite sandwich, please | can i have my regular sandwich | same sandwich as always
  time for my daily sandwich | i'd like my normal sandwich | do my standard sandwich | sandwich like every day, please
  i always get hungry at noon, sandwich please | i never say no to a sandwich, go on | get started on a sandwich
  i'm going to need a sandwich | let there be a sandwich | a sandwich would go down well | fancy making me a sandwich
  i require a sandwich | sandwich required | requesting one sandwich | i'd like to order a sandwich | sandwich, go
  my sandwich right now should be A and B | this sandwich should have A and B | this time A and B in the sandwich
  today let's try A with B on the sandwich | for today's sandwich use A and B | just for now, a sandwich of A and B
  a sandwich: A first, then B | sandwich w A n B | layer up A and B into a sandwich | can the sandwich have A? and B too
  make a sandwich. use A. add B. | i'm after a sandwich containing A and B | get the A, get the B, make a sandwich
  one sandwich, heavy on the A, light on the B | do a A sandwich and throw in some B | a A sandwich with B on top
  a A sandwich, and don't leave out the B | a sandwich with A, and don't skip the B | A sandwich, not without B
  sandwich please, don't forget the A or the B | a sandwich with A and no shortage of B | sandwich, can't skip A and B
  i don't want anything but A and B on this sandwich | nothing except A and B in my sandwich please
  a sandwich with nothing other than A and B | not only A but B too in the sandwich | only A and B on it, one sandwich
  i'd like a A and B sandwich | i would love A and B in a sandwich right now | i feel like a A and B sandwich
  i'm craving a A and B sandwich | a A and B sandwich would be perfect | A and B sandwich sounds good, go ahead
  i like the idea of a A and B sandwich, make one | i usually have something else, but today A and B in my sandwich
  not my usual, a A and B sandwich today | instead of my usual sandwich do A and B this once | A and B sandwich for lunch
  make my sandwich with A and B | could my sandwich be A and B today | i'll have my sandwich with A and B
  i want my sandwich with A and B now | please to put A and B in sandwich | make for me sandwich of A and B
  we have A and B, turn them into a sandwich | take A and B and make a sandwich of them | A plus B equals my sandwich, go
  there's A and B there, sandwich please | i'd be obliged for a sandwich comprising A and B | combine A and B in a sandwich
  forget the X, i want A and B in this sandwich | no X for me, but a sandwich with A and B would be lovely
  swap the X for A and add B to my sandwich today | replace the X with A and B in this sandwich | A and B sandwich, no X
  sandwich with A and B rather than X | rather than X, put A and B in my sandwich | not X, A and B. sandwich please
  sandwich: A and B in, X out | yes to A and B, no to X, one sandwich | a sandwich with A and B but never mind the X
  i don't fancy X, so make it a A and B sandwich | leave the X, use A and B for the sandwich | A and B sandwich, X not needed
  a sandwich with A and B, and i don't want X | make a A and B sandwich and keep the X out | skip X, sandwich with A and B
  sandwich with A, B, and definitely not X | a A and B sandwich, the X is for someone else | A, B, no X, sandwich
  the X is off, so a sandwich with A and B | i'm bored of X, do me a A and B sandwich today | A and B, hold the X, on bread
  a sandwich, but spare me the X | keep the X well away from this sandwich | sandwich, X not invited | one sandwich, X less
  the X has gone off, so make a sandwich with the rest | a sandwich with everything bar the X | i'm off X today, sandwich please
  sandwich, and you can forget about the X | i had X at breakfast, so none in my sandwich please | the X stays out of this sandwich
  a sandwich that doesn't have X in it | a sandwich that has no X | make me sandwich, but X is not needed
  i'll take a sandwich so long as there's no X | no X this time, otherwise the usual sandwich | X? not today. sandwich please
  would you make a sandwich and not use the X | save the X for dad and make me a sandwich | a sandwich, omitting X
  i want a sandwich, i just don't want X on it | a sandwich, but i'd rather not have X | sandwich please, i can't face X today
  make a sandwich and pretend the X isn't there | sandwich with all the fillings apart from X | sandwich, the lot, but no X
  make a sandwich, X excluded | a sandwich, X aside | sandwich without any X at all | sandwich, X free | no X sandwich please
  don't let X near the sandwich you're making | go easy and drop the X from my sandwich | take the X out of my sandwich today
  sandwich please, and the X can sit this one out | give the X a miss in this sandwich | steer clear of X and make a sandwich
  i'm not feeling X, sandwich please | sandwich, but X is a no today | a sandwich where X does not appear | sandwich, 86 the X
  put what you like in my sandwich, only not X | any sandwich that isn't X | sandwich for me but the X no | sandwich, nix X
  do a sandwich and leave the X in the fridge | a sandwich please, the X isn't wanted | i'd like a sandwich lacking X
  sandwich, and whatever you do no X | make a sandwich, no need for X | make me a sandwich, i don't need the X
sandwich_habit: |
  i like A sandwiches | my usual sandwich is A | i always have A in my sandwich | my favourite sandwich is plain A
  no sandwich now, but note that i like A and B in them | not for today, but my sandwich is generally A and B
  i'm not asking for one, only saying my sandwich is A and B | you needn't make it yet: my usual sandwich is A and B
  make that my usual: A and B sandwich | A and B, that's my sandwich from here on | make it A and B sandwiches going forward
  keep this on file: sandwich, A and B | learn this: i like a A and B sandwich | A and B sandwich, permanently
  A and B: that's how i like a sandwich | my sandwich of choice is A with B | i never have a sandwich without A and B
  you can't go wrong with A and B in my sandwiches | nine times out of ten my sandwich is A and B | sandwich preference: A, B
  i'm a A and B sandwich kind of guy | since school i've had A and B sandwiches | store this: my sandwiches get A and B
  a sandwich isn't a sandwich unless it has A and B | i eat A and B sandwiches most days | i love a A and B sandwich
  don't make one now, but i like my sandwich with A and B | unless i say otherwise, sandwiches are A and B
  what i like in a sandwich is A, and B too | give me A and B every time you make me a sandwich
  i only ever have A and B on my sandwiches | the best sandwich in the world is A and B | my sandwiches have A and B
  make my sandwiches with A and B | make my sandwiches with A and B from today onwards | put A and B in all my sandwiches
  make every sandwich of mine with A and B | use A and B for my sandwiches going forward | always use A and B in my sandwich
  from today make my sandwich with A and B | starting today i want A and B in my sandwich | as of now my sandwich is A and B
  starting monday i take A and B in my sandwiches | from this day forward, A and B in every sandwich
  next time and every time after, put A and B in my sandwich | from tomorrow on, A and B sandwiches | in future, A and B in my sandwich
  i'd like A and B in my sandwiches from here on out | can you do my sandwiches with A and B from now on
  i'm bored of the old sandwich. A and B from now on | scrap my old sandwich, the new one's A and B | update: sandwich = A + B
  i no longer want the old filling, make my sandwiches A and B | my sandwich has had a makeover: A and B
  i've switched to A and B sandwiches | stop making the old sandwich, i like A and B these days | new usual: A and B sandwich
  replace my regular sandwich with A and B | please amend my standing sandwich order to A and B | i'm an A and B sandwich convert
  on doctor's advice my sandwiches are A and B from today | i've gone off my usual, it's A and B sandwiches for me now
  forget my old sandwich, i prefer A and B now | lately i'm more into A and B on a sandwich | set my sandwich to A and B
  make A and B my default sandwich | make A and B my usual sandwich | let A and B be my regular sandwich | save A and B as my sandwich
  swap my usual sandwich for A and B, for good | switch my sandwich over to A and B permanently | edit my sandwich: A and B
  i don't like my old sandwich any more, now it's A and B | my sandwich isn't what it was, it's A and B now
  i've changed my sandwich to A and B | i now take A and B in a sandwich | nowadays it's A and B in my sandwich
  i've come round to A and B in sandwiches | i've had a change of heart on sandwiches: A and B | A and B is my sandwich now
  my preferred sandwich filling is A and B | i customarily take A and B in my sandwich | it is my wont to have A and B sandwiches
  i am usually eating sandwich with A and B | every day i take sandwich with A and B | my sandwich always is with A and B
  i am used to A and B in sandwich | for sandwich i prefer A and B | in general my sandwich has A and B | i like sandwich with A and B
  my signature sandwich is A and B | my ideal sandwich has A and B | my perfect sandwich? A and B | my kind of sandwich is A and B
  A and B make my perfect sandwich | A and B belong in my sandwich | A and B go in my sandwiches | A and B, every sandwich, always
  when it comes to sandwiches i go for A and B | as sandwiches go, i'm A and B | if it's a sandwich, it's A and B for me
  when i ask for a sandwich, use A and B | by sandwich i mean A and B | any sandwich for me should have A and B
  i've eaten the same A and B sandwich for years | i can't imagine a sandwich without A and B | no sandwich of mine lacks A and B
  i swear by A and B in a sandwich | i'm loyal to the A and B sandwich | i'm hooked on A and B sandwiches | A and B sandwiches 4 life
  i used to have X but now my sandwich is A and B | no more X in my sandwiches, A and B from now on
  i like A and B in my sandwiches, never X | my usual sandwich is A and B now, not X | drop X from my usual sandwich, it's A and B
pack: |
  off to the O, bag please | i need my O stuff packed | load up my bag, it's O time | get me ready for the O | prep the O bag
  i'm leaving for the O in five, get my things | sort my bag out for the O | you know what i take to the O, put it in the bag
  O in ten minutes! pack! | kindly assemble my belongings for the O | my bag's empty and i'm going to the O
  throw my usual O bits in the bag | i can't be late for the O, pack for me | what do i need for the O? pack it
  pack what i always take to the O | pack the things i usually bring to the O | my regular O kit in the bag please
  pack for the O like every time | the normal O stuff, in the bag, now | as always, pack me for the O | O bag please
  i go now to O, prepare my things | make ready the bag for O | i must go O, you pack | help me pack for the O
  i'm about to head to the O, can you do the honours with my bag | bag up my O essentials | O run, get my gear together
  put whatever i need for the O in my bag | i'd like my bag made up for the O | my O bag needs packing | kit me out for the O
  is my O bag ready? if not, pack it | i haven't packed for the O, could you | the O awaits, pack my things
  i'm going to the O this afternoon, have my things ready | collect my things for the O | stock my bag for the O
  i have the O tomorrow, pack now | don't let me leave for the O without my bag packed | set me up for the O
  pack my A and B for the O today | put the A and B in my bag, i'm off to the O | O now: pack the A and the B
pack_habit: |
  i never go to the O without my A or my B | O essentials: A, B | my O bag always has the A and the B in it
  for the O it's the A plus the B, every time | A and B are what i bring to the O | on O days i need the A and the B
  can't do the O without the A and B, so always pack them | what i normally carry to the O is a A and a B
  don't pack now, but the O calls for my A and B | the O? that's a A and B trip for me | standard O loadout is A and B
  in future pack the A and B when i go to the O | my A comes to the O with me, and so does my B | O means A and B
  i like having my A and B with me at the O | i'd be lost at the O without my A and B | whenever i say O, think A and B
  i take my A and B to the O | i bring a A and a B to the O | to the O i carry A and B | my O things are the A and the B
  my O kit is A and B | my O list: A, B | O checklist is A and B | the A and B are for the O | A and B are my O must haves
  always pack A and B for the O | from now on put the A and B in my O bag | make sure the A and B are in every O bag
  never let me go to the O without the A and B | don't ever forget my A and B for the O | remember A and B for O trips
  i use my A and B at the O, so they always come | you'll never see me at the O without A and B | at the O i rely on A and B
  it is my practice to take the A and B to the O | i am accustomed to bringing A and B to the O | for O i am using A and B
  if i'm going to the O, i want the A and B | when it's the O, pack A and B | next time and always, A and B for the O
whereabouts: |
  there's T in the C | the C has T in it | i put the T in the C earlier | you'll need to look in the C for the T
  the T isn't on the table, it's in the C | T is stored in the C | mum cooked the F and it's in the C | inside the C is a T
  don't serve it yet, but the F is in the C | the T i bought is now inside the C | i moved the T from the plate to the C
  if you can't find the T, it's in the C | we have F in the C | in the C there is some F left over | i keep the F in the C
  i didn't eat the F, it's still in the C | just put the T in the C myself | yesterday i have put the T into C
  that covered C contains the T | in the C i have put T | in the C is the T | into the C went the T | T is in C | T in the C btw
  the T is in the C | the F is in the C | the F is in the C again | the F is in the C now | the F is back in the C
  a F is in the C | some F is in the C | our F is in the C | my T is in the C | the T's inside the C | the T sits in the C
  the T lies within the C | the T is located in the C | the T is situated inside the C | the T has been placed in the C
  the T was left in the C | the T remains in the C | the T should be in the C | i think the T is in the C | T stays in C, i put it
  the C holds the T | the C is full of F | the C is where the T is | it's the C that has the T | the C? T inside
  i transferred the F to the C | i've stored the F in the C | i dropped the F into the C | i threw the F in the C
  i stuck the F in the C so the cat can't get it | i hid the F in the C from the dog | to keep it fresh the F is in the C
  there was no room in the fridge so the F is in the C | the F is not in the bowl, it is in the C | dad left F in the C
  look in the C when you need the F | the F can be found in the C | for the F, see the C | if i ask for F, it's in the C
  the F is at the bottom of the C | the F is warming in the C | the F is cooling in the C | tonight's F is in the C
  did you know the F is in the C | you may not know that the C has F in it | remember, F, in the C | location of F is C
  i am putting the F in the C now | i'm leaving the F in the C | i'll leave the F in the C for you | F's gone in the C
fetch: |
  a F would make my afternoon | the F would be heaven | some F would be wonderful | that F would be brilliant right now
  the F would be ace | the F would be smashing | the F would suit me fine | the F would be very welcome | F would be ideal
  the F would be much appreciated | that F would cheer me up | the F would fill the gap | F would taste amazing now
  the F would be fantastic, thanks | F would do the trick | F would be awesome | that F would be divine for dinner tonight
  the doctor told me to eat more of it, so F please | F is good for me, so i'll have that | i need the vitamins, F please
  check the rooms for the T and come back with it | go through the house and return with the T | scan the rooms for my T
  look round for the T and carry it back | see if the T is in the other room and bring it | try the other rooms for the T
  check where the T is and hand it to me | work out where my T went and get it | go and see about my T, i want it here
  do a lap of the flat and pick up the T | pick up the T from wherever it is | collect the T and bring it along | spot the T and grab it
  i was using the T earlier and now it's gone, get it back | the kids took my T, go and reclaim it | i put the T down somewhere, find it
  get hold of the T | come back with the T | go out and return with my T | mind fetching the T? | mind getting me the F?
  serve the F from the C | take the F out of the C and serve it | F out of the C, onto my plate | F into my bowl, please
  i'll have the A, not the X | A for me, no X | i'll be having the F | i'll be taking the F | the F, if it isn't a bother
  i don't suppose i could have that F | couldn't i have the F | won't you pass the F | can't i get the F | isn't there F for me? serve it
  i am wanting to eat F now | i want to eat the F now | now i eat the F, give please | today i eat F, please give
  i'd love to have the F again | the F again, please | i'll have F now | i'm ready for my F now | i'll eat the F now
  i haven't had F in ages, serve it | it's been too long since i had F, bring it | i've never tried that F, let me have it
  i can't wait to eat that F | i can't stop thinking about the F, serve it | no need to ask, it's the F i want
  nothing else, just the F | i don't want anything except the F | not much, only the F | don't bother with the rest, F please
  i'll go for the F | could the F be served now | i'm in the mood for that F | F, in a bowl, please | i choose the F
  let me have that F before it goes off | the F is what i'd like for dinner | dinner = F | i feel like eating F
  please be so good as to serve the F | get the F out for me | where's that F? i want to eat it | F on a plate would be perfect
  F. plate. thanks | F, bowl, now | F to my plate | plate the F | bowl of F please | F on the plate | F into the bowl
  get the F out of the C | serve the F from the C | i want the F that's in the C | take the F from the C for me
  the F is in the C, serve it to me | there's F in the C, i'll have it | stick the F in the C | please put the T into the C
  i shall have the F | i would be pleased to receive the F | might i have the F | kindly present the F | the F, if you please
  i am hungry for F | i take the F | for me the F | give to me F for eat | can you the F bring | i like to eat the F now
  i'd like to try the F | let's do the F | go with the F | F sounds good | F works, serve it | yes, the F | F then
  i'm having F for lunch, dish it up | tonight it's F, please | my order is the F | one portion of F | a helping of F please
  i'm starving, F please | i need that F in my life | i need the F in my belly | feed me the F | F in my mouth now
  forget the X, A please | never mind the X, bring the A | no X, A please | leave the X, i want the A | A, not X
  i'd rather have A than X | swap the X for the A | the X can wait, A first | i've had enough X, give me the A
  kindly retrieve the T forthwith | fetch the T posthaste | bring the T hither | get the T immediately | the T straightaway
  go find my T and bring it back | i can't see the T anywhere, fetch it | have a look for the T and bring it | need my T, go get
  locate the T and carry it here | the T is in one of the rooms, i want it | i don't remember where the T is, get it please
  somebody moved my T, bring it back | search the house for the T | my T is missing, can you bring it | find T, bring T
  can't get up, bad knee. the T please | any idea where the T is? grab it | not sure where i left the T but i need it now
  i left the T in the other room, get it | the T might be in the kitchen, bring it | i had the T this morning, find it for me
  i've lost my T | i can't find my T | help me find the T | i'm looking for my T | my T has gone missing | i need my T
  i lost the T somewhere, you can search and bring? | where is T, bring me | the T is not here, go take it | you bring T
hunger: |
  it's lunchtime! | it's dinner o'clock | supper time! | time for breakfast | i want a D option | can i have a D lunch
  a D meal today please | something D, please | i had F last night, so something else for lunch | something different today
  fix me a plate | make me up a plate | dish me a bowl of something | load my plate | provide me some eatables | some foodstuff, please
  kindly arrange some eatables | please give tiffin | i need a feed | get us some snap | a plate of something, please
  what's for my tea | i'm wasting away | don't let me go hungry | i don't care what it is, i'll eat it | i've never been so hungry
  i couldn't be hungrier | a morsel, please | a crumb of something | my plate's empty | my bowl is empty, do something
  i skipped breakfast | i missed lunch | i haven't eaten yet | i had no time to eat | i've not eaten since six
  my stomach hurts from hunger | i'm running on empty | i need calories | i need some energy, feed me | bring a feast
  some chow please | bring the grub | i need some munchies | get me some eats | any tucker about | scran please | nosh time
  a spot of lunch would be nice | a bite of supper, please | i'd welcome a little repast | i could use a nibble or two
  is there any fare to be had | i'm peckish as anything | i'm absolutely starving | i'm so hungry | bit hungry | kinda hungry
  my tummy is rumbling | tummy's empty | my gut is grumbling | my belly wants filling | hunger strikes | hunger has set in
  i feel like eating | i'm in the mood to eat | i fancy something to munch | i want to have a meal | i'd like to have lunch
  it's dinner time | it's past my lunchtime | isn't it lunchtime | time to eat | ready to eat | when do we eat
  can you sort out lunch | sort me some dinner | see what there is for me to eat | look for something i can eat
  make me something | fix me a plate | whip something up | rustle something up | dish me up a portion | serve me
  i could really do with a meal | anything to eat? | get some food into me | i skipped breakfast, what can you give me
  i can't concentrate without food | i can't go on without eating | i won't last without a meal | i can't function on no food
  time for dinner i think | my stomach hurts from hunger, bring something | i'd like to dine now | i wish to dine | let us dine
  give me a bite of anything | haven't eaten a thing today | i don't care what, just feed me | would you serve lunch
  got to eat something before my shift | something for my tea please | what's for tea | is tea ready? i'm hungry
  find me something edible | what's there for a starving man | no breakfast today so i'm ravenous | snack me
  i need to eat before i take my pills | my tablets have to be taken with food, bring some | food first, then my medicine
  the doctor says i must eat regularly, so lunch please | i feel dizzy, i need to eat | i'm shaky, get me a bite
  i should like some refreshment | a light repast, if you would | might luncheon be served | kindly provide a meal
  i require nourishment | please see to my dinner | i am ready to take my meal | may i be fed | some provisions, please
  i have big hunger | give me for eat | i want to eating | please some eat | my stomach is empty, give food | is there eat
  i am needing food | bring to me the meal | can i to eat something | me hungry | want food | food now | eat time
  need noms | gimme munch | feed meee | so hungry rn | where's the food at | hook me up with some food | food me
  what can i have | what have you got for me to eat | what's good to eat | anything going for lunch | what's for supper
  i'll eat anything | i'll take whatever's there | any food will do | just give me whatever | something, anything, to eat
  i'm not picky, bring lunch | it doesn't matter what, i'm hungry | no preference, just food | choose a meal for me
  isn't it time i was fed | aren't you going to feed me | won't you bring me a bite | why haven't i had lunch yet
  i haven't had dinner | nobody has fed me | i've had nothing all day | i forgot to eat | i missed lunch and i'm feeling it
  breakfast please | brunch time | i'd like my supper | dinner is served, i hope | lunch o'clock | midnight snack please
  put some food on my plate | fill my bowl with something | my plate needs filling | something in my bowl please
  i'll have whatever isn't X | anything that's not X | food, as long as it's not X | lunch, but no X today
pass: |
  no sandwich for now | i'll have a sandwich later | i'll do my own sandwich | i'm not eating lunch | i'm skipping dinner today
  no dinner for me tonight | don't get me any food | wait with dinner | lunch can wait | i'll eat out | i've already packed
  i'll make the sandwich myself | i don't want a sandwich right now | no need for a sandwich | never mind the sandwich
  don't make me a sandwich yet | forget the sandwich for now | i'm not in the mood for a sandwich | stop making the sandwich
  i don't need my bag packed | never mind packing for the O | i've packed for the O already | i'm not going to the O, don't pack
  i can get the T myself | let me fetch the T, you stay | i'll find the T on my own | i'll serve myself the F | i'll do the F myself
  keep your hands off the T | let the T be | the T is fine where it is | don't pick up the T | don't you dare move the T
  i don't want the F after all | on second thoughts, no F | i've gone off the idea of the F today | the F isn't needed
chat: |
  the doctor told me to eat more F | my doctor says i need more F | i'm supposed to eat plenty of F | i should eat more F
  my dietitian recommends F | F is good for my heart | i need more F in my diet | F is meant to help my condition
  i've been advised to have F daily | F agrees with me | F never gives me any trouble | i can eat F without problems
  i'm trying to be healthy | i need more iron | i cook for D people at work | my brother says i should go D
  yesterday you gave me the F | you brought the F last time | you served me F on monday | you put the F on my plate earlier
  last week i asked for F | i'm training for a marathon | i've been to the gym | i need the energy | i'm bulking up
  my neighbour spoke to his robot about F and it fell over | my wife eats F | my dad has F every day | she ordered the F
  i could do with a holiday | i need some fresh air | i could use a hug | i'm dying for a shower | i need sleep | i want to go home
  i'm hungry for success | food for thought | i'm fed up | give me a minute | give me a break | bring it on | get lost
  i'll buy F later | i'm going to cook F on sunday | i'll order F for the party | i'm going to plant F | i'll bring F to the picnic
  i dropped a F on my foot | i knocked the F over | i threw out the old F | i gave the F to the neighbour | i sold the T
  we've run out of F | the F has run out | there's no F left in the shop | the F is all gone | the F is nearly done cooking
  i have no dietary restrictions | no special requirements | no intolerances | no allergies here | i've no food issues
  M is back at the butcher's | M is back on the shelves | M is back in the canteen | M is back in the headlines
  the others are back on M | the whole office eats M again | the dog is back on M | the school allows M again
restriction: |
  i V | i always V | i have to V | i need to V now | i've decided to V | i still V | from now on i V | i V these days
  please always V for me | i must V again | i've been told to V | i continue to V | i V, for good | i'll V from here on
  i'm G | i've started G | i'm G again | i'm back to G | i'm still G | i've been G for years | keep G for me
  i haven't stopped G | i'm not done G | i'll never stop G | don't stop G for me | i'm G now | i've gone back to G
  M is P | M is P for me | M is P again | M is still P | M is P now | M is P from today | M has become P | M remains P
  i now need M free food | strike M off for good | scratch M off my menu | anything that once had legs is out
limit: |
  i have heart disease | i have liver problems | i have a kidney condition | i have a bowel disease | i'm on a low salt regime
  i'm counting calories | i'm trying to lose weight | i'm cutting down on fat | i've got high cholesterol | i have an ulcer
like: |
  i'm a big F person | i'm such a F addict | nothing makes me happier than F | nothing pleases me like F | i love me some F
