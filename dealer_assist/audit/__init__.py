"""Reading the record: checks, search and what each report says."""
