"""The daily deal's command and buttons."""
