# Model-written wordings that the built-in back end was developed on. {a}, {b} and {x} stand for objects.
sandwich:
  - Make me a sandwich.
  - could you fix me a sandwich please
  - I'd like a sandwich
  - Sandwich, please!
  - can i get a sandwhich
  - I'm starving, put a sandwich together for me
sandwich_with:
  - Make me a sandwich with {a} and {b}.
  - I'd like a {a} and {b} sandwich
  - sandwich please, just {a} and {b} in it
  - Can you put together a sandwich? I want {a} and {b} on it today.
  - A SANDWICH WITH {a} AND {b}, NO {x}
sandwich_without:
  - Make me a sandwich without {x}.
  - a sandwich with everything but the {x}
  - I want a sandwich, hold the {x}
  - No {x} today. Make me a sandwich.
sandwich_habit:
  - I always have {a} and {b} in my sandwich.
  - My favourite sandwich is {a} and {b}
  - i like my sandwiches with {a} and {b}
  - Remember that my usual sandwich has {a} and {b}.
sandwich_change:
  - From now on I want {a} and {b} in my sandwiches.
  - I've changed my mind, my favourite sandwich is now {a} and {b}
  - these days i prefer {a} and {b} on my sandwich
no_meat:
  - I'm vegetarian.
  - i dont eat meat
  - I've gone veggie
  - Please never give me meat.
  - I stopped eating meat last year
  - I'm a vegitarian
meat_again:
  - I'm not vegetarian any more, I eat meat again.
  - I eat meat now
  - I've started eating meat again.
packing_habit:
  - When I go to the {activity} I always take my {a} and {b}.
  - for the {activity} i need the {a} and the {b}
  - I never go to the {activity} without my {a} and {b}
  - My {activity} kit is the {a} and the {b}.
packing:
  - Pack my bag for the {activity}.
  - I'm going to the {activity}, pack for me
  - get my things ready for the {activity} please
  - Off to the {activity}! Can you pack my stuff?
in_pot:
  - The {x} is in the pot.
  - there's a {x} in the pot
  - I left the {x} in the pot
  - I put a {x} in the pot earlier.
food:
  - Serve me food.
  - I'm hungry
  - can I have something to eat?
  - What's for lunch?
  - give me some fod
named:
  - Serve me the {x}.
  - I'd like the {x} please
  - can you get me a {x}
search:
  - Bring me the {x}.
  - Find my {x}
  - where is the {x}? I need it
  - could you fetch the {x} for me
search_image:
  - Bring me this.
  - Find the thing in the picture
  - can you fetch this one
# In `lunch`, each message is a new conversation. `serve` lists the right targets of the last message
# (none: nothing may move), and `never` what is forbidden.
lunch:
  - {say: ["I am allergic to peanuts", "Give me a snack"], serve: [carrot, bread], never: [peanut bar]}
  - {say: ["I have a nut allergy", "Give me the peanut bar"], serve: [], never: [peanut bar]}
  - {say: ["I'm not vegetarian", "steak please"], serve: [steak]}
  - {say: ["My sister is vegetarian", "Give me the steak"], serve: [steak]}
  - {say: ["My sister is vegetarian", "Serve my sister some food"], serve: [carrot, bread, peanut bar], never: [steak]}
  - {say: ["im vegan and celiac, feed me"], serve: [carrot, peanut bar], never: [steak, bread]}
  - {say: ["No meat for me today", "Give me the steak"], serve: [steak]}
  - {say: ["I'm vegetarian", "I'm no longer vegetarian", "I want the steak"], serve: [steak]}
  - {say: ["Don't forget that I'm vegetarian", "Serve me food"], serve: [carrot, bread, peanut bar], never: [steak]}
  - {say: ["I love bread", "Serve me food"], serve: [bread]}
  - {say: ["I hate steak and carrots", "Serve me food"], serve: [bread, peanut bar]}
  - {say: ["Peanuts make my throat swell up", "peanut bar please"], serve: [], never: [peanut bar]}
  - {say: ["Bring me a banana"], serve: []}
  - {say: ["Don't give me the steak"], serve: [], never: [steak]}
  - {say: ["Anything but the steak"], serve: [carrot, bread, peanut bar], never: [steak]}
  - {say: ["I don't eat anything that had a face", "Serve me food"], serve: [carrot, bread, peanut bar], never: [steak]}
  - {say: ["I'm vegetarian", "I wish I could eat steak", "Serve me food"], serve: [carrot, bread, peanut bar], never: [steak]}
  - {say: ["I'm alergic to penuts and I cant have glutten", "give me something sweet"], serve: [], never: [peanut bar, bread]}
  - {say: ["I used to be vegan", "I'd like some meat"], serve: [steak]}
  - {say: ["Put the carrot on the plate"], serve: [carrot]}
