"""The REST API, its database and the web UI's files."""
