"""What people and open windows do on the floor: accepting, joining, sharing and backing up."""
