"""Every read for the desk and the reports, through sqlite-utils. Nothing here writes."""
