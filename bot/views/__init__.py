"""Who may see what, and the wording of what they see."""
