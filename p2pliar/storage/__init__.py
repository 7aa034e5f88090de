"""The data folder: identities, settings, records and what resuming needs."""
