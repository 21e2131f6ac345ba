"""The live screens: drawn on the server, pushed over a socket, fed by one queue of taps."""
