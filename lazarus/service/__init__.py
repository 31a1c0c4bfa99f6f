"""Thin shells over the engine: HTTP, command line, MCP and the web page."""
