"""A verifier of records that follows docs/ alone and imports nothing from the product.

It shows that the pages are enough, for both versions. It leaves out the limits on floods.
"""
