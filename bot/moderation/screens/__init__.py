"""The screens that moderators see."""
