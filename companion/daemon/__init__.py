"""The running box: one loop around the table, and a worker for each part that can block."""
