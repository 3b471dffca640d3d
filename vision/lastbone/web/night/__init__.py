"""Game night: the scorecard, who may write on it, and its screens."""
