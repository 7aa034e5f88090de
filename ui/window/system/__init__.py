"""All that touches pyglet: the window, its pixels, keys and sound."""
