"""The `./run` program: set-up, the processes that it starts, and the laptop's broker."""
