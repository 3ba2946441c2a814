# The kinds of task that CarryOn knows. A rig's file adds its own under `kinds`, in the same form (docs/tasks.md).
# An instruction gets the first kind whose verb it has and whose things it names.

pick-and-place:
  verbs: [put, place, move, set, drop, lay, bring, carry, transfer, take, serve, store, pack, leave, return, goes]
  goals:
    - {relation: "on", prepositions: ["on", onto, on top of, to]}
    - {relation: in, prepositions: [in, into, inside, inside of]}
  touches: [target, destination]
  phases: &carrying {grasp: {}, lift: {grip: true}, transfer: {grip: true}, lower: {grip: true}, release: {}}
  repair: regrasp

stack:
  verbs: [stack]
  goals: [{relation: "on", prepositions: ["on", onto, on top of, in, into]}]
  touches: [target, destination]
  phases: *carrying
  repair: regrasp

lift:
  verbs: [pick up, pick, lift, raise, grab, grasp, take]
  goals: [{relation: lifted, distance: 0.03}]
  phases: {grasp: {}, lift: {grip: true}, transfer: {grip: true}}
  repair: regrasp

press:
  verbs: [press, push down, push in]
  goals: [{relation: pressed, distance: 0.01}]
  phases: &handling {grasp: {}, transfer: {}, release: {}}

push:
  verbs: [push, slide, nudge, shove]
  goals:
    - {relation: near, prepositions: [to, toward, towards, next to, near, against, in front of, front of], distance: 0.08}
    - {relation: moved, distance: 0.05}
  phases: *handling

open:
  verbs: [open, pull, pull out]
  goals: [{relation: open, distance: 0.15}]
  phases: *handling

close:
  verbs: [close, shut]
  goals: [{relation: closed, distance: 0.04}]
  phases: *handling

turn:
  verbs: [turn, switch, rotate, twist, lock, unlock]
  goals: [{relation: turned, distance: 0.6}]
  phases: *handling
