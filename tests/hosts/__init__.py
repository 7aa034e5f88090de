"""Real processes on made-up networks. Nothing here can reach beyond its own namespaces."""
