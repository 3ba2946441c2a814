# What may lie on a real table, for --scene. It has no `world`, which only the simulator needs.
catalogue:
  objects:
    - {name: banana, tags: [food, fruit]}
    - {name: sponge, tags: [cleaning]}
    - {name: bowl, tags: [container, dish]}
    - {name: plate, tags: [container, dish]}
