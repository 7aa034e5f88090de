"""A verifier of records that follows docs/ alone and imports nothing from the product.

It shows that the pages are enough. It takes one copy at a time, and leaves out the limits on floods.
"""
