"""The scripted demonstrator. It has no memory, so it can show what to do from any situation."""

import numpy as np

from carryon.clients.vision.encoding import ITEMS, VESSELS
from carryon.conventions import Floats
from carryon.nodes.vla.public import HORIZON, MAX_STEP, MAX_TURN, HeadInput, grasp_turn
from carryon.sim.objects import resting_height

_LOOKOUT = np.array([0.42, 0.0, 0.42])
_TRAVEL_HEIGHT, _CLEAR_HEIGHT, _LOWEST = 0.2, 0.25, 0.013
_DROP = 0.005
_GAIN, _FUNNEL_SLOPE = 0.45, 4.0
_OPEN_WIDTH, _OPENING_STEP = 0.066, 0.01
_RESTING = np.array([[resting_height(item, vessel) for vessel in VESSELS.names] for item in ITEMS.names])


def demonstrate(situation: HeadInput) -> Floats:
    """(N, HORIZON, 5) actions, found by following the rule below in a model without physics."""
    s, actions = situation, []
    for _ in range(HORIZON):
        move, turn, close = _rule(s)
        actions.append(np.column_stack([move / MAX_STEP, turn / MAX_TURN, 2 * close - 1]))
        s = s._replace(
            tool=s.tool + move,
            yaw=s.yaw + turn,
            target=s.target + move * s.grasping[:, None],
            width=s.width + _OPENING_STEP * (1 - close),
            closed=close,
            grasping=s.grasping * close,
        )
    return np.stack(actions, 1)


def _rule(s: HeadInput) -> tuple[Floats, Floats, Floats]:
    holding, closed = s.grasping > 0, s.closed > 0
    to_destination = s.destination - s.target[:, :2]
    lost = (s.found == 0) | (holding & (np.linalg.norm(s.target - s.tool, axis=1) > 0.09))
    done = ~lost & ~holding & (np.hypot(*to_destination.T) < 0.09)

    lowering = ((s.item @ _RESTING) * s.vessel).sum(1) + _DROP - (s.target[:, 2] - s.height)
    offset = np.where(holding[:, None], np.column_stack([to_destination, lowering]), s.target - s.tool)
    offset[:, 2] = np.maximum(offset[:, 2], _LOWEST - s.tool[:, 2])
    # While carrying, the wrist turns only to keep clear of its limits.
    turn = np.where(holding, np.clip(s.yaw, -1.0, 2.6) - s.yaw, grasp_turn(s))
    misalignment = np.hypot(*offset[:, :2].T) + 0.04 * np.abs(turn) * ~holding
    arrived = ~lost & ~done & (misalignment < 0.008) & (np.abs(offset[:, 2]) < 0.005)

    # A funnel: the worse the alignment, the higher above the goal, up to the travel height.
    headroom = np.maximum(_TRAVEL_HEIGHT - s.tool[:, 2] - offset[:, 2], 0)
    offset[:, 2] += np.clip(_FUNNEL_SLOPE * (misalignment - 0.007), 0, headroom)
    offset[lost], turn[lost] = (_LOOKOUT - s.tool)[lost], -s.yaw[lost]
    shortfall = np.minimum(offset[:, 2], _TRAVEL_HEIGHT - s.tool[:, 2])
    clear = np.clip((0.08 - shortfall) / 0.05, 0, 1)
    offset[:, :2] *= (clear * ~done)[:, None]
    offset[done, 2] = np.maximum(_CLEAR_HEIGHT - s.tool[done, 2], 0)

    closing = closed & ~holding & (s.width > 0.006)
    close = np.where(holding, ~arrived, closing | (arrived & ~closed & (s.width > _OPEN_WIDTH)))
    moving = holding | (~closed & (s.width > _OPEN_WIDTH))
    move = _GAIN * offset * moving[:, None]
    move /= np.maximum(np.linalg.norm(move, axis=1, keepdims=True) / MAX_STEP, 1)
    turn = np.clip(_GAIN * turn, -MAX_TURN, MAX_TURN) * clear * (moving & ~done)
    return move, turn, close.astype(np.float64)
