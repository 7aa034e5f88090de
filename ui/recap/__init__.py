"""The recap: one web page with no script, which loads nothing."""
