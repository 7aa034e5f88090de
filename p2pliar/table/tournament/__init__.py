"""A tournament at a table. All entrants share its links, lobby and chat, whichever match they play."""
