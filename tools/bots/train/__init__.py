"""Works out the strategies that ship with the bots."""
