"""What a message changes in memory, and the replies that move nothing."""
