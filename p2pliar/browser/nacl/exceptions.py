"""As in PyNaCl."""


class CryptoError(Exception):
    pass


class BadSignatureError(CryptoError):
    pass
