"""Makes the records under tests/vectors/, against which any verifier can be tried."""
