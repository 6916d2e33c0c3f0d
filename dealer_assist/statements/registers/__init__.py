"""The month-end reports. Each is a `Register`, which becomes a PDF or a workbook."""
