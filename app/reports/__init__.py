"""What lists, spreadsheets and work sheets say."""
