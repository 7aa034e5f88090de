"""The joint referee: a key that all peers hold together, worked through steps that each of them checks."""
