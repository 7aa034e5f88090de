"""The window. Importing this package touches neither pyglet nor the display."""
