# fast   camera ─► segmenter ─► vla ─► shield ─► franka ─► state, to all
#                                       ▲
# slow   judge ─► executive   recovery ─┘
#      planner ◄─►    └─► directive, to all      recorder ◄─ everything      console ◄─► clients
#
# Each input is named after its stream, and docs/streams.md lists their fields. Nodes take their settings from
# CARRYON_* variables (docs/architecture.md). Start dora with DORA_ZENOH_MULTICAST=off.

env:
  DORA_ZERO_COPY_THRESHOLD: 16384  # below this a copy is quicker, as the schema is sent only once
  DORA_NODE_SHM_POOL_SIZE: 1048576  # only images need more
  # Pictures' buffers are kept for reuse. A larger tcache would fill slowly, and pin freed pictures.
  GLIBC_TUNABLES: glibc.malloc.mmap_threshold=4194304:glibc.malloc.trim_threshold=8388608:glibc.malloc.arena_max=2
  ARROW_DEFAULT_MEMORY_POOL: system
  OMP_NUM_THREADS: 1  # the nodes already fill the cores
  OPENBLAS_NUM_THREADS: 1

nodes:
  - id: camera
    path: nodes/camera/main.py
    shared_memory_pool_size: 16MB  # consumers hold frames while they wait for the rest of a step
    inputs:
      truth: franka/truth  # in simulation
      state: franka/state  # for real cameras
    outputs: [external_image, external_depth, wrist_image, wrist_depth, shield_left_depth, shield_right_depth]

  - id: segmenter
    path: nodes/segmenter/main.py
    shared_memory_pool_size: 2MB
    inputs:
      external_image: camera/external_image
      external_depth: camera/external_depth
      wrist_image: camera/wrist_image
      wrist_depth: camera/wrist_depth
      state: franka/state  # for pretrained models
      truth: franka/truth  # for the simulator's own masks
      plan: planner/plan  # for names that the catalogue lacks
    outputs: [masks, sightings, alive]

  - id: vla
    path: nodes/vla/main.py
    finish_grace_secs: 1000000000  # dora stops a machine's nodes if all are silent, as in an idle lock-step
    inputs:
      external_image: camera/external_image
      external_depth: camera/external_depth
      wrist_image: camera/wrist_image
      wrist_depth: camera/wrist_depth
      state: franka/state
      directive: executive/directive
    outputs: [proposal]

  - id: shield
    path: nodes/shield/main.py
    shared_memory_pool_size: 6MB  # a view holds both pictures
    inputs:
      external_image: camera/external_image
      external_depth: camera/external_depth
      wrist_image: camera/wrist_image
      wrist_depth: camera/wrist_depth
      shield_left_depth: camera/shield_left_depth  # in simulation, like the next
      shield_right_depth: camera/shield_right_depth
      masks: segmenter/masks
      state: franka/state
      directive: executive/directive
      proposal: vla/proposal
      recovery: recovery/recovery
      watch: console/watch
    outputs: [release, view]

  - id: franka
    path: nodes/franka/main.py
    inputs:
      release: shield/release
      directive: executive/directive
      stop: console/stop
      arm_command: console/arm_command
      reset: console/reset  # in simulation, like the next
      meddle: console/meddle
    outputs: [state, truth, latch]

  - id: executive
    path: nodes/executive/main.py
    inputs:
      request: console/request
      command: console/command
      plan: planner/plan
      state: franka/state
      sightings: segmenter/sightings
      alive: segmenter/alive
      release: shield/release
      verdict: judge/verdict
      recovery: recovery/recovery
      recorded: recorder/recorded
    outputs: [directive, supervision, query, status, reply, pulse]

  - id: judge
    path: nodes/judge/main.py
    inputs:
      state: franka/state
      directive: executive/directive
      sightings: segmenter/sightings
      proposal: vla/proposal
      release: shield/release
      external_image: camera/external_image  # for a VLM
      external_depth: camera/external_depth
      wrist_image: camera/wrist_image
      wrist_depth: camera/wrist_depth
    outputs: [verdict]

  - id: planner
    path: nodes/planner/main.py
    inputs:
      query: executive/query
      external_image: {source: camera/external_image, queue_size: 1}  # pictures are for a VLM
      wrist_image: {source: camera/wrist_image, queue_size: 1}
    outputs: [plan]

  - id: recovery
    path: nodes/recovery/main.py
    inputs:
      state: franka/state
      directive: executive/directive
      sightings: segmenter/sightings
      external_image: camera/external_image
      external_depth: camera/external_depth
      wrist_image: camera/wrist_image
      wrist_depth: camera/wrist_depth
    outputs: [recovery]

  - id: recorder
    path: nodes/recorder/main.py
    inputs:
      external_image: {source: camera/external_image, queue_size: 40}
      external_depth: {source: camera/external_depth, queue_size: 40}
      wrist_image: {source: camera/wrist_image, queue_size: 40}
      wrist_depth: {source: camera/wrist_depth, queue_size: 40}
      masks: {source: segmenter/masks, queue_size: 40}
      state: {source: franka/state, queue_size: 40}
      truth: {source: franka/truth, queue_size: 40}
      directive: {source: executive/directive, queue_size: 40}
      supervision: {source: executive/supervision, queue_size: 40}
      proposal: {source: vla/proposal, queue_size: 40}
      recovery: {source: recovery/recovery, queue_size: 40}
      release: {source: shield/release, queue_size: 40}
      verdict: {source: judge/verdict, queue_size: 40}
      status: {source: executive/status, queue_size: 40}
    outputs: [recorded, result]

  - id: console
    path: nodes/console/main.py
    finish_grace_secs: 1000000000
    inputs:
      status: executive/status
      reply: executive/reply
      latch: franka/latch
      pulse: executive/pulse
      result: recorder/result
      view: shield/view
    outputs: [request, command, stop, arm_command, watch, reset, meddle]
