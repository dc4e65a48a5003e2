"""The labelling tool: its store, suggestions and server."""
