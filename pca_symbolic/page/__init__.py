"""What the page's worker calls. Each task is a thin shell over a command, or over the function of its name."""
