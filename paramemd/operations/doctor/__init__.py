"""`doctor`: checks that need no daemon, and change nothing."""
