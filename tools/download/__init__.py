"""The stand-alone download: a folder or an app that needs no Python."""
