"""Step 4: which tiles were played against which, which are a rack or a hand, and so what the photo shows."""
