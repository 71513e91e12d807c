"""`paramemd mcp`: the memory as tools for any MCP client."""
