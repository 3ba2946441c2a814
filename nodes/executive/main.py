"""Ports: requests, commands, plans and every node's last word in; the directive, queries and status out."""

from typing import Any

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph import streams
from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, raise_priority, run_node
from carryon.graph.streams import ALIVE, RECOVERY, RELEASE, SIGHTINGS, STATE, VERDICT, Stream
from carryon.memory.database import Database
from carryon.messages.base import Stamped
from carryon.messages.control import Directive
from carryon.nodes.executive.admission.diets import DietCheck
from carryon.nodes.executive.inputs import Inputs
from carryon.nodes.executive.machine import Executive
from carryon.nodes.executive.task import Workplace
from carryon.tasks.kinds import with_shipped
from carryon.world.catalogue import load_catalogue

LAGS: Lags = {
    streams.DIRECTIVE: 1,  # its own, which says whether recovery will answer
    RELEASE: 1,
    VERDICT: 1,
    RECOVERY: 1,
    SIGHTINGS: streams.PERCEPTION_LAG,
    streams.RECORDED: 8,  # how far the recorder may fall behind before the lock-step clock waits for it
}
OUTPUTS: tuple[Stream[Any], ...] = (
    streams.DIRECTIVE,
    streams.SUPERVISION,
    streams.QUERY,
    streams.STATUS,
    streams.REPLY,
)


def main(settings: Settings) -> None:
    raise_priority(settings)  # each step waits for its directive, and a cancel goes through it
    catalogue, rig = load_catalogue(settings.scene), rig_for(settings)
    place = Workplace(
        catalogue.names,
        DietCheck(catalogue, Database(settings.home)),
        settings.recovery,
        settings.operator_timeout_s,
        settings.shadow,
        rig.policy.patience_s,
        robot=rig.description,
        kinds=with_shipped(rig.kinds),
        shielded=settings.shield != "none",
    )
    place.robot.home, place.robot.reach  # noqa: B018  (working them out later would stall a step)
    if rig.segmenter.backend != "builtin" or any(item.images for item in catalogue.objects):
        place.look_s = 60.0  # pretrained models take their time on a CPU
    executive = Executive(place)
    handlers: dict[Stream[Any], Any] = {
        streams.REQUEST: executive.submit,
        streams.COMMAND: executive.command,
        streams.PLAN: executive.accept,
    }
    lags = LAGS if settings.lockstep else {**LAGS, ALIVE: 1}
    join, outputs = Join(STATE, lags, settings.lockstep), {stream.kind: stream for stream in OUTPUTS}
    ports = Ports(*join.streams, *handlers)
    while True:
        for stream, message in ports.receive():
            if stream in handlers:
                handlers[stream](message)
            else:
                join.add(stream, message)
            if stream is STATE and message.step % streams.PULSE.every == 0:
                ports.send(streams.PULSE, Stamped(**message.stamp))
        for step in () if settings.lockstep and executive.waiting else join.ready():
            executive.step(
                Inputs(step.lead, step[SIGHTINGS], step[RELEASE], step[VERDICT], step[RECOVERY], step[ALIVE])
            )
        for message in executive.drain():
            ports.send(outputs[type(message)], message)
            if isinstance(message, Directive):
                join.add(streams.DIRECTIVE, message)


if __name__ == "__main__":
    run_node("executive", main)
