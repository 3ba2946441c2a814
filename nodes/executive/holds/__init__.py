"""When a task is held, resumed or aborted, by the phase that it is in."""
