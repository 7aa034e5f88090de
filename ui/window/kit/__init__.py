"""What screens and scenes are made of: the theme, geometry, elements and widgets."""
