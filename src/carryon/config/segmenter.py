"""The segmenter's section of the rig's configuration."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo

from carryon.config.yaml_files import Strict
from carryon.world.catalogue import Name


def _folder_if_any(name: str, info: ValidationInfo) -> str:
    folder = Path(info.context or "") / Path(name).expanduser()
    return str(folder) if folder.is_dir() else name


ModelName = Annotated[str, Field(min_length=1), AfterValidator(_folder_if_any)]
"""A name on the Hugging Face hub, or a folder, relative to the rig's file."""
Prompt = Annotated[str, Field(min_length=1, max_length=200)]


class SegmenterModels(Strict):
    dinov2: ModelName = "facebook/dinov2-small"
    grounding_dino: ModelName = "IDEA-Research/grounding-dino-tiny"
    sam2: ModelName = "facebook/sam2.1-hiera-tiny"
    sam3: ModelName = "facebook/sam3"


class SegmenterConfig(Strict):
    backend: Literal["builtin", "references", "text", "sam3", "simulator"] = "builtin"
    """`text` is Grounding DINO with SAM 2.1. `references` is DINOv2 alone. `simulator` is the truth."""
    use_images: bool = Field(default_factory=lambda: find_spec("transformers") is not None)
    """Whether DINOv2 also looks for objects with pictures. By default, if the `models` extra is there."""
    prompts: dict[Name, Prompt] = Field({}, max_length=255)
    """Words for an object where its name won't do."""
    text_threshold: float = Field(0.4, gt=0, lt=1)
    """The least score for a name. Lower finds more, and mistakes more."""
    reference_threshold: float = Field(0.6, gt=0, lt=1)
    detect_every_s: float = Field(1.0, ge=0.2, le=60)
    """The least time between two detections."""
    device: str = Field("auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")
    """`auto`, `cpu`, `cuda` or `cuda:N`."""
    models: SegmenterModels = SegmenterModels()

    @property
    def reads_text(self) -> bool:
        """Whether it finds things by their names, and so can be given any name."""
        return self.backend in ("text", "sam3")
