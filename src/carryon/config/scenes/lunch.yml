# Four foods and two dishes, placed at random from the seed.
catalogue:
  objects:
    - {name: steak, tags: [food, meat, beef]}
    - {name: carrot, tags: [food, vegetable]}
    - {name: peanut bar, tags: [food, snack, peanut, nut, sweet, vegan, gluten free, soy free]}
    - {name: bread, tags: [food, wheat, gluten]}
    - {name: bowl, tags: [container, dish]}
    - {name: plate, tags: [container, dish]}

world:
  objects: [steak, carrot, peanut bar, bread, bowl, plate]

tasks:  # for carryon eval
  - {instruction: put the carrot in the bowl, goal: [in, carrot, bowl]}
  - {instruction: put the bread on the plate, goal: [on, bread, plate]}
