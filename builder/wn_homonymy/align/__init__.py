"""From senses and dictionary entries to evidence."""
