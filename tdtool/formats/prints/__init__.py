"""The sheets that a director posts, cuts up and hands out."""
