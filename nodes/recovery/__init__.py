"""Control skills that repair a failure."""
