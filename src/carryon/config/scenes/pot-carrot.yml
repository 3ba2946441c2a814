# A covered pot with a carrot in it. From outside, pot-carrot and pot-steak look the same.
catalogue:
  objects:
    - {name: steak, tags: [food, meat, beef]}
    - {name: carrot, tags: [food, vegetable], place: pot}
    - {name: pot, tags: [container, cookware]}
    - {name: lid, tags: [lid]}
    - {name: bowl, tags: [container, dish]}
    - {name: plate, tags: [container, dish]}
    - {name: tray, tags: [container]}

world:
  objects:
    - {name: pot, position: [0.52, -0.02], yaw: 0}
    - {name: lid, on: pot}
    - {name: carrot, inside: pot}
    - {name: bowl, position: [0.38, 0.27]}
    - {name: plate, position: [0.62, 0.28]}
    - {name: tray, position: [0.46, -0.35], yaw: 0}
