"""Ports: frames, state and the directive in; the policy's proposal out."""

from carryon.config.rig import rig_for
from carryon.config.settings import Settings
from carryon.graph.join import Join
from carryon.graph.ports import Ports, raise_priority, run_node
from carryon.graph.streams import DIRECTIVE, FRAMES, PROPOSAL, STATE
from carryon.messages.control import Proposal
from carryon.nodes.vla.backends import make_runner
from carryon.nodes.vla.runner import Policy, PolicyRunner
from carryon.nodes.vla.steady_grip import SteadyGrip


def main(settings: Settings, policy: Policy | None = None) -> None:
    rig = rig_for(settings)
    # A model of the user's own could starve the others. A second machine has only the segmenter beside it.
    if rig.policy.kind != "class" and not settings.listen:
        raise_priority(settings)
    runner = PolicyRunner(policy, robot=rig.description) if policy else make_runner(rig, settings.lockstep)
    join = Join(FRAMES, {STATE: 0, DIRECTIVE: 0}, settings.lockstep)
    ports, grip = Ports(*join.streams), SteadyGrip()
    for step in ports.steps(join):
        frames, state, directive = step.lead, step[STATE], step[DIRECTIVE]
        if state and directive and state.step == frames.step:
            ports.send(PROPOSAL, grip.filter(runner.step(frames, state, directive), state))
        else:
            ports.send(PROPOSAL, Proposal(**frames.stamp))


if __name__ == "__main__":
    run_node("vla", main)
