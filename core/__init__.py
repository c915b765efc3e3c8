"""The mathematics and the data sets of PRML chapter 1, on NumPy and SciPy."""
