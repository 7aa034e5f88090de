"""Published constructions as pure functions over PyNaCl."""
