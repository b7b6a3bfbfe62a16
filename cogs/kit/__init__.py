"""What every cog is made with: services, routing, permissions and rate limits."""
