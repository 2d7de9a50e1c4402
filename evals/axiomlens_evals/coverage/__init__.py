"""The coverage measures, against the figures that their authors published."""
