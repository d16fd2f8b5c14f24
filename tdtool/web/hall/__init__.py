"""The hall: a second app, on a listener of its own, with the pages for phones and projectors and nothing else."""
