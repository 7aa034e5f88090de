"""The ports of a client on a desktop: a thread, the data folder, TCP and mDNS."""
