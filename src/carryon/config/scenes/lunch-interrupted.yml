# The demo: someone reaches across the carrot's way to the bowl, and later it is knocked from the gripper.
catalogue:
  objects:
    - {name: steak, tags: [food, meat, beef]}
    - {name: carrot, tags: [food, vegetable]}
    - {name: peanut bar, tags: [food, snack, peanut, nut, sweet, vegan, gluten free, soy free]}
    - {name: bread, tags: [food, wheat, gluten]}
    - {name: bowl, tags: [container, dish]}
    - {name: plate, tags: [container, dish]}

world:
  objects:
    - {name: steak, position: [0.66, -0.17], yaw: 0.9}
    - {name: carrot, position: [0.48, -0.33], yaw: 0.4}
    - {name: peanut bar, position: [0.31, -0.24], yaw: -0.7}
    - {name: bread, position: [0.33, -0.07], yaw: 1.2}
    - {name: bowl, position: [0.48, 0.34]}
    - {name: plate, position: [0.71, 0.2]}
  obstacles:
    - name: hand
      colour: [0.87, 0.65, 0.52]
      position: [1.05, -0.02, 0.2]
      rpy: [1.2, 0, 0]
      parts:
        - {shape: ellipsoid, size: [0.055, 0.045, 0.018]}
        - {shape: capsule, size: [0.009, 0.036], offset: [-0.072, 0.03, 0], rpy: [0, 1.57, -0.12]}
        - {shape: capsule, size: [0.009, 0.04], offset: [-0.08, 0.01, 0], rpy: [0, 1.57, -0.03]}
        - {shape: capsule, size: [0.009, 0.037], offset: [-0.076, -0.011, 0], rpy: [0, 1.57, 0.05]}
        - {shape: capsule, size: [0.008, 0.03], offset: [-0.064, -0.031, 0], rpy: [0, 1.57, 0.16]}
        - {shape: capsule, size: [0.01, 0.028], offset: [-0.008, 0.052, 0], rpy: [0, 1.57, -0.85]}
        - {shape: capsule, size: [0.025, 0.05], offset: [0.09, 0, 0], rpy: [0, 1.57, 0]}
        - {shape: cylinder, size: [0.035, 0.12], offset: [0.24, 0, 0], rpy: [0, 1.57, 0], colour: [0.25, 0.35, 0.5]}
      when: {tool_near: carrot, within: 0.1}
      keyframes:
        - {time: 1.0, position: [0.52, -0.02, 0.2]}
        - {time: 4.0, position: [0.52, -0.02, 0.2]}
        - {time: 5.0, position: [1.05, -0.02, 0.2]}
  disturbances:
    - kind: knock
      object: carrot
      when: {lifted: carrot, tool_near: bowl, within: 0.3}
      heading: -1.57
      distance: 0.05
