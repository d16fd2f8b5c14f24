"""The public, read-only APIs of two prediction markets."""
