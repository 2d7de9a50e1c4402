"""Thin adapters over the operations: MCP, the command line and LangChain."""
