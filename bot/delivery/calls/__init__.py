"""Single calls to Discord: answers, tokens, rate limits and errors."""
