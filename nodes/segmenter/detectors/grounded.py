"""Finds objects by their names: Grounding DINO draws boxes, and SAM 2.1 turns them into masks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image

from carryon.config.segmenter import SegmenterConfig
from carryon.conventions import Bytes, Floats

from .detection import Detection, Look, above
from .pretrained import load, load_model, mask_from, pixel_values, torch
from .surfaces import Mask


class BoxSegmenter:
    def __init__(self, config: SegmenterConfig) -> None:
        self._model = load_model("Sam2Model", config.models.sam2, config.device)
        self._side = self._model.config.prompt_encoder_config.image_size

    def masks(self, rgb: Bytes, boxes: Floats) -> list[Mask]:
        """For (N, 4) left, top, right and bottom, as shares of the picture."""
        device = self._model.device
        with torch.inference_mode():
            output = self._model(
                pixel_values=pixel_values([rgb], self._side, device),
                input_boxes=torch.tensor(boxes[None] * self._side, dtype=torch.float32, device=device),
                multimask_output=False,
            )
        return [mask_from(logits[0], rgb.shape[:2]) for logits in output.pred_masks[0]]


class GroundedDetector:
    def __init__(self, prompts: Mapping[str, str], config: SegmenterConfig) -> None:
        name, self._threshold = config.models.grounding_dino, config.text_threshold
        self._model = load_model("GroundingDinoForObjectDetection", name, config.device)
        self._processor = load("GroundingDinoProcessor", name)
        self._prompts, self._sam = prompts, BoxSegmenter(config)
        self.ask_also(())

    def ask_also(self, names: Sequence[str]) -> None:
        prompts = {**self._prompts, **{name: name for name in names}}
        self._captions = list(captions(prompts, self._processor.tokenizer, self._model.config.max_text_len))

    def detect(self, look: Look) -> list[Detection]:
        rgb = look.surface.frame.rgb
        pixels = self._processor.image_processor(Image.fromarray(rgb), return_tensors="pt")
        found: list[tuple[str, float, Floats]] = []
        for tokens, spans in self._captions:
            inputs = {**pixels, "input_ids": torch.tensor([tokens])}
            with torch.inference_mode():
                output = self._model(**{key: value.to(self._model.device) for key, value in inputs.items()})
            chances, boxes = output.logits[0].sigmoid().cpu().numpy(), output.pred_boxes[0].cpu().numpy()
            found += best_boxes(chances, boxes, spans, self._threshold)
        if not found:
            return []
        masks = self._sam.masks(rgb, np.array([box for _, _, box in found]))
        return [
            Detection(name, above(score, self._threshold), mask)
            for (name, score, _), mask in zip(found, masks, strict=True)
        ]


def captions(
    prompts: Mapping[str, str], tokenizer: Any, limit: int
) -> Iterator[tuple[list[int], dict[str, slice]]]:
    """The tokens of "carrot. peanut bar.", and each name's among them. A long catalogue takes several."""
    stop = tokenizer.convert_tokens_to_ids(".")
    tokens: list[int] = [tokenizer.cls_token_id]
    spans: dict[str, slice] = {}
    for name, prompt in prompts.items():
        # The model takes a full stop or a question mark for the end of a phrase.
        phrase = prompt.lower().replace(".", " ").replace("?", " ")
        words = tokenizer.encode(phrase, add_special_tokens=False, split_special_tokens=True)[: limit - 3]
        if len(tokens) + len(words) + 2 > limit:
            yield [*tokens, tokenizer.sep_token_id], spans
            tokens, spans = tokens[:1], {}
        if words:
            spans[name] = slice(len(tokens), len(tokens) + len(words))
            tokens = [*tokens, *words, stop]
    if spans:
        yield [*tokens, tokenizer.sep_token_id], spans


def best_boxes(
    chances: Floats, boxes: Floats, spans: Mapping[str, slice], threshold: float
) -> Iterator[tuple[str, float, Floats]]:
    """Each name's likeliest box, by its corners. A box counts only for the name that suits it best."""
    # The mean, so that "red mug" needs both of its words.
    scores = np.stack([chances[:, span].mean(axis=1) for span in spans.values()], 1)
    scores[scores < scores.max(axis=1, keepdims=True)] = 0
    for name, own in zip(spans, scores.T, strict=True):
        if own.max() >= threshold:
            centre, size = boxes[own.argmax()].reshape(2, 2)
            yield name, float(own.max()), np.clip([*(centre - size / 2), *(centre + size / 2)], 0, 1)
