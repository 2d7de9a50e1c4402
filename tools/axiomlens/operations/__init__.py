"""The typed operations that MCP, the command line and Python all serve."""
