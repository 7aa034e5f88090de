"""Two referees with one interface: the open one on plaintext, and the joint one under a shared key."""
