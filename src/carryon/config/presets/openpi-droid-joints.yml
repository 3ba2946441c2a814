# Checkpoints trained on DROID's joint positions, such as openpi's pi05_full_droid_finetune.
extends: openpi-droid
actions: {mode: absolute}
