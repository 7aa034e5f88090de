"""What is said about a table, whatever its game: alerts, the lobby, waits and results."""
