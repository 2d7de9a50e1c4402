"""What every layer needs from the process: folders, progress and background work."""
