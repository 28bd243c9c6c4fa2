"""The Discord front end. It turns input into Commands and cards into embeds, and decides
nothing."""
