"""A meeting point that joins two connections end to end, and so sees only their ciphertext."""
