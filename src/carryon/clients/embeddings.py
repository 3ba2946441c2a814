"""Sentence and word embeddings from MiniLM, on one thread and without torch."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from carryon.errors import CarryOnError

MODEL = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MAX_TOKENS = 128
MAX_PIECES = 6
"""Of one word. The rest of a longer one is not encoded."""
INNER_STATES = ("/embeddings/LayerNorm/Add_1_output_0", "/encoder/layer.2/output/LayerNorm/Add_1_output_0")
"""The last layer blurs each word into the sentence's meaning. These keep the word itself, and its syntax."""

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


def _extra_output(name: str) -> bytes:
    """An ONNX model with only this output. Protobuf merges it into the model that it is appended to.

    The onnx package would do the same, but takes most of a second to import.
    """
    message = name.encode()
    for number in (1, 12, 7):  # ValueInfoProto.name, GraphProto.output, ModelProto.graph
        message = bytes([number << 3 | 2, len(message)]) + message
    return message


class Embedder:
    """Maps texts to unit vectors whose dot product says how alike their meanings are."""

    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer_path, model_path = fetch_embedding_model()
        self._tokenizer = Tokenizer.from_file(str(tokenizer_path))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        model = model_path.read_bytes() + b"".join(map(_extra_output, INNER_STATES))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self.one = lru_cache(maxsize=20_000)(self._embed)

    def many(self, texts: Iterable[str]) -> Vectors:
        """One row a text. There are no batches: quantisation would make a row depend on its neighbours."""
        return np.stack([self.one(text) for text in texts])

    def knows(self, word: str) -> bool:
        """Whether a word is in the model's vocabulary of common English."""
        return self._tokenizer.token_to_id(word) is not None

    def words(self, words: Sequence[str]) -> Vectors:
        """One row for each of up to 80 words in their context: three layers' states, side by side."""
        pieces = [self._tokenizer.encode(word, add_special_tokens=False).ids[:MAX_PIECES] for word in words]
        first, last, unknown = (self._tokenizer.token_to_id(f"[{n}]") or 0 for n in ("CLS", "SEP", "UNK"))
        pieces = [ids or [unknown] for ids in pieces]
        states = np.hstack(self._states([first, *(piece for ids in pieces for piece in ids), last]))[1:-1]
        sizes = np.array([len(ids) for ids in pieces])
        sums = np.add.reduceat(states, sizes.cumsum() - sizes)
        return np.asarray(sums / sizes[:, None], np.float32)

    def _embed(self, text: str) -> Vectors:
        mean: Vectors = self._states(self._tokenizer.encode(text).ids)[0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _states(self, tokens: Sequence[int]) -> list[Vectors]:
        ids = np.array([tokens], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return [batch[0] for batch in self._session.run(None, feed)]


@cache
def shared_embedder() -> Embedder:
    return Embedder()
