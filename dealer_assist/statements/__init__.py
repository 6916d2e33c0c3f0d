"""What each report says. Every sum is made here; the PDF package only lays it out."""
