"""Run by LeRobot's Python. Saves a tiny ACT with random weights, and its own answer to one observation."""

import sys

import numpy as np
import torch
from lerobot.configs import FeatureType, PolicyFeature
from lerobot.policies.act import ACTConfig, ACTPolicy
from lerobot.policies.factory import make_pre_post_processors

folder, observation = sys.argv[1], np.load(sys.argv[2])
batch = {key: torch.from_numpy(array).float() for key, array in observation.items()}
batch |= {key: array.permute(2, 0, 1) / 255 for key, array in batch.items() if "images" in key}
kinds = {key: FeatureType.VISUAL if "images" in key else FeatureType.STATE for key in batch}
config = ACTConfig(
    input_features={key: PolicyFeature(kinds[key], tuple(array.shape)) for key, array in batch.items()},
    output_features={"action": PolicyFeature(FeatureType.ACTION, (7,))},
    chunk_size=10,
    n_action_steps=10,
    dim_model=32,
    dim_feedforward=32,
    n_encoder_layers=1,
    use_vae=False,
    pretrained_backbone_weights=None,
    device="cpu",
)
torch.manual_seed(0)
policy = ACTPolicy(config).eval()
statistics = {"action": {"mean": torch.zeros(7), "std": torch.full((7,), 0.3)}}
before, after = make_pre_post_processors(config, dataset_stats=statistics)
for part in (policy, before, after):
    part.save_pretrained(folder)
with torch.no_grad():
    np.save(f"{folder}/answer.npy", after(policy.predict_action_chunk(before(batch)))[0].numpy())
