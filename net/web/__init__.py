"""The way in for phones: a page over HTTP, and links inside WebSockets, both on the port of TCP links."""
