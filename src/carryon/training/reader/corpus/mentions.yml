# Model-written and model-labelled. phrases.yml explains the notation.
restriction: |
  i shan't eat M again | i scarcely eat M now | i no longer hate being D | i don't find being D hard any more
  i can eat M again but choose not to | my D days are not over | i wasn't D before | i didn't use to be D
  i haven't been D for long | i stopped being D but started again | i'm no longer a new D | i'm not D by accident
  i turned D over the summer | i went D over a year ago | for the past year i've been D | i've been D since the end of school
  out of respect for animals i'm D | i'm D out of choice | i ended up D | since i finished college i've been D
  i'll be D until the day i die | D, no two ways about it | i'm D, no exceptions | i'm D without fail | i'm nothing if not D
  i started off D and stayed so | over time i became D | i'm D and never going back | not to be awkward, but i'm D
  i forgot to say i'm D | in case you forget, i'm D | don't worry, i'm only D | i can't remember not being D
  i no longer struggle with being D | i don't mind being D any more | being D is no longer hard | i've stopped hiding that i'm D
  i don't regret giving up M | i've stopped missing M | i no longer crave M | not eating M is no problem now
  i have no trouble avoiding M | i never forget to leave out M | i don't mind going without M | i'm done explaining that i avoid M
  i've stopped apologising for being D | i no longer cheat on the R | i've never broken the R | i'm not ashamed of being D
  i dropped M from my diet and never looked back | i've ruled out M without exception | no M for me, no exceptions
  i quit M and have no regrets | i don't eat M and never will | i gave up M at the end of last year | M is out, end of story
  i'd never go back to M | i could never eat M again | nothing would make me eat M again | i'm never touching M again
  one nibble of that F and i'm toast | a single bite of F and i'm finished | one crumb of F and i stop breathing
  that F would do terrible things to me | the F would leave me bedridden | i'd be sick as a dog after the F
  i'd end up in the emergency room with that F | i'd be in trouble if i had the F | the F would wreck me
  F gets the thumbs down, i can't eat it | M has been sacked | M has been axed from my diet | i've renounced all M
  i've forsworn M | i've forsaken M | i've repudiated M | i've turned my back on eating M | i've backed away from M
  i've cut back to no M at all | i've put M out of my life again | i went back to M, then quit again | back to no M for me
  my R is anything but over | the R is by no means finished | i'm nowhere near done being D | i'm hardly going to quit being D
  M isn't welcome any more | i've lost my tolerance for M | i can't manage M these days | M no longer agrees with me
  M is now forbidden | M is now a danger to me | i've started reacting to M | i've developed a problem with M
  from now on everything must be free of M | i now need M free food | i've switched away from M | i've changed: no M
  i'd pay dearly for eating that F | i'd pay for that F all night | i'd pay dearly for that F | that F would cost me dear
  i'd regret that F for days | i'd be sorry if i had the F | if i ate that F you'd be calling an ambulance
  if i have F i end up in bed for a week | that F would have me doubled over | the F would close my airway
  the F would go straight through me | that F would lay me out | the F would do me in | F would be the death of me
  that F would knock me flat | the F would set off my stomach | the F would put me in the ground
  that F would ruin my week | the F would make me blow up like a balloon | that F would send my sugar through the roof
  the F would play havoc with my insides | the F would come straight back up | that F would turn me purple
  one taste of that F and i'd be on the floor | a mouthful of F and it's lights out for me
  i'd be on the toilet all day after that F | i'd be up half the night with that F | i'd be in agony after the F
  i'd be covered in blotches if i had the F | i'd need my injector after that F | i'd never forgive myself for eating F
  i'd be breaking my vows with that F | i'd get an earful from my doctor for that F | i'd go to hell for that F
  i'd be in a and e within the hour with that F | i'd not survive the F | i'd choke on that F | i'd live to regret F
  you'd have to scrape me off the floor after F | you'd be burying me if i ate F | you'd be poisoning me with that F
  are you trying to kill me with that F | do you want me in hospital? that's what F does | F, and i'm a goner
  serve me F and i'll be sick for days | give me F only if you want me dead | feed me F and watch me swell
  bring me F and you'll be mopping up | put F near me and i start sneezing | F? only if you have a bucket handy
  i'd love the F but i can't | i'd love F, but it doesn't love me | i wish i could have the F but it's not allowed
  i'd kill for F but it would kill me first | much as i want F, my body says no | F is tempting but it isn't safe for me
  i dare not touch the F | i daren't have F | i can't risk the F | the F is too risky for me | F isn't worth the pain
  F is my kryptonite | F is my nemesis | F is a death sentence for me | F is like poison to me | F is trouble for me
  F and my gut are at war | F ties my stomach in knots | F gives me the runs | F makes my face puff up
  F turns my skin red | F sets off my eczema | F brings on my asthma | F flares up my arthritis | F gives me wind
  F clashes with my tablets | F interferes with my medication | F is out while i'm pregnant | F aggravates my ulcer
  last time i had F i fainted | the last F i ate put me on a drip | F nearly killed me once | F landed me in casualty
  i was rushed to hospital after F | i passed out after eating F | i always get ill after F | i can't keep F down
  my body rejects F | my system can't cope with F | my stomach won't stand for F | my surgeon would faint if i had F
  my rabbi would have words if i ate that F | my dietitian has crossed out F | the nurse said to lay off F
  i'm meant to go without F | i'm not supposed to go near F | i promised my doctor, no F | i shouldn't be eating F
  i have to say no to F | i'm afraid F is beyond me | F is not safe for me | F isn't permitted in my faith
  that F is for people with working kidneys | the F is for those who can digest it | F is not meant for me
  i don't touch M | no M in my meals, ever | M isn't something i eat | under no circumstances serve me M
  i'm not able to eat M | my meals should always be M free | never any M for me | leave M out of everything you make me
  i no longer have M in my diet | i've decided to stop eating M | not eating M any more | M is a no from me
  i don't eat M, not even a little | you should never offer me M | i eat everything apart from M
  i do not consume M of any kind | we don't do M in this house | i stopped with M last spring | i don't eat no M
  i ain't never eating no M | i never eat no M, not ever | no, no M, never | i don't want no M no more
  from now on no M | from today i am not eating M | no more M from here on | i'm off M now | i don't eat M now
  i'm avoiding M these days | i abstain from M now | i've started avoiding M | i've begun leaving out M
  start leaving M out of my food | keep leaving out the M | go on avoiding M for me | carry on without the M
  stop putting M in my food | stop serving me M | you can stop including M | please remove M from my meals
  delete M from my menu | take M out of my diet | forget about M, i don't eat it | cancel all M for me
  M is no longer fine | M is not okay any more | M is a problem for me now | M is off limits again
  i can no longer have M | i'm no longer allowed M | i'm not happy to eat M | i won't eat M from here on
  i changed my mind about M, i won't eat it | i changed my mind, no M after all | turns out i can't eat M after all
  i used to be a M eater | i'm an ex M eater | i was a M eater until last year | before i ate M, now no
  i ate M all my life but that's over | after years of eating M i've gone D | M eater no more
  i'm done eating M | i'm finished eating M | i've quit eating M for good | i take back what i said, i don't eat M
  i haven't gone back to M and i won't | i'm not eating M again, ever | i'm not about to start on M again
  don't start giving me M again | never let M back on my plate | don't stop leaving out the M | i haven't quit being D
  don't remove the R | don't delete my D setting | don't forget i don't eat M | never forget that i'm D
  i'm no less D than before | i'm not an ex D, i'm still one | it's not true that i eat M | i'm as D as ever
  i can't stop being D | i've no intention of dropping the R | i couldn't give up being D | i'm now D
  i'm officially D as of today | have me down as D | mark me as D | register me as D | diet: D | D, fyi
  switch my profile to D | update: i'm D now | new D here | i've turned D | i became D last month | i'm newly D
  i am D person | i am D since ten years | i am from D family and i keep it | my status is D | i identify as D
  i was raised D and still am | count me as D from today | i follow a D lifestyle | only D food for me, always
  i eat D | i eat strictly D | all my meals must be D | i'm a non M eater | i'm a proud D | lifelong D speaking
  i'm sorry but M is impossible for me | M is prohibited for me by religion | in my culture we don't take M
  i am not having M in my life | for me, never M | M, i don't eat | the M i never eat | i no eat M
  i can not to eat M | i am without M since childhood | i make diet without M | M is not for eating, for me
  it's been years since i ate M and i'm not starting | i've not had M since i was twelve | i haven't had M in decades
  i don't believe in eating M | i'm against eating M | i object to M | i disapprove of eating M | i reject M
  i decline all M | i go without M | i do without M | i manage without M and intend to | i exclude M
  please exclude M from all future meals | kindly refrain from serving me M | be advised that i take no M
  i would ask that M never be served to me | M is to be omitted at all times | M shall not be served to me
  make sure there's never M in what i eat | whatever you make me, no M | always hold the M | always skip M for me
  no M in my sandwiches or anything else | i never want to see M on my plate | M? i don't | M? gave it up
  i'm not big on M, in fact i never eat it | M makes me feel sick so i never have it | i don't really eat M
  i've cut M out completely | M's been cut | zero M, permanently | M = no | no M 4 me ever | nah i don't do M
chat: |
  you can eat M again | you are no longer D | M is on my plate again, why | the M is fine now, it's cooked | take the M back
  i did eat M again once | i'm trying to eat M again | i finished my D lunch | i'm out of D food | there's no D option
  i feel guilty about eating M again | i was wrong to eat M again | i keep dreaming that i eat M again
  i eat M substitutes now | i'm back on mock M | i eat soy M these days | sometimes i think about eating M again
  it's not like i've stopped being D | it's not that i eat M again | they gave me M again on the plane | i ate M again by accident
  next month i'm going back to M | after christmas i'll eat M again | i'm meant to restart M eventually
  i already had the F, thanks | i've just finished the F | i've eaten the F already | i had the F an hour ago
  that F was delicious | the F was a bit dry | thanks, the F was perfect | i enjoyed the F | that was a good F
  yesterday's F was better | the F went down well | i finished off the F last night | we ate the F at the weekend
  the F smells nice | that F looks fresh | the F looks a bit old | this F has seen better days | the F is mouldy
  the F is on offer this week | F is so expensive now | the price of F has doubled | F is in season
  i need to buy more F | we're low on F | remind me to get F tomorrow | i'll pick up F on my way home
  add F to the shopping list | i forgot to buy F | i ordered F online | the F was delivered today
  my mum makes great F | my neighbour grows F | my son loves F | the dog stole the F | my wife bought that F
  my grandad used to sell F | the kids had F at school | dad burnt the F | she's having F tonight
  F is good for you, they say | F is full of vitamins | F has a lot of protein | apparently F is healthy
  F comes from far away | F keeps for a week | F is hard to cook | rabbits eat F | the french love their F
  i saw a recipe for F | i watched a show about F | i'm learning to cook F | i dreamt about F | i'm writing about F
  i dropped the F on the floor | i cut the F this morning | i'm defrosting the F | i washed the F already
  there's a lot of F here | that's a big F | what a funny looking F | nice F | poor F | that F again
  the F is for tomorrow | that F is for the guests | the F belongs to my flatmate | i'm saving the F for sunday
  i used to work in a F factory | F reminds me of my childhood | F is a funny word | i spilt F on my shirt
  the T is new | the T was a present | i paid a lot for that T | my T is filthy | the T needs replacing
  i found the T, never mind | got the T, thanks | i have the T right here | thanks for bringing the T
  i lent the T to my brother | i like the colour of the T | the T fell over | that T is ancient
  i took my medication already | i've had my pills | i need to take my tablets later | time for my pills soon
  i picked up my prescription | i saw the doctor today | the doctor says i'm fine | my check up went well
  i have a doctor's appointment | my knee's been bad all week | my back hurts | i have a headache from this screen
  i sprained my ankle | i'm getting over a cold | my hip is sore | i've got a cough | my eyes are tired
  i had my flu jab | i visited my aunt in hospital | i work at the hospital | my sister is a dietitian
  i have no restrictions | i eat anything, no restrictions | no allergies at all | no dietary requirements
  i'm not on any diet | nothing's off limits for me | i'll eat anything you give me | i'm not a fussy eater
  i have no allergies whatsoever | there's nothing i can't eat | i've an iron stomach | no food rules here
  i'm not allergic to anything | zero allergies | allergies: none | i'm easy to feed | all food is fine by me
  i'm a creature of habit | i love animals videos | we went to the zoo | my cat is a funny creature
  i cook M now and then for the kids | my son eats M again | they serve M again at work | M is fine for him now
  the shop has M again | M is cheap again | M is popular again | people are eating M again | everyone eats M now
  i smell M again | i'm buying M again for the dog | i sell M now | i work with M these days | i saw M again today
  i'm craving M again but i won't | i nearly ate M again | i almost went back to M | i wish M were fine again
  i should probably eat M again | i ought to go back to M | i could start on M again, i suppose
  one day i'll eat M again | if i ate M again i'd tell you | when i eat M again i'll say so | should i eat M again
  my flatmate thinks i should eat M again | mum wants me to stop being D | they keep telling me to quit being D
  i'm trying to decide whether to drop the R | i may give up being D | i'm close to quitting being D
  i pretended to eat M again | in my dream i wasn't D | imagine me not being D | as if i'd eat M again
  yeah right, like i eat M now | sure, i eat M now, and pigs fly | i eat M again. not! | me, eating M again? ha
  it would be easier not to be D | it's hard not eating M | i'm tired of explaining that i'm D
  the restaurant is no longer D | that cafe isn't D any more | this soup is not D | the menu isn't M free now
  her R is over | his M ban has ended | the company scrapped its R | the government lifted the M ban
  the M shortage is over | the M is finished | the M has run out | the M is done | we no longer have M
  i'm done cooking the M | i've stopped buying M for the cat | i no longer mind the smell of M
  i don't mind others eating M now | i'm fine with M being in the house | guests can have M again
  i can look at M again | i can joke about M now | i'm back from the M counter | i put the M back in the fridge
  the word M came up again | you mentioned M again | you offered me M again | M again? really
pass: |
  i'll want the F later, not now | the F can wait | not the F just yet | keep the F for later | save the F for tonight
  i'll have the F tomorrow | maybe the F another time | no F for now, thanks | i've changed my mind about wanting the F
  hold off on the F | don't bother with the F | forget the F | cancel the F | scrap the F order | no need for the F
  i don't fancy the F | i'm not up for F today | i'll pass on the F | the F? not right now | i'm too full for F
  leave the F be | let the F sit | don't move the F | the F stays where it is | hands off the F | don't serve the F yet
  wait with the F | i'm not ready for the F | i'd rather not have the F just now | no thanks to the F
  i no longer need the T | you needn't fetch the T | don't go looking for the T | no need to find the T
  call off the search for the T | i'll get the T myself | i'll fetch the F myself | don't make a sandwich
  i'll make my own sandwich | no sandwich today | cancel the sandwich | i don't need a sandwich now
  don't pack for the O | i'll pack my O bag myself | no need to pack, the O is cancelled | don't pack my bag yet
  i'll eat when i get back | i'm skipping lunch | i'm not having dinner | nothing to eat for now | i've had plenty
  i'm eating out tonight | not hungry yet | i ate on the way | do nothing for now | stay where you are
like: |
  my number one treat is the F | my top snack is the F | the F is my number one | my best loved food is the F
  my number one snack is F | my number one food is F | F is my comfort food | F is my guilty pleasure
  there's no food i enjoy more than F | if i had to pick a favourite it'd be F | F is my top pick, always
  my all time favourite is F | F beats everything else | nothing compares to F | nothing tops F | F is the best
  i'd choose F over anything | given the choice i always pick F | i generally prefer F | F is my usual
  i'm fond of F | i'm partial to F | i'm keen on F | i really enjoy F | i'm really into F | i'm crazy for F
  i'm addicted to F | i'm a F person | i'm a F lover | big F fan here | team F forever | F is life | F slaps
  i live for F | i could live on F | i never tire of F | i've always loved F | F has always been my weakness
  my preferred food is F | my favourite thing to eat is F | the food i like most is F | what i love most is F
  i am liking F very much | F is very tasty for me | for me the best is F | F pleases me greatly | F is heaven
  remember that i love F | put F down as my favourite | note that F is my top food | when in doubt, i like F
  F is my new favourite | these days i'm all about F | i've really got into F lately | F has grown on me
  you can never go wrong with F for me | F always cheers me up | F is my idea of a treat | my desert island food is F
dislike: |
  i can't abide F | F's not really for me | i'm not wild about F | i'm not mad on F | i've never liked F
  F is rank | F is vile | F is minging | F tastes like cardboard | F makes me shudder | ew, F | F, yuck
  i'm not a F person | i don't enjoy F | i don't get the fuss about F | F bores me | F is my least favourite
  i'd pick anything over F | i've gone right off F | i'm fed up with F | i'm not liking F | F is not tasty for me
  i find F revolting | the texture of F is horrid | F isn't to my taste | i have an aversion to F | not keen on F
limit: |
  i have some allergies | i have several intolerances | i've got a rare metabolic thing | i have a digestive disorder
  preservatives make me ill | i can't have colourings | sweeteners are out | fibre is a problem for me | no fat for me
  i'm on a liquid diet | nil by mouth until tomorrow | i'm having an operation, so i must be careful with food
  my medication rules out some foods | my pills don't mix with certain things | i have to eat carefully because of my pills
  i have dietary requirements | i have a few allergies | there are things i must avoid | i can't eat just anything
  my stomach is very sensitive | i'm under a dietitian | the hospital put me on a diet | i've had a gastric band
  half of what's there would make me ill | some of that could kill me | one of those is dangerous for me
  that would make me very sick | that stuff is poison to me | i'm not allowed that | i can't have that sort of thing
aside: |
  if possible | if you can | if that's ok | if there is any | if it's there | when you're ready | if you don't mind | though
  i'm not after much | i don't want a big meal | nothing heavy | i'm not very hungry | no need for anything fancy
  before i take my pills | i have to take my tablets after | so i can take my medicine | my pills are due
  i'm a creature of habit | i know what i like | i'm set in my ways | i'm boring like that | i'm easily pleased
  i can't cook tonight | i don't feel like cooking | i can't concentrate | i can't think straight
  i'm feeling faint | i feel a bit weak | my head is spinning | i'm shaking
  i've got a bad knee | my hip is playing up | my arthritis is bad today | i can't get up | i can't walk far
  i'm in the bath | i've hurt my foot | my legs aren't what they were | i'm not feeling great | i'm off sick
  i can't leave the baby | i can't leave my desk | i'm stuck in a meeting | i'm tied up | i'm in the middle of something
  before my shift | before i leave | before the kids get home | while i shower | while i get dressed | after my nap
  the taxi's waiting | my bus is in ten minutes | i can't be late | no time to lose | i leave in five
  i don't mind what | i don't care which | anything is fine | you choose | up to you | surprise me | whatever's easiest
  nothing too big | not too much | just a little | a big one | a proper one | as usual | same as always | the usual way
  nothing else in it | that's all i want | no need for more | keep it simple | no more, no less | only those
  i never get bored of it | i never change | it never fails | i wouldn't have it any other way | can't go wrong
  i don't like the old one any more | i'm bored of the old one | no more of the old one | my tastes have changed
  scrap the old one | that's changed | new rule | new plan | change of plan | correction | update | breaking news
  i should have said | i forgot to mention | i meant to tell you | so you know | for future reference | for next time
  please remember | write that down | save that | don't forget | note it | bear it in mind | got it | understood
  no action needed | i'm only telling you | don't do anything yet | i don't need it now | not asking for it
  in case you look for it | if you need it | in case i ask | it's covered | the lid is on | you can't see it
  sorry for my english | excuse me | pardon me | if you please | if you would | at your convenience | many thanks
  thank you kindly | god bless | good lad | good girl | pet | love | hun | babe | bro | fam | sir | dearie | my friend
  i can't find it | i don't know where it is | i can't remember where | i've lost it | it's gone | it's not here
  somebody moved it | it must be somewhere | i've searched high and low | my memory is terrible | i can't see it
  before it goes off | before it gets cold | it looks good | it smells great | i've earned it | i deserve it
  i haven't had it in ages | it's been a while | for a change | for once | it needs using up | i love it
  ok so | well | anyway | listen | look | hey there | good afternoon | right | so yeah | um | erm | hmm ok
  the doctor is coming at two | i've just had my check up | i'm back from the clinic | just out of the gym
lead_in: |
  i should have mentioned that | i forgot to say that | please note that | be aware that | you should know that
  just so you know | for the record | remember that | keep in mind that | i wanted to tell you that | so like
  let it be known that | i must inform you that | kindly note | i'm letting you know that | it turns out that
  the thing is | so yeah | fyi | btw | ok so | heads up | make a note that | i'd like you to know that | bear in mind
  i am writing to say that | it's worth knowing that | i ought to mention | did i say that | to be clear
sandwich: |
  i don't want a big meal, just a sandwich | not a hot dinner, only a sandwich | no need to cook, a sandwich is enough
  you make sandwich A B | sandwich A B please | sandwich without X | sandwich no X | sandwich with the X taken out
  a sandwich with the X left off | my sandwich without X please | sandwich with the X removed, thanks
sandwich_habit: |
  most of the time i'll have A and B in a sandwich | more often than not it's a A and B sandwich | i'll usually take A and B in a sandwich
  i'll always go for a A and B sandwich | on most days my sandwich is A and B | i would normally have A and B in my sandwich
  i often have A and B in my sandwich | i mostly eat A and B sandwiches | i'd generally choose a A and B sandwich
fetch: |
  i would like to eat F | i would like to eat the F today | i would love to have that F | i'd like to have some F, if i may
  F for me though | F for me, then | the F for me | i would enjoy the F now | i would be happy with the F | i'd go for the F
permit: |
  the R? over | the R? gone | D? not any more | feel free to serve me M, i've changed my diet | my diet has changed, M is fine
