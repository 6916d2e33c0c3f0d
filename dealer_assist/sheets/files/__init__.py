"""From a CSV, TSV or xlsx file to worksheets of text. Nothing here knows about poker."""
