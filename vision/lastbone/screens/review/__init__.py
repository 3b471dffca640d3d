"""Looking over a reading and putting it right. Every screen that takes a photo uses these."""
