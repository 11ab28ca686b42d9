"""Computer players. They are given views, so they know only what their seat knows."""
