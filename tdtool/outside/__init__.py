"""What lies outside this process: engines in child processes, the internet, and the computer itself."""
