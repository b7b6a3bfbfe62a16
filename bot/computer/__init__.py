"""Computer players, who are given one seat's view and nothing else."""
