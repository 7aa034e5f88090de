"""What peers sign and send: the charter, the entries of a match, and their encoding."""
