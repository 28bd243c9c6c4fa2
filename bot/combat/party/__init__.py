"""The party between fights: time, rest, experience and levels."""
