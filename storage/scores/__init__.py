"""Results, and what is read from them: boards, stats, history and seasons."""
