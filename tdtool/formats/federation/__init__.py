"""The rating reports for FIDE and US Chess, and the check before they are sent."""
