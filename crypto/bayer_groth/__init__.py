"""The shuffle argument for one pile, with m = 1, in the paper's symbols but written additively.

Bayer and Groth, "Efficient Zero-Knowledge Argument for Correctness of a Shuffle", EUROCRYPT 2012.
"""
