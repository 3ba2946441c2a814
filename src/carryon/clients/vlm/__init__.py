"""Vision-language models, behind a server or in this process."""

from carryon.clients.vlm.base import Vlm
from carryon.config.rig import VlmConfig
from carryon.errors import CarryOnError


def connect(config: VlmConfig) -> Vlm:
    """The client for a server or, without a URL, for a model in this process."""
    if config.url:
        from carryon.clients.vlm.server import ServerVlm

        return ServerVlm(config)
    try:
        from carryon.clients.vlm.local import LocalVlm
    except ModuleNotFoundError as error:
        raise CarryOnError(f"A local VLM needs {error.name}: install CarryOn's `models` extra.") from error
    return LocalVlm(config)
