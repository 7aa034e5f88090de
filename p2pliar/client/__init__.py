"""A running peer as front ends see it: `api.Client` takes commands and offers `state.State`."""
