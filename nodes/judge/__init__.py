"""Says running, success, failed or unknown, with evidence."""
