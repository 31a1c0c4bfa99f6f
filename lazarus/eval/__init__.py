"""Data sets, grading, ablations and reports. Gold answers live only here and in improve."""
