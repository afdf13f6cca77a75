"""The web table. It knows rooms, people and sockets; each game is a `Game` listed in `registry`."""
