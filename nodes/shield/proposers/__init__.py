"""They suggest motion, and are not trusted: the verifier has the last word on each."""
