"""Monthly seasons: closing each one, and announcing its champions."""
