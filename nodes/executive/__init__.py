"""The task state machine: who holds the arm, and why."""
