"""Plays a fight out many times, by the real rules, to see how it tends to end."""
