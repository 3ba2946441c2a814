# Model-written clauses from which the intent classifier learns. @ stands for any food.
restriction: |
  i can not eat @ | @ makes me ill | @ is bad for my health | my doctor says i must stay off @ | @ is forbidden to me
  my faith does not permit @ | i gave up @ | keep @ away from me | @ does not agree with me | @ sends me to hospital
  i have a problem with @ | @ is a no go | @ is out of the question | eating @ is wrong | i have cut @ from my diet
  my body can not process @ | @ wrecks my stomach | @ gives me trouble | i steer clear of @ | i am boycotting @
  @ triggers my condition | i have to be careful with @ | @ is not an option | i swore off @ | @ is murder
  i have not eaten @ in years | my days of eating @ are over | i end up in the emergency room after @ | @ and i do not get along
  there are foods i can not eat | i am on a special diet | i have to watch what i eat | my doctor has limited my food
  i do not eat anything that was alive | my religion has rules about food | i have a medical condition
  certain foods make me sick | i only eat what grows in the ground | i am not allowed solid food | i have kidney disease
  i must keep my salt down | i take medication that interacts with food | i have high blood pressure | i am having surgery
  i object to killing for food | nothing that had a heartbeat | my gut is delicate | i am watching my weight
  @ does a number on my gut | @ knocks me out | i left @ behind | i said goodbye to @ | @ is history for me | i pass on @ always
  i stick to greens | cruelty free only | @ is haram | @ is a trigger for me | i have a thing about @ | i live without @
  i refuse to eat living creatures | i eat clean | my stomach is upset | i have an autoimmune disorder
dislike: |
  i hate @ | @ is disgusting | @ tastes awful | i am not fond of @ | @ is not my cup of tea | i could do without @
  @ puts me off | i find @ boring | @ sucks | i would pass on @ | the taste of @ is unpleasant | @ is overrated
  ugh @ | @ is the worst | @ grosses me out | i lost my taste for @
like: |
  i love @ | @ is my favourite | @ is great | i am a big fan of @ | @ tastes wonderful | i could eat @ every day
  @ makes me happy | i have a weakness for @ | i am obsessed with @ | @ is amazing | i always go for @ | @ rocks
  i have come to enjoy @ | i have warmed to @ | @ is fine by me | i get on well with @ | @ is good for me | @ is my jam
  i have a soft spot for @ | @ is my first choice | yum @ | i am mad about @
want: |
  give me @ | i want @ | @ for me | i will go with @ | @ would hit the spot | time for @ | @ it is | i am after @
  one @ coming my way | any chance of @ | i choose @ | @ for lunch | is it possible to get @ | i feel like eating @
  i will take @ | @ looks good to me | hook me up with @ | @ would be perfect | i could demolish @ | @ now | @ thanks
  is @ available | going with @ | i pick @ | let it be @ | @ sounds like a plan | @ is calling my name | i am ordering @
  send @ my way | @ will do | i would not mind @ | slide @ over here
hunger: |
  i am hungry | serve me food | it is time for lunch | my stomach is growling | what is there to eat | i need a meal
  i have not eaten all day | i could eat a horse | ready for dinner | i have the munchies | lunch time | i skipped breakfast
  something to fill my belly | i have an appetite | let us eat | my tummy is empty | i need some fuel | dinner
other: |
  i had @ yesterday | i bought @ at the shop | @ is on the table | @ looks expensive | how much does @ cost | @ is getting cold
  i cooked @ last week | we are out of @ | the shop sells @ | that is a picture of @ | i ate @ earlier | who left @ here
  good morning | how are you | it is raining | what a nice day | my name is sam | i work as a teacher | i am tired
  tell me a joke | what time is it | i am going out | i got back from work | thank you so much | i like music
  i changed my mind | i am in a hurry | you are a good helper | i live in a flat | i have a meeting | that was tasty
  i am full | i already ate | do not worry | listen carefully | remember this | i have some news | keep that in mind
  turn on the light | i am not sure | i do not know | i have a question | for your information | i made a mistake
  i have two children | i am thirty years old | it has been a long day | it is serious | for years | i am back from the gym
  lovely weather | the food was great | i had a big lunch | it was a tiring trip | i just woke up | that is all | sounds good
  do not move | wait a moment | i do not mind | you choose | i am new here | take note | things have changed
