"""The link to OpenClaw: a skill, a bootstrap hook, an MCP entry and the plugin that guards its tools."""
