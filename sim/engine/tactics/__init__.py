"""Priority lists: what to do, to whom, and when."""
