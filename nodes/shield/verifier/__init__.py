"""The last gate: only `Verifier.release` makes a release that moves the arm."""
