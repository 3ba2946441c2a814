"""Sentence embeddings from MiniLM, on one thread and without torch."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from carryon.errors import CarryOnError

MODEL = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MAX_TOKENS = 128

Vectors = NDArray[np.float32]


def fetch_embedding_model(say: Callable[[str], object] = lambda _: None) -> list[Path]:
    """The model's files. Only the first call on a machine uses the network, and tells `say` so."""
    from huggingface_hub import try_to_load_from_cache

    cached = [try_to_load_from_cache(MODEL, name) for name in FILES]
    paths = [Path(path) for path in cached if isinstance(path, str)]
    if len(paths) == len(FILES):
        return paths

    from huggingface_hub import hf_hub_download

    say(f"Downloading the planner's language model {MODEL} (24 MB), once.")
    try:
        return [Path(hf_hub_download(MODEL, name)) for name in FILES]
    except Exception as error:  # The hub raises its own errors, its HTTP library's and the file system's.
        reason = str(error).partition("\n")[0]
        raise CarryOnError(
            f"Cannot download the planner's language model {MODEL} from the Hugging Face hub: {reason} "
            "Connect once, or set HF_HOME to a cache that holds it."
        ) from error


class Embedder:
    """Maps texts to unit vectors whose dot product says how alike their meanings are."""

    def __init__(self) -> None:
        from tokenizers import Tokenizer

        from carryon.clients.vision.sessions import open_session

        tokenizer_path, model_path = fetch_embedding_model()
        self._tokenizer = Tokenizer.from_file(str(tokenizer_path))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._session = open_session(model_path)
        self.one = lru_cache(maxsize=20_000)(self._embed)

    def many(self, texts: Iterable[str]) -> Vectors:
        """One row a text. There are no batches: quantisation would make a row depend on its neighbours."""
        return np.stack([self.one(text) for text in texts])

    def knows(self, word: str) -> bool:
        """Whether a word is in the model's vocabulary of common English."""
        return self._tokenizer.token_to_id(word) is not None

    def _embed(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vectors = self._session.run(None, feed)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


@cache
def shared_embedder() -> Embedder:
    return Embedder()
