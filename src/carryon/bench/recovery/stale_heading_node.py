"""The policy's node, with one that keeps heading for where a lost object was, as the paper's VLA does."""

from carryon.conventions import Floats
from carryon.graph.ports import run_node
from carryon.messages.rig import Frames, State
from carryon.nodes.vla.main import main
from carryon.nodes.vla.public import BuiltInPolicy, HeadInput, to_chunk


class StaleHeadingPolicy(BuiltInPolicy):
    """The built-in policy, but after a loss it believes the target to be where it first took it.

    It sees well again once it holds the target, or has let go of it on purpose.
    """

    def __init__(self) -> None:
        super().__init__()
        self._trial, self._held, self._lost = -1, False, False
        self._first_grasp: HeadInput | None = None

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        assert self._observer is not None
        situation = self._observer.observe(frames, state)
        if state.trial != self._trial:
            self._trial, self._first_grasp, self._held, self._lost = state.trial, None, False, False
        if state.grasping:
            self._first_grasp, self._lost = self._first_grasp or situation, False
        elif self._held and state.gripper_closed:
            self._lost = True
        self._held = state.grasping
        if self._lost and (then := self._first_grasp):
            situation = situation._replace(target=then.target, height=then.height, heading=then.heading)
        return to_chunk(situation, self._head(situation)[0])

    def reset(self, instruction: str) -> None:
        """The judge may have seen the loss before this policy's next turn."""
        super().reset(instruction)
        self._lost |= self._held


if __name__ == "__main__":
    run_node("vla", lambda settings: main(settings, StaleHeadingPolicy()))
