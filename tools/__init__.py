"""Whatever is run and is not a test: soaks, trainers, vector makers and measurements."""
