"""Tables, connections and migrations. All SQL runs on both SQLite and PostgreSQL."""
