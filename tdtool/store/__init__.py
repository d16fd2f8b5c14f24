"""What is kept on disk: databases, the journal and backups."""
