"""The planner alone, in the paper's conditions. As in the paper's search study, nothing moves physically."""

from functools import cached_property
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from PIL.Image import Image
from pydantic import BaseModel

from carryon.bench.planning.conditions import CONDITIONS, LOST, STATIONS, Dialogue, PlanningTrial
from carryon.bench.planning.pictures import photograph
from carryon.bench.planning.world import Home
from carryon.clients.pictures import encode_picture
from carryon.config.rig import Endpoint, Rig, load_rig
from carryon.config.yaml_files import read_yaml, validate
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Journal, Options, Row, Sample, grouped, progress, rates
from carryon.memory.places import SceneMemory
from carryon.memory.users import UserMemory
from carryon.nodes.planner.public import PlannerService, VlmBackend
from carryon.world.catalogue import load_catalogue

DATA = Path(__file__).with_name("data")
DEFAULT_EPISODES = 150
DEFAULT_VLM_EPISODES = 4
CATALOGUE_VIEWS, REQUEST_VIEWS = 3, 12


class Wordings(BaseModel, extra="allow", str_strip_whitespace=True):
    __pydantic_extra__: dict[str, list[str]]

    lunch: tuple[Dialogue, ...]


class Bench:
    """One variant's planners, in a throw-away home."""

    def __init__(self, options: Options, rig: Rig, folder: Path) -> None:
        self._options, self._rig, self._folder = options, rig, folder
        path = options.data or DATA / "held_out.yml"
        self._wordings = validate(Wordings, read_yaml(path), path)
        if missing := set(read_yaml(DATA / "tuning.yml")) - {key for key, value in self._wordings if value}:
            raise CarryOnError(f"{path} has no wordings for {', '.join(sorted(missing))}.")
        self.home = Home()
        self._planners: dict[str, PlannerService] = {}

    def trial(self, condition: str, seed: int) -> Sample:
        scene, play = CONDITIONS[condition]
        planner = self._planner(scene)
        SceneMemory(planner.database).erase()
        for user in ("ada", "bob"):
            UserMemory(planner.database, user).erase()
        self.home.decision_ms = []
        random = Random(f"{condition} {seed}")

        def picture_of(name: str) -> str:
            return encode_picture(random.choice(self._pictures[name][CATALOGUE_VIEWS:]))

        wordings = self._wordings
        trial = PlanningTrial(
            planner, self.home, seed, wordings.model_extra or {}, wordings.lunch, picture_of, random
        )
        tokens = _tokens(planner)
        correct = play(trial) and not trial.forbidden and not trial.asked
        return {
            "correct": correct,
            "forbidden": trial.forbidden,
            "corrected": trial.corrected,
            "ms": self.home.decision_ms,
            "tokens": _tokens(planner) - tokens,
        }

    @cached_property
    def _pictures(self) -> dict[str, list[Image]]:
        return photograph(LOST, CATALOGUE_VIEWS + REQUEST_VIEWS, self._options.seed)

    def _planner(self, scene: str) -> PlannerService:
        if scene not in self._planners:
            path = self._folder / f"{scene}.yml"
            path.write_text(yaml.safe_dump({"catalogue": {"objects": self._objects(scene)}}))
            # The home stands in for the stations, so their address and token are never used.
            stations = {
                place: Endpoint.model_construct(kind="station", url="", place=place)
                for place in (STATIONS if scene == "search" else ())
            }
            rig = self._rig.model_copy(update={"endpoints": stations})
            settings = self._options.settings.model_copy(update={"home": self._folder, "scene": str(path)})
            self._planners[scene] = PlannerService(settings, rig, self.home.run_remote)
        return self._planners[scene]

    def _objects(self, scene: str) -> list[dict[str, Any]]:
        if scene in ("lunch", "pot"):
            items = load_catalogue("lunch" if scene == "lunch" else "pot-carrot").objects
            return [item.model_dump(mode="json", include={"name", "tags"}) for item in items]
        objects: list[dict[str, Any]] = read_yaml(DATA / "catalogues.yml")[scene]
        for item in objects:
            if scene == "search" and item["name"] in LOST:
                item["images"] = [f"{item['name']} {view}.png" for view in range(CATALOGUE_VIEWS)]
                for name, picture in zip(item["images"], self._pictures[item["name"]], strict=False):
                    picture.save(self._folder / name)
        return objects


def _tokens(planner: PlannerService) -> int:
    if not isinstance(planner.backend, VlmBackend):
        return 0
    return planner.backend.vlm.usage.tokens


def run(options: Options) -> list[Row]:
    rig, journal = load_rig(options.settings.rig), Journal("planning", options)
    if "vlm" in options.variants and not rig.vlm:
        raise CarryOnError("The variant 'vlm' needs --rig with a 'vlm' section.")
    for variant in options.chosen(["builtin", "vlm"] if rig.vlm else ["builtin"]):
        chosen = rig.model_copy(update={"planner": rig.planner.model_copy(update={"backend": variant})})
        seeds = options.seeds(DEFAULT_VLM_EPISODES if variant == "vlm" else DEFAULT_EPISODES)
        with TemporaryDirectory() as folder:
            bench = Bench(options, chosen, Path(folder))
            for condition, seed in progress(journal.missing(variant, CONDITIONS, seeds), variant):
                journal.add(variant, condition, seed, bench.trial(condition, seed))
    return [row | _figures(samples) for row, samples in grouped(journal.finish())]


def _figures(samples: list[Sample]) -> Row:
    row = rates(samples, "correct", "forbidden")
    row["p50_ms"] = median(ms for sample in samples for ms in sample["ms"])
    if stale := [sample for sample in samples if sample["corrected"] is not None]:
        row |= rates(stale, "corrected")
    if tokens := fmean(sample["tokens"] for sample in samples):
        row["tokens"] = tokens
    return row
