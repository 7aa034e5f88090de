"""Every front end: the window, the terminal, JSON lines and the command line."""
