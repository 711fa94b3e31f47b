"""What the lessons on the linear model share."""
