# A shelf, a drawer and two identical cups. The built-in segmenter knows no furniture: use `simulator`.
catalogue:
  objects:
    - {name: cup, count: 2, tags: [dish]}
    - {name: sponge, tags: [cleaning]}
    - {name: plate, tags: [container, dish]}
    - {name: shelf, tags: [container, furniture]}
    - {name: drawer, tags: [container, furniture]}

world:
  mjcf: kitchen.xml
  objects:
    - {name: cup, on: shelf, position: [0.47, 0.33]}
    - {name: cup, position: [0.38, -0.02]}
    - {name: sponge, position: [0.52, 0.09]}
    - {name: plate, position: [0.66, -0.04]}

tasks:  # for carryon eval
  - {instruction: put the sponge on the plate, goal: [on, sponge, plate]}
  - {instruction: open the drawer, goal: [open, drawer]}
