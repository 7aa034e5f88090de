"""One match as this peer lives it: the engine, the disk, the links and the clock."""
