"""The command line. It loads only what it needs to reach the socket."""
