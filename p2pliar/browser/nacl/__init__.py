"""Served to phones as `nacl`: the twelve functions of PyNaCl that p2pliar calls, over libsodium.js."""
