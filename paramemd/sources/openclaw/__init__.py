"""OpenClaw as a source: its config, and the owner's conversations in either of its transcript formats."""
