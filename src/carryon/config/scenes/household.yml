# The catalogue names everything that the simulator knows. The world holds some of it, at random.
catalogue:
  objects:
    - {name: steak, tags: [food, meat, beef]}
    - {name: carrot, tags: [food, vegetable]}
    - {name: peanut bar, tags: [food, snack, peanut, nut, sweet, vegan, gluten free, soy free]}
    - {name: bread, tags: [food, wheat, gluten]}
    - {name: bowl, tags: [container, dish]}
    - {name: plate, tags: [container, dish]}
    - {name: apple, tags: [food, fruit]}
    - {name: banana, tags: [food, fruit]}
    - {name: cheese, tags: [food, dairy, milk]}
    - {name: cup, tags: [drinkware]}
    - {name: can, tags: [drink, soda]}
    - {name: sponge, tags: [cleaning]}
    - {name: lid, tags: [lid]}
    - {name: pot, tags: [container, cookware]}
    - {name: tray, tags: [container]}

world:
  objects: [apple, banana, cheese, cup, can, sponge, bowl, tray]
