"""What a user can do: load, call the rules, save."""
