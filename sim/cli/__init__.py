"""The `segsim` command: thin wrappers over the Python API."""
