"""The back ends that propose a plan, and the form of that plan."""
