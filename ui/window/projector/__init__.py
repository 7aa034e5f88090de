"""The view for a projector: large, without controls, and drawn only from what a spectator is sent."""
