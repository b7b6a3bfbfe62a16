"""What the home post, the greeting and the pings say."""
