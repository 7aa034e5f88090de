"""The speed figures, each beside the least that libsodium alone would take for the same work."""
