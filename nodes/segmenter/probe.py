"""What `carryon doctor` checks for the segmenter."""

from collections.abc import Iterator
from pathlib import Path

from carryon.clients.pictures import load_picture
from carryon.clients.vision.encoding import NAMES
from carryon.config.findings import Finding, library
from carryon.config.rig import Rig
from carryon.config.scene_files import find_scene
from carryon.config.segmenter import SegmenterConfig
from carryon.config.settings import Settings
from carryon.world.catalogue import Catalogue, load_catalogue

from .backends import needs_models, pictured, prompts

_MODELS = {"text": ("grounding_dino", "sam2"), "sam3": ("sam3",)}


def probe(rig: Rig, settings: Settings) -> Iterator[Finding]:
    catalogue, config = load_catalogue(settings.scene), rig.segmenter
    if config.backend == "simulator":
        yield Finding("segmenter", True, "the simulator's own masks, which no real rig has")
        return
    yield _coverage(catalogue, config)
    if config.backend == "builtin" and rig.cameras.backend not in ("mujoco", "replay"):
        fix = "Set segmenter.backend to text, or to references with `images` in the catalogue."
        yield Finding("segmenter", False, "the built-in network knows only simulated pictures", fix)
    if not needs_models(catalogue, config):
        return
    yield from (libraries := [library("torch", "models"), library("transformers", "models")])
    if all(finding.ok for finding in libraries):
        yield _device(config)
        yield from _pictures(catalogue, config, find_scene(settings.scene).parent)
    keys = ["dinov2"] if pictured(catalogue, config) else []
    keys += _MODELS[config.backend] if prompts(catalogue, config) else ()
    yield from (_weights(getattr(config.models, key)) for key in keys)


def _coverage(catalogue: Catalogue, config: SegmenterConfig) -> Finding:
    sought = {*prompts(catalogue, config), *(item.name for item in pictured(catalogue, config))}
    sought.update(NAMES if config.backend == "builtin" else ())
    if missing := [name for name in catalogue.names if name not in sought]:
        detail = f"{config.backend}: no model looks for {', '.join(missing)}"
        fix = "To handle them, give them `images` in the catalogue, and install the `models` extra."
        return Finding("segmenter", True, detail, fix)
    return Finding("segmenter", True, f"{config.backend}: looks for all {len(catalogue.names)} objects")


def _device(config: SegmenterConfig) -> Finding:
    from .detectors.pretrained import device_for

    device = device_for(config.device)
    slow = device.type == "cpu" and config.backend in _MODELS
    advice = "Text models take seconds a picture on a CPU. Use a GPU, or reference images."
    return Finding("segmenter's device", True, str(device), advice if slow else "")


def _pictures(catalogue: Catalogue, config: SegmenterConfig, folder: Path) -> Iterator[Finding]:
    from .detectors.cutouts import foreground

    paths = [path for item in pictured(catalogue, config) for path in item.images]
    for path in paths:
        if foreground(load_picture(folder / path)).all():
            fix = "Unless the object fills it, take it again on a plain background of another colour."
            yield Finding(str(path), True, "nothing stands out, so the whole picture counts", fix)
    if paths:
        yield Finding("reference images", True, f"{len(paths)} readable")


def _weights(name: str) -> Finding:
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    if Path(name).is_dir():
        there = any(Path(name).glob("*.safetensors"))
        return Finding(name, there, "a folder", "" if there else "Save the model there with save_pretrained.")
    try:
        if isinstance(try_to_load_from_cache(name, "model.safetensors"), str):
            return Finding(name, True, "downloaded")
    except HFValidationError:
        return Finding(name, False, "neither a folder nor a hub name", "Correct it under segmenter.models.")
    return Finding(name, False, "not downloaded", f"hf download {name} (a gated one needs `hf auth login`)")
