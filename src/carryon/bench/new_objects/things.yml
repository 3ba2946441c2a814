# Things that the built-in network was never trained on, as a scene's obstacle parts, standing on z = 0.
# Several share a colour with each other, or with a household object.
rubber duck:
  - {shape: ellipsoid, size: [0.04, 0.028, 0.024], offset: [0, 0, 0.024], colour: [1.0, 0.85, 0.1]}
  - {shape: sphere, size: [0.019], offset: [0.022, 0, 0.058], colour: [1.0, 0.85, 0.1]}
  - {shape: ellipsoid, size: [0.013, 0.01, 0.004], offset: [0.044, 0, 0.055], colour: [0.95, 0.35, 0.05]}
  - {shape: capsule, size: [0.003, 0.015], offset: [0.03, 0, 0.065], rpy: [1.57, 0, 0], colour: [0, 0, 0]}
toy car:
  - {shape: box, size: [0.05, 0.022, 0.011], offset: [0, 0, 0.019], colour: [0.85, 0.1, 0.1]}
  - {shape: box, size: [0.024, 0.02, 0.009], offset: [-0.006, 0, 0.039], colour: [0.6, 0.8, 0.95]}
  - {shape: cylinder, size: [0.012, 0.028], offset: [0.03, 0, 0.012], rpy: [1.57, 0, 0], colour: [0.08, 0.08, 0.08]}
  - {shape: cylinder, size: [0.012, 0.028], offset: [-0.03, 0, 0.012], rpy: [1.57, 0, 0], colour: [0.08, 0.08, 0.08]}
screwdriver:
  - {shape: capsule, size: [0.014, 0.025], offset: [-0.03, 0, 0.014], rpy: [0, 1.57, 0], colour: [0.1, 0.25, 0.8]}
  - {shape: cylinder, size: [0.0145, 0.008], offset: [-0.03, 0, 0.014], rpy: [0, 1.57, 0], colour: [0.95, 0.8, 0.1]}
  - {shape: cylinder, size: [0.005, 0.03], offset: [0.035, 0, 0.014], rpy: [0, 1.57, 0], colour: [0.6, 0.62, 0.66]}
dumbbell:
  - {shape: cylinder, size: [0.009, 0.03], offset: [0, 0, 0.024], rpy: [0, 1.57, 0], colour: [0.45, 0.2, 0.65]}
  - {shape: cylinder, size: [0.024, 0.013], offset: [0.042, 0, 0.024], rpy: [0, 1.57, 0], colour: [0.45, 0.2, 0.65]}
  - {shape: cylinder, size: [0.024, 0.013], offset: [-0.042, 0, 0.024], rpy: [0, 1.57, 0], colour: [0.45, 0.2, 0.65]}
aubergine:
  - {shape: ellipsoid, size: [0.052, 0.024, 0.024], offset: [0, 0, 0.024], colour: [0.3, 0.12, 0.42]}
  - {shape: ellipsoid, size: [0.014, 0.016, 0.016], offset: [0.044, 0, 0.024], colour: [0.25, 0.55, 0.2]}
  - {shape: capsule, size: [0.004, 0.006], offset: [0.06, 0, 0.024], rpy: [0, 1.57, 0], colour: [0.25, 0.55, 0.2]}
mushroom:
  - {shape: cylinder, size: [0.014, 0.02], offset: [0, 0, 0.02], colour: [0.95, 0.92, 0.85]}
  - {shape: ellipsoid, size: [0.034, 0.034, 0.016], offset: [0, 0, 0.048], colour: [0.8, 0.12, 0.1]}
  - {shape: sphere, size: [0.008], offset: [0.014, 0, 0.058], colour: [1, 1, 1]}
  - {shape: sphere, size: [0.008], offset: [-0.01, 0.016, 0.056], colour: [1, 1, 1]}
  - {shape: sphere, size: [0.008], offset: [-0.01, -0.016, 0.056], colour: [1, 1, 1]}
glue:
  - {shape: cylinder, size: [0.022, 0.04], offset: [0, 0, 0.04], colour: [0.95, 0.95, 0.95]}
  - {shape: cylinder, size: [0.0225, 0.016], offset: [0, 0, 0.04], colour: [0.15, 0.55, 0.25]}
  - {shape: capsule, size: [0.009, 0.012], offset: [0, 0, 0.092], colour: [0.97, 0.47, 0.08]}
pear:
  - {shape: sphere, size: [0.03], offset: [0, 0, 0.03], colour: [0.6, 0.75, 0.2]}
  - {shape: ellipsoid, size: [0.018, 0.018, 0.028], offset: [0, 0, 0.056], colour: [0.6, 0.75, 0.2]}
  - {shape: cylinder, size: [0.002, 0.008], offset: [0, 0, 0.09], colour: [0.3, 0.18, 0.08]}
mallet:
  - {shape: capsule, size: [0.009, 0.045], offset: [-0.01, 0, 0.018], rpy: [0, 1.57, 0], colour: [0.62, 0.38, 0.15]}
  - {shape: cylinder, size: [0.018, 0.032], offset: [0.042, 0, 0.018], rpy: [1.57, 0, 0], colour: [0.12, 0.12, 0.14]}
pink cube:
  - {shape: box, size: [0.025, 0.025, 0.025], offset: [0, 0, 0.025], colour: [0.85, 0.35, 0.6]}
