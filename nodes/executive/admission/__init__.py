"""What a subtask must pass before it may move the arm."""
