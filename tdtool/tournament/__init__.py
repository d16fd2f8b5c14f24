"""The model of an event, and the validated changes to it."""
