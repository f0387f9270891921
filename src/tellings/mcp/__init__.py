"""The MCP server: a library as tools for an assistant. Needs the extra `mcp`."""
