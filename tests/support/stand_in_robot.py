"""franky-sim on loopback with a world's objects, and with an FR3's faults and refusals, which it lacks."""

import contextlib
import queue
import threading
import time
import xml.etree.ElementTree as ET
from concurrent.futures import Future

import mujoco
import numpy as np

from carryon.bench.faults.servers import connect, serving
from carryon.robot.model import HOME
from carryon.sim.assembly import quaternion
from carryon.sim.objects import KINDS
from carryon.sim.shapes import rotation

ADDRESS = "127.0.0.1"
JOINT_VELOCITY_VIOLATION, CARTESIAN_REFLEX = 3, 7
"""Their places among the robot's errors."""
LOW = np.array([-2.9007, -1.8361, -2.9007, -3.0770, -2.8763, 0.4398, -3.0508])
HIGH = np.array([2.9007, 1.8361, 2.9007, -0.1169, 2.8763, 4.6216, 3.0508])
TOP_SPEEDS = np.array([2.62, 2.62, 2.62, 2.62, 5.26, 4.18, 5.26])
OFFSETS = np.array([0.6599, 0.2517, 0.2, 0.3533, 0.5757, 0.4878, 0.4628])
DECELERATIONS = np.array([6.0, 2.585, 3.5, 4.0, 17.0, 5.5, 17.0])


def too_fast(joints, velocities):
    """By system 5.9's limits, which shrink toward a joint's ends."""
    room = np.where(np.greater(velocities, 0), HIGH - joints, joints - LOW).clip(0)
    return (np.abs(velocities) > (np.sqrt(2 * DECELERATIONS * room) - OFFSETS).clip(0.01, TOP_SPEEDS)).any()


@contextlib.contextmanager
def stand_in(folder, world=None, pace=1.0, joints=HOME):
    """The graph keeps the robot's time, so a slower `pace` spares a loaded machine."""
    with serving("support.stand_in_robot:StandIn", folder / "robot"):
        robot = connect(folder / "robot")
        robot.start(world, pace, joints)
        yield robot


def _numbers(values):
    return " ".join(map(str, values))


def _add_objects(worldbody, world):
    for item in world.objects:
        kind, upright = KINDS[item.name], quaternion(rotation((0, 0, item.yaw or 0)))
        body = ET.SubElement(
            worldbody, "body", name=item.name, pos=_numbers(item.centre), quat=_numbers(upright)
        )
        if len(kind.solid) < 5:  # a vessel's many parts stay put, which saves their contacts
            ET.SubElement(body, "freejoint")
        for part in kind.solid:
            pose = {"pos": _numbers(part.offset), "quat": _numbers(quaternion(rotation(part.rpy)))}
            grip = {"condim": "6", "friction": "1 0.02 0.002", "mass": str(kind.mass / len(kind.solid))}
            ET.SubElement(body, "geom", type=part.shape, size=_numbers(part.size), **pose, **grip)


def _server(robot):
    from franky_sim import franka_robot_protocol as protocol
    from franky_sim.franka_robot_server import FrankaRobotServer

    class Recovery(protocol.AutomaticErrorRecoveryCommand):
        def handle(self, server):
            server.in_reflex = False
            super().handle(server)

    def refused_in_reflex(command):
        class Refused(command):
            def handle(self, server):
                return self.reply(1) if server.in_reflex else super().handle(server)

        return Refused

    class Server(FrankaRobotServer):
        in_reflex = commanded = False

        def raise_reflex(self, error=CARTESIAN_REFLEX):
            motion, self.in_reflex = self.current_motion_id, error
            self.stop_motion(send_preemption_signal=False)
            self.reset_current_motion_id()
            if motion:
                aborted = protocol.RobotCommand.kMove, motion, protocol.MoveStatus.kReflexAborted
                protocol.BaseCommand.send_response(self._tcp_socket, *aborted)

        def await_command(self):
            """A loaded machine slows the robot down. Stale torques would shake it."""
            deadline = time.monotonic() + 0.2
            while self.current_motion_id and not self.commanded and time.monotonic() < deadline:
                time.sleep(1e-4)
                self._process_udp_commands()
            self.commanded = False

        def _handle_udp_command(self, command_data):
            self.commanded = True
            super()._handle_udp_command(command_data)

        @property
        def robot_state(self):
            if not self.in_reflex:
                return super().robot_state
            errors = tuple(index == self.in_reflex for index in range(41))
            named = dict.fromkeys(("errors", "current_errors", "last_motion_errors", "reflex_reason"), errors)
            return super().robot_state.replace(robot_mode=protocol.RobotMode.kReflex, **named)

    server = Server(robot, [ADDRESS])
    commands = server._FrankaServer__command_class_map
    commands[protocol.RobotCommand.kAutomaticErrorRecovery] = Recovery
    for setter in (protocol.RobotCommand.kSetCollisionBehavior, protocol.RobotCommand.kSetLoad):
        commands[setter] = refused_in_reflex(commands[setter])
    return server


class StandIn:
    """It lives in a process of its own. What it tells is its own physics, and never the driver's word."""

    def start(self, world, pace, joints):
        from franky_sim.mujoco_simulator import MujocoSimulator

        self._sim, self._jobs, self._plugged, self._trace = MujocoSimulator(), queue.SimpleQueue(), True, []
        self._sim.init()
        self._robot = self._sim.add_robot(initial_q=joints, initial_hand_width=0.08)
        if world:
            _add_objects(self._sim.worldbody, world)
        self._robot.set_hand_goal = self._set_hand_goal
        self._server = _server(self._robot)
        self._server.init()
        self._sim.start()
        self._sim.model.opt.cone, self._sim.model.opt.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10
        threading.Thread(target=self._run, args=[pace], daemon=True).start()

    def raise_reflex(self):
        self._between_ticks(self._server.raise_reflex)

    def press_and_release_user_stop(self):
        self._server.in_reflex = False

    def _set_hand_goal(self, width, speed, force):
        """The real hand gives 30 to 70 N, whatever it is asked for."""
        type(self._robot).set_hand_goal(self._robot, width, speed, np.clip(force, 30, 70))

    def unplug(self):
        """The robot stops its motion, and not a packet more comes from it."""
        self._between_ticks(self._fall_silent)

    def plug_in(self):
        """The old connections are gone."""
        self._between_ticks(self._listen_again)

    def delay_hand(self, delayed):
        """The hand goes on reporting, and doesn't finish its command."""
        hand = self._server.gripper_server
        hand._check_motion_state = (lambda: None) if delayed else type(hand)._check_motion_state.__get__(hand)

    def jam(self, jammed):
        """The first joint meets something that doesn't give."""
        limits = self._sim.model.jnt_range
        limits[0, 1] = self._robot.inner_state.q[0] if jammed else -limits[0, 0]

    def controlled(self):
        return bool(self._server.current_motion_id)

    def payload(self):
        return self._robot.m_load, tuple(self._robot.F_x_Cload)

    def position(self, name):
        return self._between_ticks(lambda: self._sim.data.body(name).xpos.copy())

    def trace(self, start=0):
        """A row each 10 ms: time, seven joints, the tool's position and the fingers' width."""
        return np.array(self._trace[start:])

    def _fall_silent(self):
        self._server.stop_motion(send_preemption_signal=False)
        self._server.reset_current_motion_id()
        self._server.cleanup()  # closes only the listeners
        self._plugged = False

    def _listen_again(self):
        self._server.gripper_server.reset_state()
        self._server.init()
        self._plugged = True

    def _between_ticks(self, job):
        self._jobs.put((job, outcome := Future()))
        return outcome.result(10)

    def _run(self, pace):
        due = time.monotonic()
        while True:
            while not self._jobs.empty():
                job, outcome = self._jobs.get()
                outcome.set_result(job())
            if self._plugged:
                self._server.process_commands()
            else:
                self._server._post_process_commands()
            self._sim.step()
            if self._plugged:
                self._server.send_state()
                self._server.await_command()
            if round(self._sim.data.time * 1000) % 10 == 0:
                joints = self._robot.inner_state.q
                if self.controlled() and too_fast(joints, self._robot.inner_state.dq):
                    self._server.raise_reflex(JOINT_VELOCITY_VIOLATION)
                tool = self._robot.kinematics(joints).translation
                self._trace.append([self._sim.data.time, *joints, *tool, self._robot.hand_width])
            due = max(due + 0.001 / pace, time.monotonic() - 0.005)
            time.sleep(max(due - time.monotonic(), 0))
