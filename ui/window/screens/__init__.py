"""Each screen and dialog, as a function from the present state to elements."""
