"""Long-term memory for an AI agent."""

__version__ = "0.1.0"
