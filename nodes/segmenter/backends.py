"""Which model looks for which of the catalogue's objects."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from carryon.clients.pictures import load_picture
from carryon.clients.vision.encoding import NAMES
from carryon.config.rig import Rig
from carryon.config.segmenter import SegmenterConfig
from carryon.errors import CarryOnError, unknown_choice
from carryon.world.catalogue import Catalogue, Item

from .builtin import BuiltInSegmenter

if TYPE_CHECKING:
    from .detectors.detection import Detector
    from .tracking.segmenter import TrackingSegmenter


def pictured(catalogue: Catalogue, config: SegmenterConfig) -> list[Item]:
    """The objects that DINOv2 looks for. The built-in network keeps those that it was trained on."""
    items = [item for item in catalogue.objects if item.images]
    if config.backend == "references":
        if not items:
            raise CarryOnError("The segmenter 'references' needs `images` in the scene's catalogue.")
        return items
    return [i for i in items if config.use_images and not (config.backend == "builtin" and i.name in NAMES)]


def prompts(catalogue: Catalogue, config: SegmenterConfig) -> dict[str, str]:
    """The words for each object that a text model looks for."""
    if not config.reads_text:
        return {}
    for name in config.prompts.keys() - catalogue.names:
        raise CarryOnError(f"segmenter.prompts: {unknown_choice('object', name, catalogue.names)}")
    others = [item.name for item in catalogue.objects if item not in pictured(catalogue, config)]
    return {name: config.prompts.get(name, name) for name in others}


def needs_models(catalogue: Catalogue, config: SegmenterConfig) -> bool:
    return bool(pictured(catalogue, config) or prompts(catalogue, config))


def tracking_segmenter(catalogue: Catalogue, folder: Path, rig: Rig, wait: bool) -> "TrackingSegmenter":
    """`folder` is the scene file's."""
    from .tracking.segmenter import TrackingSegmenter

    config = rig.segmenter
    beside = BuiltInSegmenter(catalogue.names) if config.backend == "builtin" else None
    detectors = list(_detectors(catalogue, folder, config))
    return TrackingSegmenter(
        catalogue.names,
        detectors,
        rig.description.chain,
        rig.tool.body(rig.description),
        config.detect_every_s,
        wait,
        beside,
    )


def _detectors(catalogue: Catalogue, folder: Path, config: SegmenterConfig) -> Iterator["Detector"]:
    if pictures := {
        i.name: [load_picture(folder / p) for p in i.images] for i in pictured(catalogue, config)
    }:
        from .detectors.references import ReferenceDetector

        yield ReferenceDetector(pictures, config)
    words = prompts(catalogue, config)
    if config.backend == "text":
        from .detectors.grounded import GroundedDetector

        yield GroundedDetector(words, config)
    elif config.backend == "sam3":
        from .detectors.concepts import ConceptDetector

        yield ConceptDetector(words, config)
