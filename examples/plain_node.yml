# Give this file as CARRYON_NODES, or add its lines to the `nodes` of dataflow.yml.
- id: plain
  path: plain_node.py
  inputs:
    state: franka/state
    image: camera/external_image
