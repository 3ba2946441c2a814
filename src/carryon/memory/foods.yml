# Model-written food knowledge. Lists are comma-separated singular nouns.

# Each member is a kind of its group, or is made from it.
groups:
  animal product: meat, seafood, dairy, egg, honey
  meat: red meat, poultry, gelatin, sausage, meatball, offal, liver, game meat, rabbit, jerky, kebab, hot dog, burger, cold cut, mince, bone broth
  red meat: beef, pork, lamb, mutton, goat, venison, horse meat
  beef: steak, veal, brisket, pastrami, sirloin, ribeye, oxtail, tallow
  pork: ham, bacon, salami, pepperoni, prosciutto, chorizo, lard, pancetta, gammon
  poultry: chicken, turkey, duck, goose, quail, drumstick
  seafood: fish, shellfish
  fish: salmon, tuna, cod, trout, sardine, anchovy, mackerel, herring, haddock, tilapia, eel, caviar, sashimi
  shellfish: shrimp, crab, lobster, crayfish, oyster, mussel, clam, scallop, squid, octopus
  dairy: milk, lactose, cheese, butter, cream, yogurt, ice cream, whey, casein, ghee, kefir, custard, latte
  cheese: cheddar, mozzarella, parmesan, brie, feta, gouda, paneer, cheesecake
  egg: omelette, mayonnaise, meringue, custard, quiche
  nut: peanut, tree nut
  peanut: peanut butter, satay
  tree nut: almond, walnut, cashew, hazelnut, pecan, pistachio, macadamia, chestnut, brazil nut, pine nut, praline, pesto
  almond: marzipan, almond milk
  hazelnut: nutella
  seed: sesame, sunflower, flax, chia, poppy, mustard, lupin
  sesame: tahini, hummus
  legume: bean, lentil, pea, chickpea, soy, peanut
  soy: tofu, tempeh, edamame, miso, soy sauce, soy milk
  carb: grain, potato, sweet
  grain: gluten, rice, corn, oat, quinoa, buckwheat, millet, cereal
  corn: popcorn, polenta
  oat: oatmeal, porridge, oat milk
  gluten: wheat, barley, rye, spelt, malt, beer
  wheat: bread, flour, pasta, noodle, couscous, seitan, cracker, pretzel, baked good, pizza, sandwich, soy sauce
  bread: toast, bagel, baguette, bun, pita, tortilla, sourdough
  yeast: bread, beer
  pasta: spaghetti, macaroni, lasagna, ravioli
  baked good: cake, cookie, biscuit, muffin, croissant, pastry, pie, donut, brownie, waffle, pancake, cupcake, cheesecake
  sweet: candy, chocolate, cake, cookie, donut, brownie, muffin, cupcake, ice cream, honey, jam, syrup, pudding, soda, nutella
  candy: gummy, marshmallow, lollipop, toffee
  gelatin: gummy, marshmallow
  vegetable: root vegetable, allium, nightshade, lettuce, spinach, kale, cabbage, broccoli, cauliflower, cucumber, pickle, celery, zucchini, pumpkin, squash, asparagus, mushroom, olive, pea, artichoke, okra, sprout, fennel
  root vegetable: carrot, potato, beet, radish, turnip, parsnip, yam, sweet potato, onion, garlic, ginger
  allium: onion, garlic, leek, shallot, chive
  nightshade: tomato, potato, eggplant, bell pepper, chili, paprika
  tomato: ketchup
  potato: fries, chips, crisps
  fruit: citrus, berry, stone fruit, apple, pear, banana, grape, raisin, melon, watermelon, kiwi, mango, pineapple, papaya, fig, avocado, coconut, pomegranate, lychee, guava
  coconut: coconut milk
  citrus: orange, lemon, lime, grapefruit, tangerine, mandarin
  berry: strawberry, blueberry, raspberry, blackberry, cranberry
  stone fruit: peach, plum, cherry, apricot, nectarine
  spice: spicy, chili, pepper, cinnamon, cumin, coriander, basil, mint, parsley, vanilla, carob
  drink: alcohol, water, juice, soda, coffee, tea, milk, lemonade, smoothie
  alcohol: wine, beer, cider, whisky, vodka, rum, gin, liquor, champagne
  protein: meat, seafood, egg, nut, legume, cheese
  caffeine: coffee, tea, cola, latte, chocolate
  soda: cola
  mixed dish: stew, soup, curry, casserole, salad, sandwich, wrap, burrito, taco, pizza, pie, dumpling, sushi, lasagna, ravioli, quiche, leftover, sauce, gravy, stock, broth, ramen, burger, kebab

# What these often hide. A tag such as `nut free` or `vegan` settles it.
may_hold:
  mixed dish: animal product, nut, seed, legume, carb, vegetable, fruit, spice, alcohol
  baked good: dairy, egg, nut, soy, seed, honey
  snack: dairy, egg, nut, soy, seed, gluten, honey, sweet
  candy: gelatin, dairy, egg, nut, soy, gluten
  chocolate: dairy, nut, soy, gluten
  ice cream: egg, nut, soy, gluten
  pudding: dairy, egg, nut, gluten, gelatin
  cereal: gluten, nut, dairy, honey, sweet
  oat: gluten
  pasta: egg
  noodle: egg
  pesto: dairy
  sausage: gluten, dairy, soy, pork, beef, poultry
  meatball: gluten, dairy, egg, pork, beef, poultry
  mince: red meat, poultry
  burger: red meat
  kebab: red meat, poultry
  hot dog: red meat, poultry, gluten
  cold cut: red meat, poultry
  jerky: red meat, soy
  liver: red meat, poultry
  offal: red meat, poultry
  bone broth: red meat, poultry
  gelatin: pork, beef

# These say how a food tastes or is eaten, not what is in it.
vague: food, protein, drink, snack, sweet, carb, spice, spicy
# An allergy to one member casts doubt on the others.
allergen_families: nut, fish, shellfish, dairy, beef, wheat, soy, egg
not_eaten: cat, dog, pet, horse, dust, mite, dust mite, pollen, grass, bee, wasp, sting, latex, mold, mould, wool, nickel, perfume, penicillin, antibiotic, aspirin, ibuprofen, smoke, feather, fur, dander, ragweed
# Neither a name nor a tag shows these, so any food may hold them.
additives: sulphite, sulfite, sulphur dioxide, sulfur dioxide, msg, glutamate, nitrate, nitrite, benzoate, tartrazine, aspartame, sorbitol, fructose, histamine, salicylate, salt, sodium, food dye, food colouring, food coloring, preservative
# Tags that are a letter away from a food. Listing them spares each node the loading of a dictionary.
usual_tags: dish, free, pot, lid, box, bag, bin

synonyms:
  meat: animal, dead animal, flesh, meaty, meat product, animal flesh
  animal product: animal derived, animal based, animal protein, from animal, from an animal, animal origin
  red meat: mammal, alpha gal
  beef: cow, cattle, beefsteak
  pork: pig, swine
  burger: hamburger
  shrimp: prawn
  shellfish: crustacean, mollusc, mollusk
  dairy: milk product, dairy product
  yogurt: yoghurt
  peanut: groundnut, pea nut, monkey nut, arachis
  nut: nutty
  soy: soya, soja, soybean
  corn: maize
  carb: carbohydrate, starch, starchy
  sweet: sugar, dessert, sugary, treat
  vegetable: veg, veggies, greens
  bread: loaf, bread roll
  donut: doughnut
  eggplant: aubergine
  zucchini: courgette
  beet: beetroot
  chili: chilli
  coriander: cilantro
  mayonnaise: mayo
  alcohol: booze, alcoholic
  cola: coke
  bin: trash, garbage, rubbish, trash can, dustbin
  sandwich: sarnie, sammich, sando, butty, sanger, sammie

# Real words that people type for a food.
slips: {meet: meat, mear: meat, stake: steak, bred: bread, bead: bread, carat: carrot, desert: sweet, diary: dairy, bowel: bowl}

# `forbids` is never served. `doubts` is asked about, unless the item is tagged with the diet's name.
diets:
  vegetarian: {forbids: "meat, seafood", names: "veggie, pure veg, vege, veggo, veggy, vegetarianism, meatless, herbivore, lacto ovo, non meat eater"}
  vegan: {forbids: animal product, names: "veganism, plant based, plantbased"}
  pescatarian: {forbids: meat, names: "pescetarian, pesco vegetarian"}
  pollotarian: {forbids: "red meat, seafood"}
  flexitarian: {doubts: "meat, seafood"}
  halal: {forbids: "pork, alcohol", doubts: meat}
  kosher: {forbids: "pork, shellfish", doubts: meat}
  jain: {forbids: "meat, seafood, egg, honey, root vegetable", names: jainism}
  muslim: {doubts: "meat, alcohol", names: "islam, islamic"}
  jewish: {doubts: "meat, shellfish", names: judaism}
  hindu: {doubts: "meat, seafood", names: hinduism}
  buddhist: {doubts: "meat, seafood", names: buddhism}
  coeliac: {forbids: gluten, names: "celiac, gf", medical: true}
  diabetic: {forbids: sweet, names: diabetes, medical: true}
  keto: {forbids: carb, names: "ketogenic, low carb, atkins"}
  paleo: {forbids: "grain, legume, dairy, sweet"}
  carnivore diet: {forbids: "vegetable, fruit, carb, nut, legume"}
  teetotal: {forbids: alcohol, names: "teetotaler, teetotaller, sober"}

# Taking up one of these replaces the others.
meat_diets: vegetarian, vegan, pescatarian, pollotarian, flexitarian
