"""The client's ports in a browser's worker: its event loop, IndexedDB and WebSockets."""
