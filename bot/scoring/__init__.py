"""Places, ratings, streaks and what counts for the boards. All of it is pure."""
