"""A running peer over three ports: `client.Client` takes commands and offers `state.State`."""
