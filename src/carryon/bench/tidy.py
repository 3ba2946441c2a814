"""TidyBot's benchmark (Wu et al., 2023): learn where things go from a few examples, then place others."""

from statistics import fmean
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field, RootModel

from carryon.clients.embeddings import shared_embedder
from carryon.config.yaml_files import read_yaml, validate
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Options, Row, Sample, grouped, means, progress
from carryon.nodes.planner.public import PlacementModel
from carryon.world.catalogue import Name

Placements = Annotated[list[tuple[Name, Name]], Field(min_length=1)]


class Scenario(BaseModel):
    room: str = "room"
    seen_placements: Placements
    unseen_placements: Placements


class Scenarios(RootModel[Annotated[list[Scenario], Field(min_length=1)]]):
    pass


def run(options: Options) -> list[Row]:
    """`pile` places a scenario's objects together, as "tidy up" does; `single` places each on its own."""
    if not options.data:
        raise CarryOnError(
            "This suite needs --data with TidyBot's scenarios.yml (github.com/jimmyyhwu/tidybot)."
        )
    scenarios = validate(Scenarios, read_yaml(options.data), options.data).root
    placement = PlacementModel(shared_embedder())
    # Shuffled, so that the order of the file gives nothing away.
    random = np.random.default_rng(options.seed)
    samples: list[Sample] = []
    for variant in options.chosen(("pile", "single")):
        for scenario in progress(scenarios, variant):
            examples = dict(scenario.seen_placements)
            cases = [
                scenario.unseen_placements[i] for i in random.permutation(len(scenario.unseen_placements))
            ]
            names = [name for name, _ in cases]
            piles = [names] if variant == "pile" else [[name] for name in names]
            guesses = [guess for pile in piles for guess in placement.guess(examples, pile)]
            right = [guess.place == place for guess, (_, place) in zip(guesses, cases, strict=True)]
            sure = [guess.sure for guess in guesses]
            samples.append(
                {
                    "variant": variant,
                    "condition": scenario.room,
                    "accuracy": fmean(right),
                    "asks": 1 - fmean(sure),
                    "wrong_unasked": fmean(s and not r for s, r in zip(sure, right, strict=True)),
                }
            )
    return [
        row | means(group, "accuracy", "asks", "wrong_unasked") | _interval(group)
        for row, group in grouped(samples)
    ]


def _interval(samples: list[Sample]) -> Row:
    """A 95% bootstrap interval over the scenarios."""
    values = [sample["accuracy"] for sample in samples]
    resampled = np.random.default_rng(0).choice(values, (2000, len(values))).mean(axis=1)
    return {"accuracy_ci": np.quantile(resampled, (0.025, 0.975)).round(4).tolist()}
