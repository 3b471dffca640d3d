"""Last Bone: a camera assistant for real dominoes."""
