"""What is known of my game now: the table, my rack, and where each came from. Every screen asks here."""
