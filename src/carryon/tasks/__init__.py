"""What a task is: the names in an instruction, and the rules for holding and resuming."""
