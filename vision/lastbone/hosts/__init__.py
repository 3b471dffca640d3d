"""What carries the screens. Each package here fills the seam in screens/seam.py."""
