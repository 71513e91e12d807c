"""Long-term memory for an AI agent."""
