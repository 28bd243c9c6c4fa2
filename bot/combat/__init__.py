"""The game: state, commands, events, and the engine that plays any edition."""
