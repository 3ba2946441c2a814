"""Trains the planner's tagger: `python -m carryon.training.fit_reader`. It needs the `models` extra."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import onnx
import torch

from carryon.clients.embeddings import Embedder, shared_embedder
from carryon.nodes.planner.public import ACTS, HEADS, ROLES, WEIGHTS, Terms, features
from carryon.training.reader.examples import Example, examples

EPOCHS = 6
BATCH_WORDS = 400
WIDTH, HIDDEN = 160, 96
LEARNING_RATE, DECAY = 4e-3, 0.05
DROPOUT = 0.2
CLASSES = (ACTS, ROLES, (0, 1), (0, 1))

Batch = tuple[Any, Any]
"""Features, and which classes are right, for messages of one length."""


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.inlet = torch.nn.Linear(inputs, WIDTH)
        self.lstm = torch.nn.LSTM(WIDTH, HIDDEN, 2, batch_first=True, bidirectional=True)
        self.outlet = torch.nn.Linear(2 * HIDDEN, sum(HEADS.values()))

    def forward(self, rows: Any) -> Any:
        states = self._dropped(torch.tanh(self.inlet(self._dropped(rows.float()))))
        return self.outlet(self._dropped(self.lstm(states)[0]))

    def _dropped(self, rows: Any) -> Any:
        """One mask a message, which is much cheaper than one a word."""
        if not self.training:
            return rows
        return rows * torch.nn.functional.dropout(torch.ones_like(rows[:, :1]), DROPOUT)


def fit(messages: Sequence[Example], embedder: Embedder, path: Path, epochs: int = EPOCHS) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    training, held_out = (
        [_encoded(m, embedder) for m in messages if m.held_out == side] for side in (False, True)
    )
    network, random = Network(training[0][0].shape[1]), Random(0)
    # The inlet has many inputs of unit size, so it needs smaller steps.
    rates = {network.inlet: LEARNING_RATE / 4, network.lstm: LEARNING_RATE, network.outlet: LEARNING_RATE}
    optimiser = torch.optim.AdamW(
        [{"params": part.parameters()} for part in rates], weight_decay=DECAY, fused=True
    )
    steps = epochs * len(_batches(training, random))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [*rates.values()], total_steps=steps, pct_start=0.15
    )
    for epoch in range(epochs):
        total = 0.0
        for batch in _batches(training, random):
            rows, right = map(torch.stack, zip(*batch, strict=True))
            # A short message has few words to learn its act from, so each of them counts for more.
            loss: Any = sum(_losses(network(rows), right)) / BATCH_WORDS * (12 / rows.shape[1]) ** 0.5
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(
            f"Epoch {epoch + 1}: loss {total * epochs / steps:.3f}, {time.process_time():.0f} s", flush=True
        )
    _calibrate(network.eval(), held_out)
    counts = Counter(word.text for m in messages for word in m.words if "foreign" not in word.act)
    usual = [word for word, count in counts.most_common() if count >= 4 and embedder.knows(word)]
    _export(network, usual, path)


def _export(network: Network, usual_words: list[str], path: Path) -> None:
    """The file also lists the corpus's usual words, to which the reader corrects typos."""
    rows = torch.zeros(1, 2, network.inlet.in_features)
    torch.onnx.export(
        network, (rows,), path, input_names=["rows"], dynamic_axes={"rows": {1: "words"}}, dynamo=False
    )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"words": " ".join(usual_words)})
    onnx.save(model, path)


def _encoded(message: Example, embedder: Embedder) -> Batch:
    texts = [word.text for word in message.words]
    rows = features(texts, Terms(message.names).find(texts), embedder).astype(np.float16)
    right = [
        [
            c in label
            for classes, label in zip(CLASSES, (w.act, w.role, w.phrase, w.clause), strict=True)
            for c in classes
        ]
        for w in message.words
    ]
    return torch.from_numpy(rows), torch.tensor(right)


def _batches(messages: Iterable[Batch], random: Random) -> list[list[Batch]]:
    by_length: dict[int, list[Batch]] = defaultdict(list)
    for message in messages:
        by_length[len(message[0])].append(message)
    batches = []
    for length, group in by_length.items():
        random.shuffle(group)
        size = min(64, max(1, BATCH_WORDS // length))
        batches += [group[at : at + size] for at in range(0, len(group), size)]
    return random.sample(batches, len(batches))


def _losses(scores: Any, right: Any) -> list[Any]:
    """For each head, minus the log of the probability of the right classes."""
    parts = zip(*(tensor.split([*HEADS.values()], -1) for tensor in (scores, right)), strict=True)
    return [(s.logsumexp(-1) - s.masked_fill(~r, -1e4).logsumexp(-1)).sum() for s, r in parts]


@torch.no_grad()  # type: ignore[untyped-decorator]
def _calibrate(network: Network, held_out: Sequence[Batch]) -> None:
    """Divides each head's scores by the temperature that fits the held-out messages best."""
    scores = torch.cat([network(rows[None])[0] for rows, _ in held_out])
    right = torch.cat([right for _, right in held_out])
    choices = torch.linspace(0.8, 3, 23)
    best = choices[torch.tensor([_losses(scores / choice, right) for choice in choices]).argmin(0)]
    scale = best.repeat_interleave(torch.tensor([*HEADS.values()]))
    network.outlet.weight /= scale[:, None]
    network.outlet.bias /= scale
    parts = zip(HEADS, best, *(t.split([*HEADS.values()], -1) for t in (scores / scale, right)), strict=True)
    for head, temperature, part, labels in parts:
        single = labels.sum(-1) == 1
        confidence, choice = part[single].softmax(-1).max(-1)
        hits = labels[single].gather(1, choice[:, None])[:, 0].float()
        bins = (confidence * 10).long().clamp(max=9)
        error = torch.zeros(10).index_add(0, bins, confidence - hits).abs().sum() / len(hits)
        print(
            f"{head}: {hits.mean():.1%} of {len(hits)} held-out words right, "
            f"temperature {temperature:.1f}, expected calibration error {error:.1%}"
        )


if __name__ == "__main__":
    fit(list(examples()), shared_embedder(), WEIGHTS)
