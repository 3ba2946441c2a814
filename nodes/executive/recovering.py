"""Hands the arm to recovery, and reads its reports."""

from carryon.messages.recovery import RecoveryReport

from .inputs import Inputs
from .task import Task


def recover(task: Task, cause: str) -> None:
    assert task.subtask is not None
    if task.retries >= task.subtask.retries:
        task.end("failed", "gave_up", f"After {task.retries} recoveries, {cause}.")
        return
    task.retries, task.recovery_stage, task.no_way = task.retries + 1, "", ""
    task.update(recoveries=task.status.recoveries + 1)
    task.enter("recovering")


def current_report(task: Task, inputs: Inputs) -> RecoveryReport | None:
    report = inputs.recovery
    return report if report and report.epoch == task.place.directive.epoch else None


def narrate(task: Task, report: RecoveryReport) -> None:
    if report.stage != task.recovery_stage:
        task.recovery_stage = report.stage
        task.tell("recovery", f"{report.stage.capitalize()}.")


def keep_measurements(task: Task, report: RecoveryReport) -> None:
    known = task.status.attempts
    if new := tuple(attempt for attempt in report.attempts if not known or attempt.step > known[-1].step):
        task.update(attempts=known + new, tokens=task.status.tokens + sum(attempt.tokens for attempt in new))
