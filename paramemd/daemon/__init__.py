"""The long-running process: life cycle, watcher, schedule, qmd queue and control socket."""
