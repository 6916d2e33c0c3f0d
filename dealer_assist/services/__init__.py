"""What people do, and who may do it. Every write starts here."""
