"""The mouse and the keyboard, for any list of elements."""
