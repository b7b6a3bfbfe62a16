"""Looking back: leaderboards, stats, history and replays."""
