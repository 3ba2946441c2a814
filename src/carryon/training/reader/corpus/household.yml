# Model-written and model-labelled. phrases.yml explains the notation.
sandwich: |
  a sandwich wouldn't go amiss | i could murder a sandwich | what are the odds of a sandwich appearing
  sandwich o'clock | there's a sandwich shaped hole in my stomach | my kingdom for a sandwich
  time to show off your sandwich skills | knock me up a sandwich | a sandwich is in order
  i wouldn't turn down a sandwich | sandwich me | do your sandwich thing
  nothing would please me more than a sandwich | i hear a sandwich calling my name
  lunch is going to be a sandwich, over to you | it's a sandwich kind of day | one of your famous sandwiches
  i'm not going to last without a sandwich | sandwich duty, you're up | the usual sandwich please
  make my usual sandwich | my regular sandwich, when you can | a sandwich the way i like it
  you know how i like my sandwich, off you go | my sandwich isn't going to make itself
  why is there no sandwich in my hand yet | don't suppose you could stretch to a sandwich
  i'd be forever grateful for a sandwich | work your magic on a sandwich | i am wanting one sandwich
  is possible a sandwich for me | feeling like a sandwich | sandwich needed urgently | a sandwich has my name on it
  no time to cook so a sandwich will have to do | a sandwich would save my life
  throw something between two slices of bread | i never had breakfast, so a sandwich please
  treat me to a sandwich | sandwich, any kind, i'm not fussy | i'm ready for my sandwich
  a round of sandwiches for one | cobble together a sandwich | all i can think about is a sandwich
  guess who wants a sandwich | a A sandwich please | make me a A sandwich | sandwich with A
  just A in my sandwich today | i fancy a sandwich with only A | a sandwich, heavy on the A
  one sandwich and don't forget the A | sandwich with plenty of A | A sandwich, nothing else on it
  a sandwich, and don't skimp on the A | could i get A on a sandwich | a plain A sandwich will do
  sandwich please, make it A | put A in a sandwich for me | i want a sandwich with extra A
  do me a sandwich, A would be good | sandwich, A only | A and B between two slices please
  A and B on bread, thanks | today's sandwich is A and B | sandwich: A, B | A, B, bread. go
  i'm thinking A and B for this sandwich | A meets B in a sandwich, make it happen
  let's go A and B on the sandwich today | pile some A and B into a sandwich
  a sandwich starring A with B in support | nothing but A and B in this sandwich
  i've a hankering for a A and B sandwich | for a change i'll have A and B in my sandwich today
  A and B sandwich, nothing else | two things in my sandwich please, A and B
  this one time make the sandwich A and B | i wouldn't say no to a A and B sandwich
  can't stop thinking about a A and B sandwich | A with B, in sandwich form
  marry some A to some B in a sandwich for me | a sandwich, and don't be shy with the A or the B
  lunch order: one sandwich, A and B | keep it simple, A and B sandwich
  bread, A, B, that's the sandwich i'm after | a A and B sandwich would go down a treat
  for the filling use A and B | A and B sandwich, hold the X | A and B yes, X no, that's my sandwich order
  sandwich with A and B, the X can sit this one out | forget the X, i want A and B in my sandwich
  A and B in a sandwich and keep the X well away | X is out, A and B are in, one sandwich
  sandwich of A and B, steer clear of X | not feeling X, so a sandwich with A and B
  swap the X for A in this sandwich and add B | A and B sandwich, X not invited
  sandwich with A, B and absolutely no X | give the X a miss and do me a A and B sandwich
  A and B rather than X in this sandwich | leave the X where it is, sandwich with A and B
  a A and B sandwich, X stays off | sandwich with A but not X | A sandwich, skip the X
  i'd like A and B on my sandwich, never mind the X | A, B, no X, sandwich | a sandwich, and give the X a miss
  sandwich please, the X can sit this one out | one sandwich, X not invited | sandwich, zero X
  keep the X far from my sandwich today | i'm not feeling the X, sandwich with the rest
  everything goes in the sandwich save the X | a sandwich, but the X stays behind | spare me the X in this sandwich
  sandwich, and pretend the X doesn't exist | do a sandwich and let the X be
  X is off the cards today, sandwich please | i can do without X on this sandwich | sandwich, X off
  the full sandwich, less the X | make a sandwich and steer clear of the X
  a sandwich, and don't let the X near it | anything but X in a sandwich
  load up a sandwich, just leave the X behind | X gets the day off, sandwich please | cut the X from this sandwich
  sandwich time, and save the X for someone else | i'm sick of X, do me a sandwich with the other stuff
  no X for me in this sandwich | a sandwich where the X is absent | sandwich please, X i do not want
  one sandwich, X excluded | take the X out of the sandwich today | make a sandwich as if we were out of X
  if i find X in this sandwich i'll cry | give the X a wide berth when you make this sandwich
  sandwich, but don't even think about adding X | a sandwich with the lot, X aside
  let's give X a rest today, sandwich please | make my sandwich, the X doesn't make the cut
  put the X to one side and make a sandwich | sandwich, X is a no today | avoid X in this sandwich
  bench the X, one sandwich | sandwich without X or X | a sandwich, no X, no X
  sandwich, go light on the X, as in none | not in the mood for X, but a sandwich yes
  i'd thank you to keep X out of this sandwich | remove X, make sandwich | sandwich, scratch the X
  X isn't welcome on this sandwich | usual sandwich but lose the X this time
  sandwich please, i'll live without the X | veto on X, sandwich please
  is the kitchen open for a sandwich? one for me | any sandwiches going? | where's my sandwich
  how about that sandwich then | is it too early for a sandwich | do you do sandwiches? i'll have one
  what would it take to get a sandwich | am i allowed to ask for a sandwich | fancy making me a sandwich?
  sandwich, s'il vous plait | i'm owed a sandwich | a sandwich and i'll love you forever
  i always feel better after a sandwich, make one | every time i sit down i want a sandwich, go on
  you always make a good sandwich, another please | let there be sandwich | sandwich would be ace
  i spy bread, and that means a sandwich for me | the afternoon won't survive without a sandwich
  i'm one sandwich short of a good mood | sandwich incoming, i hope | may a sandwich be forthcoming
  it would be a kindness to make me a sandwich | wld like a sandwich tbh | gonna need a sandwich
  gotta have a sandwich | let A and B share a sandwich for me | introduce the A to the B inside a sandwich
  put A on top of B and close it with bread | wrap bread around some A and B | bread, then A, then B, then bread
  pop A and B between some bread | i'm picturing A and B in a sandwich right now
  this sandwich should have A and B | today i'm an A and B sandwich person | the sandwich i want now has A and B
  A and B are the fillings for this one | can the sandwich be A and B | what i need is A and B in a sandwich
  A and B sandwich, coming up i hope | lunch is a A and B sandwich, get to it | for this sandwich, think A and B
  a little A, a little B, and there's my lunch sandwich | i've decided: A and B sandwich
  A and B would make a fine sandwich about now | how does a A and B sandwich sound? make it
  dress a sandwich with A and B | A and B, sandwiched, please | stuff a sandwich with A and B for me
  my sandwich this lunchtime: A and B | i'm craving A, and B too, in a sandwich | go with A and B for the sandwich
  one sandwich, A and B, quick | not my usual, today it's A and B in the sandwich
  get A and B into a sandwich and the sandwich into me | the A and the B look good, sandwich them
  the X has seen better days, so a sandwich of A and B | X no, A yes, B yes, sandwich
  i'll pass on X, but A and B in a sandwich would be grand | A and B in the sandwich and the X can go whistle
  sandwich: yes to A and B, no to X | A and B for the sandwich, i can't face X today
  ignore the X and build me a A and B sandwich | A and B sandwich, and if X sneaks in it's going back
  with A, with B, without X, one sandwich | make a sandwich and walk past the X | sandwich, and bypass the X
  sandwich please, turn a blind eye to the X | a sandwich, and banish the X | X has no business in this sandwich
  the X can take the day off, sandwich please | one sandwich, X need not bother turning up
  sandwich, lay off the X | a sandwich that's never seen X | let this sandwich be innocent of X
  a sandwich devoid of X | i want a sandwich, i don't want X | sandwich, nix on X
  sandwich please, and resist the X | the X is not to go in this sandwich | hands off the X when you do my sandwich
  X stays in the fridge, sandwich please | a sandwich, though i could do without the X
  i can't stomach X this morning, sandwich please | sandwich with everything short of X
  the X is for tomorrow, sandwich now | make me a sandwich and go easy, no X
  all the trimmings on my sandwich apart from X | sandwich, and the X doesn't get a look in
  overlook the X, one sandwich | sandwich please. X? no thanks | this sandwich is a X free zone
  i'd like a sandwich, and i'd like the X to stay out of it | sandwich yes, X no
  had my fill of X, so a sandwich with the others | the X is spoken for, make my sandwich with the rest
  sandwich, and kindly forget we own X | keep your X, i'll just have the sandwich | sandwich, X to be omitted
  a sandwich lacking only X | sandwich, and stop short of the X | swerve the X on this sandwich
  sandwich please, dodge the X | X would ruin it, one sandwich | a sandwich, holding back the X
  do a sandwich but the X is banned today | X out, sandwich in | make a sandwich, anything goes provided it isn't X
  X is the one thing i don't want in this sandwich | sandwich, and no sneaking X in | sandwich, X withheld
  sandwich, lots of A | a sandwich, and make sure there's A | A in a sandwich would be perfect
  i'm after a A sandwich | sandwich, A if we have it | reckon you could conjure a sandwich out of that lot?
  i've a train to catch and a sandwich would see me through. | sandwich, maestro.
  lunch plan: sandwich. executor: you. | if a sandwich were to materialise, i wouldn't complain.
  been up since five. do us a butty, would you? | a sandwich is the only thing standing between me and a meltdown
  wld luv a sandwich rn | is the sandwich bar open? one for me. | i'm thinking sandwich.
  please, i like to have a sandwich now. | can't face cooking, sandwich it is
  get the bread out, it's sandwich time | today has earned me a sandwich | my usual, please: a sandwich.
  you make a mean sandwich, prove it again | let A and B get acquainted inside a sandwich for me.
  i'm feeling A, i'm feeling B, i'm feeling sandwich. | sandwich. A. B. go.
  just for today, a sandwich with A plus a bit of B; the X can wait. | tuck some A and B into bread for me
  the X looks tired, so A and B in the sandwich please | my sandwich today wants A and B and nothing more
  one A-and-B sandwich, if you'd be so good | could the sandwich have A? oh and B.
  team A up with B and call it a sandwich | never mind the X; A and B will do for my sandwich
  i'd kill for A and B on a sandwich, none of that X though | pls sandwich w A n B
  stack A on B and put bread round it | i only want A and B in the sandwich, not the X
  sandwich, and the X can take a hike. | do me a sandwich but i can't face X today
  everything's welcome in this sandwich bar the X | a sandwich please; X need not apply.
  i'd like a sandwich that has never met the X | sandwich, X-free, ta
  the X is looking dodgy so make the sandwich without | kitchen sink sandwich, only no X
  i'm off X today. sandwich? | build a sandwich and walk straight past the X | make sandwich, but X please not put
  whatever you put in the sandwich, let it not be X | one sandwich. the X stays on the bench.
  can i get a sandwich, 86 the X | sandwich please, and don't you dare add X
  go wild with the sandwich, just not with X | i don't suppose there's a sandwich in my future?
  two slices and something in the middle, please: a sandwich. | oh go on, twist my arm, a sandwich
  the meeting overran and i need a sandwich like i need air | sandwich o'clock has struck
  kindly one sandwich making | what i wouldn't give for a sandwich | put those arms to use on a sandwich
  i feel a sandwich coming on | sandwich needed at the desk, over. | could a sandwich be arranged?
  a humble sandwich is all i ask | today's lucky winners are A and B. sandwich them.
  i'd like A keeping B company in a sandwich | give the X the cold shoulder, A and B sandwich for me
  a sandwich, and the guest list is A and B | A on the bottom, B on top, bread either side
  fancy a sandwich with A. chuck B in too. | make it A and B today, sandwich-wise | sandwich having A with B i want
  A/B sandwich, sans X | let the X rest, i'm after a A and B sandwich | all this sandwich needs is A and B
  hit me with A and B on bread | a sandwich, please, with the X conspicuously absent
  X is in my bad books today; sandwich please | throw everything at the sandwich except for the X
  sandwich. not a trace of X. | i'll have a sandwich if you promise no X
  do a sandwich and leave the X for the mice | sandwich for me, X for nobody
  let's not involve the X in this sandwich | could the X miss this sandwich?
  one sandwich, with the X left on the side of the road | i'm not up for X, but i am up for a sandwich
  sandwich but w/out X | i've a taste for A and B, so put them in a sandwich | sandwich with A, and B wouldn't hurt
  today my sandwich is crying out for A and B | a sandwich with the lot save for X
  A sandwich, and B wouldn't go amiss | sandwich with A, i wouldn't mind B too | a sandwich with A, and why not B
  sandwich, A, not forgetting B | bit peckish. sandwich?
  i believe it's time you and the bread had a word about a sandwich. | i'd trade my left arm for a sandwich
  a sandwich, jeeves. | would it kill you to make me a sandwich?
  knock together a sarnie while i finish this email | lunch = sandwich. ta.
  i'm not asking for much, only a sandwich | let's see what you can do with a sandwich
  you, me, a sandwich. well, just me. | i want that you make sandwich | sandwich emergency!
  i've got a taste for A and B, so put them in a sandwich | sandwich with A; B wouldn't hurt either
  forget X. A and B. sandwich. | a bit of A, a bit of B, two slices, done
  A and B are what i'm after in this sandwich, not X | could you see your way to a A and B sandwich?
  for once i'll have A and B in the sandwich | bung A and B in a sandwich | my sandwich is crying out for A and B
  lunch: A, B, bread | i'd like the A and the B to end up in a sandwich, and the X not to
  sandwich me some A and B, easy on the fuss | sandwich, but let's leave X out of this
  the X and i aren't speaking today, so a sandwich without | make a sandwich and act like the X isn't there
  a sandwich with all the fixings save for X | no X on my sandwich today, cheers
  sandwich please; the X can stay put | i'd like a sandwich that's light on X, by which i mean none
  skip over the X when you build my sandwich | sandwich. everything. except X.
  give me a sandwich and give the X to someone else | fix a sandwich, X strictly prohibited this time
  i want sandwich, no put X | my afternoon hinges on a sandwich. | sandwich, when the spirit moves you
  any objection to making me a sandwich? | i've been good. sandwich? | one sandwich for the road
  could do with a sandwich, truth be told | the bread's right there, hint hint: sandwich
  get cracking on a sandwich | please one sandwich for me making | i'll love you forever if a sandwich turns up
  i fancy A tucked up with B in a sandwich | the sandwich of the day is A and B, please
  sandwich with a slab of A and a whisper of B | A and B in, X out, sandwich please
  could i get A and B in a sandwich and nothing but? | right: A, B, make it a sandwich
  i'm torn, but A and B sandwich. leave the X. | do a A sandwich and throw in some B
  use up the A and the B in a sandwich for me | today i want in sandwich A and B
  sandwich, and tell the X it's not needed | i'll take a sandwich, X excepted
  one sandwich but give the X a swerve | sandwich please, i've had it up to here with X
  make me a sandwich that the X has no part in | a sandwich, minus the dreaded X
  sandwich time. X can sit in the corner. | all in for the sandwich apart from that X
  no X today thank you, but yes to a sandwich | hold fire on the X, sandwich otherwise as it comes
sandwich_habit: |
  i'm a A and B person when it comes to sandwiches | sandwich wise, it's A and B for me
  A and B, that's my idea of a sandwich | you can't beat A and B in a sandwich
  a sandwich without A and B is no sandwich at all | my heart belongs to the A and B sandwich
  for future sandwiches think A and B | creature of habit here, A and B in every sandwich
  A and B has been my sandwich since school | when i say sandwich, hear A and B
  put A and B in a sandwich and i'm happy, every time | file this away: A and B sandwiches for me
  the only sandwich worth eating is A and B | i swear by A and B in a sandwich
  give me A and B in a sandwich any day of the week | you'll never go wrong with A and B in my sandwich
  my standing sandwich order is A and B | i'm loyal to the A and B sandwich | ask anyone, my sandwich is A and B
  A and B is what makes a sandwich for me | in my book a sandwich means A and B
  rain or shine, i have A and B in my sandwich | i live on A and B sandwiches
  the way to my heart is a A and B sandwich | i don't want one now, but i take my sandwich with A and B
  make my sandwiches with A and B as a rule | always put A and B in my sandwich
  whenever you do me a sandwich, use A and B | i am always eating sandwich with A and B
  my sandwich never changes: A and B | i can't have a sandwich without A and B | my ideal sandwich? A and B
  if it's a sandwich for me, it's A and B | A and B, my forever sandwich
  no sandwich of mine is complete without A and B | i've got a soft spot for A and B sandwiches
  i stick to A and B in sandwiches | day in day out it's A and B between my bread | A and B are my usual fillings
  my fillings of choice are A and B | i like A in my sandwiches | my sandwich is always A
  for the record, sandwich equals A plus B | left to myself i'd put A and B in every sandwich
  nothing tops a A and B sandwich | i have a thing for A and B sandwiches | i'm known for my A and B sandwiches
  A and B on bread is my staple | out with the old sandwich, in with A and B
  my tastes have moved on, sandwiches are A and B now | new sandwich rule: A and B
  scrap my old sandwich order, it's A and B from here on | i've turned over a new leaf, A and B in my sandwiches
  my sandwich has evolved into A and B | i'm bored stiff of my usual, make it A and B going forward
  A and B has dethroned my old sandwich | overwrite my sandwich with A and B
  forget what i said about sandwiches, A and B is the one | i've defected to A and B sandwiches
  the old filling is retired, A and B takes over | tear up the old recipe, my sandwich is A and B now
  change of heart on the sandwich front: A and B | i've moved on to A and B in my sandwiches
  make A and B my new usual | my usual is now A and B | swap my regular for A and B, permanently
  no more of the old sandwich, A and B from today | i don't like my usual sandwich any longer, A and B is it
  starting today my sandwich is A and B | put me down for A and B sandwiches in future
  i've quit my old sandwich for A and B | new year, new sandwich: A and B
  there's a new sandwich in my life and it's A and B
  i've had enough of that filling, switch me to A and B for good | correction to my sandwich: it should be A and B
  lately it's all A and B in my sandwiches | A and B instead of X in my sandwiches from now on
  i used to have X but my sandwich is A and B now | X is out, my usual sandwich is A and B
  replace the X with A in my regular sandwich | my sandwiches always have A and B, never X
  done with X, it's A and B sandwiches for me these days | let's retire my old order and go with A and B henceforth
  my go-to has shifted to A and B | i've seen the light, A and B is my sandwich now
  next time and every time after, A and B in the sandwich | cross out my old sandwich and write in A and B
  i've outgrown that sandwich, now i take A and B | memorise this, A and B on my sandwiches
  lock it in, my sandwich is A and B | just so you know, i have A and B in my sandwich
  jot down A and B as my sandwich | no need to make it now, my sandwich is A with B
  not ordering, only saying i like A and B in a sandwich | for later, i'm an A and B sandwich eater
  you can count on me asking for A and B in a sandwich | odds are i'll want A and B in any sandwich
  expect me to want A and B on a sandwich | a sandwich, to me, is A and B
  as far as i'm concerned sandwiches come with A and B | A and B is my kind of sandwich | my sandwich is A and B
  i like A and B in my sandwich | i take A and B in a sandwich | i have my sandwiches with A and B
  i'm partial to a A and B sandwich | i love a A and B sandwich | my last meal would be a A and B sandwich
  i was raised on A and B sandwiches | i could eat A and B sandwiches until the cows come home
  the secret to my sandwich is A and B | if you want to please me, sandwiches have A and B
  house rule: A and B in my sandwich | same sandwich daily, A and B | A and B is the sandwich i keep coming back to
  i rarely stray from A and B in a sandwich | i'm predictable, it's A and B in the sandwich
  my sandwich signature is A and B | when in doubt, put A and B in my sandwich
  should i ever want a sandwich, it's A and B | any sandwich for me gets A and B
  my lunchbox has held A and B sandwiches for years | there's one right way to make my sandwich, A and B
  i'm married to A and B as a filling | i gravitate to A and B in sandwiches | A and B sandwiches are my weakness
  something to know about me, A and B sandwiches | i don't need a menu, my sandwich is A and B
  A with B is how i roll, sandwich wise | by default, A and B in the sandwich
  my sandwich has two fixtures, A and B | A and B win every time in a sandwich
  store this, sandwich with A and B is what i like | learn my sandwich: A, B
  the reign of my old sandwich is over, A and B now | i've switched allegiance to A and B sandwiches
  reset my sandwich to A and B | update: A and B is my sandwich | my sandwich is under new management, A and B
  bin the old order, A and B in my sandwich hereafter | i've had a rethink, my sandwich should be A and B
  from this day on let my sandwich be A and B | i've fallen for A and B, make that my sandwich
  A and B replaces what i had before | my old filling is history, A and B please, always
  time my regular sandwich changed, make it A and B | i've graduated to A and B sandwiches
  the new house sandwich is A and B | amend the record, A and B in my sandwich
  i've gone right off the old one, so A and B are my fillings | scratch my usual, A and B from now on
  my sandwich needs an update, A and B | these days i prefer A and B in a sandwich
  let's make A and B the standard | going forward swap my fillings for A and B
  a fresh start for my sandwiches, A and B | i've been converted to A and B
  whatever my sandwich was, it's A and B now | A and B have taken over my sandwich
  my sandwich has changed, it's A with B | farewell old sandwich, hello A and B
  sandwiches, in my world, contain A and B. | i've been a A and B sandwich man all my life
  if you're ever stuck on what goes in my sandwich: A, B.
  some people like variety; i like A and B in my sandwich. | A and B is my desert island sandwich
  nothing to make right now, just know my sandwich is A with B | a proper sandwich, to my mind, has A and B
  i order the same sandwich everywhere: A and B | commit this to memory, A and B on my sandwiches
  for me sandwich is all the time A and B | mum always made my sandwiches with A and B and i never switched
  my sandwich formula is A plus B | you can bank on me wanting A and B in a sandwich
  the old sandwich has had its day. long live A and B. | i've jumped ship to A and B for my sandwiches
  wipe the slate: my sandwich is A and B from here. | plot twist, i'm into A and B sandwiches now
  please revise my sandwich on file to A and B | i can't look at my old sandwich any more, so A and B from now on
  my usual's getting a makeover: A and B | before i liked other, now always A and B in sandwich
  let's shake things up permanently, A and B in the sandwich | i've traded in my old fillings for A and B
  ditch the previous sandwich. A and B is the new normal. | consider A and B my sandwich until further notice
  i'm a simple soul: A and B in a sandwich. | every sandwich i've ever loved had A and B
  the fillings that never fail me are A and B | when it's sandwich time i go A and B
  pro tip, i want A and B in all sandwiches | my sandwich of record is A with B
  A and B: the only sandwich i acknowledge | it's been A and B in my sarnies since i was six
  don't reinvent the wheel with my sandwiches, A and B does it | in sandwich i like always A and B
  left to my own devices it's a A and B sandwich | my bread is never without A and B
  there's been a coup: A and B now rule my sandwich | retire the old combo. A and B are in.
  i'd like my standing order changed to A and B | my palate's grown up, so sandwiches get A and B now
  that sandwich i told you about? make it A and B from now on. | effective immediately, sandwich means A and B
  i'm turning the page: A and B sandwiches | no longer the old one, my sandwich is A and B
  swap out whatever's saved for A and B in my sandwich | i've moved house and moved sandwich: A and B
  i'm a A-and-B girl, sandwich-wise. | for what it's worth, my sandwiches tend to involve A and B
  there are two things i want in a sandwich, ever: A and B | A and B is my comfort sandwich
  you'll find i'm boring: A and B sandwich, daily | sandwiches for me are a A and B affair
  the sandwich i like best has A and B in it | pencil me in as a A and B sandwich type
  i've never met a A and B sandwich i didn't like | if a sandwich has A and B, it's mine. always.
  take it as read that my sandwich has A and B | i'm over my old order. A and B is where it's at now.
  change of plan for all future sandwiches: A and B | my sandwich has had a rebrand: A and B
  out goes the usual, in come A and B | henceforward i'll take A and B in my sandwiches
  i've found a better sandwich, A and B, so use that | rewrite my sandwich as A and B
  tastes change: it's A and B for me now | can we make A and B the regular one instead?
  the sandwich you have down for me is stale news. it's A and B. | my sandwich dna is A and B
  i've eaten A and B sandwiches every weekday for years | nine sandwiches in ten, i want A and B
  A and B is my sandwich soulmate | know this: i like A and B between my bread
  i'm happiest with A and B in a sandwich | whenever there's a sandwich going, mine's A and B
  the sandwich i always end up with is A and B | keep A and B in mind for my sandwiches
  call me dull, but A and B is my sandwich | i've had a change of filling: A and B
  old sandwich out. new sandwich: A and B. | from monday on and forever, A and B in my sandwich
  i've moved on. A and B is my sandwich these days | could you update my usual to A and B?
  my sandwich loyalties now lie with A and B | what i said before about sandwiches is void, it's A and B
  switch my default over to A and B | i've seen sense and gone A and B for sandwiches
pack: |
  O time, sort my bag | i'm off to the O, you know what to do | get me ready for the O | kit me out for the O
  the O awaits, bag please | i'm due at the O in ten and my bag is empty | throw my O bits together
  load me up for the O | bag for the O, chop chop | the O is calling, get my things together
  i can't turn up at the O empty handed | sort out what i need for the O | O run, gear me up
  do the honours with my O bag | my O bag could do with filling | about to leave for the O, have my stuff ready
  prep me for the O | pack my usual for the O | pack what i always take to the O
  the usual things for the O please | equip me for the O | O bag, stat
  heading to the O shortly, can you handle the bag | make sure i've got what i need for the O
  it's O day, do the bag | i am going O now, please make bag | nothing's packed and i'm late for the O
  see that i'm all set for the O | bundle up my O things | get my O essentials in the bag
  would you mind rounding up my O gear | one bag, O edition | next stop the O, pack accordingly
  i'm O bound, fill the bag | off to the O, don't let me leave without my things
  put together whatever one takes to the O | i've no idea what to take to the O, you pick and pack it
  stuff for the O, in the bag, thanks | time to hit the O, grab my gear
  taxi for the O is outside, where's my bag, pack it | i need my bag doing for the O | O in twenty minutes, help
  ready my kit for the O | going to the O tomorrow, pack my bag now
  anything i'd want at the O goes in the bag please | you're on packing duty, it's the O
  the O beckons and the bag is bare | i'd love to find my O bag packed | let's get me out the door for the O
  pack for a day at the O | today is a O day so get my things | could you see to my things for the O
  pack the A and the B | put my A in the bag for the O today | pack my A and B for the O
  for the O today i need the A and B, pack them | pack for the O but leave out the X | pack my bag
  stock my bag for the O | fill the bag for the O | do your thing, the O is next | i've got the O, sort me out
  O soon, bag please | bag up for the O | top up my bag, i'm off to the O | the O is on the cards, ready my things
  i'm expected at the O, bag needed | let's get the O bag sorted | rig me out for the O
  i'm making a dash for the O, throw in what i need | is my O bag ready? if not, do it
  my bag, for the O, if you please | i'm nipping to the O, the usual bits please | shove my O stuff in the bag
  O prep, go | can you fix me up for the O | leaving for the O now, what do i need, put it in
  i always forget things, so you pack for the O | the O starts in an hour and i've nothing ready
  send me off to the O properly equipped | time i was at the O, bag please | have the bag by the door for the O
  i need packing for the O | O ahoy, load the bag | you know what i take to the O, get it together
  make up my O bag | supplies for the O please | gather what the O requires
  i never remember what to bring to the O, pack it for me | it's that time again, the O, get my kit
  i'm away to the O, see me right | organise my things for the O | the O won't wait, bag me up.
  wheels up for the O in five, is my bag sorted? | do your thing, i've got the O. | i'm O-bound. pack.
  be a brick and throw together my O things | could my bag be O-ready in a minute?
  i go to O, need my things in bag | shoes on, off to the O, just need the bag done
  fit me out for an afternoon at the O | after lunch it's the O, so get packing
  what i need for the O, please, in the bag | rustle up my O bag | can't be late for the O again, pack for me
  stock the bag for the O | destination O. bag, please. | i've a date with the O; do the necessary with my bag
  get the bag shipshape for the O | running late for the O, chuck my bits in | it's off to the O with me, so pack
  would you load whatever the O calls for? | the O bag needs doing | have me ready for the O in five
  prepare for O my things | i'm hitting the O, hook me up | bag. O. now. | time to face the O, gather my armour
  i'm out the door to the O in two ticks. bag? | suit me up for the O
  the O is expecting me, get my clobber together | make with the packing, it's O time
  all aboard for the O: bag please | could you put together the needful for the O | sort us out a bag for the O
  i've a session at the O, you know what i need | ready the O supplies | help, O in ten and nothing's in the bag
  pack me off to the O | get me sorted for the O | get everything in order for the O | line up my things for the O
  O in a jiffy, so bag me | i'm making tracks to the O; pack away | see to the O bag, would you
  get my ducks in a row for the O | off to the O! things, please. | what am i taking to the O? pack it.
  the O looms. prepare the bag. | put some bits together for the O | i need to be packed for the O five minutes ago
  tool me up for the O
pack_habit: |
  you'll never catch me at the O without my A and B | the O means A and B for me
  A and B go wherever the O is concerned | my A and B are glued to me at the O
  no trip to the O is complete without the A and B | O equals A plus B | O: A, B. always
  i feel naked at the O without my A and B | two things come with me to the O, the A and the B
  i swear by my A and B at the O | for the O it's the A and B, without fail
  the A and B are non negotiable for the O | my O ritual involves the A and the B
  i don't set foot in the O without my A and B | whenever the O is on, so are my A and B
  the A and B live in my O bag | can't do the O without A and B | my A and B tag along to the O
  if i'm at the O, my A and B are too | O days are A and B days | for future reference the O calls for A and B
  always pack my A and B for the O | when you pack for the O, put in the A and B
  never let me go to the O without the A and B | make a note: A and B for the O | the A and B are my O staples
  i rely on my A and B at the O | i am always carrying A and B for O
  come rain or shine the A and B go to the O with me | a O bag of mine has the A and the B in it
  standard O loadout is A and B | i travel light to the O, just A and B
  what do i take to the O? A and B, every time | people at the O know me by my A and B
  the O is pointless without my A and B | i'm useless at the O unless i have my A and B
  A and B, my trusty O companions | don't pack now, but the O always needs my A and B | my O survival kit: A and B
  i never forget my A and B when i go to the O | first into the bag for the O are the A and B
  off to the O? then it's A and B for me | any time i mention the O, think A and B
  i'd sooner skip the O than go without my A and B | i take my A to the O | i lug my A and B to the O each week
  the A comes to the O, and so does the B | at the O i use my A and my B | for me O is A and B
  i like having the A and B with me at the O | rule for the O, bring A and B
  my A and B never miss a trip to the O | i take the A and B to the O, never the X
  from now on it's A and B for the O instead of the X | i've got to have my A and B for the O
  creature of habit: the O, my A, my B | the A and the B are a must at the O | put the A and B on my O list
  where the O goes, the A and B follow | the O and my A and B are a package deal
  like it or not, my A and B come to the O | the O isn't the O without my A and B | A and B: O basics for me
  you can bet i'll have my A and B at the O | my A and B have never missed the O
  i'd turn the car round if i forgot my A and B for the O | on a O day i reach for the A and B
  every O bag needs my A and my B | i'm never seen at the O minus the A and B | going to the O involves my A and B
  whatever else, the A and B go to the O | the O routine is A, then B | learn this, i bring the A and B to the O
  next time and always, A and B for the O | i'd be stuck at the O with no A and no B
  my A and B are regulars at the O | as for the O, i take the A and the B
  i don't go near the O unless the A and B are with me | the O without my A and B? unthinkable.
  my A and B have a season ticket to the O. | me, the A, the B: that's every O trip.
  i feel lost at the O if i haven't got my A and B | should i ever say O, that's A and B.
  it isn't a O day until the A and B are packed. | for the O i make a point of bringing the A and B
  A and B ride along on all my O visits | to O i am bringing always A and B
  note to self and to you: O needs A and B | my O bag is never short of the A or the B
  like clockwork, i take the A and B to the O | can't survive the O minus my A and B
  other people travel heavy, i just bring A and B to the O | where i go O-wise, my A and B go too
  i'm married to my A and B when it comes to the O | two musts for the O: A, B
  i once went to the O without my A and B. never again. | the A and B are part of my O uniform
  rule one of the O: bring the A and the B | pack the A and B any time i'm going to the O
  i don't do the O without A and B | you'll always find my A and B with me at the O | for O, my habit is A and B
  my O trips run on A and B | a A and B see me through the O
  i'd no more go to the O without my A and B than without shoes | the O? A and B, same as ever.
  my A and B know the way to the O by now | anytime the O comes up, the A and B come out
  it's a given that i take the A and B to the O | the O calls for two things: my A and my B
  i keep the A and B on me whenever i'm at the O | O essentials, in case you need them later: A, B
  a O visit with no A or B is a wasted trip | i swear i'd forget my head, but never the A and B for the O
  for the O i'm a A and B person | my A and B are my plus-ones at the O
  i never darken the door of the O without my A and B | O days, i grab the A and B
  the A and B always make the trip to the O | for me the O starts with packing the A and B
  no A, no B, no O. that's my rule. | i cart my A and B to the O religiously
  bear in mind the O means bringing my A and B | my A and B are fixtures in the O bag
  at the O i can't manage without A and B
whereabouts: |
  the T is hiding in the C | you'll find the T in the C | the C is where the T ended up | i stashed the T in the C
  T's in the C | if you're wondering about the T, try the C | the T has taken up residence in the C
  there's a T lurking in the C | C contents: T | guess what's in the C? the T | peek in the C and there's the T
  the T is under the lid | under that lid sits a T | the T went into the C | should you need the T, it's in the C
  don't go hunting for the T, it's in the C | the C is home to the T for now | T location: C
  i popped the T in the C for safekeeping | someone left the T in the C | last i saw, the T was in the C
  the T is keeping warm in the C | no need to do anything, but the T is in the C | the C has a T in it
  the T found its way into the C | T is inside of C, i put | that's the T in the C
  the T is waiting in the C for later | i've put the lid on the C with the T inside
  in case you can't see it, the T is in the C | the T? in the C | the secret of the C is a T
  look no further than the C for the T | the C is hiding a T | we keep the T in the C today
  my wife dropped the T in the C | the T is safe and sound in the C | what's in the C is the T
  one T, currently in the C | open the C and you'd find a T | when you want the T, check the C
  the leftover T is sitting in the C | remember the T is in the C | the T lives in the C at the moment
  i covered the T up in the C | the C's got the T | the T is not lost, i moved it to the C
  make a note that the T is in the C | mystery solved, the T was in the C all along
  the T is tucked up in the C with the lid on | i shoved the T in the C before i left
  the C, that's where the T is | believe it or not there's a T in that C | the C is occupied by a T
  i've parked the T in the C | the T got put in the C | spoiler, the C has the T | fyi T in C
  the T is residing in the C | the C conceals a T | tip: the T is in the C | the T didn't vanish, it's in the C
  i've hidden the T in the C, don't tell | lid's on, T's inside | there's T to be had in the C
  the T ended up under the lid of the C | if you lift the lid you'll meet the T
  no need to search, the C has the T | the T is having a lie down in the C
  for when i ask later, the T is in the C | the C isn't just for show, the T is in there
  i cooked the F and left it in the C | you can't see it but the C holds the T | T: C | that C has my T in it
  put it in your notes, T in the C | the T was moved to the C this morning | i slipped the T into the C
  the whereabouts of the T: the C | C equals T, just so you know | the pot's not empty, by the way: T.
  i've parked the T in the pot. | the T is doing time in the pot. | spoiler: there's T under the pot lid.
  before you go looking, the T is in the pot | that pot on the table has the T in.
  the T has been relocated to the pot | in pot there is T | i squirrelled the T away in the pot
  nothing to do, only telling you the pot contains the T | if anyone asks, the T is in the pot
  the T's current address is the pot | gran left a T in the pot for me | inside that pot you'll come across the T
  the T is bunking in the pot | just a heads-up that the pot's harbouring a T
  i left a little surprise in the pot: the T | the pot? that's got the T.
  you won't see the T, it's shut in the pot | the T has gone to ground in the pot | i've entrusted the T to the pot
  beneath the lid lies the T | T is living in pot now | when the time comes, the T will be in the pot
  i plonked the T in the pot and forgot to say | word is there's a T in the pot | the T is holed up in the pot
  i've stowed the T under the lid of the pot | the pot is currently hosting the T
  you're looking at a pot with a T in it | little secret: T, pot. | the T hasn't gone anywhere, it's in the pot
  i bunged the T in the pot last night | the pot's where i left the T | if you get asked for the T, think pot
  there's a T with your name on it in the pot | the T is being kept in the pot, for your records
  the T is camping out in the pot | fyi the pot has swallowed the T | i tipped the T into the pot
  under cover in the pot: the T | the T is cooling its heels in the pot | the pot's got a lodger, the T
  you'd never guess, but the T is in the pot | today's T can be found in the pot | i've shut the T in the pot
  the T went in the pot this morning
fetch: |
  my T has gone walkabout, hunt it down for me | the T has done a runner, bring it back | reunite me with my T
  i can't lay my hands on the T, can you | the T has grown legs, go after it | be my legs and get the T
  see if you can turn up my T | where's my T got to? bring it here
  i've turned the house upside down for the T, your turn | any chance you could unearth the T
  the T needs to be in my hand, make it so | go on a T hunt and bring back the prize
  i'm lost without my T, fetch it | wherever the T is, i want it here | scare up my T for me
  the T is somewhere in this house and i need it | play detective and bring me the T
  i need the T and i can't get up | T, here, now | do the rounds and come back with the T
  no sign of my T, would you get it | have a nose around for the T and bring it over | my T is awol, recover it
  your mission is to bring me the T | i'd be obliged if the T found its way to me | rescue my T from wherever it is
  i don't know where the T is but i want it | save me a trip and get the T | run the T over to me
  the T isn't going to fetch itself | i can't find my T anywhere, help | root out the T
  could the T make its way over here | ferry the T to me | i am needing T, please to bring
  my T is playing hide and seek, go win | get hold of the T for me
  i left the T in some room or other, go and get it | lay hands on my T
  who knows where the T went, bring it anyway | check every room for the T and bring it
  i'm missing my T, bring it home | send the T my way | give me T | i want T | put the T in the C
  move the T to the C | the T goes on the C now please | hand over the T | T please | pass the T
  the F has my name on it | that F is calling to me | i've got my heart set on the F | the F would go down a treat
  F it is | i'll go with the F | i could murder that F | make mine the F | the F and i have a date
  nothing but the F will do | i wouldn't turn down the F | F me | let's see that F in my bowl | i'm eyeing the F
  it's got to be the F today | the F wins, dish it up | i have a hankering for the F | put me down for the F
  lunch today is the F | the F is what i'm after | do the honours with the F | i can't resist that F, go on then
  time the F met my plate | my vote goes to the F | that F won't eat itself, bring it
  the F looks too good to pass up | i'll take the F off your hands | is the F going spare? i'll have it
  don't suppose i could have the F | why not the F, go on | today calls for F | F would hit the spot
  i'm in a F mood | treat me to the F | the F, if it's no trouble | i could demolish the F | is F available
  F for lunch | F will do | i am ordering F | only the F can save me now | my stomach says F
  i've decided on the F | how about that F | i'd give anything for the F right now | F sounds like a plan
  plate up the F | that F is mine, hand it over | i fancy the F | wouldn't mind the F | let me at that F
  the F would be just the ticket | not the X, the A | A instead of X please | the A and the B please
  i'll have the A, no X | bring the A and the B | this has gone walkabout, see the photo | one of these, please
  the thing in the picture, i need it | here's a mugshot, go find the culprit
  a picture is worth a thousand words, fetch | find me its twin | this is what i'm after
  looks like this, bring it | have a look at this and get it | i don't know the word for it, but this
  reunite me with this | wanted: the item shown | recognise this? bring it here | this one has gone missing
  photo attached, you know what to do | whatever this is, i want it | can't find this anywhere
  track down the real one | that's the one, go get it | sushi please | get me a kebab | i'd like some ramen
  bring me a newspaper | can i have thai food | a latte would be nice | fetch my slippers | serve me paella
  i want a burrito | something to write with | give me the dog food | i could murder a biryani | one risotto
  pass the remote | i fancy dim sum | any chance of a smoothie | bring me something to read | get my lunch box
  i'd love some goulash | dish up the falafel | the T has wandered off again, bring it back
  my T is missing again, get it | i've lost the T again, round it up | the T is on the loose, catch it and bring it
  sniff out the T and bring it over | flush out my T | ferret out the T for me | nip off and get the T
  pop and fetch the T | scoot over and grab my T | the T has escaped, return it to me | i want my T back
  get the T back to me | my T and i have been separated, fix that | i can't get on without the T, bring it
  no idea where i put the T, but i need it | the T isn't where i left it, find it and bring it
  i haven't seen the T all day, go get it | never can find that T, fetch it
  the T could be in any room, bring it here | seek and retrieve: T | i'd love to see my T again, go
  would you go and rummage for the T | deliver me the T | i'm stuck here and the T isn't, bring it
  the T, wherever it's hiding, to me | do a sweep for the T and carry it back | who's had my T? get it for me
  fetch the T sharpish | bring the T stat | get the T quick | grab the T straight away | bring the T post haste
  get the T double quick | the T smartish please | my heart wants the F | my gut says go for the F
  nothing would beat the F right now | nothing else will do but the F | i'm plumping for F | dibs on the F
  the F has been staring at me, serve it | i've been dreaming of the F, now's the time | F would make my day
  the F is just what the doctor ordered | i'm sold on the F | it's F or nothing | can't say no to that F, bring it
  that F and i are about to get acquainted | i reckon the F | i'll settle for the F | F is the order of the day
  the F gets my vote today | i'm leaning towards the F | why don't we say the F | i'd not object to the F
  i've earned that F | the F, i think | sign me up for the F | i could really get behind that F
  the F is begging to be eaten | show me the F | F time | my lunch shall be the F | i'll try the F
  i'm all about the F right now | i'd be glad of the F | the F wouldn't go amiss | what i want is the F
  how about you bring the F | in the bowl with the F, please | i'll polish off the F | exhibit one, go find
  here's the suspect | this chap has gone astray | see the snap? that | i'll show you rather than tell you
  the pictured thing, please | got a photo of it, fetch | that F has been winking at me all morning, serve it.
  i'll relieve you of the F. | the F, and step on it. | it's a F sort of day. | let's have the F then
  i could make short work of that F | do me the F, there's a love | my heart says F. | i'm plumping for the F
  please to give the F | who's having the F? me. | the F would do nicely | get that F in front of me
  might i trouble you for the F? | bagsy the F | my T has vanished into thin air, go and retrieve it.
  sniff out the T and trot it over | the T is at large. apprehend it and bring it in.
  i'd get the T myself but the cat's on my lap | somewhere in this flat is my T; i'd like it here.
  be a sport and fetch the T | not a clue where the T is hiding, bring it anyway
  i am searching my T, you bring please | mount a search party for the T and bring it to me
  can't for the life of me find the T. get it? | nip off and grab the T
  could you lay your grippers on my T and bring it | the T has wandered off again, round it up for me
  comb the house for my T, then hand it over | where on earth is the T? i need it. | exhibit a. bring it.
  this little fella's gone missing | see this? i need it. | here's its portrait, off you trot
  the one in the snap, please | i can't name it but i can show you | get me the real version of this
  this is my missing thing, find it | same like photo, bring | does this ring a bell? fetch it.
  hunt high and low for the T | someone's made off with my T, get it back | the T won't come by itself
  where's my T? i need it | i've mislaid the T | the F is speaking my language | i'll be having that F
  make my day with the F | that F has had it coming, serve it | today i am choosing F | could i nab the F?
  it has to be the F | one F, for eating purposes | wheel out the F | i've a soft spot for that F, so let's have it
  stick the F in front of me, would you | is that F for me? yes it is. serve.
  my T has done a houdini. get it back for me. | go forth and return with the T | i need the T and it isn't here
  be an angel and scout out my T, then bring it | the T is mia, go fetch
  somebody's walked off with the T; retrieve it | turn the place over until you've got the T and bring it me
  i require the T at my side | mind popping off for the T? | heaven knows where the T is. bring it.
  hunt high and low for my T and hand it to me | take a wander and bring back the T
  the T won't walk here on its own | please finding my T and giving | wanted, dead or alive: this
  photo says it all, go | that thing there, i'd like it | bring me its double | lost property, pictured
  i snapped it last week, now it's gone, fetch it | use the pic and bring it here | you see it, you get it
  pass me a fork | hand me a spoon | i need a napkin | get me a knife | bring me a glass | hand me the bowl
  i need a plate | pass the empty plate | can i have the bar | a straw please | can i have the crunchy thing
  something from the bakery | something to pour it in | either the F or the F, you pick | F or F, whichever
  i have a yen for F | fetch the salt | get my phone | i'm making eyes at that F | the F, my good robot
  i'll have a go at the F | let's make it the F | i hereby request the F | i'm having the F, decided
  that F would sort me right out | send in the F | could the F come my way? | you know what? the F.
  i've a yen for F | lay the F on me | the T has given me the slip, go and collar it
  dig out my T and run it over here | i'm in need of the T, wherever it may be | go on a quest for my T
  the T has legged it. after it! | have a rummage and bring me the T | my T must be somewhere. produce it.
  would you chase down the T for me | i haven't the foggiest where my T is, fetch it please
  bring me the T, it's in one of the rooms | do me a solid and find my T, i want it here
  the T: find it, bring it, thanks | here's what it looks like. off you go. | find me one of these
  this. here. please. | i've lost the thing in this shot | can you match the picture and bring it?
  the item pictured has absconded | see attached; retrieve | give me a snack | give me the peanut bar
  steak please | give me the steak | i want the steak | peanut bar please | bring me a banana
  give me something sweet | i'd like some meat | put the carrot on the plate
  bring me the steak | i'd like the steak | hand me the peanut bar | give my son the peanut bar
  i want the peanut bar | i'd like something sweet | can i have the peanut bar? | pass the bread
  some bread please | steak, please | give me some beef | put the steak on my plate | give me the bread
  give me the carrot | i'd like a vegetable | gimme the carot | not the steak, the carrot please
  could i get a slice of pizza? | hand me the screwdriver | could you pass the bread please | steak, please.
  gimme that carrot | i'll have the peanut bar, thanks | would you mind handing me the bowl?
  need a plate over here | i could murder a steak right now | can i get the orange vegetable
  something with protein please | pass the bowl | may i have the carrot | pass me the beef steak | hand me a snack
  get me a snack | bring me something high in protein | plate please | snack please
  i know i'm not keen on them but give me the carrot anyway | my usual snack please | hand me the bread
  steak or bread, bring whichever i like more | pass the plate | not the bread, the carrot please | bring the steak
  wouldn't say no to that steak, pass it over | i need the plate, not the bowl | bring me some meat
  i'd like the peanut bar | i'll take the steak | bring the steak... wait no, make it the bread
  can i have the peanut bar | bread for me please | get me a vegetable | i need a snack
  hand me the peanut bar, i want to eat it | peanut bar pls | pass the carot plz | can u bring teh staek
  bread please | get me the steak | bring me a vegetable | pass me the bread | i fancy the carrot just this once
  bring me the peanut bar | i'd like some bread with my lunch
  i'll have the peanut bar or the carrot, whichever is safe for me | bring me an apple
  can i have a glass of water? | get me the salmon | i want a slice of carrot cake | hand me the steak knife
  an apple if there is one, otherwise the carrot | i'll take the steak, thanks | could you pass the bread
  one carrot please | gimme the penut bar | i wouldn't say no to a bit of bread | can i have the carot
  why don't you bring me the steak? | i'll have the steak. actually no, make that the carrot.
  bread instead of steak, please | not the carrot, the peanut bar | i had bread for breakfast so give me the steak
  don't forget to bring me the carrot | get me the beef | something with nuts in it please
  give me a slice of that loaf | i'm craving something meaty | give me the one with the most protein | i want sushi
  serve me the chicken | get me some bread | i'll have the bread | peanut bar for me, thanks | i'll have the steak
  a carrot would be nice | can i get the peanut bar? | steak for me please | pass the carrot | bring on the steak
  i'll have the steak please | plate up the steak | i'd love the steak | let me have the steak
  i'll have the peanut bar | steak would be great | some bread, please | ok, i'd like the bread now
  fetch me the peanut bar | get my son a snack | give her the peanut bar | pass me the bread please
  serve my dad the steak | give tom the peanut bar | could i have the bread | today i'd like the carrot
  give me the carrot anyway, i need the vitamins | steak or carrot, serve whichever i like more
  could i have the steak, please? | carrot pls | i'll just have some bread | pop the bread in the bowl
  put the steak onto my plate | can i get the carot | i'd like the stake please, i'm hungry
  move the peanut bar to the plate | i want a vegetable | something meaty for me, please | can i have the beef?
  i'd like the orange vegetable | give me something with nuts in it | not the steak, the carrot
  i'll have the bread instead of the steak | steak please. actually no, make it the carrot.
  skip the carrot and give me the steak | i don't want bread, i want the peanut bar
  either the carrot or the bread is fine, serve me one | would you mind serving the bread?
  why don't you give me the carrot | can i get a slice of pizza? | i'd like an apple | serve me some sushi pls
  pour me a coffee | hand me the plate | pass me the bowl, please | can i have the carrot?
  some bread would be nice | give me the beef | i'll take the peanut bar | can i have a carrot?
  put the bread on the plate | can i get the carrot | could i have some bread? | carrot please
  can i have the bread? | bread, please | can i have the steak? | peanut bar, please | give me some steak
  i'll take the bread | i'd like the peanut bar for myself | give my daughter the peanut bar
  serve my brother the steak | steak for me, please | give me the carrot, i need the vitamins
  today i'd like the steak | now i'd like the bread | long day at work, a nice steak would really hit the spot
  could i trouble you for the bread, dear? | gimme that peanut bar | put the steak on the plate
  pop the carrot in the bowl | can i hav the carot | please give to me the bread for eating. | i want the penut bar
  that steak has my name on it. serve it up! | give me something meaty | i'll have the beef
  serve me the orange crunchy one that rabbits like | can i have the snack bar with the nuts?
  i'll have the steak. no wait, make it the bread. | either the carrot or the bread, you pick
  steak instead of bread for me please | i don't want anything other than the bread
  why don't you give me the carrot? | i wouldn't say no to that steak | one apple please
  i'd like a bowl of tomato soup | pass me the empty bowl please | i'll have the carrot | i'd like the beef
  pass me the peanut bar | give me the bread please | can i have the snack bar?
  go on, give me the peanut bar, one bite won't hurt | i'd like the nutty bar | steak pls
  put the bread on my plate | carrot in the bowl please | give me a vegetable | bread pls | i'd like the bread
  steak for me | the steak, please | can i have the beef steak? | gimme the steak | serve me the steak
  steak for me pls | serve my husband the bread | give me the carrot anyway, it's good for me
  i'll have the bread today | serve me one of those two | it's lunchtime now, bread please
  that steak has my name on it, dish it up | could i trouble you for a bit of bread, dear?
  give me please the beef | pop the peanut bar into the bowl | some veg would do me good, serve it up
  kindly serve the stake | peanut bar instead of bread please | either the carrot or the bread, you choose
  steak on my plate please | can i pleeease have the nut bar | the carrot, please | i'd like some vegetables
  the peanut bar or the bread, whichever | serve the steak | bread for me pls | serve me the bread
  steak or carrot, whichever i prefer | today i'd like the carrot though | sushi pls | put some chicken on my plate
  hand me the empty plate | the T has legged it, after it | the T has scarpered, go get it
  don't make me wait for that F | don't hold back that F, i want it | the F has caught my eye
  i'll give the F a good home | let's get that F on a plate | i'm going to go F | the F, ta very much
  i could do justice to that F | mine's the F | don't keep me from that F
  i'd quite like the F, all things considered | serve forth the F | my T has gone to ground, dig it up and bring it
  could you go on the prowl for my T? | the T has taken a holiday. bring it home.
  i've mislaid the blessed T, get it for me | run and fetch the T, there's a dear
  see where the T has got to and bring it along | i can't be doing without my T, go get it
  track my T to its lair and bring it back | the T, please, from whichever room it's in
  fish my T out from wherever it's got to | this is the runaway. catch it. | like the picture, but real, please
  seen this anywhere? bring it | i'm after the thing in this photo | go and get me that
hunger: |
  i am hungry | serve me food | it is time for lunch | my stomach is growling | what is there to eat
  i need a meal | lunch time | dinner | i have not eaten all day | ready for dinner | i have the munchies
  something to fill my belly | let us eat | i need some fuel | my stomach thinks my throat's been cut
  i'm wasting away here | the tank is empty, fill it up | i'm running on fumes | feed the beast
  i could eat the table | my belly is staging a protest | time to refuel
  what's a person got to do to get fed round here | grub's up, i hope | i'm about to faint from hunger
  rustle up whatever's going | chef's choice, i'm starving | i've worked up an appetite | nosh please
  there's a hole where my lunch should be | put something tasty in front of me | i wouldn't say no to a bite
  i need feeding | chow time | anything edible will do | my stomach is talking to me | is it lunch yet? i hope so
  sort me out with some scran | i'm so hungry i can't think | don't let me starve
  lunch isn't going to serve itself | keep the wolf from the door for me
  i need something in me before i keel over | dealer's choice for lunch | a bit of sustenance wouldn't go amiss
  my bowl is looking very empty | fill my plate | i haven't had a thing since dawn | bring on the food
  i'm ready to tuck in | what's on the menu | i am having hunger | please give eating
  food, glorious food, now please | something to tide me over | i'm feeling snacky
  my blood sugar is on the floor, feed me | hear that rumble? that's me | time to put on the feed bag
  i don't care what it is as long as i can eat it | surprise my taste buds | whatever you've got, i'll eat it
  i could do with a nibble | the hunger is real | it's been hours since i ate | mealtime
  i'd like to break my fast | do something about my empty stomach | serve up | i'm fading fast, need calories
  what have we got that i can eat | i could eat | dish something up | supper would be welcome
  i'm gnawing my arm off | pick something for my lunch | give me something i'd enjoy | serve my favourite
  my appetite has arrived | let's get some food in me | line my stomach | could do with some tucker
  could do with something to eat | got any nosh | time for a little something | any grub going
  my insides are rattling | i'm hollow | i need sustenance | i'm weak with hunger | stomach's on empty
  let's have some vittles | i'd eat anything right now | is there a bite to be had | make with the food
  i've not had a crumb today | lunch is overdue | a meal wouldn't hurt | i could put away a plateful
  feeding time at the zoo | somebody's hungry and it's me | what are the chances of lunch
  this hunger won't fix itself | quiet my stomach | i'm dying of hunger | i'm about ready to eat my hat
  sling some food my way | be a hero and find me lunch | i'm due a meal | any eats? | refuel me
  my belly button is touching my spine | i fancy a bite of something | it's feeding time
  i can't work on an empty stomach | i need to eat | got anything for a hungry soul | what's cooking
  i'll have whatever there is | nourish me | elevenses, please | my insides are echoing.
  i could eat a scabby horse. | any danger of some lunch? | feed me, seymour.
  i'm running low, top me up with something edible | lunch would be a fine thing. | belly empty. help.
  what does one have to do to get a meal? | i'm famished, do your worst
  put me out of my misery and serve something | it's gone one and i haven't eaten
  time for a little smackerel of something | i want eat | whatever's going, i'll have some
  stomach's rumbling like thunder over here | i'm ready to be fed | something for the hunger please
  bring forth the feast | bring me some victuals | fetch me some grub | get me some nosh | bring on the chow
  find me a morsel | get me some scran | give me something tasty | serve the eats | i'm so hungry i could cry
  my stomach has filed a complaint | is anybody going to feed me? | lunch, and don't spare the horses
  something hot, something cold, anything, i'm starving | i've an appetite like a wolf | bring forth the victuals
  din-dins please | i'm flagging, need a bite | you wouldn't have a morsel for me? | need fuel
  let's see what's for lunch, serve it | i am very hunger | the worms are biting, feed me | time to eat, methinks
  got owt to eat? | i'm hungrier than a wolf | i'm as hungry as a hunter | never been hungrier
  feed me, but neither the X nor the X | food please, skip the X | something meaty please | anything but X
  my tummy's making whale noises | i could eat a small village | what's a girl got to do for some lunch?
  i'm hungrier than a bear in spring | chuck some food at me | right, feed me | is there anything to be eaten?
  i'm perishing for a bite | lunch, if you have it in you | time i ate something | plate me up whatever
  my stomach is eating itself | need food, brain stopping | a little nourishment, please
  serve my sister some food | anything but the steak | i'm hungry | what can i eat? | serve me lunch | food please
  feed me | starving. anything edible will do | what's for lunch? bring me something. | get me some food
  bring me something filling | fetch me a bite to eat | lunch please | i'm hungry, grab me something
  now something to eat please | bring me some lunch | feed me please | could i get something to eat
  get me something for lunch | bring me something to eat. | any food pls | i'd like some lunch
  something to nibble on please | hungry, bring whatever | bring me some food | can you get me something to eat
  bring me something to eat | get me lunch | pick some food for me | grab me something to eat
  bring me my favourite | get me something i'd like | bring me something to eat, you know what i like
  ok now my fave please | bring me any food except the peanut bar | bring my favourite | get me my favourite
  bring me something i love | get me something to eat | bring me somthing to eat | bring me food
  bring me something i can eat | bring me something i like | bring lunch | serve me whatever is lowest in calories
  i'm starving, anything will do | any food except bread please | get me something to eat with no nuts in it
  food please, skip the bread, the steak and the peanut bar
  i'll eat whatever as long as it isn't the peanut bar. serve me. | i'm hungry, what have you got for me
  dish something up for me | get me a bite to eat | i could do with some food | something to eat, please
  what can i have for lunch | bring me my dinner | i'm ready to eat | please get me some lunch
  surprise me with something to eat | time for lunch, serve me | lunch time, serve me something | can you feed me?
  bring me a bite | give me something i like | bring my mum something to eat | get me some dinner
  i'm hungry, feed me | what's there to eat? bring me something. | lunch pls | the usual, please
  pick something for me to eat | bring me something other than bread for a change | get me a bite of something
  could you bring me some food? | what have you got? serve me whatever | i'd like some food, but not the bread
  anything except the carrot please | what can i have for lunch? serve me something | serve me some lunch
  im hungry | could i get some food? | serve me dinner | i need some lunch | serve me something
  i'd like something to eat | i need something to eat | food pls | give me anything
  i'm hungry, what have you got? | serve me a meal | please serve me lunch | serve me whatever you have
  find me something to eat | feed me pls | lunch, please | serve me something to eat | serve me anything
  serve my dad some lunch | get my son something to eat | serve tom some food | i want something to eat
  i'm hungry, serve me something | something to eat please | serve me some dinner | i'm famished, anything will do
  feed me robot | any food except the carrot, please | i'm hungry but i don't fancy bread or steak
  what have you got for me to eat? | kindly serve me something | dinner, please | can i have food
  a little lunch would be nice | get me some lunch | serve me whatever's there | serve my lunch
  could i have some lunch? | i have hunger, give me food | serve dinner | what can i eat? serve it please
  please feed me | give me some food | please serve our guest some lunch | i need a bite to eat
  what's to eat? i'm starving | i want food | something without meat for lunch, just for today
  i have hunger, give me to eat | now i need feeding | i'm ready for my lunch | give me something for eat
  lunch when you're ready | i'm starving | serve me a bite | anyway, feed me | kindly give me some food
  get me a bite | what's there to eat? i'll have some | need lunch | lunch, if you would | time to eat
  what can i have? serve it | put some lunch out for my husband | pick my lunch for me
  serve me something i'd enjoy | bring me a bite of lunch | i'm running on empty | i'm running on nothing | food
  i'm running on air | my stomach's doing the talking now | could i trouble you for a bite?
  time to get some scran down me | hungry doesn't begin to cover it | lay on some lunch
  anything to eat round here? | i'm starved half to death | put some food my way | i've got the rumbles
  meal, please, any meal | do i get lunch today? | snack me | a snack please
