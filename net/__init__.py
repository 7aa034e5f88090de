"""Discovery, invites, encrypted links and the mesh. It carries bytes and knows no game."""
