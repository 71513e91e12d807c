"""Notes and transcripts in, masked passages out."""
