"""Ports: requests, plans and every node's last word in; the directive, queries and task status out."""

from carryon.catalogue import load_catalogue
from carryon.graph import streams
from carryon.graph.join import Join, Lags
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import RECOVERY, RELEASE, SIGHTINGS, STATE, VERDICT
from carryon.messages.base import Stamped
from carryon.messages.planning import Query
from carryon.nodes.executive.machine import Executive, Inputs
from carryon.settings import Settings

RECORDER_LAG = 8
"""How far the recorder may fall behind before the lock-step clock waits for it."""


def main(settings: Settings) -> None:
    executive = Executive(load_catalogue(settings.scene).names, settings.recovery)
    lags: Lags = {
        RELEASE: 1,
        VERDICT: 1,
        RECOVERY: 1,
        SIGHTINGS: streams.PERCEPTION_LAG,
        streams.RECORDED: RECORDER_LAG,
    }
    join = Join(STATE, lags, settings.lockstep)
    ports = Ports(*join.streams, streams.REQUEST, streams.CANCEL, streams.PLAN)
    while True:
        for stream, message in ports.receive():
            if stream is streams.REQUEST:
                executive.submit(message)
            elif stream is streams.CANCEL:
                executive.cancel(message.task_id)
            elif stream is streams.PLAN:
                executive.accept(message)
            else:
                join.add(stream, message)
                if stream is STATE and message.step % streams.PULSE.every == 0:
                    ports.send(streams.PULSE, Stamped(**message.stamp))
        for step in () if settings.lockstep and executive.waiting else join.ready():
            inputs = Inputs(step.lead, step[SIGHTINGS], step[RELEASE], step[VERDICT], step[RECOVERY])
            ports.send(streams.DIRECTIVE, executive.step(inputs))
        for message in executive.outbox:
            if isinstance(message, Query):
                ports.send(streams.QUERY, message)
            else:
                ports.send(streams.STATUS, message)
        executive.outbox.clear()


if __name__ == "__main__":
    run_node("executive", main)
