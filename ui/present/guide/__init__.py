"""The staged first match of each game. Each game's module here exports a `STAGING`."""
