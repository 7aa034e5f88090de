"""Rules, referees, the match log and the client: everything between a front end and the network."""
